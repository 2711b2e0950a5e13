"""Finding the way round the user's folders."""

import os
import re
from pathlib import Path


def real(path: Path) -> Path:
    """Absolute, with links followed. `Path.resolve` raises on a loop of links."""
    return Path(os.path.realpath(path))


def working_folder() -> Path:
    """The home folder, if the working one has been removed."""
    try:
        return Path.cwd()
    except OSError:
        return Path.home()


def listing(folder: Path) -> list[tuple[Path, bool]]:
    """What is not hidden, and whether each is a folder. Folders come first. Raises `OSError`."""
    found = [(p, os.path.isdir(p)) for p in folder.iterdir() if not p.name.startswith(".")]
    return sorted(found, key=lambda entry: (not entry[1], _natural(entry[0].name)))


def _natural(name: str) -> str:
    """Sorts level_2 before level_10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(8), name.lower())
