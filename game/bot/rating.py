"""How hard a room is for a bot with a person's reaction time. A model's estimate, no more."""

from collections import Counter
from typing import NamedTuple

from game.bot.bot import HUMAN_DELAY, Bot, Style
from game.bot.legs import Course
from game.bot.search import doses_to_come, longest_run
from game.dungeon.events import Departed, Hurt
from game.dungeon.geometry import cell_at
from game.level._dice import Dice
from game.level._room import Cell

RUNS = 20


class Rating(NamedTuple):
    clear_rate: float
    hearts_lost: float
    hurts: dict[Cell, int]
    """Half hearts lost on each cell, over all the runs."""


def rate(course: Course) -> Rating:
    # A first visit, which is what a designer balances: the nearest entrance to level 0.
    legs = [leg for leg in course.legs if leg.stand == course.legs[0].stand]
    cleared = lost = 0
    hurts: Counter[Cell] = Counter()
    for seed in range(RUNS):
        leg = legs[seed % len(legs)]
        world, dice = course.start(leg, seed), Dice.seeded("rating", seed)
        bot = Bot(leg.target, Style.drawn(dice), dice, HUMAN_DELAY)
        places: list[Cell] = []
        door, limit = None, longest_run(world)
        while not (door or world.dead or world.ticks >= limit):
            events = world.step(bot.decide(world.chamber))
            places += [cell_at(event.at) for event in events if isinstance(event, Hurt)]
            door = next((event.exit for event in events if isinstance(event, Departed)), None)
        if door:  # Fire that is carried out of the room is this room's doing.
            places += [door] * doses_to_come(world.player)
        cleared += door is not None
        lost += min(len(places), world.player.full_health) if door else world.player.full_health
        hurts.update(places)
    return Rating(cleared / RUNS, lost / 2 / RUNS, dict(hurts))
