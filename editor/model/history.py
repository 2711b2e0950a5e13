"""Undo and redo for a whole campaign.

Taking a step gives the step that reverses it, so both lists hold steps that are ready to be taken.
Steps in different rooms do not wait for each other, which gives each room its own history.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from game.core.words import tr
from game.level import Room
from game.level.manifest import Manifest


class Rewrite(NamedTuple):
    """A file that still holds `current` gets back exactly its `earlier` bytes. None is no file."""

    current: bytes | None
    earlier: bytes | None


class ClosedFile(NamedTuple):
    name: str
    content: bytes | None


@dataclass(frozen=True, eq=False)
class Step:
    label: Callable[[], str]
    """What the designer did, to follow "Undid", in whichever language is then in use."""
    number: int
    """The room to show afterwards."""
    rooms: Mapping[int, Room | None] = field(default_factory=dict)
    """What these rooms become. None removes one, with its file."""
    painting: bool = False
    """Whether it is an edit within one room, as against one to the campaign."""
    settings: tuple[Manifest, Manifest] | None = None
    """The manifest before and after. Only what differs is changed."""
    moves: Mapping[int, int] = field(default_factory=dict)
    """New numbers, which are given before `rooms` is applied."""
    returning: Mapping[int, ClosedFile] = field(default_factory=dict)
    """The rooms that it brings back, with their files."""
    trash: Mapping[int, str] = field(default_factory=dict)
    """The name in the trash under which a room goes, or from which it comes."""
    rewrites: Mapping[str, Rewrite] = field(default_factory=dict)

    def concerns(self, number: int | None) -> bool:
        """Whether it is offered in that room. On the map, which is None, every step is."""
        return number is None or number in self.rooms or self._is_of_no_room

    def meets(self, other: "Step") -> bool:
        """Whether the order of the two matters."""
        both_of_campaign = not (self.painting or other.painting)
        shared = not self.rooms.keys().isdisjoint(other.rooms)
        return both_of_campaign or shared or bool(self.moves or other.moves)

    @property
    def _is_of_no_room(self) -> bool:
        return bool(self.moves or self.returning or not self.rooms)


def adding(number: int, rooms: Mapping[int, Room]) -> Step:
    """The step that makes level `number`. `rooms` has it, and any that change with it."""
    return Step(lambda: tr("adding level {number}", number=number), number, rooms)


@dataclass(frozen=True)
class History:
    past: tuple[Step, ...] = ()
    future: tuple[Step, ...] = ()
    """Both have their next step last."""

    def then(self, reverse: Step) -> "History":
        """After a new edit. What could be redone is kept, unless it rests on what has changed."""
        lost, kept = [reverse], []
        rooms = set(reverse.rooms)
        for step in reversed(self.future):
            if not rooms.isdisjoint(step.rooms) or any(map(step.meets, lost)):
                rooms.update(step.rooms)
                lost += [step] * (not step.painting)  # `rooms` stands for the many strokes.
            else:
                kept.append(step)
        return History((*self.past, reverse), tuple(reversed(kept)))

    def to_undo(self, number: int | None) -> Step | None:
        return _next(self.past, number)

    def to_redo(self, number: int | None) -> Step | None:
        """What was undone last, unless that was a stroke elsewhere and this room has its own."""
        last = _next(self.future, None)
        return (last and last.painting and _next(self.future, number)) or last

    def after(self, step: Step, reverse: Step) -> "History":
        """Once `step` has been undone or redone."""
        if step in reversed(self.past):
            return History(_without(self.past, step), (*self.future, reverse))
        return History((*self.past, reverse), _without(self.future, step))


def _next(steps: tuple[Step, ...], number: int | None) -> Step | None:
    """The room's latest step or, if later ones rest on that, the one that must go first."""
    places = range(len(steps) - 1, -1, -1)
    place = next((place for place in places if steps[place].concerns(number)), None)
    if place is None:
        return None
    chosen = steps[place]
    for later in steps[place + 1 :]:
        if later.meets(chosen):
            chosen = later
    return chosen


def _without(steps: tuple[Step, ...], step: Step) -> tuple[Step, ...]:
    place = steps.index(step)
    return steps[:place] + steps[place + 1 :]
