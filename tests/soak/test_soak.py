import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import require

PROJECT = Path(__file__).parents[2]


def soak(folder, events, episode, seed=0):
    if sys.platform == "linux":
        require("Xvfb")
    options = ["--events", events, "--episode", episode, "--seed", seed]
    done = subprocess.run(
        [sys.executable, "-m", "tests.soak", *map(str, options)],
        cwd=PROJECT,
        env=os.environ | {"TMPDIR": str(folder)},
        capture_output=True,
        text=True,
        timeout=400,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_short_soak_goes_through_the_game_and_the_editor(tmp_path):
    seen = soak(tmp_path, 45, 15)
    assert all(screen in seen for screen in ("TitleScreen", "EditorScreen", "CampaignRun"))


@pytest.mark.slow
def test_random_input_crashes_no_screen(tmp_path):
    assert "Never seen: none" in soak(tmp_path, 2200, 33)


@pytest.mark.slow
def test_a_soak_repeats_from_its_seed(tmp_path):
    first = soak(tmp_path, 300, 25, seed=1)
    assert "EditorScreen" in first and soak(tmp_path, 300, 25, seed=1) == first
