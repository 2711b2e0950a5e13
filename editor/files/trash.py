"""Deleted rooms, kept in the user's data folder until they are restored."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, structs

from editor.files.recovery import LevelNumber, Rows
from editor.files.renumbering import redirected
from editor.model.document import Document
from editor.model.errors import writing
from editor.model.history import Step
from editor.model.workspace import Workspace
from game.level import Room
from game.level.formats.csv_text import rewrite_room
from game.level.formats.level_file import parse_level
from game.level.manifest import RoomSettings
from game.storage.atomic import write_atomically
from game.storage.journal import digests, was_made
from game.storage.paths import home
from game.storage.reading import read_file
from game.storage.schema import InvalidDataError, LaterReleaseError, Record, dump, load

_MARKER = "renumbered.txt"
_Changes = dict[str, bytes | None]


class _Renumbered(Struct):
    """What a deleted room becomes if the renumbering with these files' digests was made."""

    files: dict[str, str | None]
    room: Rows
    file: bytes | None


class _DeletedRecord(Record, frozen=True, omit_defaults=True):
    """`room` includes any unsaved edits, and `file` is the level file as it was on disk."""

    when: Annotated[float, Meta(ge=0, lt=10**10, description="seconds since 1970")]
    number: LevelNumber
    name: str | None
    room: Rows
    file: bytes | None
    theme: str | None = None
    text: str | None = None
    renumbered: _Renumbered | None = None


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
    title, theme, text = workspace.campaign.manifest.room(document.number)
    record = _DeletedRecord(
        time.time(), document.number, title, document.room.rows, file, theme, text
    )
    with writing(entry):
        entry.parent.mkdir(parents=True, exist_ok=True)
        dump(record, entry)


def discard(workspace: Workspace, name: str) -> None:
    with suppress(OSError):
        (_trash_folder(workspace) / name).unlink()


def deleted(workspace: Workspace) -> list[Deleted]:
    """This campaign's deleted rooms, latest first."""
    found = [Deleted(**structs.asdict(each), path=path) for path, each in settle(workspace).items()]
    return sorted(found, key=lambda entry: -entry.when)


def settle(workspace: Workspace) -> dict[Path, _DeletedRecord]:
    """Read every deleted room. If a renumbering was cut short, keep the version that applies."""
    found = {}
    for path in _trash_folder(workspace).glob("*.json"):
        with suppress(OSError, InvalidDataError, LaterReleaseError):
            found[path] = record = load(read_file(path), _DeletedRecord)
            if after := record.renumbered:
                if was_made(workspace.folder, after.files):
                    record = structs.replace(record, room=after.room, file=after.file)
                found[path] = structs.replace(record, renumbered=None)
                dump(found[path], path)
    return found


def marker(workspace: Workspace) -> _Changes:
    """For a renumbering that changes no file: one whose writing shows that it was made."""
    folder = _trash_folder(workspace).absolute()
    return {str(folder / _MARKER): new_name().encode()} if any(folder.glob("*.json")) else {}


@contextmanager
def rewriting(
    workspace: Workspace, step: Step, changes: _Changes, marker: _Changes
) -> Iterator[None]:
    """Give the deleted rooms new numbers or codes too, if and only if `changes` are made meanwhile.

    They keep the cells of a deleted token, which undo could not put back.
    """
    renaming = step.recoding if step.recoding and step.recoding.reversible else None
    change = renaming.room if renaming else partial(redirected, moves=step.moves)
    try:
        for path, record in settle(workspace).items():
            room, file = Room.from_rows(record.room, workspace.content), record.file
            rows = change(room).rows
            level = parse_level(path, file or b"", workspace.content)
            if not level.fault and (room := change(level.room)) != level.room:
                file = rewrite_room(file or b"", room)
            if (rows, file) != (record.room, record.file):
                after = _Renumbered(digests(changes | marker), rows, file)
                with writing(path):
                    dump(structs.replace(record, renumbered=after), path)
        for name, content in marker.items():
            with writing(Path(name)):
                write_atomically(Path(name), content or b"")
        yield
    finally:
        records = settle(workspace)
    for path, record in records.items():
        if renaming and record.theme and (theme := renaming.theme(record.theme)) != record.theme:
            with suppress(OSError):  # The room would only come back with a theme to choose again.
                dump(structs.replace(record, theme=theme), path)


def _trash_folder(workspace: Workspace) -> Path:
    return home() / "deleted" / workspace.campaign_key()
