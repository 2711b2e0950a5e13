"""The designer's wins, from a campaign's `clears/` folder to what `infame prove` says."""

import json
from dataclasses import replace

import pytest

from game.content.content import BUILT_IN
from game.dungeon.analysis import clear_files
from game.dungeon.analysis.clear_files import clear_name, read_clears, write_clear
from game.dungeon.analysis.clears import clear_from
from game.dungeon.replay.replay import record
from game.dungeon.rules.controls import each_tick, parse_steps
from game.dungeon.rules.world import World
from game.storage.atomic import LinkError
from game.workers import WorkerPool
from tests.cli.test_prove import infame
from tests.support.programs import link
from tests.support.rooms import campaign, cell, save, valid

FIRST = valid(0, A5="W", T6=1)


def win(room=FIRST, number=0, start="C5", steps="right:400"):
    world = World(campaign({number: room}), 7, number=number, playtest_at=cell(start))
    return clear_from(record(world, each_tick(parse_steps(steps))))


def keep(folder, clear):
    write_clear(folder, clear_name(clear), clear)
    return folder / clear_name(clear)


@pytest.fixture
def proved_by(monkeypatch):
    """Who proves each room, when the bot can prove none."""
    monkeypatch.setattr("game.dungeon.analysis.search.Search.find", lambda *_: None)
    monkeypatch.setattr(WorkerPool, "run", lambda _, jobs: ((n, job()) for n, job in jobs))
    monkeypatch.setattr("game.dungeon.analysis.campaign_proof._VISIT_BUDGET", 1)

    def prove(path):
        result = infame("prove", path, "--json", "--no-rating")
        found = [row["by"] for row in json.loads(result.stdout)["levels"]]
        assert (result.exit_code == 0) == all(found)
        return found

    return prove


def test_a_win_proves_a_folder_a_pack_and_what_is_unpacked(tmp_path, proved_by):
    folder, pack = save(tmp_path / "mine", {0: FIRST}), tmp_path / "mine.infame"
    assert proved_by(folder) == [None]
    keep(folder, win())
    infame("pack", folder, "-o", pack)
    infame("unpack", pack, tmp_path / "theirs")
    for path in (folder, pack, tmp_path / "theirs"):
        assert proved_by(path) == ["designer"]


def test_each_way_through_needs_its_own_win(tmp_path, proved_by):
    keep(save(tmp_path, {1: valid(1)}), win(valid(1), 1, "B5"))
    assert proved_by(tmp_path / "level_1.csv") == [None]
    keep(tmp_path, win(valid(1), 1, "S5", "left:400"))
    assert proved_by(tmp_path / "level_1.csv") == ["designer"]


def test_a_win_lapses_when_its_room_changes_and_a_forged_one_fails(tmp_path, proved_by):
    keep(save(tmp_path, {0: FIRST.put(cell("B9"), "W")}), win())
    assert proved_by(tmp_path) == [None]
    keep(save(tmp_path, {0: FIRST}), replace(win(), steps=parse_steps("right:20")))
    assert proved_by(tmp_path) == [None]
    walled = FIRST.put(cell("L5"), "W")
    moved = replace(win(), rooms={**win().rooms, 0: replace(win().rooms[0], room=walled)})
    keep(save(tmp_path, {0: walled}), moved)
    assert proved_by(tmp_path) == [None]


def test_a_win_outlives_a_renumbering_of_its_room_and_of_the_next(tmp_path, proved_by):
    for clear in (win(), win(start="S5", steps="left:150 right:400"), win(valid(1), 1, "B5")):
        keep(tmp_path, clear)
    save(tmp_path, {0: valid(0, A5="W", T5=6, T6=6), 6: valid(6, A5=0)})
    assert proved_by(tmp_path) == ["designer", "designer"]


def test_files_that_are_damaged_or_past_a_limit_are_named_and_left_out(tmp_path, monkeypatch):
    clear = win()
    good = keep(save(tmp_path, {0: FIRST}), clear)
    write_clear(tmp_path, "clears/slow.replay", replace(clear, steps=parse_steps("wait:54001")))
    (tmp_path / "clears/torn.replay").write_bytes(good.read_bytes()[:200])
    (tmp_path / "clears/vast.replay").write_bytes(b" " * (1 + 2**20))
    (tmp_path / "clears/wrong.replay").mkdir()
    found = read_clears(tmp_path, BUILT_IN)
    assert found.of(FIRST) == [clear] and len(found.warnings) == 4
    for warning, cause in zip(found.warnings, ("15 min", "damaged", "1 MiB", "wrong"), strict=True):
        assert cause in warning
    result = infame("prove", tmp_path / "level_0.csv", "--no-rating")
    assert result.exit_code == 0 and "torn.replay is damaged" in result.stderr
    monkeypatch.setattr(clear_files, "_MAX_FILES", 1)
    [warning] = read_clears(tmp_path, BUILT_IN).warnings
    assert "some are not read" in warning


@pytest.mark.parametrize(("limit", "most"), [("_MAX_FILES", 1), ("_MAX_MEBIBYTES", 0)])
def test_lapsed_wins_do_not_crowd_out_a_live_one(tmp_path, monkeypatch, limit, most):
    rooms = [FIRST.put(cell(name), "W") for name in ("B9", "C9", "D9")]
    for room in rooms:
        keep(tmp_path, win(room))
    monkeypatch.setattr(clear_files, limit, most)
    for room in rooms:
        assert read_clears(save(tmp_path, {0: room}), BUILT_IN).of(room)


def test_only_so_many_of_one_room_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(clear_files, "MOST_A_ROOM", 2)
    for name in "abc":
        write_clear(tmp_path, f"clears/{name}.replay", win())
    found = read_clears(tmp_path, BUILT_IN)
    assert len(found.of(FIRST)) == 2 and "c.replay: its room has over 2" in found.warnings[0]


def test_nothing_is_read_or_written_through_a_link(tmp_path):
    clear, folder = win(), save(tmp_path / "mine", {0: FIRST})
    outside = keep(tmp_path / "private", clear)
    before, name = outside.read_bytes(), clear_name(clear)
    link(folder / "clears", outside.parent)
    assert not read_clears(folder, BUILT_IN).of(FIRST)
    with pytest.raises(LinkError):
        write_clear(folder, name, replace(clear, seed=1))
    (other := tmp_path / "other" / "clears").mkdir(parents=True)
    link(other.parent / name, outside)
    assert not read_clears(other.parent, BUILT_IN).of(FIRST)
    with pytest.raises(LinkError):
        write_clear(other.parent, name, replace(clear, seed=1))
    assert outside.read_bytes() == before
