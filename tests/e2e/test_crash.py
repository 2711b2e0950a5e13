import sys

import pytest

from editor.files.recovery import find_unsaved
from tests.support.desktop import Program
from tests.support.rooms import save, valid

# The fault strikes on the key after an edit, before the recovery file's own timer can run.
FAULTY_EDITOR = """
from editor.main import main
from editor.ui import screen
from editor.ui.actions import files
files._POLL_INTERVAL = 1e9
screen.EditorScreen.toggle_map = lambda _: 1 / 0
main()
"""


@pytest.mark.slow
def test_a_fault_in_the_editor_leaves_the_edits_and_a_log(tmp_path, home):
    save(tmp_path / "levels", {0: valid(0)})
    with Program(sys.executable, "-c", FAULTY_EDITOR, cwd=tmp_path) as app:
        app.keys("Right", "Down", "space", "Tab")
        assert app.process.wait(60) == 1
        told = app.process.stderr.read()
    [log], ([unsaved_work], _) = home.glob("logs/crash-*.log"), find_unsaved()
    assert "Traceback" not in told and "edits are kept" in told and str(log) in told
    assert "ZeroDivisionError" in log.read_text() and "Traceback" in log.read_text()
    assert unsaved_work.edits[0].rows == valid(0, B2="W").rows
