"""The parts of an enemy's row that say how it attacks."""

from enum import Enum, auto
from typing import NamedTuple

from game.core.sheets import EFFECT_ART, Animation
from game.core.words import mark


class Attack(Enum):
    SHOT = auto()
    CHARGE = auto()
    SLAM = auto()
    VOLLEY = auto()
    LEAP = auto()
    KINDLE = auto()
    """A leap from which the enemy lands burning. Neither kind of leap hurts."""


class Phase(NamedTuple):
    """How an enemy fights for an equal share of its health. Times are ticks, and lengths tiles."""

    attack: Attack
    """A charge, a slam or a volley."""
    warning: int
    patience: int
    """How many attacks it makes without being wounded before it sets itself alight."""
    repeats: int = 1
    overrun: float = 0
    """How far past the player a charge runs."""
    radius: float = 0
    """How far a slam reaches."""
    least_range: float = 0
    """It fires no volley from nearer, as that could not be dodged."""


class Projectile(NamedTuple):
    the: str
    animation: Animation
    sound: str
    pointed: bool = False
    """Whether it has a variant of its animation for each side, and snaps when it is stopped."""


ARROW = Projectile(mark("the arrows"), EFFECT_ART / "arrow", "shoot", pointed=True)
GLOB = Projectile(mark("the globs"), EFFECT_ART / "glob", "spit")
