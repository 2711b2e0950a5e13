"""The events that a tick returns, which drive effects and sound."""

from dataclasses import dataclass

from game.core.cells import Cell, Point


class Event:
    """Something that happened in a tick."""


@dataclass(frozen=True)
class Swung(Event):
    pass


@dataclass(frozen=True)
class Struck(Event):
    """The sword hit an enemy."""

    at: Point
    enemy: int = 0
    kind: str = ""


@dataclass(frozen=True)
class Blocked(Event):
    """The sword met a shield or a ward, and did no harm."""

    at: Point
    enemy: int
    kind: str


@dataclass(frozen=True)
class Pierced(Event):
    """An arrow or spikes wounded an enemy."""

    at: Point
    enemy: int
    kind: str


@dataclass(frozen=True)
class Slain(Event):
    at: Point
    enemy: int = 0
    kind: str = ""
    by_fire: bool = False
    into_a_pit: bool = False


@dataclass(frozen=True)
class Hurt(Event):
    """The player lost health."""

    at: Point
    by: tuple[int, ...] = ()
    """The enemies whose touch did it. There are none for fire, spikes or an arrow."""
    damage: int = 1
    cause: str = ""
    """The token of the enemy or the tile that did it."""
    by_fire: bool = False


@dataclass(frozen=True)
class Ignited(Event):
    """A body that was not burning stepped on fire. The player is body 0."""

    body: int
    at: Point


@dataclass(frozen=True)
class WoundUp(Event):
    """An enemy is about to dive, charge or shoot."""

    at: Point
    kind: str


@dataclass(frozen=True)
class Dived(Event):
    """An enemy began a dive, a leap, or the last stretch of a charge."""

    at: Point
    kind: str


@dataclass(frozen=True)
class FirePassed(Event):
    giver: int
    receiver: int
    at: Point


@dataclass(frozen=True)
class Healed(Event):
    at: Point


@dataclass(frozen=True)
class Landed(Event):
    """An enemy came down from a leap."""

    at: Point
    slammed: bool


@dataclass(frozen=True)
class Shot(Event):
    at: Point
    kind: str


@dataclass(frozen=True)
class ArrowCut(Event):
    at: Point
    kind: str


@dataclass(frozen=True)
class ArrowStopped(Event):
    """An arrow met a body or something solid."""

    at: Point
    kind: str


@dataclass(frozen=True)
class SpikesRose(Event):
    pass


@dataclass(frozen=True)
class Taken(Event):
    """The player picked up a key or a gem."""

    cell: Cell
    kind: str


@dataclass(frozen=True)
class Lit(Event):
    """A crate or a brazier took fire."""

    cell: Cell
    kind: str


@dataclass(frozen=True)
class Opened(Event):
    """Solid tiles became floor."""

    cells: tuple[Cell, ...]
    kind: str


@dataclass(frozen=True)
class PressedInVain(Event):
    """The button went down, but an enemy keeps the exits shut."""


@dataclass(frozen=True)
class Restarted(Event):
    """The run was put back as it was at the room's entrance."""


@dataclass(frozen=True)
class ExitsOpened(Event):
    pass


@dataclass(frozen=True)
class Departed(Event):
    """The player took an exit, and now stands in the next room."""

    exit: Cell


@dataclass(frozen=True)
class Won(Event):
    pass


@dataclass(frozen=True)
class Died(Event):
    pass
