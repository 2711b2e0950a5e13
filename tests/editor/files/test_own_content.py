"""Making, renaming and deleting own content: on disk, in the open rooms and in the history."""

import random
import shutil
from dataclasses import replace
from functools import partial
from itertools import count

import pytest

from editor.files import saving, steps, trash
from editor.files.folders import copy_campaign
from editor.files.recovery import Recovery
from editor.model import own_content
from editor.model.errors import EditorError, WriteError
from editor.model.workspace import Workspace
from game.content.declarations import Declaration, Kind
from tests.editor.disk_faults import assert_survives_kills, failing, files_in, state
from tests.editor.own_campaign import COMMENTS, LIME, PINK, TOML, square, woods
from tests.support.programs import link
from tests.support.rooms import cell, save, set_name, valid

BAT = Declaration(Kind.ENEMY, "BAT", (("like", "B2"), ("picture", "art/bat.png")))


@pytest.fixture
def workspace(tmp_path):
    return Workspace(woods(tmp_path / "woods"))


def find(workspace, code):
    return next(entry for entry in workspace.content.own.entries if entry.code == code)


def change(workspace, old, new, pictures=None, recovery=None):
    steps.perform(workspace, own_content.declaring(workspace, old, new, pictures or {}), recovery)


def rename(workspace, old, new, recovery=None):
    entry = find(workspace, old)
    change(workspace, entry, replace(entry, key=new), recovery=recovery)


def delete(workspace, code, replacement="", recovery=None):
    step = own_content.deleting(workspace, find(workspace, code), replacement)
    steps.perform(workspace, step, recovery)


def paint(workspace, number, place, value):
    document = workspace.documents[number]
    document.commit(document.room.put(cell(place), value))


def at(workspace, number, place):
    return workspace.documents[number].room[cell(place)]


def toml(workspace):
    return (workspace.folder / "campaign.toml").read_text()


def assert_has_one_content(workspace):
    rooms = [each.room for each in workspace.documents.values()]
    rooms += [each.saved.room for each in workspace.documents.values() if each.saved]
    assert {each.content for each in (*rooms, workspace.campaign)} == {workspace.content}


def test_renaming_reaches_files_edits_children_and_deleted_rooms(workspace):
    paint(workspace, 2, "G3", "WOLF")
    paint(workspace, 0, "G3", "F")
    workspace.go_to(1)
    steps.delete(workspace)
    rename(workspace, "WOLF", "DOG")
    stored = Workspace(workspace.folder)
    assert (at(stored, 0, "C3"), at(stored, 0, "G3"), at(stored, 2, "G3")) == ("DOG", "", "")
    assert (at(workspace, 0, "G3"), at(workspace, 2, "G3")) == ("F", "DOG")
    assert find(stored, "CUB").get("like") == "DOG" and not stored.content.faults
    steps.restore(workspace, *trash.deleted(workspace))
    assert at(workspace, 1, "C3") == "DOG" == at(Workspace(workspace.folder), 1, "C3")
    assert_has_one_content(workspace)


CHANGES = {
    "make": lambda w, r=None: change(w, None, BAT, {"art/bat.png": square(LIME)}, r),
    "change": lambda w, r=None: change(w, (e := find(w, "WOLF")), e.put("speed", 2), None, r),
    "rename": lambda w, r=None: rename(w, "WOLF", "DOG", r),
    "delete": lambda w, r=None: delete(w, "WOLF", "K3", r),
    "erase": lambda w, r=None: delete(w, "GRAN", "", r),
    "rename a theme": lambda w, r=None: rename(w, "ice", "frost", r),
    "delete a theme": lambda w, r=None: delete(w, "ice", "vault", r),
}


@pytest.mark.parametrize("name", CHANGES)
def test_each_change_is_one_step_whose_undo_restores_every_byte(workspace, name):
    paint(workspace, 2, "G3", "WOLF")
    paint(workspace, 2, "H3", "DOG")
    before = files_in(workspace.folder), state(workspace)
    CHANGES[name](workspace)
    after = files_in(workspace.folder), state(workspace)
    assert after[0] != before[0] and not workspace.content.faults
    assert [each.number for each in workspace.unsaved] == [2]
    for take, expected in ((steps.undo, before), (steps.redo, after), (steps.undo, before)):
        take(workspace)
        assert (files_in(workspace.folder), state(workspace)) == expected
        assert_has_one_content(workspace)


@pytest.mark.parametrize("name", CHANGES)
def test_comments_stay_where_they_were(workspace, name):
    CHANGES[name](workspace)
    gone = {"delete": ["# The wolf", "# clever"], "erase": ["# A neighbour"]}.get(name, [])
    text = toml(workspace)
    places = [text.index(comment) for comment in COMMENTS if comment not in gone]
    assert places == sorted(places) and "# Her cub\n[enemies.CUB]" in text


def test_what_was_like_a_deleted_enemy_plays_as_before(workspace):
    cub = workspace.content.enemies["CUB"]
    delete(workspace, "WOLF", "K3")
    assert workspace.content.enemies["CUB"] == cub and at(workspace, 1, "C3") == "K3"


def test_a_theme_takes_its_rooms_with_it(workspace):
    steps.edit_manifest(workspace, lambda old: replace(old, themes={1: "Ice", 2: "ice"}))
    workspace.go_to(2)
    steps.delete(workspace)
    rename(workspace, "ice", "frost")
    steps.restore(workspace, *trash.deleted(workspace))
    assert workspace.stored.manifest.themes == {1: "frost", 2: "frost"}
    delete(workspace, "frost")
    assert not workspace.stored.manifest.themes


def test_undo_keeps_a_picture_that_has_been_painted_over(workspace):
    CHANGES["make"](workspace)
    (picture := workspace.folder / "art" / "bat.png").write_bytes(square(PINK))
    steps.undo(workspace)
    assert "BAT" not in workspace.content.tokens and picture.read_bytes() == square(PINK)
    steps.redo(workspace)
    assert workspace.content.own.files["art/bat.png"] == square(PINK)


def test_undo_keeps_what_was_since_changed_by_hand(workspace):
    rename(workspace, "WOLF", "DOG")
    text = toml(workspace).replace("health = 20", "health = 30") + '[tiles.TAR]\nlike = "M"\n'
    (workspace.folder / "campaign.toml").write_text(text)
    steps.undo(workspace)
    assert workspace.content.enemies["WOLF"].health == 30 and "TAR" in workspace.content.tiles
    assert at(workspace, 0, "C3") == "WOLF" and not workspace.unsaved


def test_an_outside_change_of_content_is_no_edit_and_old_steps_still_apply(workspace):
    save(workspace.folder, {2: valid(2, C3="tar")})
    workspace.sync()
    paint(workspace, 0, "G3", "WOLF")
    steps_before = len(workspace.history.past)
    (workspace.folder / "campaign.toml").write_text(TOML + '[tiles.TAR]\nlike = "M"\n')
    assert workspace.sync() == [] and at(workspace, 2, "C3") == "TAR"
    assert len(workspace.history.past) == steps_before and not workspace.conflicts
    steps.undo(workspace)
    assert not workspace.unsaved
    assert_has_one_content(workspace)


@pytest.mark.parametrize("key", ["1", "W", "wolf"])
def test_a_wrong_code_takes_no_cells_with_it(workspace, key):
    (workspace.folder / "campaign.toml").write_text(f'{TOML}[tiles.{key}]\nlike = "M"\n')
    workspace.sync()
    rooms = {number: each.room.rows for number, each in workspace.documents.items()}
    [wrong] = (fault.entry for fault in workspace.content.faults)
    change(workspace, wrong, replace(wrong, key="TAR"))
    assert {number: each.room.rows for number, each in workspace.documents.items()} == rooms
    assert not workspace.content.faults


def test_the_only_boots_count_from_when_they_are_painted(workspace):
    paint(workspace, 2, "C3", "BOOTS")
    workspace.sync()
    assert workspace.content.has_boots and [each.number for each in workspace.unsaved] == [2]
    assert_has_one_content(workspace)
    steps.undo(workspace)
    assert not (workspace.content.has_boots or workspace.unsaved or workspace.history.past)


def test_a_copy_and_a_folder_that_vanished_get_the_pictures(workspace, tmp_path):
    paint(workspace, 2, "C3", "GRAN")
    copy = copy_campaign(workspace, tmp_path / "copy")
    assert state(copy) == state(workspace) and not copy.unsaved
    shutil.rmtree(workspace.folder)
    workspace.sync()
    saving.save(workspace)
    assert state(Workspace(workspace.folder)) == state(copy)


def test_undo_in_a_copy_brings_a_picture_that_was_left_behind(workspace, tmp_path):
    delete(workspace, "GRAN")
    steps.undo(copy := copy_campaign(workspace, tmp_path / "copy"))
    assert copy.content.own.files == {"art/gran.png": square(PINK)} and at(copy, 0, "D7") == "GRAN"


def test_no_picture_is_written_through_a_link(workspace, tmp_path):
    (workspace.folder / "art").rename(tmp_path / "elsewhere")
    link(workspace.folder / "art", tmp_path / "elsewhere")
    with pytest.raises(EditorError, match="is a link"):
        CHANGES["make"](workspace)
    assert toml(workspace) == TOML and not (tmp_path / "elsewhere" / "bat.png").exists()


@pytest.mark.parametrize("name", ["make", "rename"])
def test_a_failed_write_changes_nothing(workspace, name):
    before = files_in(workspace.folder), state(workspace)
    for moment in count():
        try:
            with failing(moment, "once") as failed:
                CHANGES[name](workspace)
            if not failed:
                break
            steps.undo(workspace)  # What failed was in the data folder, which stops nothing.
        except WriteError:
            workspace.sync()
        assert (files_in(workspace.folder), state(workspace)) == before
    assert moment > 2


@pytest.mark.parametrize("name", ["rename", pytest.param("delete", marks=pytest.mark.slow)])
def test_killed_at_any_moment(workspace, name):
    recovery = Recovery()
    paint(workspace, 2, "G3", "WOLF")
    workspace.go_to(1)
    steps.delete(workspace)
    assert_survives_kills(workspace, recovery, partial(CHANGES[name], workspace, recovery))
    assert_survives_kills(workspace, recovery, partial(steps.undo, workspace, recovery))


def meaning(workspace):
    rooms, manifest = state(workspace)
    cells = {number: room.rows for number, room in rooms.items()}
    return cells, manifest.content.tokens, manifest.content.themes, manifest.themes, manifest.names


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_any_mixture_of_changes_is_undone_and_redone(workspace, seed):
    dice, first = random.Random(seed), meaning(workspace)
    for turn in range(25):
        entry = dice.choice(workspace.content.own.entries or [BAT])
        number, made = dice.choice(workspace.numbers), replace(BAT, key=f"NEW{turn}")
        code = f"theme{turn}" if entry.kind is Kind.THEME else f"CODE{turn}"
        value = dice.choice([*workspace.content.tokens, "BOOTS"][-7:])
        actions = [
            partial(paint, workspace, number, dice.choice(["C3", "G3"]), value),
            partial(
                change,
                workspace,
                None,
                made.put("picture", f"art/{turn}.png"),
                {f"art/{turn}.png": square(LIME)},
            ),
            partial(saving.save, workspace),
            partial(steps.undo, workspace),
            partial(steps.redo, workspace),
            partial(steps.renumber, workspace, dice.randrange(5), Recovery()),
            partial(steps.edit_manifest, workspace, set_name(number, code)),
            partial(workspace.add, None, None),
        ]
        if entry != BAT:
            actions += [partial(rename, workspace, entry.code, code)] * 2
            actions.append(partial(delete, workspace, entry.code))
        dice.choice(actions)()
        assert_has_one_content(workspace)
        assert not (workspace.content.faults or workspace.conflicts)
    last, length = meaning(workspace), len(workspace.history.past)
    for take, expected in ((steps.undo, first), (steps.redo, last)):
        assert all(take(workspace) for _ in range(length))
        saving.save(workspace)
        assert meaning(workspace) == expected == meaning(Workspace(workspace.folder))
