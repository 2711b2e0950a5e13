"""All reading of untrusted files. It never blocks on a pipe or a device, and limits the size."""

import errno
import os
import stat
from pathlib import Path

from game.core.words import tr

MEBIBYTE = 1 << 20
LONGEST_FILE = 32 * MEBIBYTE
START = 4096
"""How many bytes are enough to tell what kind of file it is."""
_NO_WAITING = getattr(os, "O_NONBLOCK", 0)


class NotOrdinaryError(OSError):
    """A folder, a pipe or a device is where a file should be."""

    def __init__(self, path: Path) -> None:
        super().__init__(errno.EINVAL, tr("It is not an ordinary file"), str(path))


class TooLongError(OSError):
    def __init__(self, path: Path, limit: int, start: bytes = b"") -> None:
        cause = tr("It is over {size:.3g} MiB", size=limit / MEBIBYTE)
        super().__init__(errno.EFBIG, cause, str(path))
        self.start = start
        """The first bytes, which may tell what kind of file it is."""


def read_file(path: Path, limit: int = LONGEST_FILE) -> bytes:
    """All of an ordinary file of up to `limit` bytes. Raises `OSError`."""
    try:
        status = path.stat()
    except ValueError as error:  # A name read from another file may be invalid, as with a NUL.
        cause = tr("No file can have that name")
        raise FileNotFoundError(errno.ENOENT, cause, str(path)) from error
    if not stat.S_ISREG(status.st_mode):  # Even opening a device can have side effects.
        raise NotOrdinaryError(path)
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | _NO_WAITING)) as file:
        if status.st_size > limit:
            raise TooLongError(path, limit, file.read(START))
        data = file.read(status.st_size + 1) or b""
        if len(data) > status.st_size:  # It is growing, or is virtual, as in /proc.
            data += file.read(limit + 1 - len(data)) or b""
    if len(data) > limit:
        raise TooLongError(path, limit)
    return data


def read_start(path: Path) -> bytes:
    """The first bytes of an ordinary file. Empty if it cannot be read."""
    try:
        return read_file(path, START)
    except TooLongError as error:
        return error.start
    except OSError:
        return b""


def read_if_present(path: Path, limit: int = LONGEST_FILE) -> bytes | None:
    try:
        return read_file(path, limit)
    except FileNotFoundError:
        return None
