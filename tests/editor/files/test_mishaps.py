"""Discard, failed writes and kills, in cases that the property tests meet only by chance."""

import threading
from dataclasses import replace
from functools import partial
from itertools import count

import pytest

from editor.files import saving, steps, trash
from editor.files.folders import copy_campaign
from editor.files.recovery import Recovery
from editor.files.saving import replace_link
from editor.model import map_edits
from editor.model.errors import WriteError
from editor.model.workspace import Workspace
from game.core.cells import RIGHT
from game.level.campaign.loading import load_campaign
from game.level.manifest import Manifest
from game.storage.journal import JOURNAL, change_together, finish_changes
from tests.editor.disk_faults import (
    FAILURES,
    assert_survives_kills,
    before_each_write,
    failing,
    files_in,
    state,
)
from tests.support.programs import link
from tests.support.rooms import cell, save, set_name, valid


@pytest.fixture
def recovery():
    return Recovery()


@pytest.fixture
def workspace(tmp_path):
    """With `final = 3` saved, level 1 painted, and a new final room dragged out of level 3."""
    folder = save(tmp_path / "mine", {n: valid(n) for n in range(3)} | {3: valid(3, T5=20)})
    (folder / "campaign.toml").write_text("final = 3\n")
    workspace = Workspace(folder)
    workspace.documents[1].commit(valid(1, C3="F"))
    map_edits.branch(workspace, 3, RIGHT)
    assert workspace.campaign.final == workspace.number == 4
    return workspace


def renumber(workspace, recovery, old, new):
    workspace.go_to(old)
    steps.renumber(workspace, new, recovery)


def undo(workspace, recovery):
    steps.undo(workspace, recovery)


def on_disk(workspace):
    return load_campaign(workspace.folder).manifest


@pytest.mark.parametrize(
    ("old", "new", "saved", "shown"), [(1, 9, 3, 4), (3, 9, 9, 4), (4, 9, 3, 9)]
)
def test_renumbering_writes_no_unsaved_ending(workspace, recovery, old, new, saved, shown):
    renumber(workspace, recovery, old, new)
    assert (on_disk(workspace).final, workspace.campaign.final) == (saved, shown)
    saving.save(workspace)
    assert on_disk(workspace).final == shown


def test_an_unsaved_rooms_settings_wait_for_it(workspace, recovery, tmp_path):
    steps.edit_manifest(workspace, set_name(4, "Vault"))
    renumber(workspace, recovery, 4, 30)
    steps.edit_manifest(workspace, lambda old: replace(old, title="Mine", final=2))
    steps.edit_manifest(workspace, lambda old: replace(old, final=30))
    assert on_disk(workspace) == Manifest("Mine", 2)
    shown = workspace.campaign.manifest
    assert (shown.final, shown.names) == (30, {30: "Vault"})
    assert on_disk(copy_campaign(workspace, tmp_path / "copy")) == shown
    saving.save(workspace)
    assert on_disk(workspace) == shown


def test_undoing_a_choice_does_not_write_the_unsaved_one_before_it(workspace, recovery):
    steps.choose_final(workspace, 1)
    undo(workspace, recovery)
    assert (on_disk(workspace).final, workspace.campaign.final) == (3, 4)


def test_an_ending_that_is_redone_waits_for_its_door(workspace, recovery):
    saving.save(workspace)
    undo(workspace, recovery)
    saving.save(workspace)
    steps.redo(workspace, recovery)
    assert (on_disk(workspace).final, workspace.campaign.final) == (3, 4)


@pytest.mark.parametrize("how", FAILURES)
@pytest.mark.parametrize("change", ["renumber", "save", "delete"])
def test_a_refused_change_does_not_happen_later(workspace, recovery, change, how):
    steps.edit_manifest(workspace, set_name(1, "One"))
    workspace.go_to(1)
    action = {
        "renumber": partial(steps.renumber, workspace, 9, None),
        "save": partial(saving.save, workspace),
        "delete": partial(steps.delete, workspace),
    }[change]
    before = files_in(workspace.folder), state(workspace)
    for moment in count():
        try:
            with failing(moment, how):
                action()
            break
        except WriteError as error:
            assert "No space left" in str(error)
        with failing(0, how):
            workspace.sync()
        assert state(workspace) == before[1]
        workspace.sync()
        assert (files_in(workspace.folder), state(workspace)) == before
    assert moment > 5


def test_a_full_disk_refuses_a_change_before_any_file_is_touched(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"old")
    for moment in range(3):
        with failing(moment, "full"), pytest.raises(OSError, match="No space"):
            change_together(tmp_path, {"a.csv": None, "b.csv": b"old", "c.csv": b"new"})
        assert [path.name for path in tmp_path.iterdir()] == ["a.csv"]


def test_a_reader_does_not_take_back_a_change_that_is_still_being_made(tmp_path):
    reader = threading.Thread(target=finish_changes, args=[tmp_path])

    def read_midway(_):
        if (tmp_path / "a.csv").exists() and reader.ident is None:
            reader.start()
            reader.join(0.2)

    with before_each_write(read_midway):
        change_together(tmp_path, {"a.csv": b"1", "b.csv": b"2"})
        reader.join()
    assert files_in(tmp_path) == {"a.csv": b"1", "b.csv": b"2"}


def test_a_journal_that_cannot_be_read_is_not_written_over(workspace):
    (workspace.folder / JOURNAL).write_text('{"version": 2}')
    before = files_in(workspace.folder)
    for change in (saving.save, partial(steps.renumber, new=9, recovery=None)):
        workspace.go_to(1)
        with pytest.raises(WriteError, match=r"delete \.infame-journal"):
            change(workspace)
    assert files_in(workspace.folder) == before


def test_a_failed_save_names_the_file_and_leaves_no_backup(workspace):
    (workspace.folder / "level_7.csv").write_text("W,W\n")
    workspace.sync()
    workspace.go_to(7)
    before = files_in(workspace.folder)
    workspace.campaign_key()  # Its writes are not among those counted.
    with failing(2, "once"), pytest.raises(WriteError, match=r"level_1\.csv could not"):
        saving.save(workspace)
    assert files_in(workspace.folder) == before


def test_a_link_that_cannot_be_replaced_stays(workspace, tmp_path):
    other = save(tmp_path / "other", {7: valid(7)})
    path = link(workspace.folder / "level_7.csv", other / "level_7.csv")
    with failing(1, "once"), pytest.raises(WriteError):
        replace_link(workspace, path)
    assert path.is_symlink()


def test_killed_while_saving(workspace, recovery):
    assert_survives_kills(workspace, recovery, partial(saving.save, workspace))


def test_killed_while_undoing_a_swap(workspace, recovery):
    renumber(workspace, recovery, 3, 4)
    assert_survives_kills(workspace, recovery, partial(undo, workspace, recovery))


def test_killed_while_renumbering_an_unsaved_final_room(workspace, recovery):
    assert_survives_kills(workspace, recovery, partial(renumber, workspace, recovery, 4, 9))


def test_killed_while_renumbering_what_a_deleted_room_leads_to(workspace, recovery):
    workspace.go_to(1)
    steps.delete(workspace)
    assert_survives_kills(workspace, recovery, partial(renumber, workspace, recovery, 2, 9))


def test_killed_while_renumbering_a_room_that_no_file_mentions(workspace, recovery):
    workspace.go_to(3)
    steps.delete(workspace)
    assert_survives_kills(workspace, recovery, partial(renumber, workspace, recovery, 4, 9))


def test_killed_while_deleting_an_unsaved_room(workspace, recovery):
    assert_survives_kills(workspace, recovery, partial(steps.delete, workspace, recovery))


def test_killed_while_restoring_a_room_with_unsaved_edits(workspace, recovery):
    workspace.go_to(1)
    steps.delete(workspace)
    [entry] = trash.deleted(workspace)
    assert_survives_kills(workspace, recovery, partial(steps.restore, workspace, entry, recovery))
    assert workspace.current.room[cell("C3")] == "F" and not trash.deleted(workspace)


def test_the_trash_keeps_unsaved_edits_that_no_recovery_file_can(workspace, recovery, home):
    workspace.go_to(1)
    steps.delete(workspace)
    (home / "recovery").touch()
    steps.restore(workspace, *trash.deleted(workspace), recovery)
    assert workspace.current.unsaved and trash.deleted(workspace)
