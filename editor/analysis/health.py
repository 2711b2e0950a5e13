"""The health with which a player comes out of a room."""

from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from game.core.dice import Dice
from game.dungeon.analysis.course import Course, Crossing
from game.dungeon.analysis.playing import play_out
from game.dungeon.analysis.search import doses_to_come
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.orders import Orders
from game.dungeon.bot.players import REGULAR
from game.dungeon.bot.style import PlayStyle

HEALTH_RUNS = 5
_TRIES = 3


class Health(NamedTuple):
    left: float
    """In half hearts: the mean of the runs that got out. 0 if none did."""
    deaths: float
    """The share of the runs that needed more than one try."""


def health_after(
    course: Course, crossing: Crossing, health: int, orders: Orders | None = None
) -> Health:
    """How the regular player does, coming in with `health` and retrying after a death."""
    left, deaths = [], 0
    for seed in range(HEALTH_RUNS):
        world, dice = course.start(crossing, seed), Dice.seeded("way", seed)
        world.enter(replace(world.checkpoint, health=health))
        for tries in range(_TRIES):
            deaths += tries == 1
            end = world.copy()
            style = PlayStyle.drawn(dice)._replace(orders=orders)
            play_out(end, Bot(crossing.target, style, dice, REGULAR))
            kept = end.player.health - doses_to_come(end.player)
            if end.checkpoint is not world.checkpoint and kept > 0:
                left.append(kept)
                break
            world.retry()
    return Health(fmean(left or [0]), deaths / HEALTH_RUNS)
