from functools import partial

import pytest

from editor.files import steps, trash
from editor.files.recovery import Recovery
from editor.files.steps import renumber
from editor.model.errors import EditorError
from editor.model.workspace import Workspace
from game.level import read_room
from game.level.campaign.loading import load_campaign
from tests.editor.disk_faults import assert_survives_kills
from tests.support.rooms import save, valid

TOML = 'final = 2 # the end\n[names]\n1 = "One"\n2 = "Two"\n'


def open_at_2(folder):
    """Three rooms, with an unsaved staircase from room 1 to room 2."""
    save(folder, {number: valid(number) for number in range(3)})
    (folder / "campaign.toml").write_text(TOML)
    workspace = Workspace(folder / "level_2.csv")
    workspace.documents[1].commit(valid(1, C3=2))
    return workspace


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_rewrites_files_edits_and_the_manifest(tmp_path):
    workspace = open_at_2(tmp_path)
    renumber(workspace, 7, Recovery())
    assert sorted(contents(tmp_path)) == [
        "campaign.toml",
        "level_0.csv",
        "level_1.csv",
        "level_7.csv",
    ]
    assert read_room(tmp_path / "level_1.csv") == valid(1, T5=7)
    one = workspace.documents[1]
    assert one.room == valid(1, T5=7, C3=7)
    assert workspace.unsaved == [one] and workspace.number == 7
    assert (workspace.stored.final, workspace.stored.manifest.names) == (7, {1: "One", 7: "Two"})
    assert "# the end" in (tmp_path / "campaign.toml").read_text()


def test_a_taken_number_swaps(tmp_path):
    workspace = open_at_2(tmp_path)
    renumber(workspace, 1, Recovery())
    rooms = [level.room for level in load_campaign(tmp_path).levels.values()]
    assert rooms == [valid(0, A5=2, T5=2), valid(2, A5=2), valid(1, T5=1)]
    assert workspace.stored.manifest.names == {1: "Two", 2: "One"}


def test_refuses_while_an_exit_cannot_be_rewritten(tmp_path):
    workspace = open_at_2(tmp_path)
    (tmp_path / "level_3.csv").write_text("W,W,2\n")
    before = contents(tmp_path)
    with pytest.raises(EditorError, match=r"level_3\.csv"):
        renumber(workspace, 7, Recovery())
    assert contents(tmp_path) == before


@pytest.mark.parametrize("new", [7, 1])
def test_killed_at_any_moment_it_is_all_or_nothing_edits_included(tmp_path, new):
    workspace, recovery = open_at_2(tmp_path), Recovery()
    assert_survives_kills(workspace, recovery, partial(renumber, workspace, new, recovery))


@pytest.mark.parametrize("name", ["../outside.csv", "notes.txt"])
def test_a_journal_reaches_only_the_campaigns_own_files(tmp_path, name):
    folder = save(tmp_path / "campaign", {0: valid(0)})
    (folder / ".infame-journal.json").write_text(
        f'{{"version": 1, "files": {{"{name}": [null, ""]}}}}'
    )
    assert [note.code for note in load_campaign(folder).notes] == ["unfinished-change"]
    assert not (folder / name).exists()


def test_a_deleted_room_comes_back_with_its_exits_renumbered(tmp_path):
    workspace = open_at_2(tmp_path)
    steps.delete(workspace)
    renumber(workspace, 7, Recovery())
    steps.restore(workspace, *trash.deleted(workspace))
    assert workspace.current.room == valid(2, A5=7) == read_room(tmp_path / "level_2.csv")
