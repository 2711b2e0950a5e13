"""Unsaved edits, kept in the user's data folder in case the editor is killed."""

import os
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated

from filelock import FileLock, Timeout
from msgspec import Meta, Struct, field

from editor.model.document import Document
from editor.model.errors import EditorError
from editor.model.history import Step
from editor.model.identity import path_key
from editor.model.settings import UnsavedSettings
from editor.model.workspace import Workspace
from game.core.words import mark, tr
from game.dungeon.analysis.clear_files import read_clears, write_clear
from game.dungeon.replay.replay import Replay
from game.level.formats.level_file import Level, level_number
from game.level.formats.packs import CLEARS
from game.level.manifest import MANIFEST, RoomSettings
from game.level.room import HEIGHT, WIDTH, Room
from game.level.tokens import LAST_LEVEL
from game.storage.atomic import clear_drafts, remove
from game.storage.journal import digests, was_made
from game.storage.paths import home
from game.storage.reading import read_file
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


class UnsavedRoom(Struct):
    """One unsaved room. `base` is what its file held when the edit was made."""

    file: _Path
    number: LevelNumber
    rows: Rows = field(name="room")
    base: Rows | None


_Entry = tuple[LevelNumber, _Value | None, _Value | None, _Value | None]
"""A room's number, name, theme and text."""


class _After(Struct, omit_defaults=True):
    """What is unsaved once a change to the folder is made, and each changed file's digest then."""

    files: dict[str, str | None]
    rooms: list[UnsavedRoom]
    final: tuple[LevelNumber | None] | None = None
    settings: tuple[_Entry, ...] = ()


class _Unsaved(Record, frozen=True, omit_defaults=True):
    folder: _Path
    rooms: list[UnsavedRoom]
    after: _After | None = field(default=None, name="renumbered")
    final: tuple[LevelNumber | None] | None = None
    settings: tuple[_Entry, ...] = ()
    wins: tuple[str, ...] = ()
    """The unsaved wins' file names, in a folder beside this file and of the same name."""
    campaign: str | None = None
    """Its `Workspace.campaign_key`."""


class Recovery:
    """One editor's recovery file. Its lock tells other editors that this one is still running."""

    def __init__(self) -> None:
        self._path = home() / "recovery" / f"{secrets.token_hex(8)}.json"
        self._lock = FileLock(self._path.with_suffix(".lock"))
        self._kept: _Unsaved | None = None
        self._kept_wins: dict[str, Replay] = {}
        self.is_behind = False
        """Whether the last try to bring it up to date failed."""

    def keep(self, workspace: Workspace, after: _After | None = None) -> None:
        """Bring the file up to date, or remove it if all is saved. Raises `OSError`."""
        settings, wins = workspace.unsaved_settings, workspace.needed_wins
        edits, folder = _edits(workspace.unsaved), str(workspace.folder)
        entries, key = _entries(settings), workspace.campaign_key()
        record = _Unsaved(folder, edits, after, settings.final, entries, tuple(wins), key)
        self.is_behind = True
        if not (wins or _holds_work(record) or (after and _holds_work(after))):
            self.forget()
        elif record != self._kept or wins != self._kept_wins:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.is_locked:
                self._lock.acquire(timeout=0)
            dump(record, self._path)
            for name, clear in wins.items():
                if self._kept_wins.get(name) is not clear:
                    write_clear(self._path.with_suffix(""), name, clear)
            self._kept, self._kept_wins = record, wins
        self.is_behind = False

    def forget(self) -> None:
        if self._lock.is_locked:
            self._kept, self._kept_wins = None, {}
            remove(self._path)
            self._lock.release()
            _remove(self._path)

    @contextmanager
    def changing(
        self,
        workspace: Workspace,
        changes: Mapping[str, bytes | None],
        documents: Iterable[Document],
        settings: UnsavedSettings,
    ) -> Iterator[None]:
        """Store what is unsaved both before and after `changes`, as a crash may leave either."""
        after = _After(digests(changes), _edits(documents), settings.final, _entries(settings))
        with suppress(OSError):
            self.keep(workspace, after)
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
    _record: _Unsaved

    @property
    def edits(self) -> list[UnsavedRoom]:
        return self._current.rooms

    @property
    def files(self) -> list[str]:
        """The files that saving this work would write."""
        settings = [MANIFEST] * bool(self._current.final or self._current.settings)
        return [*(edit.file for edit in self.edits), *settings, *[CLEARS] * bool(self._record.wins)]

    @property
    def path_to_open(self) -> Path:
        """What to open to get these edits back: the folder, or an oddly named file in it."""
        odd = [edit.file for edit in self.edits if level_number(Path(edit.file)) is None]
        return self.folder / Path(odd[0]).name if odd else self.folder

    @property
    def campaign_key(self) -> str:
        return self._record.campaign or path_key(self.folder)

    def restore(self, workspace: Workspace) -> None:
        """Put the edits back as unsaved, undoable steps."""
        label = mark("the recovered edits")
        for edit in self.edits:
            document = workspace.documents.get(edit.number) or workspace.add(number=edit.number)
            document.commit(Room.from_rows(edit.rows, workspace.content), label)
            workspace.go_to(edit.number)
            base = Room.from_rows(edit.base, workspace.content) if edit.base else None
            if document.saved and document.saved.room != base:
                # The file has changed since, which is treated like any other outside change.
                document.saved = Level(document.path, edit.number, base) if base else None
        workspace.sync()
        rooms = {number: RoomSettings(*entry) for number, *entry in self._current.settings}
        old = workspace.campaign.manifest
        if (new := UnsavedSettings(self._current.final, rooms).over(old)) != old:
            # A step that names rooms is not written at once when it is redone.
            held = {edit.number: workspace.documents[edit.number].room for edit in self.edits}
            workspace.edit(Step(lambda: tr(label), workspace.number, held, settings=(old, new)))
        for named in read_clears(self.path.with_suffix(""), workspace.content).by_layout.values():
            for name in named.keys() & self._record.wins:
                workspace.wins.recover(named[name])

    def discard(self) -> None:
        _remove(self.path)

    @cached_property
    def _current(self) -> _Unsaved | _After:
        after = self._record.after
        return after if after and was_made(self.folder, after.files) else self._record


def find_unsaved() -> tuple[list[UnsavedWork], list[str]]:
    """What can be recovered, oldest first, and a sentence on each file that cannot be read."""
    found, damaged = [], []
    clear_drafts((home() / "recovery").glob(".*"))
    for path in (home() / "recovery").glob("*.json"):
        try:
            with FileLock(path.with_suffix(".lock"), timeout=0):
                record, when = load(read_file(path), _Unsaved), path.stat().st_mtime
            folder = Path(os.fsdecode(os.fsencode(record.folder)))  # Some text can be no path.
            found.append(UnsavedWork(path, when, folder, record))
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


def work_to_offer(
    found: list[UnsavedWork], workspace: Workspace, any_campaign: bool
) -> list[UnsavedWork]:
    """This campaign's work. If it has none and `any_campaign`, that of the latest other one."""
    key, folder = workspace.campaign_key(), workspace.folder
    if own := [replace(work, folder=folder) for work in found if work.campaign_key == key]:
        return own
    for work in reversed(found) if any_campaign else ():
        with suppress(EditorError):
            there, key = Workspace(work.folder, workspace.base_content), work.campaign_key
            # If its folder is gone, the edits may be all that is left of the campaign.
            if there.folder != folder and (not there.stored.levels or there.campaign_key() == key):
                return [each for each in found if each.campaign_key == key]
    return []


def _edits(documents: Iterable[Document]) -> list[UnsavedRoom]:
    return [
        UnsavedRoom(
            doc.path.name, doc.number, doc.room.rows, doc.saved.room.rows if doc.saved else None
        )
        for doc in documents
        if doc.unsaved
    ]


def _entries(settings: UnsavedSettings) -> tuple[_Entry, ...]:
    return tuple((number, *room) for number, room in sorted(settings.rooms.items()))


def _holds_work(state: _Unsaved | _After) -> bool:
    return bool(state.rooms or state.final or state.settings)


def _remove(path: Path) -> None:
    wins = path.with_suffix("") / CLEARS
    for file in (path, path.with_suffix(".lock"), *wins.glob("*")):
        with suppress(OSError):
            file.unlink()
    with suppress(OSError):
        wins.rmdir()
        wins.parent.rmdir()
