"""No win is lost that could count again."""

import pytest

from editor.files import saving, steps, trash
from editor.files.recovery import Recovery
from editor.model.workspace import Workspace
from game.content.content import BUILT_IN
from game.dungeon.analysis.clear_files import read_clears
from game.dungeon.analysis.clears import clear_from
from game.dungeon.analysis.course import courses
from game.dungeon.replay.replay import record
from game.dungeon.rules.controls import each_tick, parse_steps
from tests.editor.ui.quiet_rooms import quiet
from tests.support.rooms import cell, save, valid

FORK = quiet(T6="W", A5=2)


@pytest.fixture
def workspace(tmp_path):
    return Workspace(save(tmp_path, {0: FORK, 1: valid(1, T5=8), 2: valid(2, A5=0, T5=9)}))


def win(workspace, keys="right:400"):
    course = courses(workspace.campaign, "normal")[0]
    clear = clear_from(record(course.start(course.crossings[0], 7), each_tick(parse_steps(keys))))
    assert workspace.wins.add(course, clear)
    return clear.outcome.ticks


def stored_ticks(workspace):
    return sorted(each.outcome.ticks for each in read_clears(workspace.folder, BUILT_IN).of(FORK))


@pytest.mark.parametrize("saved_first", [True, False])
def test_a_deleted_room_comes_back_with_its_win(workspace, saved_first):
    win(workspace)
    if saved_first:
        saving.save(workspace)
    steps.delete(workspace)
    saving.save(workspace)
    again = Workspace(workspace.folder)
    steps.restore(again, *trash.deleted(again))
    assert again.wins.of(again.current.room)


def test_a_file_that_is_malformed_for_a_moment_keeps_its_win(workspace, tmp_path):
    ticks = win(workspace)
    saving.save(workspace)
    (tmp_path / "level_0.csv").write_text("W,W")
    again = Workspace(tmp_path / "level_1.csv")
    again.current.commit(valid(1, C3="F"))
    saving.save(again)
    assert stored_ticks(again) == [ticks]


def test_a_slower_win_that_takes_a_key_is_kept_beside_a_quicker_one(tmp_path):
    room = FORK.put(cell("C3"), "KEY")
    workspace = Workspace(save(tmp_path, {0: room, 1: valid(1, T5=8, C2="LOCK")}))
    ticks = {win(workspace), win(workspace, "up:30 down:30 right:400")}
    win(workspace, "wait:9 right:400")
    assert {each.outcome.ticks for each in workspace.wins.of(room)} == ticks and len(ticks) == 2


def test_only_a_quicker_win_of_the_same_way_replaces_one(workspace):
    win(workspace, "wait:30 right:400")
    saving.save(workspace)
    quicker = win(workspace)
    win(workspace, "wait:10 right:400")
    saving.save(workspace)
    assert stored_ticks(workspace) == [quicker]
    workspace.go_to(1)
    steps.renumber(workspace, 2, Recovery())  # The other door now leads to level 1.
    other = win(workspace, "right:150 left:400")
    saving.save(workspace)
    assert stored_ticks(workspace) == sorted([quicker, other])
