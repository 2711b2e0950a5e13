"""The health with which a player comes out of a room."""

from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from game.core.dice import Dice
from game.dungeon.analysis.course import Course, Crossing
from game.dungeon.analysis.search import doses_to_come
from game.dungeon.analysis.trials import play_room
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.players import REGULAR
from game.dungeon.bot.style import PlayStyle
from game.dungeon.rules.world import World

HEALTH_RUNS = 5
_TRIES = 3


class Health(NamedTuple):
    left: float
    """In half hearts, over the runs that got out. 0 if none did."""
    deaths: float
    """The share of the runs that needed more than one try."""


def health_after(course: Course, crossing: Crossing, health: int) -> Health:
    """How the regular fares, coming in with `health` and trying again as a player does."""
    left, deaths = [], 0
    for seed in range(HEALTH_RUNS):
        world, dice = course.start(crossing, seed), Dice.seeded("way", seed)
        world.enter(replace(world.checkpoint, health=health))
        for tries in range(_TRIES):
            deaths += tries == 1
            if kept := _play(
                world.copy(), Bot(crossing.target, PlayStyle.drawn(dice), dice, REGULAR)
            ):
                left.append(kept)
                break
            world.retry()
    return Health(fmean(left or [0]), deaths / HEALTH_RUNS)


def _play(world: World, bot: Bot) -> float:
    """The health that is left once out of the room, or 0."""
    state = world.room_state
    play_room(world, bot, world.step)
    player = world.player
    return 0 if world.room_state is state else max(0, player.health - doses_to_come(player))
