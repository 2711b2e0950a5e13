"""Writes a file so that a crash never leaves it half written."""

import errno
import os
import secrets
import shutil
from pathlib import Path

from game.storage.paths import real


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` with `data`. After a crash or an `OSError` the old file is still whole."""
    path = real(path)  # Write through a link rather than over it.
    exists = path.exists()
    if exists and not os.access(path, os.W_OK):
        # A rename would ignore the file's own protection.
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if exists:
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
