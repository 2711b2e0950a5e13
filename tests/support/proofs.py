"""The proofs of the bundled campaign. Each takes a minute, so a test run makes it only once."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from game.dungeon.replay.files import read_replay
from game.storage.paths import bundled


@pytest.fixture
def bundled_proofs(tmp_path_factory):
    """Given a difficulty, returns the report of `infame prove --json`. Only for slow tests."""
    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent  # The one that all the workers of this run share.

    def report(difficulty):
        file = folder / f"proofs-{difficulty}.json"
        with FileLock(file.with_suffix(".lock")):
            if not file.exists():
                command = [sys.executable, "-m", "game", "prove", bundled("levels"), "--no-rating"]
                command += ["--json", "--difficulty", difficulty, "-o", file.with_suffix("")]
                done = subprocess.run(command, stdout=subprocess.PIPE)
                assert done.stdout, "the command failed with no report"
                file.write_bytes(done.stdout)
        return json.loads(file.read_bytes())

    return report


@pytest.fixture
def bundled_win(bundled_proofs):
    """The bot's run through the whole campaign on one life, with seed 0 on normal."""
    return read_replay(Path(bundled_proofs("normal")["campaign"]["replay"]))
