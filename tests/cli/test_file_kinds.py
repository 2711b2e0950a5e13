"""What a file is comes from its content, and a refusal says what it is."""

import json
import os

import pytest

from game.level.campaign.loading import load_campaign
from game.level.formats.packs import is_pack
from game.storage.text import decode
from tests.cli.test_commands import infame
from tests.support.other_files import OTHER_FILES, ROOMS, zip_of
from tests.support.rooms import save, valid


@pytest.fixture(autouse=True)
def no_window(monkeypatch):
    monkeypatch.setattr("game.cli.shared.prepare_window", lambda: pytest.fail("A window opened."))


def problems(path):
    report = json.loads(infame("check", path, "--json").stdout)
    found = report["problems"] + [each for level in report["levels"] for each in level["problems"]]
    return [(each["code"], each["message"]) for each in found]


def under(top):
    return {top + name: content for name, content in ROOMS.items()}


def written(path, content):
    path.write_bytes(content)
    return path


@pytest.mark.parametrize("name", OTHER_FILES)
def test_every_command_says_what_the_file_is(tmp_path, name):
    content, words = OTHER_FILES[name]
    path, out = written(tmp_path / name, content), tmp_path / "out"
    commands = [
        ("check",),
        ("play",),
        ("prove",),
        ("render", "-o", out.with_suffix(".png")),
        ("simulate", "--input", "right:1"),
        ("suggest", "--harder", "-o", out),
        ("unpack", out),
    ]
    for command, *options in commands:
        result = infame(command, path, *options)
        assert result.exit_code == 1 and result.output.count(words) == 1, (command, result.output)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name", OTHER_FILES)
def test_so_does_a_level_in_a_campaign(tmp_path, name):
    content, words = OTHER_FILES[name]
    written(save(tmp_path, {0: valid(0)}) / "level_1.csv", content)
    [(code, message)] = problems(tmp_path)
    assert code == "unreadable" and words in message


def test_settings_of_another_kind_are_not_told_to_become_csv(tmp_path):
    written(save(tmp_path, {0: valid(0)}) / "campaign.toml", OTHER_FILES["a.xlsx"][0])
    [(_, message)] = problems(tmp_path)
    assert "It is a workbook. Write the settings as plain text" in message


def test_settings_are_not_played_as_a_room(tmp_path):
    path = written(save(tmp_path, {0: valid(0)}) / "campaign.toml", b'title = "Mill"')
    assert "Choose the folder that holds it" in infame("play", path).stderr


def test_a_pack_is_not_watched_as_a_replay(tmp_path):
    assert "It is a pack" in infame("replay", written(tmp_path / "a", zip_of(ROOMS))).stderr


@pytest.mark.parametrize("text", ["%PDF-1 3\n", "GIF89a 3\n", "<html> 3\n", "\n{\\rtf 3\n"])
def test_plain_text_that_starts_like_another_kind_is_still_decoded(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    "name", ["mill", "mill.txt", "level_0.csv", "mill.infame.zip", "mill.infame (1)", "mill.xlsx"]
)
def test_a_pack_opens_under_any_name(tmp_path, name):
    # A workbook that is stored inside it does not make it one.
    files = {"plan.xlsx": OTHER_FILES["a.xlsx"][0]} | ROOMS
    pack = written(tmp_path / name, zip_of(files))
    assert infame("check", pack).stdout.startswith("Valid: 3 rooms")
    assert not infame("simulate", pack, "--input", "right:1").exit_code
    assert not infame("pack", pack, "-o", tmp_path / "again.infame").exit_code


def test_a_pack_past_its_limit_is_not_called_a_workbook(tmp_path):
    os.truncate(pack := written(tmp_path / "a.zip", zip_of(ROOMS)), 33 << 20)
    [(_, message)] = problems(pack)
    assert "over 32 MiB" in message


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="This system has no pipes with names.")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(pipe := tmp_path / "mill")
    assert not is_pack(pipe) and infame("check", pipe).exit_code == 1


def in_encoding(folder, encoding):
    """A ZIP as an old tool writes it, with no mark to say how its names are encoded."""
    name = folder.encode(encoding)
    stand_in = "@" * len(name)
    return zip_of(under(f"{stand_in}/")).replace(f"{stand_in}/level".encode(), name + b"/level")


TOPS = ["/", "/Mill/", "C:\\Mill\\", "C:", "\\\\pc\\share\\", "../Mill/", "a//b/", "me/.games/a/"]
NAMES = [("地図表", "shift_jis"), ("ソ.1", "shift_jis"), ("成功", "big5"), ("乗", "gbk")]
ZIPS = {top: zip_of(under(top)) for top in TOPS}
ZIPS |= {f"{code} {n}": in_encoding(name, code) for n, (name, code) in enumerate(NAMES)}


@pytest.mark.parametrize("top", ZIPS)
def test_the_rooms_are_found_whatever_folder_a_zip_names(tmp_path, top):
    pack, target = written(tmp_path / "a.zip", ZIPS[top]), tmp_path / "home" / "to"
    assert list(load_campaign(pack).levels) == [0, 1, 2]
    assert not infame("unpack", pack, target).exit_code
    assert set(tmp_path.rglob("*.csv")) == {target / name for name in ROOMS}


def test_rooms_in_a_hidden_folder_give_way_to_others(tmp_path):
    pack = written(tmp_path / "a.zip", zip_of({".old/level_7.csv": b""} | under("a/b/")))
    assert list(load_campaign(pack).levels) == [0, 1, 2]


@pytest.mark.parametrize("content", [b"", zip_of({"a.txt": ""}), zip_of(ROOMS)[:-30], None])
def test_what_cannot_be_opened_has_one_error(tmp_path, content):
    path = tmp_path / "gone" if content is None else written(tmp_path / "a.zip", content)
    assert [code for code, _ in problems(path)] == ["unreadable"]


MISNAMED = {
    "campaign.toml.txt": "Rename it campaign.toml. Your file manager may hide the last .txt.",
    "campaign.toml.toml": "Rename it campaign.toml.",
    "Campaign.txt": "Rename it campaign.toml.",
    "campaign (1).toml": "Rename it campaign.toml.",
    "campaign.toml.rtf": "plain TOML in campaign.toml",
    "level_3.csv.txt": "Rename it level_3.csv.",
    "level_5.csv.csv": "Rename it level_5.csv.",
    "level_5 - Sheet1.csv": "Rename it level_5.csv.",
    "level_3": "Rename it level_3.csv.",
    "level_1.csv.txt": "already a level_1.csv",
    "level_3.tmj": "infame convert to make level_3.csv",
    "level_3.csv.xlsx": "Save it as CSV in level_3.csv",
}


@pytest.mark.parametrize("name", MISNAMED)
def test_a_misnamed_file_is_pointed_out_in_a_folder_and_in_a_zip(tmp_path, name):
    files = ROOMS | {name: b""}
    for each, content in files.items():
        written(tmp_path / each, content)
    for source in (tmp_path, written(tmp_path / "a.zip", zip_of(files))):
        [(code, message)] = problems(source)
        assert code == "misnamed-file" and name in message and MISNAMED[name] in message


def test_notes_backups_and_exports_are_not_misnamed(tmp_path):
    save(tmp_path, {0: valid(0)})
    (tmp_path / "level_4").mkdir()
    names = ["campaign.toml", "campaign.txt", "campaign.toml.bak", "pyproject.toml", "level_0.tmj"]
    for name in (*names, "level_3.csv.bak", "level_3.png", "level_3.replay", "campaign.replay"):
        written(tmp_path / name, b"")
    assert problems(tmp_path) == []


def test_a_zip_of_misnamed_rooms_names_one(tmp_path):
    [(_, message)] = problems(written(tmp_path / "a.zip", zip_of({"a/level_0.csv.txt": b""})))
    assert '"a/level_0.csv.txt"' in message
