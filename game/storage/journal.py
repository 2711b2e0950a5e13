"""Changes several files of one folder, all or nothing.

A journal of how to take the change back is written first, and deleting it is what makes the change
final. So one that fails or is cut short never happens later: whatever next reads the folder finds
the journal and puts the old files back.
"""

import errno
import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from game.core.words import mark, tr
from game.storage.atomic import LinkError, drafted, remove, write_atomically
from game.storage.lock import locked
from game.storage.paths import home
from game.storage.reading import read_file, read_if_present
from game.storage.reasons import reason
from game.storage.schema import InvalidDataError, LaterReleaseError, Record, dump, load

JOURNAL = ".infame-journal.json"
_MAX_FILES = 20_000
# A folder can come from anyone, so its journal may name only a campaign's own files.
_OwnFile = Annotated[str, Meta(pattern=r"(?i)\A([^/\\:\0]+\.csv|campaign\.toml)\Z")]
_FILES = mark("up to {most:,} of the campaign's own files, each before and after, in base64")


class _Journal(Record, frozen=True):
    """Each file's new and old bytes. A file that still has the new ones gets the old ones back."""

    files: Annotated[
        dict[_OwnFile, tuple[bytes | None, bytes | None]],
        Meta(max_length=_MAX_FILES, description=_FILES, extra={"most": _MAX_FILES}),
    ]


def change_together(folder: Path, changes: Mapping[str, bytes | None]) -> None:
    """Give each named file its new bytes, or remove it. On an `OSError` the change is not made.

    Raises `LinkError` for any link: what it leads to must not be copied into the journal.
    """
    for name in (*changes, JOURNAL):
        if (folder / name).is_symlink():
            raise LinkError(folder / name)
    if why := finish_changes(folder):
        raise OSError(errno.EBUSY, why.removesuffix("."))
    with ExitStack() as stack:
        actions = {}
        for name, content in changes.items():  # A full disk shows here, before any file changes.
            path = folder / name
            with _naming(path):
                actions[path] = (
                    partial(remove, path)
                    if content is None
                    else stack.enter_context(drafted(path, content))
                )
        if len(changes) > 1:
            stack.enter_context(_journalled(folder, changes))
        for path, action in actions.items():
            with _naming(path):
                action()


def digests(changes: Mapping[str, bytes | None]) -> dict[str, str | None]:
    """A hash of each file in a change, to be stored and given to `was_made` later."""
    return {
        name: None if content is None else hashlib.sha256(content).hexdigest()
        for name, content in changes.items()
    }


def was_made(folder: Path, change: Mapping[str, str | None]) -> bool:
    """Whether the folder's files now have the hashes that `digests` gave for a change."""
    try:
        return not finish_changes(folder) and change == digests(
            {name: read_if_present(folder / name) for name in change}
        )
    except OSError:
        return False


def finish_changes(folder: Path) -> str | None:
    """Do what the folder's journal says, if it has one. Returns the reason if that fails."""
    if not os.path.lexists(folder / JOURNAL):
        return None
    try:
        with _one_at_a_time():
            if os.path.lexists(folder / JOURNAL):  # Else its writer was still at work.
                _follow(folder, load(read_file(folder / JOURNAL), _Journal))
    # A name that the file system cannot spell gives a UnicodeEncodeError.
    except (OSError, UnicodeEncodeError, InvalidDataError, LaterReleaseError) as error:
        return tr(
            "A change to several files was cut short and cannot be finished ({reason}). "
            "Make the folder writable, or check the rooms and delete {journal}.",
            reason=reason(error) if isinstance(error, OSError) else error,
            journal=JOURNAL,
        )
    return None


@contextmanager
def _journalled(folder: Path, changes: Mapping[str, bytes | None]) -> Iterator[None]:
    with _one_at_a_time():
        names = reversed(list(changes))
        journal = _Journal({n: (changes[n], read_if_present(folder / n)) for n in names})
        dump(journal, folder / JOURNAL)
        try:
            yield
            remove(folder / JOURNAL)
        except OSError:
            with suppress(OSError):  # The journal then stays, for the next reader to follow.
                _follow(folder, journal)
            raise


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Keeps a reader from taking back a change that is still being made."""
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(home() / "journal"))
        except OSError as error:  # A data folder that cannot be written must not stop a save.
            if error.errno == errno.EBUSY:
                raise
        yield


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        error.filename = str(path)
        raise


def _follow(folder: Path, journal: _Journal) -> None:
    for name, (held, wanted) in journal.files.items():
        path = folder / name
        if held == wanted or path.is_symlink() or not _holds(path, held):
            continue
        if wanted is None:
            remove(path)
        else:
            write_atomically(path, wanted)
    remove(folder / JOURNAL)


def _holds(path: Path, content: bytes | None) -> bool:
    if content is None or not path.exists():
        return content is None and not path.exists()
    return path.stat().st_size == len(content) and read_file(path) == content
