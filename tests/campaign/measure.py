"""The figures in docs/campaign.md: who wins each room at what cost, and how long a win takes.

Run with `uv run python -m tests.campaign.measure`.
"""

from collections import Counter
from statistics import mean, median

from game.core.dice import Dice
from game.core.ticks import TICKS_PER_SECOND
from game.dungeon.bot.bot import HUMAN_DELAY, Bot
from game.dungeon.bot.proof import prove_campaign
from game.dungeon.bot.rating import rate
from game.dungeon.bot.search import longest_run
from game.dungeon.bot.style import PlayStyle
from game.dungeon.world import World
from tests.campaign.blind import RATES, rate_blind
from tests.campaign.ways import BENCHMARK, CAMPAIGN, COURSES, RISKY_WAY, SAFE_WAY

SEEDS = range(10)
MOST_TRIES = 30


def play(way, seed, delay):
    """The ticks to a win with retries, and the retries in each room. Being stuck takes one."""
    world, dice, retries = World(CAMPAIGN, seed), Dice.seeded("measure", seed), Counter()
    for target in way[1:]:
        number = world.number
        while world.number == number:
            bot, limit = Bot(target, PlayStyle.drawn(dice), dice, delay), longest_run(world)
            while world.number == number and not world.dead and world.room_state.tick < limit:
                world.step(bot.decide(world.room_state))
            if world.number == number:
                retries[number] += 1
                assert retries[number] < MOST_TRIES, f"room {number} was too much"
                world.retry()
        assert world.number == target
    return world.ticks, retries


def clock(ticks):
    return "{}:{:02}".format(*divmod(round(ticks / TICKS_PER_SECOND), 60))


if __name__ == "__main__":
    for swing_every in RATES:
        won, lost = rate_blind(BENCHMARK, SEEDS, [swing_every])
        print(f"released 9 to 27, a swing every {swing_every} ticks: {won:.0%}, {lost:.2f}")
    won, lost = map(mean, zip(*(rate(course)[:2] for course in BENCHMARK), strict=True))
    print(f"released 9 to 27, 250 ms late: {won:.0%}, {lost:.2f}")
    for number, course in COURSES.items():
        bots = [rate(course, delay)[:2] for delay in (HUMAN_DELAY, 2 * HUMAN_DELAY)]
        figures = [*bots, rate_blind([course], range(3), RATES)]
        print(number, *(f"{won:.0%}, {lost:.1f}" for won, lost in figures), sep=" | ")
    [win] = prove_campaign(CAMPAIGN, 0, "normal").replays
    print(f"the proof: {clock(sum(ticks for _, ticks in win.steps))}")
    for name, way in {"safe": SAFE_WAY, "risky": RISKY_WAY}.items():
        for delay in (HUMAN_DELAY, 2 * HUMAN_DELAY):
            times, retries = zip(*(play(way, seed, delay) for seed in SEEDS), strict=True)
            print(
                f"{name} way, {len(way) - 1} rooms, {1000 * delay // TICKS_PER_SECOND} ms late: "
                f"median {clock(median(times))}, {clock(min(times))} to {clock(max(times))}, "
                f"{mean(each.total() for each in retries):.1f} retries, "
                f"most in {sum(retries, Counter()).most_common(4)}"
            )
