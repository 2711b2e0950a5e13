"""Deleted rooms and unsaved work go with their campaign, and not with its folder's path."""

import hashlib
import json
import shutil

import pytest

from tests.support.rooms import grid, save, valid

OFFER = "Restore unsaved work?"


def crowded(number, value):
    """Unlike a room crowded with another value in every inner row."""
    return valid(number, **{f"G{row}": value for row in range(2, 10)})


@pytest.fixture
def folder(user, tmp_path):
    """Its level 2 was deleted, and then its editor was killed with a stroke unsaved."""
    folder = save(tmp_path / "mine", {n: valid(n, **{f"D{n + 2}": "M"}) for n in range(3)})
    screen = user.edit(folder / "level_2.csv")
    user.press("Ctrl+Delete")
    user.drag("C8")
    user.wait(1)
    screen.files.recovery._lock.release()
    return folder


def kept_for(user, folder, **options):
    """Whether unsaved work is offered, and whether there is a deleted room."""
    user.edit(folder, **options)
    offered = OFFER in user.reads()
    user.press("Esc", "Ctrl+R")
    return offered, "Restore a deleted room" in user.reads()


def test_both_follow_a_move(user, folder):
    moved = folder.rename(folder.with_name("moved"))
    assert kept_for(user, moved) == (True, True)
    workspace = user.edit(moved).session.workspace
    user.press("Enter", "Ctrl+R", "Enter", "Ctrl+S")
    assert user.screen.session.workspace.folder == workspace.folder and not folder.exists()
    assert (moved / "level_1.csv").read_text().splitlines()[7].startswith("W,,W")
    assert (moved / "level_2.csv").exists()


@pytest.mark.parametrize("no_path", [False, True])
def test_a_new_campaign_in_its_place_inherits_neither(user, folder, no_path):
    moved = folder.rename(folder.with_name("moved"))
    assert kept_for(user, folder, recover_any_folder=no_path) == (False, False)
    save(folder, {0: valid(0)})
    assert kept_for(user, folder, recover_any_folder=no_path) == (False, False)
    assert kept_for(user, moved) == (True, True)


def test_another_campaign_copied_into_its_place_inherits_neither(user, folder):
    shutil.rmtree(folder)
    assert kept_for(user, save(folder, {0: crowded(0, "F")})) == (False, False)


def test_a_copy_takes_neither_from_the_original(user, folder):
    assert kept_for(user, shutil.copytree(folder, folder.with_name("copy"))) == (False, False)
    assert kept_for(user, folder) == (True, True)


def test_both_stay_through_an_edit_in_another_program(user, folder):
    assert kept_for(user, save(folder, {0: crowded(0, "F")})) == (True, True)


def test_the_work_of_a_folder_that_is_gone_is_offered_at_a_start_with_no_path(user, folder):
    shutil.rmtree(folder)
    assert kept_for(user, folder.with_name("other"), recover_any_folder=True) == (True, False)


def test_deleted_rooms_stay_when_every_room_is_repainted_or_deleted(user, folder):
    workspace = user.edit(folder).session.workspace
    user.press("Esc")
    for document in workspace.documents.values():
        document.commit(grid(rest="M"))
    user.press("Ctrl+S")
    moved = folder.rename(folder.with_name("moved"))
    assert kept_for(user, moved)[1]
    user.press("Esc", "Ctrl+Delete", "Ctrl+Delete")
    assert not list(moved.glob("*.csv")) and kept_for(user, moved)[1]


def test_what_an_earlier_release_stored_by_path_is_found_and_then_follows(user, folder, home):
    shutil.rmtree(home / "edited", ignore_errors=True)
    [trash], [work] = (home / "deleted").iterdir(), home.glob("recovery/*.json")
    assert trash.name == hashlib.sha256(bytes(folder.resolve())).hexdigest()[:16]
    record = json.loads(work.read_text())
    work.write_text(json.dumps({name: record[name] for name in ("version", "folder", "rooms")}))
    assert kept_for(user, folder) == (True, True)
    assert kept_for(user, folder.rename(folder.with_name("moved"))) == (True, True)
