"""Copies of the files that a command replaces when it is given --force."""

import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

from game.storage.atomic import write_atomically
from game.storage.paths import home
from game.storage.reading import read_file


def back_up(folder: Path, changes: Mapping[str, bytes | None]) -> Path | None:
    """Copy the files that `changes` would alter or delete, by their paths from `folder`.

    Returns the new folder of copies, or None if nothing would be lost. Raises `OSError`.
    """
    there = {name: read_file(folder / name) for name in changes if (folder / name).is_file()}
    lost = {name: data for name, data in there.items() if data != changes[name]}
    if not lost:
        return None
    (home() / "replaced").mkdir(parents=True, exist_ok=True)
    backup = Path(tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=home() / "replaced"))
    for name, data in lost.items():
        (backup / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(backup / name, data)
    return backup
