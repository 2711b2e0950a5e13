"""Changes several files of one folder, all or nothing.

A journal with each file before and after is written first. If the change is cut short, whatever
next reads the folder finds the journal and finishes it.
"""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from game.core.words import mark, tr
from game.storage.atomic import LinkError, remove, write_atomically
from game.storage.reading import read_file, read_if_present
from game.storage.reasons import reason
from game.storage.schema import InvalidDataError, LaterReleaseError, Record, dump, load

JOURNAL = ".infame-journal.json"
_MAX_FILES = 20_000
# A folder can come from anyone, so its journal may name only a campaign's own files.
_OwnFile = Annotated[str, Meta(pattern=r"(?i)\A([^/\\:\0]+\.csv|campaign\.toml)\Z")]
_FILES = mark("up to {most:,} of the campaign's own files, each before and after, in base64")


class _Journal(Record, frozen=True):
    files: Annotated[
        dict[_OwnFile, tuple[bytes | None, bytes | None]],
        Meta(max_length=_MAX_FILES, description=_FILES, extra={"most": _MAX_FILES}),
    ]


def change_together(folder: Path, changes: Mapping[str, bytes | None]) -> None:
    """Give each named file its new bytes, or remove it. On an `OSError` nothing has changed.

    Raises `LinkError` for any link: what it leads to must not be copied into the journal.
    """
    for name in (*changes, JOURNAL):
        if (folder / name).is_symlink():
            raise LinkError(folder / name)
    before = {name: read_if_present(folder / name) for name in changes}
    dump(_Journal({name: (before[name], changes[name]) for name in changes}), folder / JOURNAL)
    try:
        for name, after in changes.items():
            _put(folder / name, after)
    except OSError:
        # If undoing fails too, the journal stays and the change is finished later.
        for name, content in before.items():
            _put(folder / name, content)
        remove(folder / JOURNAL)
        raise
    remove(folder / JOURNAL)


def finish_changes(folder: Path) -> str | None:
    """Complete a change that was cut short, if there is one. Returns the reason if that fails."""
    if not os.path.lexists(folder / JOURNAL):
        return None
    try:
        for name, (before, after) in load(read_file(folder / JOURNAL), _Journal).files.items():
            path = folder / name
            if not path.is_symlink() and _holds(path, before):  # Else it was edited since.
                _put(path, after)
        remove(folder / JOURNAL)
    # A name that the file system cannot spell gives a UnicodeEncodeError.
    except (OSError, UnicodeEncodeError, InvalidDataError, LaterReleaseError) as error:
        return tr(
            "A change to several files was cut short and cannot be finished ({reason}). "
            "Make the folder writable, or check the rooms and delete {journal}.",
            reason=reason(error) if isinstance(error, OSError) else error,
            journal=JOURNAL,
        )
    return None


def _holds(path: Path, content: bytes | None) -> bool:
    if content is None or not path.exists():
        return content is None and not path.exists()
    return path.stat().st_size == len(content) and read_file(path) == content


def _put(path: Path, content: bytes | None) -> None:
    if content is None:
        remove(path)
    elif not _holds(path, content):
        write_atomically(path, content)
