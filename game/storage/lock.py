"""A lock for a file that several programs read, change and write."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from game.storage.paths import real

_TIMEOUT_SECONDS = 30


@contextmanager
def locked(path: Path, timeout: float = _TIMEOUT_SECONDS) -> Iterator[None]:
    """Hold a lock beside `path`, which is released if the program is killed. Raises `OSError`."""
    path = real(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path.with_name(f".{path.name}.lock"))
    try:
        lock.acquire(timeout=timeout)
    except Timeout as error:
        raise OSError(errno.EBUSY, "Another program is holding it", str(path)) from error
    try:
        yield
    finally:
        lock.release()
