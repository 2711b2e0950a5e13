"""Verdicts: whether a room, or a whole campaign, can be beaten."""

from bisect import bisect
from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Literal, NamedTuple

from game.dungeon.bot.course import Course
from game.dungeon.bot.search import Budget, get_through
from game.dungeon.controls import Controls
from game.dungeon.replay.replay import Replay, record
from game.dungeon.world import World
from game.level.campaign import Campaign
from game.level.campaign_checks import check_campaign
from game.level.problems import Problem, errors
from game.level.reachability import exits_from

ROOM_BUDGET = 200_000
_CAMPAIGN_BUDGET_A_ROOM = 20_000
_DOOR_BUDGET = 60_000
_EXTRA_TRIES = 8
_FATAL = ("no-level-0", "final-unreachable")


class Proof(NamedTuple):
    verdict: Literal["proved", "impossible", "unproved"]
    reason: str | None = None
    replays: tuple[Replay, ...] = ()


def verdict_from_errors(problems: Iterable[Problem]) -> Proof | None:
    """An "impossible" verdict if any of the problems is an error, else None."""
    return next((Proof("impossible", str(error)) for error in errors(problems)), None)


def prove_room(course: Course, seed: int = 0, ticks: int = ROOM_BUDGET) -> Proof:
    if not course.crossings:
        return Proof("impossible", "Walls cut every entrance off from every exit that leads on.")
    budget = Budget(ticks)
    replays = []
    for crossing in course.crossings:
        run = get_through(course.start(crossing, seed), crossing.target, budget)
        if run is None:
            way = f"from {crossing.start_cell.name} to the exit to level {crossing.target}"
            return Proof("unproved", f"The bot found no way {way}.")
        replays.append(record(course.start(crossing, seed), run.inputs))
    return Proof("proved", replays=tuple(replays))


def prove_campaign(
    campaign: Campaign, seed: int, difficulty: str, ticks: int = ROOM_BUDGET
) -> Proof:
    """Search for a win from level 0 on one life: best first, by rooms to go, then by health."""
    if refusal := verdict_from_errors(p for p in check_campaign(campaign) if p.code in _FATAL):
        return refusal
    left = ticks + _CAMPAIGN_BUDGET_A_ROOM * len(campaign.levels)
    to_go, order = _rooms_to_go(campaign), count()
    doors: list[tuple[float, float, int, World, list[Controls], int]] = []
    healthiest: dict[object, float] = {}
    world, inputs = World(campaign, seed, difficulty), list[Controls]()
    furthest = 0
    while not world.won:
        place = (world.number, world.checkpoint.start_cell, world.checkpoint.previous)
        if world.player.health > healthiest.get(place, 0):
            healthiest[place] = world.player.health
            furthest = min(furthest, world.number, key=to_go)
            for target in sorted(set(exits_from(world.room_state.room, place[1]).values())):
                rank = -1 if world.wins_by(target) else to_go(target)
                heappush(doors, (rank, -world.player.health, next(order), world, inputs, target))
        if not doors or left <= 0:
            return Proof("unproved", f"The bot got as far as level {furthest} on one life.")
        *_, world, inputs, target = heappop(doors)
        budget = Budget(allowed := min(left, _DOOR_BUDGET))
        if run := get_through(world, target, budget, _EXTRA_TRIES):
            world, inputs = run.world, inputs + run.inputs
        left -= allowed - budget.ticks
    return Proof("proved", replays=(record(World(campaign, seed, difficulty), inputs),))


def _rooms_to_go(campaign: Campaign) -> Callable[[int], float]:
    """Estimates the rooms between a level and the final one, ignoring walls that split a room."""
    final = campaign.final or 0
    designed = {n: level.room for n, level in campaign.levels.items() if level.valid}
    stops = sorted({*designed, final})
    steps = dict.fromkeys(stops, inf) | {final: 0.0}

    def to_go(number: int) -> float:
        stop = stops[bisect(stops, number - 1) % len(stops)]
        return steps[stop] + stop - number if stop >= number else inf

    improved = True
    while improved:
        improved = False
        for number in reversed(designed):
            best = 1 + min(map(to_go, designed[number].exits.values()))
            if best < steps[number]:
                steps[number], improved = best, True
    return to_go
