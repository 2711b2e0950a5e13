"""Every figure of the rules. Lengths are tiles, speeds tiles a tick, and times ticks.

The player's health is in half hearts.
"""

from typing import NamedTuple

from game.core.ticks import TICKS_PER_SECOND, seconds

RULES_VERSION = 1
"""Raise it with any change that makes the same inputs give another run."""


def _per_second(speed: float) -> float:
    return speed / TICKS_PER_SECOND


BODY = 0.75
GRACE = seconds(0.75)

# The player
PLAYER_SPEED = _per_second(4)
FULL_HEALTH = {"normal": 10, "classic": 6}
RETRY_HEALTH = 6
CORNER_EASING = 0.65
TOUCH_DAMAGE = 1
TOUCH_SAFETY = seconds(1.5)
HEART_ODDS = 0.25
HEART_HEALTH = 2
HEART_REACH = 0.65

# The sword. Its blade is a box ahead of the player's centre.
SWORD_DAMAGE = 10
SWING = seconds(0.2)
SWING_GAP = seconds(0.35)
BLADE_FROM, BLADE_TO, BLADE_HALF_WIDTH = 0.5, 1.3, 0.5
KNOCK_SPEED = _per_second(8)
KNOCK = seconds(0.17)
STUN = seconds(0.35)

# Traps
SLUDGE_PACE = 0.4
BURN = seconds(3)
DOSE_GAP = seconds(0.5)
PLAYER_DOSE = 1
ENEMY_DOSE = 2.5
FIRE_PASS_COOLDOWN = seconds(1)


class Breed(NamedTuple):
    speed: float
    health: float = 10
    chases: bool = False
    """Whether it comes head on, so that a bat can count on it for a pincer."""


BREEDS = {
    "K": Breed(_per_second(1.25)),
    "G": Breed(_per_second(1.5)),
    "L": Breed(_per_second(1.25)),
    "K2": Breed(_per_second(2.5), chases=True),
    "K3": Breed(_per_second(2.5), chases=True),
    "B2": Breed(_per_second(3.5)),
    "L2": Breed(1.5 * PLAYER_SPEED, health=25, chases=True),
}

# Wanderers. A pair is the shortest and the longest time.
SKELETON_WALK = (seconds(0.8), seconds(2.5))
SKELETON_REST = (seconds(0.4), seconds(1.2))
SKELETON_REST_ODDS = 0.3
SLIME_HOP = seconds(0.55)
SLIME_REST = (seconds(0.15), seconds(0.5))

# Hunters
REPLAN = seconds(0.1)
TRAP_MARGIN = 0.2
"""How far a sure-footed enemy keeps its centre from a trap."""

# The Infame
SHORTCUT_GAIN = seconds(0.5)
FETCH_DETOUR = seconds(1)
FETCH_DELIVERY = seconds(1.5)

# The bat
PERCH_DISTANCES = (2.0, 1.5, 1.0)
DIVE_RANGE = 3.0
CHASE_DIVE_RANGE = 6.5
"""For a running player, whom it could never catch up with otherwise."""
WIND_UP = seconds(0.45)
DIVE = seconds(1.7)
DIVE_SPEED = _per_second(9)
DIVE_REST = seconds(0.9)
SWORD_MARGIN = 0.15
BAR_DISTANCE = 2.3
TAIL_RANGE = 5.0
PINCER_RANGE = 14
