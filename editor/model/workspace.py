"""A campaign folder, with every room in it open for editing."""

import os
from bisect import bisect_left
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from editor.model.document import Document
from editor.model.documents import Documents
from editor.model.errors import EditorError, WriteError, writing
from editor.model.history import ClosedFile, History, Step, adding
from editor.model.survey import Survey
from editor.model.watch import FolderWatch
from editor.model.wins import Wins
from game.core.words import tr
from game.level import Problem, Room
from game.level.campaign import Campaign, content_to_copy, load_campaign
from game.level.files import file_name, level_number, read_level
from game.level.manifest import MANIFEST, Manifest
from game.level.manifest_file import find_manifest, format_manifest
from game.level.tokens import LAST_LEVEL
from game.storage.atomic import write_atomically
from game.storage.file_kinds import kind_at
from game.storage.paths import is_installed, real
from game.storage.reasons import reason
from game.storage.text import read_text


class Workspace:
    def __init__(self, path: Path) -> None:
        """Open a folder, or a file among its neighbours. Neither need exist yet."""
        try:
            self.folder, file = _locate(path)
        except OSError as error:
            raise EditorError(
                tr("{path}: {reason}. Check the path.", path=path, reason=reason(error))
            ) from error
        first = read_level(file) if file else None
        # A file opened by a name that the game would ignore is still edited as its level.
        self._pinned = first if first and level_number(first.path) != first.number else None
        self.documents = Documents()
        self.wins = Wins(self.folder)
        self.followed: dict[Path, Path] = {}
        """The links that the designer has agreed to write through, each with its target."""
        self.manifest_content: bytes | None = None
        """`campaign.toml` as it was last read."""
        self._manifest_lost = False
        self._manifest_path = self.folder / MANIFEST
        self.unsaved_final: tuple[int | None] | None = None
        """A final room that was chosen along with unsaved rooms, and is saved with them."""
        self.room_chosen = first is not None
        """Whether it was opened at some room, and not just as a folder."""
        self.numbering = object()
        """Replaced whenever a number may have come to mean another room."""
        self.number = first.number if first else -1
        self._watch = FolderWatch(self.folder)
        self.stored = Campaign()
        self.sync()
        if self._unreadable:
            raise EditorError(f"{path}: {self._unreadable}")
        if first and first.number not in self.documents:
            self.documents[first.number] = Document(first.path, first.number, placeholder=True)
        self.go_near(max(self.number, 0))

    @property
    def current(self) -> Document:
        return self.documents[self.number]

    @property
    def numbers(self) -> list[int]:
        return self.documents.numbers

    @property
    def unsaved(self) -> list[Document]:
        return self.documents.unsaved

    @property
    def conflicts(self) -> list[Document]:
        return [document for document in self.unsaved if document.outside]

    @property
    def campaign(self) -> Campaign:
        """The campaign with every unsaved edit in it."""
        return self.documents.campaign

    @property
    def survey(self) -> Survey:
        return self.documents.survey

    @property
    def history(self) -> History:
        return self.documents.history

    @history.setter
    def history(self, history: History) -> None:
        self.documents.history = history

    def reverse_of(self, step: Step) -> Step:
        """What would take `step` back, as far as can be told without the folder."""
        rooms = {n: self.documents[n].room if n in self.documents else None for n in step.rooms}
        rooms |= dict.fromkeys(step.returning)
        if len(self.documents) == 1 and step.rooms == {self.number: None}:
            rooms.setdefault(0, None)  # The blank room that takes the last one's place.
        return Step(
            step.label,
            step.number if step.painting else self.number,
            rooms,
            step.painting,
            step.settings and (step.settings[1], step.settings[0]),
            {new: old for old, new in step.moves.items()},
        )

    def apply(self, step: Step) -> None:
        """The part of a step that needs no writing."""
        if step.moves or None in step.rooms.values():
            self.numbering = object()
        for number, room in step.rooms.items():
            if room is None:
                if document := self.documents.pop(number, None):
                    self.unpin(document)
                continue
            if number in step.returning or number not in self.documents:
                name, content = step.returning.get(number, ClosedFile(file_name(number), None))
                saved = None if content is None else read_level(self.folder / name)
                placeholder = number == 0 and number in step.returning and room == Room.empty()
                self.documents[number] = Document(self.folder / name, number, saved, placeholder)
            self.documents[number].room = room
        if step.settings:
            self.set_final(self.final_after(step))
        self.go_near(step.number)

    def edit(self, step: Step) -> None:
        """Take a step that only adds or changes rooms, and perhaps the final room."""
        reverse = self.reverse_of(step)
        self.apply(step)
        self.documents.record(reverse)

    def final_after(self, step: Step) -> int | None:
        if step.settings and step.settings[0].final != step.settings[1].final:
            return step.settings[1].final
        return self.campaign.manifest.final

    def set_final(self, final: int | None) -> None:
        stored = self.stored
        self.unsaved_final = None if final == stored.manifest.final else (final,)
        self.documents.set_folder(replace(stored, manifest=replace(stored.manifest, final=final)))

    def go_near(self, number: int) -> None:
        """Go to the room with the nearest number. With none left, start a blank level 0."""
        if not self.documents:
            self.documents[0] = Document(self.folder / file_name(0), 0, placeholder=True)
        near = [number] if number in self.documents else self.numbers
        self.number = min(near, key=lambda other: abs(other - number))

    def step(self, step: int) -> None:
        numbers = self.numbers
        self.number = numbers[
            min(max(bisect_left(numbers, self.number) + step, 0), len(numbers) - 1)
        ]

    def free_number(self, wanted: int | None = None) -> int:
        return first_free(self.documents) if wanted is None or wanted in self.documents else wanted

    def add(self, room: Room | None = None, number: int | None = None) -> Document:
        number = self.free_number(number)
        self.edit(adding(number, {number: room or Room.empty()}))
        return self.current

    def poll(self) -> list[Document]:
        """Look for outside changes, and give the rooms that were reloaded."""
        return self.sync() if self._watch.has_changed(self.current.path) else []

    def reword(self) -> None:
        """Find every problem again, after a change of language."""
        self.sync(afresh=True)
        self.documents.forget_problems()
        self.wins.reword()

    def sync(self, afresh: bool = False) -> list[Document]:
        self._watch.mark_read()
        self.stored = self._load(afresh)
        self.set_final(*self.unsaved_final or [self.stored.manifest.final])
        levels = dict(self.stored.levels)
        if pin := self._pinned:
            levels.pop(pin.number, None)
            if os.path.lexists(pin.path):
                levels[pin.number] = replace(read_level(pin.path), number=pin.number)
        reloaded = []
        for number in sorted({*levels, *self.documents}):
            level, document = levels.get(number), self.documents.get(number)
            if document is None:
                self.documents[number] = Document(levels[number].path, number, level)
            elif document.reconcile(level):
                reloaded.append(document)
        return reloaded

    def save(self) -> list[Path]:
        """Write every room that has changed, and give the backups made of malformed files.

        Rooms in `conflicts` afterwards were left alone, and need an answer first.
        """
        self.sync()
        if self._unreadable:  # Its files would seem to be gone, and be replaced unasked.
            raise WriteError(f"{self.folder}: {self._unreadable}")
        self.restore_manifest()
        backups = []
        for document in [self.documents[number] for number in self.numbers]:
            fault = document.saved and document.saved.fault
            resized = document is self.current and fault and fault.code == "size"
            if (document.unsaved or not document.saved or resized) and not document.outside:
                self.require_writable()
                backups.append(document.save(self.followed.get(document.path)))
        if self.unsaved_final:
            self._save_final()
        if not self.conflicts:
            self.save_wins()
        return [backup for backup in backups if backup]

    def save_wins(self) -> None:
        levels = (*self.campaign.levels.values(), *self.stored.duplicates)
        shadowed = self._pinned and self.stored.levels.get(self._pinned.number)
        rooms = [level.room for level in (*levels, shadowed) if level]
        if self.wins.unsaved(rooms):
            self.require_writable()
        self.wins.save(rooms)

    def _save_final(self) -> None:
        if fault := next((note for note in self.stored.notes if note.code == "bad-campaign"), None):
            raise EditorError(f"{tr('The rooms are saved, but not which is final.')} {fault}")
        path = self._manifest_path
        text = format_manifest(self.campaign.manifest, read_text(path) if path.exists() else "")
        self.require_writable()
        with writing(path, can_follow=self.stored.manifest != Manifest()):
            write_atomically(path, text.encode(errors="replace"), self.followed.get(path))
        self.sync()

    def restore_manifest(self) -> None:
        """Write `campaign.toml` again, if it vanished together with the rooms."""
        if self._manifest_lost and self.manifest_content is not None:
            self.require_writable()
            with writing(self.folder / MANIFEST):
                self.folder.mkdir(parents=True, exist_ok=True)
                write_atomically(self.folder / MANIFEST, self.manifest_content)
            self._manifest_lost = False

    def require_writable(self) -> None:
        if is_installed(self.folder):
            raise WriteError(
                tr(
                    "This is the installed game's own campaign, which is never edited. "
                    "Save a copy in a folder of your own."
                )
            )

    def unpin(self, document: Document) -> None:
        """Stop tracking the oddly named file that this room was opened from, if it was."""
        if self._pinned and self._pinned.path == document.path:
            self._pinned = None

    @property
    def _unreadable(self) -> Problem | None:
        return next((note for note in self.stored.notes if note.code == "unreadable"), None)

    def _load(self, afresh: bool) -> Campaign:
        old, known = self.stored, None if afresh else self.stored
        found = load_campaign(self.folder, known) if os.path.lexists(self.folder) else Campaign()
        path = find_manifest(
            self.folder / name for name in self._watch.names if name.lower() == MANIFEST
        )
        self._manifest_path = path or self.folder / MANIFEST
        # Deleted alone, it was meant to go. Gone with every room, it is kept as they are.
        lost = self._manifest_lost or bool(old.levels and not found.levels)
        self._manifest_lost = lost and path is None
        if self._manifest_lost:
            return replace(found, manifest=old.manifest)
        self.manifest_content = None
        with suppress(OSError):  # The campaign's notes say why.
            self.manifest_content = content_to_copy(path) if path else None
        return found


def first_free(taken: Container[int]) -> int:
    for number in range(LAST_LEVEL + 1):
        if number not in taken:
            return number
    raise EditorError(tr("Every level number is taken. Delete a room first."))


def _locate(path: Path) -> tuple[Path, Path | None]:
    """The folder, and the level file in it if `path` is one."""
    if path.is_dir() or not (path.exists() or path.suffix.lower() == ".csv"):
        return real(path), None
    folder = real(path.parent)
    if path.name.lower() == MANIFEST:
        return folder, None
    # A .csv opens among its neighbours whatever it holds, and its problem says what that is.
    if path.suffix.lower() != ".csv":
        if kind := kind_at(path):
            raise EditorError(f"{path.name}: {kind}")
        raise EditorError(
            tr(
                "{path} is not a .csv level file. Save it as CSV, or for a Tiled map use Import.",
                path=path,
            )
        )
    return folder, folder / path.name
