import subprocess
import sys
from pathlib import Path

from tests.support.programs import require

PROJECT = Path(__file__).parents[2]


def test_random_input_crashes_no_screen():
    if sys.platform == "linux":
        require("Xvfb")
    command = [sys.executable, "-m", "tests.soak", "--events", "3600"]
    soak = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True, timeout=400)
    assert soak.returncode == 0, soak.stderr
    for screen in ("EditorScreen", "PlaytestScreen", "Run dead", "RaceScreen", "QuizScreen"):
        assert screen in soak.stdout
