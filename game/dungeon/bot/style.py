"""The bot's habits, drawn at random so that each attempt differs from the last."""

from collections.abc import Mapping
from typing import NamedTuple

from game.content.tiles import Opener
from game.core.dice import Dice
from game.core.ticks import seconds
from game.dungeon.bot.errands import TOLLS, Greed
from game.dungeon.bot.orders import Orders
from game.dungeon.bot.steering import HARM_TOLL

_VARIED = (Opener.KEY, Opener.FIRE, Opener.BRAZIERS, Opener.VICTORY)
"""Breaking a crack cannot go wrong, so there is no need to try without."""


class PlayStyle(NamedTuple):
    lead: int
    """How many ticks ahead it aims the sword."""
    patience: int
    """How many ticks it waits for a hunter before moving on."""
    dawdle: float
    """The odds, each tick, of stopping for a moment."""
    harm_toll: float = HARM_TOLL
    mercy: int = 0
    """For how many ticks it spares enemies, which may yet take its fire or carry some."""
    greed: Greed = Greed.NONE
    tolls: Mapping[Opener, float] = TOLLS
    orders: Orders | None = None
    """They take the place of `greed`."""
    hunts: bool = False
    """Whether it slays all that it can before it carries fire or lures."""
    whims: int = 0
    """How many places it first goes and stands in, to see what the enemies then do."""
    pause: int = 0
    """How many ticks it waits before its first move."""
    hurries: bool = False
    """Whether it leaves hearts lying, and dashes wherever that saves time."""

    @classmethod
    def drawn(cls, dice: Dice, daring: bool = False) -> "PlayStyle":
        style = cls(dice.between(2, 5), dice.between(60, 180), dice.pick((0.0, 0.002, 0.01)))
        if not daring:
            return style
        return style._replace(
            harm_toll=dice.pick((HARM_TOLL, HARM_TOLL, 6.0, 1.0)),
            mercy=dice.pick((0, 0, seconds(3), seconds(8), seconds(20))),
            greed=dice.pick((Greed.NONE, Greed.UNLOCKED, Greed.ALL)),
            tolls=TOLLS | {opener: dice.pick((5.0, TOLLS[opener], 300.0)) for opener in _VARIED},
            whims=dice.pick((0, 0, 1, 2)),
            hunts=dice.chance(0.4),
        )
