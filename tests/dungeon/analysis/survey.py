"""The figures in docs/proving.md and docs/suggestions.md.

Run with `uv run python -m tests.dungeon.analysis.survey first`, or with `aim` or `step` in place of
`first`. Those two also take `[FIRST_SEED [COUNT]]`.
"""

import sys
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from game.dungeon.analysis.course import course, courses
from game.dungeon.analysis.rating import RUNS, PlayerRating, rate
from game.dungeon.analysis.suggestions.search import suggest
from game.dungeon.analysis.suggestions.searcher import Request
from game.level import generate_room
from game.level.campaign.loading import load_campaign
from game.level.formats.level_file import Level
from game.storage.paths import bundled

_OTHER_SEEDS = range(100, 100 + RUNS)


def generated(depth, seed):
    return course(Level(Path(), depth, generate_room(depth, seed=seed)), "normal")


def first_shown(rating):
    """The rating as the editor first shows it, which looks after every second run."""
    for runs in range(2, RUNS + 1, 2):
        players = {name: PlayerRating(p.trials[:runs]) for name, p in rating.players.items()}
        if (early := replace(rating, players=players)).is_settled:
            return early


def first():
    """Every second bundled room, and 20 generated ones."""
    rooms = list(courses(load_campaign(bundled("levels")), "normal").values())[1::2]
    rooms += [generated(4 + turn * 3 // 4, 100 + turn) for turn in range(0, 40, 2)]
    misses = [abs(first_shown(full).difficulty - full.difficulty) for full in map(rate, rooms)]
    print(f"{len(misses)} rooms: out by {fmean(misses):.2f}, and {max(misses):.2f} at most")


def aim(first_seed=500, count=10):
    """Generated rooms, each asked to be two points harder, or easier if it is above 5."""
    for seed in range(first_seed, first_seed + count):
        room = generated(14 + seed % 5 * 4, seed)
        now = rate(room)
        target = round(now.difficulty + (2 if now.difficulty <= 5 else -2))
        request = Request(room, False, rating=now, target=target)
        *_, result = suggest(request, lambda jobs: [job() for job in jobs])
        figures = [round(each.rating.difficulty, 1) for each in result.found]
        nearest = [room._replace(room=each.room) for each in result.found[:1]]
        afresh = [round(rate(each, _OTHER_SEEDS).difficulty, 1) for each in nearest]
        print(f"{now.difficulty:.1f} to {target}: {figures}, on other seeds {afresh}", flush=True)


def step(first_seed=500, count=10):
    """The same rooms, each asked to be harder, or easier if its seed is odd."""
    for seed in range(first_seed, first_seed + count):
        room, is_harder = generated(14 + seed % 5 * 4, seed), seed % 2 == 0
        *_, result = suggest(Request(room, is_harder), lambda jobs: [job() for job in jobs])
        now = rate(room, _OTHER_SEEDS).difficulty
        for each in result.found:
            promised = each.rating.difficulty - result.before.difficulty
            afresh = rate(room._replace(room=each.room), _OTHER_SEEDS).difficulty - now
            runs = each.rating.runs
            print(f"{seed}: {promised:+.1f} in {runs} runs, on others {afresh:+.1f}", flush=True)


if __name__ == "__main__":
    {"first": first, "aim": aim, "step": step}[sys.argv[1]](*map(int, sys.argv[2:]))
