"""What a tick reports, for whoever turns it into pictures and sound."""

from dataclasses import dataclass

from game.core.cells import Cell
from game.dungeon.geometry import Point


@dataclass(frozen=True)
class Swung:
    pass


@dataclass(frozen=True)
class Struck:
    """The sword hit an enemy."""

    at: Point
    enemy: int = 0
    kind: str = ""


@dataclass(frozen=True)
class Slain:
    at: Point
    enemy: int = 0
    kind: str = ""
    by_fire: bool = False


@dataclass(frozen=True)
class Hurt:
    """The player lost health."""

    at: Point
    by: tuple[int, ...] = ()
    """The enemies whose touch did it. There are none when it was fire."""


@dataclass(frozen=True)
class Ignited:
    """A body that was not burning stepped on fire. The player is body 0."""

    body: int
    at: Point


@dataclass(frozen=True)
class WoundUp:
    """A bat is about to dive."""

    at: Point


@dataclass(frozen=True)
class Dived:
    at: Point


@dataclass(frozen=True)
class FirePassed:
    giver: int
    receiver: int
    at: Point


@dataclass(frozen=True)
class Healed:
    at: Point


@dataclass(frozen=True)
class ExitsOpened:
    pass


@dataclass(frozen=True)
class Departed:
    """The player took an exit, and now stands in the next room."""

    exit: Cell


@dataclass(frozen=True)
class Won:
    pass


@dataclass(frozen=True)
class Died:
    pass


Event = (
    Swung
    | Struck
    | Slain
    | Hurt
    | Ignited
    | WoundUp
    | Dived
    | FirePassed
    | Healed
    | ExitsOpened
    | Departed
    | Won
    | Died
)
