"""What a tick reports, for whoever turns it into pictures and sound."""

from dataclasses import dataclass

from game.dungeon.geometry import Point
from game.level._room import Cell


@dataclass(frozen=True)
class Swung:
    pass


@dataclass(frozen=True)
class Struck:
    """The sword hit an enemy."""

    at: Point


@dataclass(frozen=True)
class Slain:
    at: Point


@dataclass(frozen=True)
class Hurt:
    """The player lost health."""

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


Event = Swung | Struck | Slain | Hurt | FirePassed | Healed | ExitsOpened | Departed | Won | Died
