"""The figures in docs/campaign.md: who wins each room at what cost, and how long a win takes.

Run with `uv run python -m tests.campaign.measure`.
"""

from collections import Counter
from statistics import mean, median

from game.core.dice import Dice
from game.core.ticks import TICKS_PER_SECOND
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.campaign_proof import prove_campaign
from game.dungeon.bot.players import NOVICE, REGULAR
from game.dungeon.bot.rating import rate_player
from game.dungeon.bot.search import longest_run
from game.dungeon.bot.style import PlayStyle
from game.dungeon.world import World
from tests.campaign.blind import RATES, rate_blind
from tests.campaign.ways import BENCHMARK, CAMPAIGN, COURSES, RISKY_WAY, SAFE_WAY, SLOW

SEEDS = range(10)
MOST_TRIES = 30


def play(way, seed, skill):
    """The ticks to a win with retries, and the retries in each room. Being stuck takes one."""
    world, dice, retries = World(CAMPAIGN, seed), Dice.seeded("measure", seed), Counter()
    for target in way[1:]:
        number = world.number
        while world.number == number:
            bot, limit = Bot(target, PlayStyle.drawn(dice), dice, skill), longest_run(world)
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
    ratings = [rate_player(course, REGULAR) for course in BENCHMARK]
    won, lost = mean(r.clear_rate for r in ratings), mean(r.hearts_lost for r in ratings)
    print(f"released 9 to 27, 250 ms late: {won:.0%}, {lost:.2f}")
    for number, course in COURSES.items():
        slow = rate_player(course, SLOW)
        print(f"room {number}, 500 ms late: {slow.clear_rate:.0%}, {slow.hearts_lost:.1f}")
    [win] = prove_campaign(CAMPAIGN, 0, "normal").replays
    print(f"the proof: {clock(sum(ticks for _, ticks in win.steps))}")
    for name, way in {"safe": SAFE_WAY, "risky": RISKY_WAY}.items():
        for skill in (REGULAR, NOVICE):
            times, retries = zip(*(play(way, seed, skill) for seed in SEEDS), strict=True)
            print(
                f"{name} way, {len(way) - 1} rooms, {skill.name}: "
                f"median {clock(median(times))}, {clock(min(times))} to {clock(max(times))}, "
                f"{mean(each.total() for each in retries):.1f} retries, "
                f"most in {sum(retries, Counter()).most_common(4)}"
            )
