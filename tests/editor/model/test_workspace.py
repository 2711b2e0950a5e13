import os
import shutil

import pytest

from editor.files import saving, steps, trash
from editor.files.folders import copy_campaign
from editor.files.recovery import Recovery
from editor.files.steps import edit_manifest
from editor.model.errors import EditorError, WriteError
from editor.model.workspace import Workspace
from game.level import read_room
from game.level.campaign.loading import load_campaign
from game.level.formats.csv_text import format_room
from tests.support.rooms import cell, grid, save, set_name, valid


@pytest.fixture
def workspace(tmp_path):
    return Workspace(save(tmp_path, {0: valid(0), 1: valid(1)}))


def edit(workspace, **cells):
    for name, value in cells.items():
        workspace.current.commit(workspace.current.room.put(cell(name), value))


def settle(workspace):
    return workspace.poll() + workspace.poll()


def test_saving_an_unchanged_room_does_not_touch_its_file(tmp_path):
    spaced = format_room(valid(1)).replace(",", " ; ")
    (save(tmp_path, {0: valid(0)}) / "level_1.csv").write_text(spaced)
    workspace = Workspace(tmp_path / "level_1.csv")
    before = [(p.stat().st_ino, p.stat().st_mtime_ns) for p in sorted(tmp_path.iterdir())]
    edit(workspace, C3="W")
    edit(workspace, C3="")
    saving.save(workspace)
    assert [(p.stat().st_ino, p.stat().st_mtime_ns) for p in sorted(tmp_path.iterdir())] == before


def test_unknown_values_are_kept_through_an_edit(tmp_path):
    workspace = Workspace(save(tmp_path, {0: valid(0, C3="dragon", F1=12345)}))
    edit(workspace, D4="K")
    saving.save(workspace)
    assert read_room(tmp_path / "level_0.csv") == valid(0, C3="dragon", F1=12345, D4="K")


def test_a_misshapen_file_opens_to_be_mended_and_is_backed_up(tmp_path):
    broken = format_room(valid(1)).replace("K,", "K,,,,,G,")
    (tmp_path / "level_1.csv").write_text(broken)
    (tmp_path / "level_1.csv.bak").write_text("older")
    workspace = Workspace(tmp_path)
    assert workspace.current.room[cell("J5")] == "B" and not workspace.current.level.valid
    [backup] = saving.save(workspace)
    assert backup.read_text() == broken and (tmp_path / "level_1.csv.bak").read_text() == "older"
    assert read_room(tmp_path / "level_1.csv") == valid(1, O9="G")


def test_an_unreadable_file_is_not_replaced_by_a_blank_room(tmp_path):
    (tmp_path / "level_0.csv").write_bytes(b"\x00\x01")
    saving.save(Workspace(tmp_path))
    assert (tmp_path / "level_0.csv").read_bytes() == b"\x00\x01"


def test_a_file_under_another_name_is_saved_back_to_it(tmp_path):
    (tmp_path / "cave.csv").write_text(format_room(valid(0)))
    workspace = Workspace(tmp_path / "cave.csv")
    edit(workspace, C5="")
    saving.save(workspace)
    settle(workspace)
    assert workspace.numbers == [0] and [path.name for path in tmp_path.iterdir()] == ["cave.csv"]


def test_an_outside_change_reloads_once_it_has_settled(workspace, tmp_path):
    save(tmp_path, {0: valid(0, C3="F"), 2: valid(2)})
    assert workspace.poll() == [] and workspace.current.room == valid(0)
    assert workspace.poll() == [workspace.current]
    assert workspace.current.room == valid(0, C3="F") and not workspace.unsaved
    assert workspace.numbers == [0, 1, 2]


def test_a_half_written_file_is_not_taken_for_the_new_version(workspace, tmp_path):
    new = valid(0, C3="F", S10=12)
    for length in range(len(format_room(new)) + 1):
        (tmp_path / "level_0.csv").write_text(format_room(new)[:length])
        settle(workspace)
    assert [step.rooms for step in workspace.history.past] == [{0: valid(0)}]
    assert workspace.current.room == new
    assert not workspace.current.outside


@pytest.mark.parametrize("theirs", [format_room(valid(0, C3="F")), "W,W,"], ids=["whole", "half"])
def test_saving_never_overwrites_an_outside_change_unasked(workspace, tmp_path, theirs):
    edit(workspace, D4="K")
    (tmp_path / "level_0.csv").write_text(theirs)
    saving.save(workspace)
    assert (tmp_path / "level_0.csv").read_text() == theirs
    assert workspace.conflicts == [workspace.current]
    workspace.current.resolve_conflict(keep_mine=True)
    saving.save(workspace)
    assert read_room(tmp_path / "level_0.csv") == valid(0, D4="K")


def test_a_new_room_does_not_overwrite_a_file_that_appeared_meanwhile(workspace, tmp_path):
    workspace.add(grid("K"))
    (tmp_path / "LEVEL_02.csv").write_text(format_room(valid(2)))
    saving.save(workspace)
    assert workspace.conflicts == [workspace.current] and not (tmp_path / "level_2.csv").exists()


def test_files_that_vanish_stay_as_unsaved_rooms_until_they_are_back(workspace, tmp_path):
    for path in tmp_path.iterdir():
        path.unlink()
    settle(workspace)
    assert [document.room for document in workspace.unsaved] == [valid(0), valid(1)]
    save(tmp_path, {0: valid(0), 1: valid(1)})
    settle(workspace)
    assert not workspace.unsaved


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_link_to_nowhere_does_not_blind_the_watch(tmp_path):
    (tmp_path / ".#level_0.csv").symlink_to("nowhere")
    workspace = Workspace(save(tmp_path, {0: valid(0)}))
    save(tmp_path, {0: valid(0, C3="F")})
    assert settle(workspace) == [workspace.current]


def test_a_deleted_room_comes_back_with_its_file_its_name_and_its_edits(workspace, tmp_path):
    edit_manifest(workspace, set_name(0, "Gate"))
    edit(workspace, C3="F")
    steps.delete(workspace)
    assert not (tmp_path / "level_0.csv").exists() and workspace.stored.name_of(0) is None
    later = Workspace(save(tmp_path, {0: valid(0, D4="G")}))
    steps.restore(later, *trash.deleted(later))
    assert later.number == 2 and later.current.room == valid(0, C3="F")
    assert read_room(tmp_path / "level_2.csv") == valid(0) and later.stored.name_of(2) == "Gate"
    assert trash.deleted(later) == []


def test_deleting_the_last_room_is_harmless(workspace):
    for _ in range(2):
        steps.delete(workspace)
    with pytest.raises(EditorError, match="nothing to delete"):
        steps.delete(workspace)
    assert workspace.numbers == [0] and workspace.current.room == grid()
    assert [entry.number for entry in trash.deleted(workspace)] == [1, 0]


def test_a_manifest_that_undo_removes_with_the_last_room_stays_removed(workspace):
    edit_manifest(workspace, set_name(1, "Cave"))
    for _ in range(2):
        steps.delete(workspace)
    (workspace.folder / "campaign.toml").unlink()
    workspace = Workspace(workspace.folder)
    steps.restore(workspace, trash.deleted(workspace)[0])
    steps.undo(workspace, Recovery())
    saving.save(workspace)
    assert not load_campaign(workspace.folder).manifest.names


def test_the_manifest_keeps_comments_and_is_not_overwritten_when_broken(workspace, tmp_path):
    path = tmp_path / "campaign.toml"
    path.write_text('# Mine\nauthor = "me"\n\n[names]\n00 = "Gate" # first\n')
    edit_manifest(workspace, set_name(1, 'A "cave"'))
    assert (
        path.read_text()
        == '# Mine\nauthor = "me"\n\n[names]\n00 = "Gate" # first\n1 = "A \\"cave\\""\n'
    )
    path.write_text("title = oops")
    with pytest.raises(EditorError, match="text editor"):
        edit_manifest(workspace, set_name(1, "Cave"))
    assert path.read_text() == "title = oops"


def test_an_installed_campaign_is_never_edited(workspace, tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.setattr("game.storage.paths._PACKED", tmp_path)
    edit(workspace, C3="F")
    for change in (saving.save, steps.delete, lambda w: edit_manifest(w, set_name(0, "x"))):
        with pytest.raises(WriteError, match="installed"):
            change(workspace)
    assert len(list(tmp_path.iterdir())) == 2 and read_room(tmp_path / "level_0.csv") == valid(0)
    assert trash.deleted(workspace) == []
    copy = copy_campaign(workspace, tmp_path_factory.mktemp("copy"))
    assert read_room(copy.current.path) == valid(0, C3="F")


TOML = b'title = "Mine" # kept\nfinal = 0\n[names]\n1 = "Cave"\n'


@pytest.mark.parametrize("noticed", [True, False])
def test_saving_brings_a_deleted_folder_back_whole(tmp_path, noticed):
    folder = save(tmp_path / "mine", {0: valid(0), 1: valid(1)})
    (folder / "campaign.toml").write_bytes(TOML)
    workspace, before = Workspace(folder), load_campaign(folder)
    shutil.rmtree(folder)
    if noticed:
        settle(workspace)
        assert workspace.stored.name_of(1) == "Cave"
    saving.save(workspace)
    assert load_campaign(folder) == before and (folder / "campaign.toml").read_bytes() == TOML


def test_a_manifest_that_is_deleted_alone_stays_deleted(tmp_path):
    (save(tmp_path, {0: valid(0)}) / "campaign.toml").write_bytes(TOML)
    workspace = Workspace(tmp_path)
    (tmp_path / "campaign.toml").unlink()
    saving.save(workspace)
    assert not (tmp_path / "campaign.toml").exists() and workspace.stored.manifest.title is None


def test_nothing_is_saved_into_a_folder_that_cannot_be_read(workspace, tmp_path, monkeypatch):
    edit(workspace, C3="F")
    monkeypatch.setattr("game.level.campaign.loading._MAX_FILES", 1)
    with pytest.raises(WriteError, match="over 1 files"):
        saving.save(workspace)
    assert read_room(tmp_path / "level_0.csv") == valid(0)
