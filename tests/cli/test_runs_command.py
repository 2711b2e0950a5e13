import json

import pytest

from game.dungeon.replay.files import _checksum
from tests.cli.test_commands import infame
from tests.support.rooms import save
from tests.support.runs import BURN, CROSS, ROOMS, Friend


@pytest.fixture
def folder(tmp_path):
    return save(tmp_path / "mine", ROOMS)


@pytest.fixture
def sent(folder, tmp_path):
    friend = Friend(tmp_path / "ada", folder).play(CROSS, BURN, "wait:59 restart:1")
    return friend.send(tmp_path / "ada.runs", "Ada", "Too hot")


def changed(path, change):
    change(fields := json.loads(path.read_text()))
    (other := path.with_name("odd.runs")).write_text(json.dumps(fields))
    return other


def test_json_has_a_row_for_every_room(folder, sent):
    result = infame("runs", folder, sent, sent, "--json")
    report = json.loads(result.stdout)
    assert result.exit_code == 0 and report["players"] == 1
    assert report["levels"][1] == {
        **{"number": 1, "players": 1, "tries": 2, "clears": 0, "deaths": 1, "restarts": 1},
        **{"unfinished": 0, "gave_up": 1, "seconds": pytest.approx(6.4, abs=0.2)},
        **{"hurt_by": {"F": 2.5}, "died_at": {"C6": 1}, "outdated": 0},
    }
    assert (report["levels"][2]["tries"], report["levels"][2]["seconds"]) == (0, None)
    assert report["people"] == [
        {"name": "Ada", "note": "Too hot", "files": [str(sent)], "won": False, "stopped_in": 1}
    ]


def test_the_table_has_the_same_figures(folder, sent):
    lines = infame("runs", folder, sent).stdout.splitlines()
    assert lines[0] == "1 player" and lines[-2:] == ["Ada: Stopped in level 1.", "    Too hot"]
    assert lines[3].split()[:7] + lines[3].split()[8:] == [*"1120111", "0", "F", "2.5"]


def test_what_a_replay_says_of_its_outcome_is_not_believed(folder, tmp_path):
    path = Friend(tmp_path / "ada", folder).play(CROSS, BURN).replay(tmp_path / "a.replay")
    fields = json.loads(path.read_text())
    del fields["checksum"]
    fields |= {"outcome": fields["outcome"] | {"result": "won", "deaths": 0}, "hurts": []}
    path.write_text(json.dumps(fields | {"checksum": _checksum(fields)}))
    report = json.loads(infame("runs", folder, path, "--json").stdout)
    assert report["levels"][1]["died_at"] == {"C6": 1} and not report["people"][0]["won"]


def first_try(**fields):
    return lambda whole: whole["tries"][0].update(fields)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (first_try(inputs="wait:5184001"), "over 24 hours"),
        (first_try(inputs="jump:5"), "the inputs of a try make no sense"),
        (first_try(inputs=""), "the inputs of a try make no sense"),
        (first_try(room=1), "one of its rooms is missing"),
        (first_try(difficulty="classic"), "more health than hearts"),
        (first_try(rules=99), "later release"),
        (lambda whole: whole.update(version=99), "later release"),
        (lambda whole: whole.update(tries=whole["tries"][:1] * 20_001), "20,000 tries"),
        (lambda whole: whole.update(note="x" * (16 << 20)), "over 16 MiB"),
        (lambda whole: whole.update(format="other"), "another kind of file"),
    ],
)
def test_a_bad_file_is_named_and_the_rest_are_read(folder, sent, change, said):
    result = infame("runs", folder, changed(sent, change), sent, "--json")
    assert result.exit_code == 1 and "odd.runs: " in result.stderr and said in result.stderr
    assert json.loads(result.stdout)["levels"][1]["deaths"] == 1


def test_other_files_are_called_what_they_are(folder, sent, tmp_path):
    (tmp_path / "a.png").write_bytes(b"\x89PNG")
    (tmp_path / "cut.replay").write_text("{")
    said = infame("runs", folder, *(tmp_path / n for n in ("a.png", "cut.replay", "no"))).stderr
    assert "a.png: It is a picture. Choose a replay" in said and "cut.replay is damaged" in said
    assert "no: It cannot be opened" in said
    assert "give it to infame runs" in infame("replay", sent).stderr


def test_names_and_notes_stay_text(folder, sent):
    words = {
        "name": "\x1b[2J{name}\u202e\n" + "n" * 99,
        "note": "שלום\u200c {0}\r\x9b\ud800" + "x" * 9999,
    }
    odd = changed(sent, lambda whole: whole.update(words))
    *_, name, note = infame("runs", folder, odd).stdout.splitlines()
    assert name.startswith("[2J{name} nnn") and len(name) < 60
    assert note.startswith("    שלום\u200c {0} xxx") and len(note) < 510
