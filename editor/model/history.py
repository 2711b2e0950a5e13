"""Undo and redo: one history for the whole campaign, in order of time.

Taking a step gives the step that reverses it, so both stacks hold steps that are ready to be taken.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from game.content.content import Content
from game.content.declarations import Kind, canonical
from game.core.words import tr
from game.level import Room
from game.level.manifest import Manifest


class Rewrite(NamedTuple):
    """If the file still holds `current`, undo writes `earlier` to it. None means no file."""

    current: bytes | None
    earlier: bytes | None


class RemovedFile(NamedTuple):
    name: str
    content: bytes | None


class Recoding(NamedTuple):
    """New codes for tokens and themes, wherever they are used."""

    tokens: Mapping[str, str]
    themes: Mapping[str, str]
    reversible: bool
    """True for a renaming. A deletion merges two codes, so its undo restores whole rooms."""
    undoing: bool = False

    @classmethod
    def of(cls, kind: Kind, old: str, new: str, reversible: bool) -> "Recoding":
        change = {old: new}
        return cls({}, change, reversible) if kind is Kind.THEME else cls(change, {}, reversible)

    @property
    def back(self) -> "Recoding":
        return self._replace(undoing=not self.undoing)

    def room(self, room: Room) -> Room:
        """The same object if nothing in it changes. Unknown values count in any letter case."""
        codes = self._directed(self.tokens)
        changes = {cell: codes[value.upper()] for cell, value in room if value.upper() in codes}
        return room.with_values(changes) if changes else room

    def theme(self, written: str) -> str:
        return self._directed(self.themes).get(canonical(Kind.THEME, written), written)

    def _directed(self, codes: Mapping[str, str]) -> Mapping[str, str]:
        return (
            {new: old for old, new in codes.items() if self.reversible} if self.undoing else codes
        )


@dataclass(frozen=True, eq=False)
class Step:
    """One change to the campaign: all that an edit, an undo or a redo does."""

    label: Callable[[], str]
    """What the designer did, to follow "Undid", in whichever language is then in use."""
    number: int
    """The room to show afterwards."""
    rooms: Mapping[int, Room | None] = field(default_factory=dict)
    """What these rooms become. None removes one, with its file."""
    settings: tuple[Manifest, Manifest] | None = None
    """The manifest before and after. Only what differs is changed."""
    moves: Mapping[int, int] = field(default_factory=dict)
    """New numbers, which are given before `rooms` is applied."""
    returning: Mapping[int, RemovedFile] = field(default_factory=dict)
    """The rooms that it brings back, with their files."""
    trash: Mapping[int, str] = field(default_factory=dict)
    """The name in the trash under which a room goes, or from which it comes."""
    rewrites: Mapping[str, Rewrite] = field(default_factory=dict)
    """By file name, the bytes with which undo puts a file back exactly as it was."""
    recoding: Recoding | None = None
    """It is made before `rooms` is applied."""
    new_pictures: Mapping[str, bytes] = field(default_factory=dict)
    """By path, the pictures that the edit added to the folder. Undo takes them out again."""

    @property
    def changes_files(self) -> bool:
        """Whether it is written at once. Other steps wait for a save."""
        rewrites_rooms = self.moves or self.recoding or self.returning
        return bool(rewrites_rooms or None in self.rooms.values() or not self.rooms)

    def with_content(self, content: Content) -> "Step":
        """The campaign's content may have changed since the step was recorded."""
        rooms = {number: room and room.with_content(content) for number, room in self.rooms.items()}
        return replace(self, rooms=rooms)


def adding(number: int, rooms: Mapping[int, Room]) -> Step:
    """The step that makes level `number`. `rooms` has it, and any that change with it."""
    return Step(lambda: tr("adding level {number}", number=number), number, rooms)


class History(NamedTuple):
    past: tuple[Step, ...] = ()
    future: tuple[Step, ...] = ()
    """Both have their next step last."""
