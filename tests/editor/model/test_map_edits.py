from dataclasses import replace

import pytest

from editor.files import saving, steps, trash
from editor.files.recovery import Recovery, find_unsaved
from editor.model import map_edits
from editor.model.doors import new_door
from editor.model.errors import EditorError
from editor.model.workspace import Workspace
from game.content.content import BUILT_IN
from game.core.cells import DOWN, LEFT, RIGHT, SIDES, UP, opposite
from game.level import Room, check_room
from game.level.campaign.loading import load_campaign
from game.level.room import border_side
from game.storage.paths import bundled
from tests.support.rooms import cell, grid, save, set_name, valid


@pytest.fixture
def workspace(tmp_path):
    """A finished campaign of three rooms, with no `campaign.toml`."""
    return Workspace(save(tmp_path, {n: valid(n) for n in range(3)}))


def doors(workspace, number):
    return {spot.name: to for spot, to in workspace.documents[number].room.exits.items()}


def undo(workspace):
    return steps.undo(workspace, Recovery()).label()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("door", "back"), [("T3", "A3"), ("A7", "T7"), ("F1", "F10"), ("G6", "G6")]
)
def test_a_missing_room_is_made_with_the_way_back(workspace, door, back):
    workspace.current.commit(valid(0, **{door: 9}))
    assert "way back" in map_edits.visit(workspace, 9)
    assert workspace.number == 9 and workspace.current.room == grid(**{back: 0})
    assert not map_edits.visit(workspace, 0) and workspace.number == 0


def test_two_ways_in_by_the_same_wall_each_get_a_door(tmp_path):
    workspace = Workspace(save(tmp_path, {2: valid(2, T5=4), 3: valid(3, A5=1)}) / "level_3.csv")
    assert "doors back to levels 2 and 3" in map_edits.visit(workspace, 4)
    assert doors(workspace, 4) == {"A3": 2, "A5": 3}


def test_a_fork_built_from_nothing_is_valid_and_its_doors_face_each_other(tmp_path):
    workspace = Workspace(tmp_path)
    for source, side in ((0, RIGHT), (0, DOWN), (1, DOWN)):
        map_edits.branch(workspace, source, side)
    map_edits.join(workspace, 2, 3, RIGHT)
    assert doors(workspace, 0) == {"T5": 1, "T6": 1, "J10": 2, "K10": 2}
    assert doors(workspace, 3) == {"A5": 2, "A6": 2, "J1": 1, "K1": 1}
    assert [level.problems for level in workspace.campaign.levels.values()] == [[]] * 4
    assert workspace.campaign.final == 3 and not any(tmp_path.iterdir())
    with pytest.raises(EditorError, match="already joined"):
        map_edits.join(workspace, 3, 2, LEFT)


@pytest.mark.parametrize("side", SIDES)
def test_a_door_in_any_bundled_room_brings_no_problem_and_removes_only_walls(side):
    for number, level in load_campaign(bundled("levels")).levels.items():
        room = new_door(level.room, number, side).made(level.room, 99)
        assert check_room(room, number) == level.problems, number
        assert {level.room[spot] for spot, value in room if value != level.room[spot]} == {"W"}


def test_a_door_keeps_clear_of_fire_and_enemies_and_moves_to_another_wall_if_it_must():
    assert new_door(valid(1, J2="F", K2="K", L2="F"), 1, UP).cells == (cell("H1"), cell("I1"))
    burning = valid(1, **{f"{column}2": "F" for column in "BCDEFGHIJKLMNOPQRS"})
    assert border_side(new_door(burning, 1, UP).cells[0]) == DOWN
    with pytest.raises(EditorError, match="no place for another door"):
        new_door(grid(rest="W"), 1, UP)


def test_an_inserted_room_takes_over_both_doors(workspace):
    map_edits.insert(workspace, 1, 2)
    assert [doors(workspace, n) for n in (1, 4, 2)] == [
        {"A5": 0, "T5": 4},
        {"A5": 1, "T5": 2},
        {"A5": 4, "T5": 3},
    ]
    assert workspace.campaign.final == 2 and workspace.current.level.valid


def test_a_cut_walls_up_doors_and_clears_stairs(workspace):
    workspace.documents[1].commit(valid(1, C3=2))
    map_edits.cut(workspace, 1, 2)
    assert workspace.documents[1].room == valid(1, T5="W") and doors(workspace, 2) == {"T5": 3}


def test_a_room_dragged_out_of_the_final_one_takes_the_ending_and_the_winning_door(workspace):
    steps.choose_final(workspace, 2)
    assert "now ends in level 3" in map_edits.branch(workspace, 2, DOWN)
    assert doors(workspace, 2) == {"A5": 1, "K10": 3, "L10": 3} and workspace.campaign.final == 3


def test_a_new_room_leaves_the_ending_alone_which_is_written_with_it(workspace, tmp_path):
    before = contents(tmp_path)
    assert "ending stays in level 2" in map_edits.add(workspace, Room.empty())
    assert workspace.campaign.final == 2 and contents(tmp_path) == before
    saving.save(workspace)
    assert load_campaign(tmp_path).final == 2
    assert undo(workspace) == "adding level 3" and contents(tmp_path) == before
    assert [entry.number for entry in trash.deleted(workspace)] == [3]


def test_an_unsaved_ending_is_recovered_with_its_rooms(workspace, tmp_path):
    map_edits.branch(workspace, 1, DOWN)
    (recovery := Recovery()).keep(workspace)
    recovery._lock.release()
    find_unsaved()[0][0].restore(again := Workspace(tmp_path))
    assert again.numbers == [0, 1, 2, 4] and again.campaign.final == 2


def test_a_campaign_that_is_being_begun_grows_with_each_new_room(tmp_path):
    workspace = Workspace(save(tmp_path, {0: valid(0)}))
    for _ in range(2):
        map_edits.add(workspace, Room.empty())
    assert workspace.campaign.manifest.final is None and workspace.campaign.final == 2


def test_renumbering_a_side_room_moves_neither_the_ending_nor_its_theme(workspace, tmp_path):
    workspace.go_to(1)
    before = contents(tmp_path)
    steps.renumber(workspace, 12, Recovery())
    stored = load_campaign(tmp_path)
    assert (stored.final, stored.manifest.theme_of(12)) == (
        2,
        workspace.stored.manifest.theme_of(1),
    )
    assert undo(workspace) == "renumbering level 1 as 12" and contents(tmp_path) == before


def test_undo_gives_files_back_byte_for_byte_even_where_exits_were_merged(tmp_path):
    save(tmp_path, {0: valid(0, F1=7), 1: valid(1), 2: valid(2, F1=7, A5="W")})
    for path in tmp_path.iterdir():
        path.write_bytes(path.read_bytes().replace(b",", b" ; ").replace(b"\n", b"\r\n"))
    (tmp_path / "campaign.toml").write_text("[names]\n01 = 'One' # mine\n")
    workspace, before = Workspace(tmp_path / "level_1.csv"), contents(tmp_path)
    steps.renumber(workspace, 7, Recovery())
    steps.edit_manifest(workspace, set_name(7, "Seven"))
    steps.delete(workspace)
    for _ in range(3):
        undo(workspace)
    assert contents(tmp_path) == before and not workspace.unsaved and not trash.deleted(workspace)


def test_undo_keeps_what_another_program_has_since_put_in_the_manifest(workspace, tmp_path):
    steps.edit_manifest(workspace, set_name(0, "Gate"))
    (tmp_path / "campaign.toml").write_text('title = "Theirs"\n[names]\n0 = "Gate"\n1 = "Hall"\n')
    undo(workspace)
    manifest = load_campaign(tmp_path).manifest
    assert (manifest.title, manifest.names) == ("Theirs", {1: "Hall"})


def test_undo_never_overwrites_a_room_that_another_program_has_made(workspace, tmp_path):
    steps.delete(workspace)
    before = contents(save(tmp_path, {0: valid(0, C3="F")}))
    with pytest.raises(EditorError, match="since made a level 0"):
        undo(workspace)
    assert contents(tmp_path) == before and len(trash.deleted(workspace)) == 1


def test_a_deleted_room_is_restored_with_its_theme_and_text(workspace):
    settings = {"themes": {0: "forge"}, "texts": {0: "Smoke."}}
    steps.edit_manifest(workspace, lambda old: replace(old, **settings))
    before = workspace.stored.manifest
    steps.delete(workspace)
    assert not any(workspace.stored.manifest.room(0))
    steps.restore(workspace, *trash.deleted(workspace))
    assert workspace.stored.manifest == before


def test_undo_and_redo_go_in_order_of_time_and_show_the_room_that_changes(workspace):
    def take(step):
        workspace.go_to(0)
        return step(workspace).label(), workspace.number

    workspace.documents[1].commit(valid(1, C3="F"), "fire in level {number}")
    map_edits.join(workspace, 0, 2, UP)
    map_edits.branch(workspace, 1, DOWN)
    steps.renumber(workspace, 9, None)
    workspace.go_to(2)
    steps.delete(workspace)
    labels = ["fire in level 1", "joining levels 0 and 2", "adding level 4"]
    labels += ["renumbering level 4 as 9", "deleting level 2"]
    undone = [take(steps.undo) for _ in labels]
    assert undone[::-1] == list(zip(labels, (1, 2, 1, 4, 2), strict=True))
    assert [take(steps.redo) for _ in labels] == list(zip(labels, (1, 2, 4, 9, 1), strict=True))


def test_a_new_edit_in_any_room_leaves_nothing_to_redo(workspace):
    workspace.documents[1].commit(valid(1, C3="F"))
    undo(workspace)
    workspace.documents[0].commit(valid(0, D4="M"))
    assert steps.redo(workspace) is None


def test_a_new_room_is_furnished_from_the_rows_of_its_content(tmp_path):
    renamed = {"B": "LEVER", "K": "RAT"}
    rows = tuple(replace(row, code=renamed.get(row.code, row.code)) for row in BUILT_IN.rows)
    workspace = Workspace(tmp_path, replace(BUILT_IN, rows=rows))
    map_edits.branch(workspace, 0, RIGHT)
    room = workspace.current.room
    assert room.find("LEVER") and room.find("RAT") and check_room(room, 1) == []


@pytest.mark.parametrize("side", [UP, DOWN, RIGHT])
@pytest.mark.parametrize("source", [1, 2])
def test_a_generated_rooms_way_back_faces_the_door_that_leads_to_it(workspace, source, side):
    if side == RIGHT:
        workspace.documents[source].commit(valid(source, T5="W", K1=source + 1), "")
    map_edits.branch(workspace, source, side)
    for seed in range(0, 100, 10):
        room = map_edits.generated(workspace, seed)
        assert {border_side(door) for door in room.find(str(source))} == {opposite(side)}
        assert check_room(room, workspace.number) == []


def test_undoing_a_join_that_gave_only_one_room_a_door_shows_that_room(tmp_path):
    workspace = Workspace(save(tmp_path, {0: valid(0), 1: valid(1), 2: valid(2, J1=0)}))
    map_edits.join(workspace, 0, 2, DOWN)
    assert workspace.number == 2 and workspace.current.room == valid(2, J1=0)
    assert undo(workspace) == "joining levels 0 and 2"
    assert workspace.number == 0 and workspace.current.room == valid(0)
