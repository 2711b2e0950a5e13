"""The figures in docs/campaign.md: who wins each room at what cost, and how long a win takes.

Run with `uv run python -m tests.campaign.measure [cellars] [rooms] [length]`.
"""

import sys
from collections import Counter
from itertools import repeat
from math import hypot
from statistics import fmean, median

from game.core.dice import Dice
from game.core.ticks import TICKS_PER_SECOND
from game.dungeon.analysis.playing import longest_run
from game.dungeon.analysis.rating import rate, rate_player
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.errands import Greed
from game.dungeon.bot.players import NOVICE, PLAYERS, REGULAR
from game.dungeon.bot.style import PlayStyle
from game.dungeon.rules.world import World
from tests.campaign.ways import (
    CAMPAIGN,
    COURSES,
    GARDEN,
    MINE,
    PART_ONE,
    PART_TWO,
    PLACES,
    RISKY_WAY,
    SAFE_WAY,
    through_part_two,
)
from tests.support.players import LATE, Reflex, hearts_lost

FEW_SEEDS = range(3)
WHOLE_RUNS = range(4)
MOST_TRIES = 30


def play(way, seed, skill):
    """The ticks spent in each room of the way, and the retries.

    A try that gets stuck is not timed, as a person would give up long before the bot.
    """
    world, dice = World(CAMPAIGN, seed), Dice.seeded("measure", seed)
    ticks, retries = Counter(), Counter()
    for target in way[1:]:
        number = world.number
        while world.number == number:
            style = PlayStyle.drawn(dice)._replace(greed=Greed.UNLOCKED)
            bot, limit, began = Bot(target, style, dice, skill), longest_run(world), world.ticks
            while world.number == number and not world.dead and world.room_state.tick < limit:
                world.step(bot.decide(world.room_state))
            if world.dead or world.number != number:
                ticks[number] += world.ticks - began
            if world.number == number:
                retries[number] += 1
                assert retries[number] < MOST_TRIES, f"room {number} was too much"
                world.retry()
        assert world.number == target
    return ticks, retries


def clock(ticks):
    return "{}:{:02}".format(*divmod(round(ticks / TICKS_PER_SECOND), 60))


def reflex_run(course, delay, seed):
    """Whether the room is cleared, and the hearts lost."""
    crossing = course.rated_crossings[0]
    world = course.start(crossing, seed)
    lost = hearts_lost(world, Reflex(crossing.target, delay), seconds=60)
    return not world.dead, min(lost, world.player.full_health / 2)


def cellars():
    def tell(name, runs):
        """`runs` has each room's share cleared and hearts lost."""
        deadly = {number: f"{won:.0%}" for number, (won, _) in runs.items() if won < 1}
        lost = sum(lost for _, lost in runs.values())
        print(f"part one, {name}: {lost:.0f} hearts in all, clears only {deadly}", flush=True)

    for delay in (0, LATE):
        runs = {n: [reflex_run(COURSES[n], delay, seed) for seed in FEW_SEEDS] for n in PART_ONE}
        means = {n: tuple(map(fmean, zip(*each, strict=True))) for n, each in runs.items()}
        tell(f"reflex {delay} ticks late", means)
    for skill in (NOVICE, REGULAR):
        ratings = {n: rate_player(COURSES[n], skill, FEW_SEEDS) for n in PART_ONE}
        tell(skill.name, {n: (each.clear_rate, each.hearts_lost) for n, each in ratings.items()})


def rooms():
    ratings = {number: rate(COURSES[number], range(4)) for number in PART_TWO}
    for number, rating in ratings.items():
        cleared = (f"{name} {each.clear_rate:.0%}" for name, each in rating.players.items())
        print(f"room {number}: difficulty {rating.difficulty:.1f}", *cleared, sep=", ")
    for place, numbers in PLACES.items():
        counted = [ratings[number] for number in numbers]
        error = hypot(*(rating.error for rating in counted)) / len(counted)
        print(f"{place}: {fmean(rating.difficulty for rating in counted):.1f} +- {error:.1f}")
    for name in PLAYERS:
        cleared = fmean(rating.players[name].clear_rate for rating in ratings.values())
        print(f"part two, {name}: {cleared:.0%}")


def length():
    for name, first in (("safe", SAFE_WAY), ("risky", RISKY_WAY)):
        orders = ((GARDEN, MINE), (MINE, GARDEN))
        ways = ((*first[:-1], *through_part_two(*orders[seed % 2])) for seed in WHOLE_RUNS)
        spent, retries = zip(*map(play, ways, WHOLE_RUNS, repeat(NOVICE)), strict=True)
        times = [each.total() for each in spent]
        second = median(sum(each[number] for number in PART_TWO) for each in spent)
        print(
            f"novice, {name} ways: median {clock(median(times))}, "
            f"{clock(min(times))} to {clock(max(times))}, part two {clock(second)}, "
            f"{fmean(each.total() for each in retries):.0f} retries, "
            f"most in {sum(retries, Counter()).most_common(6)}",
            flush=True,
        )


if __name__ == "__main__":
    for part in (cellars, rooms, length):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part()
