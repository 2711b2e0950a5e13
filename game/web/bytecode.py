"""Compiles modules for Pyodide's Python, which then starts in under half the time."""

import subprocess
import tempfile
from collections.abc import Mapping
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from game.storage.atomic import write_atomically
from game.storage.reading import read_file
from game.web.zips import as_bytecode

PYODIDE_MAGIC = b"+\x0e\r\n"
"""How its .pyc files begin. It is that of every release of Python 3.14."""
_HERE = Path(__file__).parent


def compiled(source: bytes, pyodide: Mapping[str, bytes]) -> bytes | None:
    """A ZIP of modules as bytecode. None if there is neither that Python nor a Node that works."""
    if MAGIC_NUMBER == PYODIDE_MAGIC:
        return as_bytecode(source)
    scripts = {name: read_file(_HERE / name) for name in ("compile.mjs", "zips.py")}
    with tempfile.TemporaryDirectory() as folder:
        for name, data in {**pyodide, **scripts, "source.zip": source}.items():
            write_atomically(Path(folder, name), data)
        try:
            command = ["node", "compile.mjs"]
            subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=600)
            return read_file(Path(folder, "bytecode.zip"))
        except (OSError, subprocess.SubprocessError):
            return None
