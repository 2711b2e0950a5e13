"""A lock for a file that several programs read, change and write."""

import errno
import glob
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.core.words import tr
from game.storage.atomic import LinkError, clear_drafts
from game.storage.paths import real


@contextmanager
def locked(path: Path, timeout_seconds: float = 30) -> Iterator[None]:
    """Hold a lock beside `path`, which is released if the program is killed. Raises `OSError`."""
    path = real(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    if sys.platform == "emscripten":  # A web page has its file system to itself.
        yield
        return
    from filelock import FileLock, Timeout  # Slow to import, and not needed for the first frame.

    lock = path.with_name(f".{path.name}.lock")
    if lock.is_symlink():  # Locking would empty the file that it leads to.
        raise LinkError(lock)
    try:
        held = FileLock(lock).acquire(timeout_seconds)
    except Timeout as error:
        raise OSError(errno.EBUSY, tr("Another program is holding it"), str(path)) from error
    with held:
        clear_drafts(path.parent.glob(f".{glob.escape(path.name)}.*"))
        yield
