"""The checks and the bot on random campaigns, with seeds that the tests do not use."""

from functools import partial
from itertools import cycle
from statistics import median
from time import process_time

from game.dungeon.analysis.campaign_proof import prove_campaign
from game.level.campaign.checks import check_campaign
from game.workers import WorkerPool
from tests.benchmarks.figures import Figure, scaled
from tests.support.random_campaigns import TRAPS, mirrored, random_campaign

CAMPAIGNS = 300


def campaigns(effort):
    seeds, pool = range(20_000, 20_000 + scaled(CAMPAIGNS, effort)), WorkerPool()
    try:
        results = pool.run_in_order(partial(_judge, *each) for each in zip(seeds, cycle(TRAPS)))
    finally:
        pool.close()
    proved, clean, found, rooms, seconds = zip(*results, strict=True)
    count = len(seeds)
    measured = f"{sum(proved)} of {count}, median {median(rooms)} rooms, {median(seconds):.1f} s"
    return [
        Figure("winnable campaigns proved", measured, "98%", sum(proved) >= 0.98 * count),
        Figure("with no problem", f"{sum(clean)} of {count}", "all", all(clean)),
        Figure("planted traps found", f"{sum(found)} of {count}", "all", all(found)),
    ]


def _judge(seed, trap):
    """Every other one is mirrored."""
    turn = mirrored if seed // len(TRAPS) % 2 else lambda made: made
    sound, trapped = turn(random_campaign(seed)), turn(random_campaign(seed, trap))
    start = process_time()
    is_proved = prove_campaign(sound, 0, "normal").verdict == "proved"
    seconds = process_time() - start
    is_found = [problem.code for problem in check_campaign(trapped)] == [TRAPS[trap]]
    return is_proved, not check_campaign(sound), is_found, len(sound.levels), seconds
