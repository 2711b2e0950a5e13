"""Changes several files of one folder, all or nothing.

A journal with each file before and after is written first. If the change is cut short, whatever
next reads the folder finds the journal and finishes it.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from game.storage.atomic import write_atomically
from game.storage.schema import InvalidDataError, LaterReleaseError, Record, dump, load

JOURNAL = ".infame-journal.json"
# A folder can come from anyone, so its journal may name only a campaign's own files.
_OwnFile = Annotated[str, Meta(pattern=r"(?i)\A([^/\\:\0]+\.csv|campaign\.toml)\Z")]


class _Journal(Record, frozen=True):
    files: Annotated[
        dict[_OwnFile, tuple[bytes | None, bytes | None]],
        Meta(description="the campaign's own files, each before and after, in base64"),
    ]


def change_together(folder: Path, changes: Mapping[str, bytes | None]) -> None:
    """Give each named file its new bytes, or remove it. On an `OSError` nothing has changed."""
    before = {name: _content(folder / name) for name in changes}
    dump(_Journal({name: (before[name], changes[name]) for name in changes}), folder / JOURNAL)
    try:
        for name, after in changes.items():
            _put(folder / name, after)
    except OSError:
        # If undoing fails too, the journal stays and the change is finished later.
        for name, content in before.items():
            _put(folder / name, content)
        (folder / JOURNAL).unlink(missing_ok=True)
        raise
    (folder / JOURNAL).unlink(missing_ok=True)


def finish_changes(folder: Path) -> str | None:
    """Complete a change that was cut short, if there is one. Returns the reason if that fails."""
    try:
        data = (folder / JOURNAL).read_bytes()
    except OSError:
        return None
    try:
        for name, (before, after) in load(data, _Journal).files.items():
            path = folder / name
            if not path.is_symlink() and _content(path) == before:  # Else it was edited since.
                _put(path, after)
        (folder / JOURNAL).unlink(missing_ok=True)
    # A name that the file system cannot spell gives a UnicodeEncodeError.
    except (OSError, UnicodeEncodeError, InvalidDataError, LaterReleaseError) as error:
        cause = f"A change to several files was cut short and cannot be finished ({error})."
        return f"{cause} Make the folder writable, or check the rooms and delete {JOURNAL}."
    return None


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _put(path: Path, content: bytes | None) -> None:
    if content is None:
        path.unlink(missing_ok=True)
    elif content != _content(path):
        write_atomically(path, content)
