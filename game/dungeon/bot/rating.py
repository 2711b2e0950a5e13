"""Estimates a room's difficulty by playing it with a bot that has a person's reaction time."""

from collections import Counter
from typing import NamedTuple

from game.core.cells import Cell
from game.core.dice import Dice
from game.dungeon.bot.bot import HUMAN_DELAY, Bot
from game.dungeon.bot.course import Course
from game.dungeon.bot.search import doses_to_come, longest_run
from game.dungeon.bot.style import PlayStyle
from game.dungeon.events import Departed, Hurt
from game.dungeon.geometry import cell_at

RUNS = 20


class Rating(NamedTuple):
    clear_rate: float
    hearts_lost: float
    hurts: dict[Cell, int]
    """Half hearts lost on each cell, over all the runs."""


def rate(course: Course, delay: int = HUMAN_DELAY, runs: int = RUNS) -> Rating:
    crossings = course.first_crossings
    cleared = lost = 0
    hurts: Counter[Cell] = Counter()
    for seed in range(runs):
        crossing = crossings[seed % len(crossings)]
        world, dice = course.start(crossing, seed), Dice.seeded("rating", seed)
        bot = Bot(crossing.target, PlayStyle.drawn(dice), dice, delay)
        places: list[Cell] = []
        door, limit = None, longest_run(world)
        while not (door or world.dead or world.ticks >= limit):
            events = world.step(bot.decide(world.room_state))
            for hurt in (event for event in events if isinstance(event, Hurt)):
                places += [cell_at(hurt.at)] * hurt.damage
            door = next((event.exit for event in events if isinstance(event, Departed)), None)
        if door:  # Fire that is carried out of the room counts against this room.
            places += [door] * (doses := doses_to_come(world.player))
            door = door if doses < world.player.health else None
        cleared += door is not None
        lost += min(len(places), world.player.full_health) if door else world.player.full_health
        hurts.update(places)
    return Rating(cleared / runs, lost / 2 / runs, dict(hurts))
