import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from game.content.content import BUILT_IN
from game.dungeon.progress.stores.saves import stored_save
from game.dungeon.replay.files import read_replay, write_replay
from game.dungeon.rules.versions import DIFFICULTIES
from game.labyrinth.ranking_format import read_lines, write_line
from game.storage.preferences.recent import _stored as stored_recent
from game.storage.preferences.settings import USUAL_KEYS, Difficulty, Settings, stored_settings

SAMPLES = Path(__file__).parents[1] / "fixtures" / "stored"


@pytest.fixture
def told():
    return []


@pytest.fixture
def saved(told):
    store = stored_save("bundled", BUILT_IN, told.append)
    store.path.parent.mkdir()
    shutil.copy(SAMPLES / "save-1.json", store.path)
    return store


def test_the_stored_difficulties_are_those_of_the_rules():
    assert get_args(Difficulty) == tuple(DIFFICULTIES)


@pytest.mark.parametrize("bug", [KeyError, TypeError, ValueError, AttributeError])
@pytest.mark.parametrize("where", ["open_cells", "Room.from_rows", "Checkpoint"])
def test_a_bug_in_decoding_leaves_a_good_save_where_it_is(saved, told, monkeypatch, bug, where):
    def fail(*_, **__):
        raise bug("our own")

    monkeypatch.setattr(f"game.dungeon.replay.records.{where}", fail)
    with pytest.raises(bug, match="our own"):
        saved.read()
    with pytest.raises(bug, match="our own"):
        saved.change(lambda _: None)
    assert saved.path.read_bytes() == (SAMPLES / "save-1.json").read_bytes()
    assert not told and not list(saved.path.parent.glob("*.damaged"))


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ('"version": 1', '"version": "1"', '"version" must be a whole number from 1'),
        ('"seed": 1, ', "", '"seed" is missing'),
        ('"classic"', '"at `$.x`"', '"difficulty" must be easy, normal or classic'),
        ('"right"', '"east"', '"facing" must be up, right, down or left'),
        ('"health": 6', '"health": 7', '"health" must be from 1 to 6'),
        ('"previous": 0', '"previous": -1', '"previous" must be a whole number from 0 to 9999 or'),
        ('"opened": true', '"opened": 1', '"opened" must be true or false'),
        ("[[4, 4]]", "[[4]]", '"slain" must be a list, with each item a column and a row'),
        ('"number": 1', '"number": 2', "one of its rooms is missing"),
    ],
)
def test_damage_is_named_in_plain_words(saved, told, good, bad, cause):
    saved.path.write_text(saved.path.read_text().replace(good, bad))
    assert saved.read() is None and f"is damaged ({cause}" in told[0]


def test_unknown_settings_and_controls_are_ignored(home):
    text = '{"version": 1, "zoom": [], "keys": {"jump": 3, "up": ["I", ""]}}'
    (home / "settings.json").write_text(text)
    assert stored_settings(print).read() == Settings(keys=USUAL_KEYS | {"up": ("I", "")})


def test_a_folder_name_that_is_not_utf_8_comes_back():
    folders = [Path("/caf\udce9")]
    stored_recent(print).change(lambda _: folders)
    assert stored_recent(print).read() == folders


def test_a_save_with_a_huge_seed_is_written_back_byte_for_byte(saved):
    changes = {"seed": -(10**30), "rules": 1}
    saved.path.write_text(text := json.dumps(json.loads(saved.path.read_text()) | changes))
    saved.change(lambda same: same)
    assert saved.path.read_text() == text


def test_a_replay_is_written_back_byte_for_byte(tmp_path):
    write_replay(read_replay(SAMPLES / "run-2.replay"), tmp_path / "copy")
    assert (tmp_path / "copy").read_bytes() == (SAMPLES / "run-2.replay").read_bytes()


def test_ranking_lines_are_written_back_as_they_were():
    text = (SAMPLES / "labyrinth-1.jsonl").read_text()
    assert list(map(write_line, read_lines(text))) == text.splitlines()[1:]
