"""All writing of files. A crash never leaves one half written, and unsafe links are refused."""

import errno
import os
import re
import secrets
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.core.words import mark, tr
from game.storage.paths import real
from game.storage.reading import NotOrdinaryError

_DRAFT = re.compile(
    r"\..+\.(csv|toml|bak|jsonl?|txt|replay|runs|tmx|tsx|png)\.[0-9a-f]{8}\.tmp", re.I
)
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3, 0.5, 0.5)
_IN_USE = (5, 32, 33)  # Windows' codes for access denied, a sharing violation and a locked range.


class LinkError(OSError):
    """Nothing was written, because the path is a symbolic link that must not be followed."""

    def __init__(self, link: Path) -> None:
        self.link, self.target = link, real(link)
        if os.path.lexists(self.target):
            cause = mark("{name} is a link to {target}")
        else:
            cause = mark("{name} is a link to {target}, which does not exist")
        super().__init__(errno.EPERM, tr(cause, name=link.name, target=self.target), str(link))


def leaves_folder(path: Path) -> bool:
    """Whether `path` is a link to something in another folder."""
    return path.is_symlink() and real(path).parent != real(path.parent)


def destination(path: Path, through: Path | None = None) -> Path:
    """The file that writing to `path` would replace. Raises `LinkError` for an unsafe link.

    A folder from someone else may hold a link to any file. So a link is followed only to an
    existing file in the same folder, or to `through`, a target that the user has chosen.
    """
    if not path.is_symlink():
        return path
    target = real(path)
    if not target.exists() or (leaves_folder(path) and target != through):
        raise LinkError(path)
    return target


def write_atomically(
    path: Path, data: bytes, through: Path | None = None, wait: bool = True
) -> None:
    """Replace `path` with `data`. After a crash or an `OSError` the old file is still whole.

    Unless it is to `wait` for the disk, a power cut in the next moments may still damage it.
    """
    with drafted(destination(path, through), data, wait) as put_in_place:
        put_in_place()


@contextmanager
def drafted(path: Path, data: bytes, wait: bool = True) -> Iterator[Callable[[], None]]:
    """Write `data` to a temporary file beside `path`, and yield a function that renames it.

    The rename needs no more disk space. If `path` is a link, it replaces the link itself.
    """
    replaces_file = path.exists() and not path.is_symlink()
    if replaces_file and not path.is_file():
        raise NotOrdinaryError(path)
    if replaces_file and not os.access(path, os.W_OK):
        # A rename would ignore the file's own protection.
        raise PermissionError(errno.EACCES, tr("The file is read-only"), str(path))
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")

    def write() -> None:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            if wait:
                os.fsync(file.fileno())
        if replaces_file:
            with suppress(FileNotFoundError):
                shutil.copymode(path, draft)

    def put_in_place() -> None:
        try:
            _retrying(lambda: draft.replace(path))
        except FileNotFoundError:  # Another program may have cleared the draft away.
            write()
            _retrying(lambda: draft.replace(path))

    try:
        write()
        yield put_in_place
    finally:
        with suppress(OSError):  # A write that has happened must not be reported as failed.
            remove(draft)


def remove(path: Path) -> None:
    """Delete a file if it is there. A link is deleted, and not its target."""
    _retrying(lambda: path.unlink(missing_ok=True))


def clear_drafts(paths: Iterable[Path]) -> None:
    """Delete any of `paths` that is a temporary file left by an interrupted write."""
    for path in paths:
        if _DRAFT.fullmatch(path.name):
            with suppress(OSError):
                path.unlink()


def _retrying(change: Callable[[], object]) -> None:
    """Windows refuses a change while a reader, such as a virus scanner, has the file open."""
    for pause in _PAUSES:
        try:
            change()
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(pause)
    change()
