import pytest

from editor.files import saving
from editor.files.recovery import Recovery, find_unsaved
from editor.model.workspace import Workspace
from tests.support.rooms import grid, save, valid


@pytest.fixture
def running(tmp_path):
    workspace = Workspace(save(tmp_path, {0: valid(0)}))
    workspace.current.commit(valid(0, C3="F"))
    workspace.add(grid("K"), 5)
    recovery = Recovery()
    recovery.keep(workspace)
    return workspace, recovery


def reopened(running):
    _, recovery = running
    recovery._lock.release()  # As the system does for a killed process.
    [unsaved_work], damaged = find_unsaved()
    assert not damaged
    again = Workspace(unsaved_work.path_to_open)
    unsaved_work.restore(again)
    return again


def test_edits_and_new_rooms_come_back_unsaved_and_undoable(running):
    again = reopened(running)
    assert [(d.number, d.room) for d in again.unsaved] == [(0, valid(0, C3="F")), (5, grid("K"))]
    assert again.history.past[0].rooms[0] == valid(0) and not again.conflicts


def test_a_file_that_changed_meanwhile_is_a_conflict(running, tmp_path):
    save(tmp_path, {0: valid(0, D4="G"), 5: valid(5)})
    assert [document.number for document in reopened(running).conflicts] == [0, 5]


def test_a_running_editors_edits_are_not_offered(running, home):
    assert find_unsaved() == ([], []) and list(home.glob("recovery/*.json"))


def test_saving_removes_the_recovery_file(running, home):
    workspace, recovery = running
    saving.save(workspace)
    recovery.keep(workspace)
    assert list((home / "recovery").iterdir()) == []


@pytest.mark.parametrize("text", ["", "[]", '{"version": 2}', '{"version": 1, "rooms": [{}]}'])
def test_a_damaged_recovery_file_is_reported_and_kept(home, text):
    path = home / "recovery" / "old.json"
    path.parent.mkdir()
    path.write_text(text)
    found, [report] = find_unsaved()
    assert not found and "old.json" in report and path.read_text() == text
