"""Deleted rooms, kept in the user's data folder until they are restored."""

import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from msgspec import Meta, structs

from editor.files.recovery import LevelNumber, Rows
from editor.model.document import Document
from editor.model.errors import writing
from editor.model.workspace import Workspace
from game.level import Room
from game.level.manifest import RoomSettings
from game.storage.paths import home
from game.storage.reading import read_file
from game.storage.schema import InvalidDataError, LaterReleaseError, Record, dump, load


class _DeletedRecord(Record, frozen=True, omit_defaults=True):
    """`room` includes any unsaved edits, and `file` is the level file as it was on disk."""

    when: Annotated[float, Meta(ge=0, lt=10**10, description="seconds since 1970")]
    number: LevelNumber
    name: str | None
    room: Rows
    file: bytes | None
    theme: str | None = None
    text: str | None = None


class Deleted(_DeletedRecord, frozen=True, kw_only=True):
    """A deleted room, with the path of its file in the trash."""

    path: Path

    @property
    def settings(self) -> RoomSettings:
        return RoomSettings(self.name, self.theme, self.text)


def new_name() -> str:
    return f"{time.time_ns()}.json"


def put(workspace: Workspace, name: str, document: Document, file: bytes | None) -> None:
    entry = _trash_folder(workspace) / name
    title, theme, text = workspace.stored.manifest.room(document.number)
    record = _DeletedRecord(time.time(), document.number, title, document.room.rows, file)
    with writing(entry):
        entry.parent.mkdir(parents=True, exist_ok=True)
        dump(structs.replace(record, theme=theme, text=text), entry)


def discard(workspace: Workspace, name: str) -> None:
    with suppress(OSError):
        (_trash_folder(workspace) / name).unlink()


def deleted(workspace: Workspace) -> list[Deleted]:
    """This campaign's deleted rooms, latest first."""
    found = []
    for path in _trash_folder(workspace).glob("*.json"):
        with suppress(OSError, InvalidDataError, LaterReleaseError):
            record = load(read_file(path), _DeletedRecord)
            found.append(Deleted(**structs.asdict(record), path=path))
    return sorted(found, key=lambda entry: -entry.when)


def rewrite(workspace: Workspace, change: Callable[[Room], Room]) -> None:
    """Apply a renumbering to deleted rooms' exits. On restoring, it shows as an unsaved edit."""
    for entry in deleted(workspace):
        values = structs.asdict(entry)
        values["room"] = change(Room.from_rows(entry.room)).rows
        del values["path"]
        with suppress(OSError):
            dump(_DeletedRecord(**values), entry.path)


def _trash_folder(workspace: Workspace) -> Path:
    return home() / "deleted" / hashlib.sha256(bytes(workspace.folder)).hexdigest()[:16]
