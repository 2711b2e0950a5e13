"""The events that a tick returns, which drive effects and sound."""

from dataclasses import dataclass
from typing import dataclass_transform

from game.core.cells import Cell, Point, Side


@dataclass_transform(frozen_default=True)
class Event:
    """Something that happened in a tick. Each subclass is a dataclass that never changes."""

    def __init_subclass__(cls) -> None:
        # Generating the other methods for each of them would slow every launch.
        dataclass(repr=False, eq=False)(cls)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


class Swung(Event):
    pass


class Struck(Event):
    """The sword hit an enemy."""

    at: Point
    enemy: int = 0
    kind: str = ""


class Blocked(Event):
    """The sword met a shield or a ward, and did no harm."""

    at: Point
    enemy: int
    kind: str


class Pierced(Event):
    """An arrow or spikes wounded an enemy."""

    at: Point
    enemy: int
    kind: str


class Slain(Event):
    at: Point
    enemy: int = 0
    kind: str = ""
    by_fire: bool = False
    into_a_pit: bool = False


class Hurt(Event):
    """The player lost health."""

    at: Point
    by: tuple[int, ...] = ()
    """The enemies whose touch did it. There are none for fire, spikes or an arrow."""
    damage: int = 1
    cause: str = ""
    """The token of the enemy or the tile that did it."""
    by_fire: bool = False


class Ignited(Event):
    """A body that was not burning stepped on fire. The player is body 0."""

    body: int
    at: Point


class WoundUp(Event):
    """An enemy is about to dive, charge or shoot."""

    at: Point
    kind: str


class Dived(Event):
    """An enemy began a dive, a leap, or the last stretch of a charge."""

    at: Point
    kind: str


class Feinted(Event):
    """An enemy crouched within reach, to draw a swing."""

    at: Point
    kind: str


class Dodged(Event):
    """An enemy on its guard got out of the sword's way."""

    at: Point
    enemy: int
    kind: str


class Turning(Event):
    """An enemy is about to turn its shield."""

    at: Point
    kind: str


class FirePassed(Event):
    giver: int
    receiver: int
    at: Point


class Healed(Event):
    at: Point


class Landed(Event):
    """An enemy came down from a leap."""

    at: Point
    slammed: bool


class Shot(Event):
    at: Point
    kind: str


class ArrowCut(Event):
    at: Point
    kind: str


class ArrowStopped(Event):
    """An arrow met a body or something solid."""

    at: Point
    kind: str


class SpikesRose(Event):
    pass


class Taken(Event):
    """The player picked up something to keep."""

    cell: Cell
    kind: str


class Lit(Event):
    """A crate or a brazier took fire."""

    cell: Cell
    kind: str


class Opened(Event):
    """Solid tiles became floor."""

    cells: tuple[Cell, ...]
    kind: str


class Read(Event):
    """The player walked into a sign."""

    cell: Cell
    kind: str


class Rested(Event):
    """A hearth restored the player's health."""

    cell: Cell
    kind: str


class Thrown(Event):
    """The sword or an arrow threw a switch."""

    cell: Cell
    kind: str


class BlocksMoved(Event):
    rose: tuple[Cell, ...]
    sank: tuple[Cell, ...]


class Dashed(Event):
    at: Point
    way: Side


class PressedInVain(Event):
    """The button went down, but an enemy keeps the exits shut."""


class Restarted(Event):
    """The run was put back as it was at the room's entrance."""


class ExitsOpened(Event):
    pass


class Departed(Event):
    """The player took an exit, and now stands in the next room."""

    exit: Cell


class Won(Event):
    pass


class Died(Event):
    pass
