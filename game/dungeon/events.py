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
class Slain(Event):
    at: Point
    enemy: int = 0
    kind: str = ""
    by_fire: bool = False


@dataclass(frozen=True)
class Hurt(Event):
    """The player lost health."""

    at: Point
    by: tuple[int, ...] = ()
    """The enemies whose touch did it. There are none when it was fire."""
    damage: int = 1


@dataclass(frozen=True)
class Ignited(Event):
    """A body that was not burning stepped on fire. The player is body 0."""

    body: int
    at: Point


@dataclass(frozen=True)
class WoundUp(Event):
    """An enemy is about to dive or charge."""

    at: Point
    kind: str


@dataclass(frozen=True)
class Dived(Event):
    """An enemy began a dive, or the last stretch of a charge."""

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
