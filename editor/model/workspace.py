"""The open campaign: its rooms with their unsaved edits, the room on screen, and the history."""

from bisect import bisect_left
from collections.abc import Container, Mapping
from dataclasses import replace
from pathlib import Path

from editor.model.campaign_files import CampaignFiles
from editor.model.document import Document, level_with
from editor.model.documents import Documents
from editor.model.errors import EditorError
from editor.model.history import History, RemovedFile, Step, adding
from editor.model.identity import Identity
from editor.model.settings import UnsavedSettings, merged
from editor.model.survey import Survey
from editor.model.wins import Wins
from game.content.content import BUILT_IN, Content
from game.core.words import tr
from game.dungeon.replay.replay import Replay
from game.level import Room
from game.level.campaign.campaign import Campaign
from game.level.formats.level_file import Level, file_name, parse_level
from game.level.manifest import Manifest
from game.level.tokens import LAST_LEVEL


class Workspace:
    def __init__(self, path: Path, content: Content = BUILT_IN) -> None:
        """Open a folder, or a file among its neighbours. Neither need exist yet."""
        self.files = CampaignFiles(path, content)
        self.folder, self.base_content = self.files.folder, content.base or content
        self.content = self.stored.content
        """With all that the campaign declares. Every open room carries it."""
        self.blank_room = Room.empty(self.content)
        self.documents = Documents(self.stored, self.record)
        self.history = History()
        self.wins = Wins(self.folder, self.content)
        self.unsaved_settings = UnsavedSettings()
        self.numbering = object()
        """Replaced whenever a number may have come to mean another room."""
        self._identity = Identity()
        self._take_in_files()
        first = self.files.opened_at
        self.room_chosen = first is not None
        """Whether it was opened at some room, and not just as a folder."""
        if first and first.number not in self.documents:
            self._add_placeholder(first.path, first.number)
        self.go_to(first.number if first else 0)

    @property
    def number(self) -> int:
        """Of the room on screen. Only `go_to` changes it."""
        return self._number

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
    def conflicts(self) -> list[Document]:
        return [document for document in self.unsaved if document.outside]

    @property
    def campaign(self) -> Campaign:
        """The campaign with every unsaved edit in it."""
        return self.documents.campaign

    @property
    def survey(self) -> Survey:
        """In a large campaign it may be some frames old, as it is worked out in parts."""
        return self.documents.surveyor.latest

    @property
    def stored(self) -> Campaign:
        """The campaign as its folder was last read."""
        return self.files.stored

    def campaign_key(self, changing: Container[str] = ()) -> str:
        """Its name in the data folder. Call this before writing the files named in `changing`."""
        saved = (level for number in self.numbers if (level := self.documents[number].saved))
        self._identity.note(self.folder, self.stored, saved, changing)
        return self._identity.key

    def go_to(self, number: int) -> None:
        """Show that room, or the one with the nearest number. With none left, start level 0."""
        if not self.documents:
            self._add_placeholder(self.folder / file_name(0), 0)
        near = [number] if number in self.documents else self.numbers
        self._number = min(near, key=lambda other: abs(other - number))

    def go_by(self, places: int) -> None:
        """Show the room that is so many places further down the list."""
        place = bisect_left(self.numbers, self.number) + places
        self.go_to(self.numbers[min(max(place, 0), len(self.numbers) - 1)])

    def free_number(self, wanted: int | None = None) -> int:
        return first_free(self.documents) if wanted is None or wanted in self.documents else wanted

    def add(self, room: Room | None = None, number: int | None = None) -> Document:
        number = self.free_number(number)
        self.edit(adding(number, {number: room or self.blank_room}))
        return self.current

    def edit(self, step: Step) -> None:
        """Take a step that changes no file, and record it for undo."""
        reverse = self.reverse_of(step)
        self.apply(step)
        self.record(reverse)

    def record(self, reverse: Step) -> None:
        """Add the step that undoes a new edit. Nothing is then left to redo."""
        self.history = History((*self.history.past, reverse))
        self._note_boots()

    def rewind(self, room: Room, history: History) -> None:
        """Take back what was done to the current room since it was `room`, leaving no trace."""
        self.current.room, self.history = room.with_content(self.content), history
        self._note_boots()

    def reverse_of(self, step: Step) -> Step:
        """The step that undoes `step`. `steps.py` adds what is needed to put files back."""
        rooms = {n: self.documents[n].room if n in self.documents else None for n in step.rooms}
        rooms |= dict.fromkeys(step.returning)
        if len(self.documents) == 1 and step.rooms == {self.number: None}:
            rooms.setdefault(0, None)  # The blank room that takes the last one's place.
        moves = {new: old for old, new in step.moves.items()}
        # It shows a room that it brings back, or else one that it changes.
        removed = (number for number, room in step.rooms.items() if room is None)
        touched = (*removed, moves.get(step.number, step.number), *step.rooms)
        changed = sorted(touched, key=lambda n: n in rooms and rooms[n] == step.rooms.get(n))
        otherwise = step.number if step.returning else self.number
        shown = next((number for number in changed if number in self.documents), otherwise)
        settings = step.settings and (step.settings[1], step.settings[0])
        recoding = step.recoding and step.recoding.back
        return Step(
            step.label,
            shown,
            rooms,
            settings,
            moves,
            recoding=recoding,
            new_pictures=step.new_pictures,
        )

    def apply(self, step: Step) -> None:
        """Change the open rooms and settings as `step` says, and show its room. Writes no file."""
        if step.moves or None in step.rooms.values():
            self.numbering = object()
        for number, room in step.rooms.items():
            if room is None:
                self.close(number)
            elif number in self.documents and number not in step.returning:
                self.documents[number].room = room
            else:
                self.documents[number] = self.new_document(step, number, room)
        if step.settings:
            self.show_manifest(merged(self.campaign.manifest, *step.settings))
        self.go_to(step.number)
        self._note_boots()

    def new_document(self, step: Step, number: int, room: Room) -> Document:
        """For a room that `step` adds or brings back."""
        name, data = step.returning.get(number, RemovedFile(file_name(number), None))
        saved = None if data is None else parse_level(self.folder / name, data, self.content)
        placeholder = number == 0 and number in step.returning and room == self.blank_room
        return Document(self.folder / name, number, room, saved, placeholder)

    def close(self, number: int) -> None:
        document, odd = self.documents.pop(number, None), self.files.oddly_named
        if document and odd and odd.path == document.path:
            self.files.oddly_named = None

    def show_manifest(self, manifest: Manifest) -> None:
        """Use these settings. Any that differ from the stored ones count as unsaved."""
        manifest = replace(manifest, content=self.content)  # Declarations never wait for a save.
        self.unsaved_settings = UnsavedSettings.between(self.stored.manifest, manifest)
        self.documents.set_folder(replace(self.stored, manifest=manifest))

    def poll(self) -> list[Document]:
        """As `sync`, but only if another program has changed the folder."""
        return self.sync() if self.files.watch.has_changed(self.current.path) else []

    def sync(self, afresh: bool = False) -> list[Document]:
        """Read the folder again, and give the rooms that were reloaded."""
        self.files.read(afresh)
        return self._take_in_files()

    def reword(self) -> None:
        """Find every problem again, after a change of language."""
        self.sync(afresh=True)
        self.documents.forget_problems()
        self.wins.reword()

    def _take_in_files(self) -> list[Document]:
        levels, reloaded = self.files.levels, []
        self._follow_content(self.stored.content.with_boots(self.content.has_boots), levels)
        self.show_manifest(self.unsaved_settings.over(self.stored.manifest))
        if self.documents and self.files.note("unfinished-change"):
            return []
        for number in sorted({*levels, *self.documents}):
            level = level_with(levels[number], self.content) if number in levels else None
            if level and number not in self.documents:
                self.documents[number] = Document(level.path, number, level.room, level)
            elif self.documents[number].reconcile(level):
                reloaded.append(self.documents[number])
        self._note_boots()
        return reloaded

    def _note_boots(self) -> None:
        """Boots in any room, saved or not, make a narrow pit a way in every room."""
        if (has_boots := bool(self.documents.with_boots)) != self.content.has_boots:
            self._follow_content(self.content.with_boots(has_boots), {})
            self.show_manifest(self.campaign.manifest)

    def _follow_content(self, content: Content, levels: Mapping[int, Level]) -> None:
        """`levels` are the files, if they have just been read with that content."""
        if content != self.content:
            self.content, self.blank_room = content, Room.empty(content)
            self.wins.follow_content(content)
            for number, document in self.documents.items():
                document.follow_content(content, levels.get(number))

    def _add_placeholder(self, path: Path, number: int) -> None:
        self.documents[number] = Document(path, number, self.blank_room, None, placeholder=True)


def first_free(taken: Container[int]) -> int:
    for number in range(LAST_LEVEL + 1):
        if number not in taken:
            return number
    raise EditorError(tr("Every level number is taken. Delete a room first."))
