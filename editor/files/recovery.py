"""Unsaved edits, kept in the user's data folder in case the editor is killed."""

import hashlib
import os
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from filelock import FileLock, Timeout
from msgspec import Meta, Struct, field

from editor.model.document import Document
from editor.model.workspace import Workspace
from game.core.words import mark, tr
from game.level.files import Level, level_number
from game.level.room import HEIGHT, WIDTH, Room
from game.level.tokens import LAST_LEVEL
from game.storage.atomic import clear_drafts, remove
from game.storage.paths import home
from game.storage.reading import read_file, read_if_present
from game.storage.reasons import reason
from game.storage.schema import InvalidDataError, LaterReleaseError, Record, between, dump, load

LevelNumber = Annotated[int, between(0, LAST_LEVEL)]
_Path = Annotated[str, Meta(pattern=r"\A[^\0]+\Z", description="a path")]
_Value = Annotated[str, Meta(pattern=r"\A[^\ud800-\udfff]*\Z")]  # Or it could not be saved.
Rows = Annotated[
    tuple[Annotated[tuple[_Value, ...], Meta(min_length=WIDTH, max_length=WIDTH)], ...],
    # Not translated
    Meta(min_length=HEIGHT, max_length=HEIGHT, description=f"{HEIGHT} rows of {WIDTH} values"),
]


class Edit(Struct):
    """One unsaved room. `base` is what its file held when the edit was made."""

    file: _Path
    number: LevelNumber
    rows: Rows = field(name="room")
    base: Rows | None

    @property
    def room(self) -> Room:
        return Room.from_rows(self.rows)


class _Renumbered(Struct):
    """The edits under their new numbers, and each changed file's digest once renumbered."""

    files: dict[str, str | None]
    rooms: list[Edit]


class _Unsaved(Record, frozen=True, omit_defaults=True):
    folder: _Path
    rooms: list[Edit]
    renumbered: _Renumbered | None = None
    final: tuple[LevelNumber | None] | None = None


class Recovery:
    """One editor's recovery file. Its lock tells other editors that this one is still running."""

    def __init__(self) -> None:
        self._path = home() / "recovery" / f"{secrets.token_hex(8)}.json"
        self._lock = FileLock(self._path.with_suffix(".lock"))
        self._kept: _Unsaved | None = None

    def keep(self, workspace: Workspace, renumbered: _Renumbered | None = None) -> None:
        """Bring the file up to date, or remove it if all is saved. Raises `OSError`."""
        edits = _edits(workspace.unsaved)
        record = _Unsaved(str(workspace.folder), edits, renumbered, workspace.unsaved_final)
        if not record.rooms:
            self.forget()
        elif record != self._kept:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.is_locked:
                self._lock.acquire(timeout=0)
            dump(record, self._path)
            self._kept = record

    def forget(self) -> None:
        if self._lock.is_locked:
            self._kept = None
            remove(self._path)
            self._lock.release()
            _remove(self._path)

    @contextmanager
    def renumbering(
        self, workspace: Workspace, after: list[Document], changes: Mapping[str, bytes | None]
    ) -> Iterator[None]:
        """Store the edits under both old and new numbers while the files are being renumbered."""
        digests = {name: _digest(content) for name, content in changes.items()}
        with suppress(OSError):
            self.keep(workspace, _Renumbered(digests, _edits(after)))
        try:
            yield
        finally:
            with suppress(OSError):
                self.keep(workspace)


@dataclass(frozen=True)
class UnsavedWork:
    """What an editor that is no longer running left unsaved."""

    path: Path
    when: float
    folder: Path
    edits: list[Edit]
    renumbered: _Renumbered | None
    final: tuple[int | None] | None

    @property
    def path_to_open(self) -> Path:
        """What to open to get these edits back: the folder, or an oddly named file in it."""
        odd = [edit.file for edit in self.edits if level_number(Path(edit.file)) is None]
        return self.folder / Path(odd[0]).name if odd and not self.renumbered else self.folder

    def restore(self, workspace: Workspace) -> None:
        """Put the edits back as unsaved, undoable steps."""
        edits = self._current_edits()
        if self.final and edits is self.edits:  # A renumbering writes the final room.
            workspace.set_final(*self.final)
        for edit in edits:
            document = workspace.documents.get(edit.number) or workspace.add(number=edit.number)
            document.commit(edit.room, mark("the recovered edits"))
            workspace.number = edit.number
            base = Room.from_rows(edit.base) if edit.base else None
            if document.saved and document.saved.room != base:
                # The file has changed since, which is treated like any other outside change.
                document.saved = Level(document.path, edit.number, base) if base else None
        workspace.sync()

    def discard(self) -> None:
        _remove(self.path)

    def _current_edits(self) -> list[Edit]:
        if self.renumbered is None:
            return self.edits
        files = self.renumbered.files
        with suppress(OSError):
            if all(_digest(read_if_present(self.folder / name)) == files[name] for name in files):
                return self.renumbered.rooms
        return self.edits


def find_unsaved() -> tuple[list[UnsavedWork], list[str]]:
    """What can be recovered, oldest first, and a sentence on each file that cannot be read."""
    found, damaged = [], []
    clear_drafts((home() / "recovery").glob(".*"))
    for path in (home() / "recovery").glob("*.json"):
        try:
            with FileLock(path.with_suffix(".lock"), timeout=0):
                record, when = load(read_file(path), _Unsaved), path.stat().st_mtime
            folder = Path(os.fsdecode(os.fsencode(record.folder)))  # Some text can be no path.
            found.append(
                UnsavedWork(path, when, folder, record.rooms, record.renumbered, record.final)
            )
        except Timeout:
            continue
        except (OSError, UnicodeError, InvalidDataError, LaterReleaseError) as error:
            why = reason(error) if isinstance(error, OSError) else error
            damaged.append(
                tr(
                    "{path} cannot be read ({reason}). It is kept; delete it if unwanted.",
                    path=path,
                    reason=why,
                )
            )
    return sorted(found, key=lambda work: work.when), damaged


def _edits(documents: Iterable[Document]) -> list[Edit]:
    return [
        Edit(doc.path.name, doc.number, doc.room.rows, doc.saved.room.rows if doc.saved else None)
        for doc in documents
        if doc.unsaved
    ]


def _digest(content: bytes | None) -> str | None:
    return None if content is None else hashlib.sha256(content).hexdigest()


def _remove(path: Path) -> None:
    for file in (path, path.with_suffix(".lock")):
        with suppress(OSError):
            file.unlink()
