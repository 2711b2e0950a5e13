"""Unsaved edits, kept in the user's data folder in case the editor is killed."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from editor.model.document import Document
from editor.model.workspace import Workspace
from game.level import Room
from game.level.files import Level, level_number
from game.storage.home import Record, home, read_record, write_record

_VERSION = 1


class Recovery:
    """One editor's recovery file. Its lock tells other editors that this one is still running."""

    def __init__(self) -> None:
        self._path = home() / "recovery" / f"{secrets.token_hex(8)}.json"
        self._lock = FileLock(self._path.with_suffix(".lock"))
        self._kept: Record | None = None

    def keep(self, workspace: Workspace, **more: object) -> None:
        """Bring the file up to date, or remove it if all is saved. Raises `OSError`."""
        rooms = _entries(workspace.documents.values())
        record = {"folder": str(workspace.folder), "rooms": rooms, **more}
        if not rooms:
            self.forget()
        elif record != self._kept:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.is_locked:
                self._lock.acquire(timeout=0)
            write_record(self._path, _VERSION, record)
            self._kept = record

    def forget(self) -> None:
        if self._lock.is_locked:
            self._kept = None
            self._path.unlink(missing_ok=True)
            self._lock.release()
            _remove(self._path)

    @contextmanager
    def across(
        self, workspace: Workspace, after: list[Document], changes: Mapping[str, bytes | None]
    ) -> Iterator[None]:
        """While files are renumbered, keep the edits in both numberings. The files say which."""
        digests = {name: _digest(content) for name, content in changes.items()}
        with suppress(OSError):
            self.keep(workspace, renumbered={"files": digests, "rooms": _entries(after)})
        try:
            yield
        finally:
            with suppress(OSError):
                self.keep(workspace)


@dataclass(frozen=True)
class Edit:
    file: str
    number: int
    room: Room
    base: Room | None
    """What the file held when the edit was made."""


@dataclass(frozen=True)
class UnsavedWork:
    """What an editor that is no longer running left unsaved."""

    path: Path
    when: float
    folder: Path
    edits: list[Edit]
    renumbered: tuple[dict[str, str | None], list[Edit]] | None

    @property
    def opening(self) -> Path:
        """What to open to get these edits back: the folder, or an oddly named file in it."""
        odd = [edit.file for edit in self.edits if level_number(Path(edit.file)) is None]
        return self.folder / odd[0] if odd and not self.renumbered else self.folder

    def restore(self, workspace: Workspace) -> None:
        """Put the edits back as unsaved, undoable steps."""
        for edit in self._current_edits():
            document = workspace.documents.get(edit.number) or workspace.add(number=edit.number)
            document.commit(edit.room)
            workspace.number = edit.number
            if document.saved and document.saved.room != edit.base:
                # The file has moved on since, which is an outside change like any other.
                document.saved = Level(document.path, edit.number, edit.base) if edit.base else None
        workspace.sync()

    def discard(self) -> None:
        _remove(self.path)

    def _current_edits(self) -> list[Edit]:
        if self.renumbered is None:
            return self.edits
        digests, edits = self.renumbered
        paths = {self.folder / name: digest for name, digest in digests.items()}
        done = all(_digest(p.read_bytes() if p.is_file() else None) == paths[p] for p in paths)
        return edits if done else self.edits


def find_unsaved() -> tuple[list[UnsavedWork], list[str]]:
    """What can be recovered, oldest first, and a sentence on each file that cannot be read."""
    found, damaged = [], []
    for path in (home() / "recovery").glob("*.json"):
        try:
            with FileLock(path.with_suffix(".lock"), timeout=0):
                found.append(_read(path))
        except Timeout:
            continue
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            damaged.append(f"{path} cannot be read ({error}). It is kept; delete it if unwanted.")
    return sorted(found, key=lambda unsaved_work: unsaved_work.when), damaged


def _read(path: Path) -> UnsavedWork:
    def edits(entries: list[Record]) -> list[Edit]:
        return [
            Edit(
                Path(entry["file"]).name,
                int(entry["number"]),
                Room.from_rows(entry["room"]),
                entry["base"] and Room.from_rows(entry["base"]),
            )
            for entry in entries
        ]

    record = read_record(path, _VERSION)
    later = record.get("renumbered")
    renumbered = (dict(later["files"]), edits(later["rooms"])) if later else None
    return UnsavedWork(
        path, path.stat().st_mtime, Path(record["folder"]), edits(record["rooms"]), renumbered
    )


def _entries(documents: Iterable[Document]) -> list[Record]:
    return [
        {
            "file": document.path.name,
            "number": document.number,
            "room": document.room.rows,
            "base": document.saved and document.saved.room.rows,
        }
        for document in documents
        if document.unsaved
    ]


def _digest(content: bytes | None) -> str | None:
    return None if content is None else hashlib.sha256(content).hexdigest()


def _remove(path: Path) -> None:
    for file in (path, path.with_suffix(".lock")):
        with suppress(OSError):
            file.unlink()
