"""A campaign folder, with every room in it open for editing."""

import os
from bisect import bisect_left
from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from editor.model.document import Document
from editor.model.documents import Documents
from editor.model.errors import EditorError, WriteError, writing
from editor.model.history import ClosedFile, History, Step, adding
from editor.model.settings import UnsavedSettings, merged
from editor.model.survey import Survey
from editor.model.watch import FolderWatch
from editor.model.wins import Wins
from game.content.content import BUILT_IN, Content
from game.core.words import tr
from game.dungeon.replay.replay import Replay
from game.level import Problem, Room
from game.level.campaign.campaign import Campaign
from game.level.campaign.loading import content_to_copy, load_campaign
from game.level.formats.csv_text import format_room
from game.level.formats.level_file import file_name, level_number, read_level
from game.level.formats.manifest_file import find_manifest, format_manifest
from game.level.manifest import MANIFEST, Manifest
from game.level.tokens import LAST_LEVEL
from game.storage.atomic import destination, remove, write_atomically
from game.storage.file_kinds import kind_at
from game.storage.journal import change_together, finish_changes
from game.storage.paths import is_installed, real
from game.storage.reasons import reason
from game.storage.text import decode


class Workspace:
    def __init__(self, path: Path, content: Content = BUILT_IN) -> None:
        """Open a folder, or a file among its neighbours. Neither need exist yet."""
        try:
            self.folder, file = _locate(path)
        except OSError as error:
            raise EditorError(
                tr("{path}: {reason}. Check the path.", path=path, reason=reason(error))
            ) from error
        self.content = content
        first = read_level(file, content) if file else None
        # A file opened by a name that the game would ignore is still edited as its level.
        self._pinned = first if first and level_number(first.path) != first.number else None
        self.documents = Documents()
        self.wins = Wins(self.folder)
        self.followed: dict[Path, Path] = {}
        """The links that the designer has agreed to write through, each with its target."""
        self.stored_manifest_content: bytes | None = None
        """`campaign.toml` as it was last read."""
        self._manifest_lost = False
        self._manifest_path = self.folder / MANIFEST
        self.unsaved_settings = UnsavedSettings()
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
    def unsaved_final(self) -> tuple[int | None] | None:
        return self.unsaved_settings.final

    @property
    def needed_wins(self) -> dict[str, Replay]:
        """The unsaved wins of rooms that the bot has not proved."""
        if not (needed := self.wins.needed):
            return {}
        rooms = (*(each.room for each in self.documents.values()), *self.wins.also_saved)
        return self.wins.unsaved(needed.intersection(rooms))

    @property
    def has_unsaved_work(self) -> bool:
        return bool(self.unsaved or self.unsaved_settings or self.needed_wins)

    @property
    def manifest_content(self) -> bytes | None:
        """`campaign.toml` as saving would leave it."""
        content = self.stored_manifest_content
        if not self.unsaved_settings or self._note("bad-campaign"):
            return content
        text = format_manifest(self.campaign.manifest, decode(content or b""))
        return text.encode(errors="replace")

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
                saved = None if content is None else read_level(self.folder / name, self.content)
                placeholder = (
                    number == 0 and number in step.returning and room == Room.empty(self.content)
                )
                self.documents[number] = Document(self.folder / name, number, saved, placeholder)
            self.documents[number].room = room
        if step.settings:
            self._show_manifest(self.manifest_after(step))
        self.go_near(step.number)

    def edit(self, step: Step) -> None:
        """Take a step that only adds or changes rooms, and perhaps the final room."""
        reverse = self.reverse_of(step)
        self.apply(step)
        self.documents.record(reverse)

    def manifest_after(self, step: Step) -> Manifest:
        manifest = self.campaign.manifest
        return merged(manifest, *step.settings) if step.settings else manifest

    def set_final(self, final: int | None) -> None:
        self._show_manifest(replace(self.campaign.manifest, final=final))

    def set_unsaved_settings(self, settings: UnsavedSettings) -> None:
        self._show_manifest(settings.over(self.stored.manifest))

    def _show_manifest(self, manifest: Manifest) -> None:
        self.unsaved_settings = UnsavedSettings.between(self.stored.manifest, manifest)
        self.documents.set_folder(replace(self.stored, manifest=manifest))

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
        self.edit(adding(number, {number: room or Room.empty(self.content)}))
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
        finish_changes(self.folder)  # It may bring back files that the listing must have.
        self._watch.mark_read()
        self.stored = self._load(afresh)
        self.set_unsaved_settings(self.unsaved_settings)
        if self.documents and self._note("unfinished-change"):
            return []
        levels = dict(self.stored.levels)
        if pin := self._pinned:
            levels.pop(pin.number, None)
            if os.path.lexists(pin.path):
                levels[pin.number] = replace(read_level(pin.path, self.content), number=pin.number)
        reloaded = []
        for number in sorted({*levels, *self.documents}):
            level, document = levels.get(number), self.documents.get(number)
            if document is None:
                self.documents[number] = Document(levels[number].path, number, level)
            elif document.reconcile(level):
                reloaded.append(document)
        return reloaded

    def save(self) -> list[Path]:
        """Write every change, all or none, and give the backups made of malformed files.

        Rooms in `conflicts` afterwards were left alone, as were the settings, and need an answer.
        """
        self.sync()
        # Its files would seem to be gone or changed, and be replaced unasked.
        if note := self._unreadable or self._note("unfinished-change"):
            raise WriteError(f"{self.folder}: {note}")
        due = [each for each in map(self.documents.__getitem__, self.numbers) if self._is_due(each)]
        changes = {each.path.name: format_room(each.room).encode() for each in due}
        fault = self._note("bad-campaign")
        with_settings = self.unsaved_settings and not (fault or self.conflicts)
        content = self.manifest_content if with_settings else self.stored_manifest_content
        if content is not None and (with_settings or self._manifest_lost):
            changes[self._manifest_path.name] = content
        backups = {}
        try:
            for document in due:
                if document.saved and document.saved.fault:
                    self.require_writable()
                    backups[document.path] = document.back_up()
            self.write(changes, through_links=True)
        except EditorError:
            for path, backup in backups.items():
                if path.exists() and read_level(path).fault:  # Else the backup is the only copy.
                    with suppress(OSError):
                        remove(backup)
            raise
        for document in due:
            document.mark_saved()
        if with_settings:
            self.unsaved_settings = UnsavedSettings()
        if self._manifest_path.name in changes:
            self.sync()
        self.save_wins()
        if fault and self.unsaved_settings:
            raise EditorError(f"{tr('The rooms are saved, but not their settings.')} {fault}")
        return list(backups.values())

    def _is_due(self, document: Document) -> bool:
        fault = document.saved and document.saved.fault
        resized = document is self.current and fault and fault.code == "size"
        return bool(document.unsaved or not document.saved or resized) and not document.outside

    def save_wins(self) -> None:
        levels = (*self.campaign.levels.values(), *self.stored.duplicates)
        shadowed = self._pinned and self.stored.levels.get(self._pinned.number)
        rooms = [*(level.room for level in (*levels, shadowed) if level), *self.wins.also_saved]
        if self.wins.unsaved(rooms):
            self.require_writable()
        self.wins.save(rooms)

    def write(self, changes: Mapping[str, bytes | None], through_links: bool = False) -> None:
        """Change the folder's files, all or none. A link is refused, unless `through_links`.

        What a link leads to cannot go into the journal, so it is written by itself, afterwards.
        """
        if not changes:
            return
        self.require_writable()
        linked, together = {}, dict(changes)
        for name, content in changes.items() if through_links else ():
            if content is not None and (path := self.folder / name).is_symlink():
                with writing(path, can_follow=self._can_follow(path)):
                    linked[destination(path, self.followed.get(path))] = content
                del together[name]
        with writing(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            change_together(self.folder, together)
        if changes.get(self._manifest_path.name, b"") is None:  # It must not be taken for lost.
            self.stored = replace(self.stored, manifest=Manifest())
            self.stored_manifest_content = None
        for path, content in linked.items():
            with writing(path):
                write_atomically(path, content)

    def _can_follow(self, link: Path) -> bool:
        """Whether it leads to a room or a campaign's settings, and not another program's file."""
        if link.name.lower() == MANIFEST:
            return self.stored.manifest != Manifest()
        return not read_level(link).fault

    def restore_manifest(self) -> None:
        """Write `campaign.toml` again, if it vanished together with the rooms."""
        if self._manifest_lost and self.stored_manifest_content is not None:
            self.write({MANIFEST: self.stored_manifest_content})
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
        return self._note("unreadable")

    def _note(self, code: str) -> Problem | None:
        return next((note for note in self.stored.notes if note.code == code), None)

    def _load(self, afresh: bool) -> Campaign:
        old, known = self.stored, None if afresh else self.stored
        found = Campaign(manifest=Manifest(content=self.content))
        if os.path.lexists(self.folder):
            found = load_campaign(self.folder, known, self.content)
        if self.documents and any(note.code == "unfinished-change" for note in found.notes):
            return replace(old, notes=found.notes)  # Half a change is no change from outside.
        path = find_manifest(
            self.folder / name for name in self._watch.names if name.lower() == MANIFEST
        )
        self._manifest_path = path or self.folder / MANIFEST
        # Deleted alone, it was meant to go. Gone with every room, it is kept as they are.
        lost = self._manifest_lost or bool(old.levels and not found.levels)
        self._manifest_lost = lost and path is None
        if self._manifest_lost:
            return replace(found, manifest=old.manifest)
        self.stored_manifest_content = None
        with suppress(OSError):  # The campaign's notes say why.
            self.stored_manifest_content = content_to_copy(path) if path else None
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
