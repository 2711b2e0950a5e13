"""Deleted rooms, kept in the user's data folder until they are restored."""

import hashlib
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from msgspec import Meta, structs

from editor.files.manifest import manifest_change, set_name, write_changes
from editor.files.recovery import LevelNumber, Rows
from editor.model.errors import EditorError, writing
from editor.model.workspace import Workspace
from game.level import Room
from game.level.campaign import content_to_copy
from game.level.files import file_name
from game.storage.paths import home
from game.storage.reading import read_file
from game.storage.schema import InvalidDataError, LaterReleaseError, Record, dump, load


class _DeletedRecord(Record, frozen=True):
    """`room` includes any unsaved edits, and `file` is the level file as it was on disk."""

    when: Annotated[float, Meta(ge=0, lt=10**10, description="seconds since 1970")]
    number: LevelNumber
    name: str | None
    room: Rows
    file: bytes | None


class Deleted(_DeletedRecord, frozen=True):
    """A deleted room, with the path of its file in the trash."""

    path: Path


def delete(workspace: Workspace) -> Path:
    """Move the current room to the trash, and return its file there. Exits to it are kept."""
    workspace.sync()
    document = workspace.current
    changes = manifest_change(workspace, set_name(document.number, None))
    entry = _trash_folder(workspace) / f"{time.time_ns()}.json"
    with writing(entry):
        file = content_to_copy(document.path)
        if file is not None or document.unsaved:
            name, rows = workspace.stored.name_of(document.number), document.room.rows
            entry.parent.mkdir(parents=True, exist_ok=True)
            dump(_DeletedRecord(time.time(), document.number, name, rows, file), entry)
    try:
        write_changes(workspace, changes | ({document.path.name: None} if document.saved else {}))
    except EditorError:
        if os.path.lexists(document.path):
            entry.unlink(missing_ok=True)
        raise
    workspace.unpin(document)
    del workspace.documents[document.number]
    workspace.sync()
    workspace.go_near(document.number)
    return entry


def deleted(workspace: Workspace) -> list[Deleted]:
    """This campaign's deleted rooms, latest first."""
    found = []
    for path in _trash_folder(workspace).glob("*.json"):
        with suppress(OSError, InvalidDataError, LaterReleaseError):
            record = load(read_file(path), _DeletedRecord)
            found.append(Deleted(**structs.asdict(record), path=path))
    return sorted(found, key=lambda entry: -entry.when)


def restore(workspace: Workspace, entry: Deleted) -> None:
    """Bring a room back under its old number, or the first free one if that is taken."""
    workspace.sync()
    holder = workspace.documents.get(entry.number)
    blank = holder and not holder.saved and not holder.unsaved
    number = entry.number if blank else workspace.free_number(entry.number)
    changes = manifest_change(workspace, set_name(number, entry.name))
    if entry.file is not None:
        changes[file_name(number)] = entry.file
    write_changes(workspace, changes)
    workspace.sync()
    document = workspace.documents.get(number) or workspace.add(number=number)
    document.commit(Room.from_rows(entry.room))
    workspace.number = number
    with suppress(OSError):
        entry.path.unlink()


def rewrite(workspace: Workspace, change: Callable[[Room], Room]) -> None:
    """Apply a renumbering to deleted rooms' exits. On restoring, it shows as an unsaved edit."""
    for entry in deleted(workspace):
        rows = change(Room.from_rows(entry.room)).rows
        with suppress(OSError):
            dump(_DeletedRecord(entry.when, entry.number, entry.name, rows, entry.file), entry.path)


def _trash_folder(workspace: Workspace) -> Path:
    return home() / "deleted" / hashlib.sha256(bytes(workspace.folder)).hexdigest()[:16]
