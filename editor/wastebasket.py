"""Deleted rooms, kept in the user's data folder until they are restored."""

import base64
import hashlib
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from editor.errors import writing
from editor.manifest import manifest_change, named, write_changes
from editor.workspace import Workspace
from game.level import Room
from game.level._files import file_name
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


def delete(workspace: Workspace) -> None:
    """Take the current room out of the campaign. Exits that lead to it are left as they are."""
    workspace.sync()
    document = workspace.current
    changes = manifest_change(workspace, named(document.number, None))
    entry = _basket(workspace) / f"{time.time_ns()}.json"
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
    write_changes(workspace, changes | ({} if file is None else {document.path.name: None}))
    workspace.release(document)
    del workspace.documents[document.number]
    workspace.sync()
    workspace.go_near(document.number)


def deleted(workspace: Workspace) -> list[Deleted]:
    """This campaign's deleted rooms, latest first."""
    found = []
    for path in _basket(workspace).glob("*.json"):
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


def _basket(workspace: Workspace) -> Path:
    return home() / "deleted" / hashlib.sha256(bytes(workspace.folder)).hexdigest()[:16]
