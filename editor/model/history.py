"""Undo and redo: one history for the whole campaign, in order of time.

Taking a step gives the step that reverses it, so both stacks hold steps that are ready to be taken.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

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

    @property
    def changes_files(self) -> bool:
        """Whether it is written at once. Other steps wait for a save."""
        return bool(self.moves or self.returning or None in self.rooms.values() or not self.rooms)


def adding(number: int, rooms: Mapping[int, Room]) -> Step:
    """The step that makes level `number`. `rooms` has it, and any that change with it."""
    return Step(lambda: tr("adding level {number}", number=number), number, rooms)


class History(NamedTuple):
    past: tuple[Step, ...] = ()
    future: tuple[Step, ...] = ()
    """Both have their next step last."""
