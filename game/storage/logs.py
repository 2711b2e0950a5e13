"""Writes logs, for developers, in the user's data folder."""

from pathlib import Path

from game.storage.atomic import write_atomically
from game.storage.paths import home


def write_log(name: str, text: str) -> Path:
    path = home() / "logs" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, text.encode(errors="backslashreplace"))
    return path
