"""Finding the way round the user's folders."""

import os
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
