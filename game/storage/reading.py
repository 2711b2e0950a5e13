"""All reading of untrusted files. It never blocks on a pipe or a device, and limits the size."""

import errno
import os
import stat
from pathlib import Path
from typing import BinaryIO

from game.core.words import tr

MEBIBYTE = 1 << 20
LONGEST_FILE = 32 * MEBIBYTE
_NO_WAITING = getattr(os, "O_NONBLOCK", 0)


class NotOrdinaryError(OSError):
    """A folder, a pipe or a device is where a file should be."""

    def __init__(self, path: Path) -> None:
        super().__init__(errno.EINVAL, tr("It is not an ordinary file"), str(path))


class TooLongError(OSError):
    def __init__(self, path: Path, limit: int) -> None:
        cause = tr("It is over {size:.3g} MiB", size=limit / MEBIBYTE)
        super().__init__(errno.EFBIG, cause, str(path))


def open_ordinary(path: Path) -> BinaryIO:
    """Open a file for reading, unless it is a folder, a pipe or a device. Raises `OSError`."""
    try:
        status = path.stat()
    except ValueError as error:  # A name read from another file may be invalid, as with a NUL.
        cause = tr("No file can have that name")
        raise FileNotFoundError(errno.ENOENT, cause, str(path)) from error
    if not stat.S_ISREG(status.st_mode):  # Even opening a device can have side effects.
        raise NotOrdinaryError(path)
    return open(path, "rb", opener=lambda name, flags: os.open(name, flags | _NO_WAITING))


def read_file(path: Path, limit: int = LONGEST_FILE) -> bytes:
    """All of an ordinary file of up to `limit` bytes. Raises `OSError`."""
    with open_ordinary(path) as file:
        if (size := os.fstat(file.fileno()).st_size) > limit:
            raise TooLongError(path, limit)
        data = file.read(size + 1) or b""
        if len(data) > size:  # It is growing, or is virtual, as in /proc.
            data += file.read(limit + 1 - len(data)) or b""
    if len(data) > limit:
        raise TooLongError(path, limit)
    return data


def read_if_present(path: Path) -> bytes | None:
    try:
        return read_file(path)
    except FileNotFoundError:
        return None
