"""The copy of the game whose rules and bot are compiled."""

import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[2]


def compiled_copy():
    """Its folder. It is compiled first if the game has changed, which takes a C compiler."""
    subprocess.run([sys.executable, PROJECT / ".ci/compiled/compiling.py"], check=True)
    return PROJECT / "build/compiled"
