"""Deleted rooms, kept in the user's data folder until they are restored."""

import base64
import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from editor.files.manifest import manifest_change, named, write_changes
from editor.model.errors import WriteError, writing
from editor.model.workspace import Workspace
from game.level import Room
from game.level.files import file_name
from game.storage.home import home, read_record, write_record

_VERSION = 1


@dataclass(frozen=True)
class Deleted:
    path: Path
    when: float
    number: int
    name: str | None
    room: Room
    """With any unsaved edits."""
    file: bytes | None


def delete(workspace: Workspace) -> Path:
    """Take the current room out, and say where it went. Exits to it are left as they are."""
    workspace.sync()
    document = workspace.current
    changes = manifest_change(workspace, named(document.number, None))
    entry = _trash_folder(workspace) / f"{time.time_ns()}.json"
    with writing(entry):
        file = document.path.read_bytes() if document.path.exists() else None
        if file is not None or document.unsaved:
            record = {
                "when": time.time(),
                "number": document.number,
                "name": workspace.stored.name_of(document.number),
                "room": document.room.rows,
                "file": None if file is None else base64.b64encode(file).decode(),
            }
            write_record(entry, _VERSION, record)
    try:
        write_changes(workspace, changes | ({} if file is None else {document.path.name: None}))
    except WriteError:
        if document.path.exists():
            entry.unlink(missing_ok=True)
        raise
    workspace.release(document)
    del workspace.documents[document.number]
    workspace.sync()
    workspace.go_near(document.number)
    return entry


def deleted(workspace: Workspace) -> list[Deleted]:
    """This campaign's deleted rooms, latest first."""
    found = []
    for path in _trash_folder(workspace).glob("*.json"):
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            record = read_record(path, _VERSION)
            file = None if record["file"] is None else base64.b64decode(record["file"])
            room = Room.from_rows(record["room"])
            number = int(record["number"])
            found.append(Deleted(path, float(record["when"]), number, record["name"], room, file))
    return sorted(found, key=lambda entry: -entry.when)


def restore(workspace: Workspace, entry: Deleted) -> None:
    """Bring a room back under its old number, or the first free one if that is taken."""
    workspace.sync()
    holder = workspace.documents.get(entry.number)
    blank = holder and not holder.saved and not holder.unsaved
    number = entry.number if blank else workspace.free_number(entry.number)
    changes = manifest_change(workspace, named(number, entry.name))
    write_changes(
        workspace, changes | ({} if entry.file is None else {file_name(number): entry.file})
    )
    workspace.sync()
    document = workspace.documents.get(number) or workspace.add(number=number)
    document.commit(entry.room)
    workspace.number = number
    with suppress(OSError):
        entry.path.unlink()


def rewrite(workspace: Workspace, change: Callable[[Room], Room]) -> None:
    """Keep deleted rooms' exits in step with a renumbering. It comes back as an unsaved edit."""
    for entry in deleted(workspace):
        with suppress(OSError, ValueError):
            record = read_record(entry.path, _VERSION) | {"room": change(entry.room).rows}
            write_record(entry.path, _VERSION, record)


def _trash_folder(workspace: Workspace) -> Path:
    return home() / "deleted" / hashlib.sha256(bytes(workspace.folder)).hexdigest()[:16]
