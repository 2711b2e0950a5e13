"""Whether a whole campaign can be won on one life.

The bot follows a planned way. When a room stops it, something there is banned and it plans again.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from game.core.words import tr
from game.dungeon.analysis.clears import follow
from game.dungeon.analysis.playing import play_room
from game.dungeon.analysis.proof import ROOM_BUDGET, Proof, verdict_from_errors
from game.dungeon.analysis.search import Budget, Run, Search
from game.dungeon.analysis.setbacks import explain_setback
from game.dungeon.bot.orders import Orders
from game.dungeon.replay.replay import Replay, record
from game.dungeon.rules.controls import Controls, Steps, each_tick
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.world import Checkpoint, World
from game.level.campaign.campaign import Campaign
from game.level.campaign.checks import check_campaign
from game.level.campaign.routes import playable_way
from game.level.campaign.way_planner import Leg
from game.level.campaign.zone_graph import Place
from game.level.problems import Problem, errors

_CAMPAIGN_BUDGET_A_ROOM = 20_000
_VISIT_BUDGET = 60_000
_PLAN_COST = 2_000
_EXTRA_TRIES = 8
_FATAL = ("no-level-0", "final-unreachable", "too-few-keys", "no-boots")
_Task = tuple[int, Orders | None]
"""The level to leave for, and what to do first."""


def refusal_from(problems: Iterable[Problem]) -> Proof | None:
    """An "impossible" verdict, if one of a campaign's problems rules out a win."""
    return verdict_from_errors(problem for problem in problems if problem.code in _FATAL)


def prove_campaign(
    campaign: Campaign,
    seed: int,
    difficulty: str,
    ticks: int = ROOM_BUDGET,
    clears: Sequence[Replay] = (),
) -> Proof:
    if refusal := refusal_from(check_campaign(campaign)):
        return refusal
    mended, invalid = campaign.mended, [n for n, each in campaign.levels.items() if not each.valid]
    # A generated room would be played in an invalid one's place, and that proves nothing.
    unfinished = frozenset((n, door) for n in invalid for door in mended.levels[n].room.exits)
    if invalid and (campaign.final != mended.final or not playable_way(mended, unfinished)):
        on_the_way = (leg.number for leg in playable_way(mended) if leg.number in invalid)
        level = campaign.levels[next(on_the_way, invalid[0])]
        cause = tr("Level {level} is invalid.", level=level.number)
        return Proof("unproved", f"{cause} {errors(level.problems)[0]}")
    budget = Budget(ticks + _CAMPAIGN_BUDGET_A_ROOM * len(campaign.levels))
    player = _WayPlayer(World(campaign, seed, difficulty), budget, clears)
    bans, setbacks = [unfinished], list[_Setback]()
    for banned in bans:
        if legs := playable_way(mended, banned):
            if isinstance(outcome := player.play(legs), _Visit):
                return Proof("proved", None, (player.replay(outcome),), "bot", route=outcome.route)
            setbacks.append(outcome)
            bans += [more for cells in outcome.culprits() if (more := banned | cells) not in bans]
        budget.ticks -= _PLAN_COST
        if budget.ticks <= 0:
            break
    if not setbacks:
        return Proof("unproved", tr("Its keys and locks allow too many orders of play to plan."))
    return player.unproved(min(setbacks, key=lambda setback: setback.legs_left))


@dataclass(frozen=True, eq=False)
class _Visit:
    """One room of a run, up to entering the next. It holds only what it adds to the one before."""

    before: "_Visit | None"
    steps: Steps
    ticks: int
    checkpoint: Checkpoint
    """Its `visits` are just the room left and the room entered."""
    doors: frozenset[Place] = frozenset()
    """The exits that the room could have been left by."""
    onward: "dict[_Task, _Visit | list[Controls]]" = field(default_factory=dict)
    """What came of each task in the room entered: a visit, or the best attempt's inputs."""

    def from_the_start(self) -> list["_Visit"]:
        visits = [self]
        while before := visits[-1].before:
            visits.append(before)
        return visits[::-1]

    @property
    def route(self) -> tuple[int, ...]:
        """The rooms played, up to the win."""
        entered = (visit.checkpoint for visit in self.from_the_start())
        return tuple(checkpoint.number for checkpoint in entered if not checkpoint.won)

    @property
    def harm(self) -> float:
        return self.before.checkpoint.health - self.checkpoint.health if self.before else 0


@dataclass(frozen=True)
class _Setback:
    last: _Visit
    task: _Task
    attempt: list[Controls]
    undone: frozenset[Place]
    """The first of the task's deeds that the attempt did not do, or else its doors."""
    legs_left: int

    def culprits(self) -> Iterator[frozenset[Place]]:
        """What to do without: what failed, the way in, or the room that cost the most health."""
        costliest = max(self.last.from_the_start(), key=lambda visit: visit.harm)
        yield from (self.undone, self.last.doors, costliest.doors)


class _WayPlayer:
    """Ways that begin alike share their visits, so no room is played twice in the same state."""

    def __init__(self, start: World, budget: Budget, clears: Sequence[Replay]) -> None:
        self._start, self._budget, self._clears = start, budget, clears
        self._first = _Visit(None, [], 0, start.checkpoint)

    def play(self, legs: list[Leg]) -> _Visit | _Setback:
        """The winning visit, or what stopped the run."""
        visit, world, place = self._first, self._start.copy(), 0
        while not world.won:
            leg = legs[place] if place < len(legs) else None
            task = _task(world, leg)
            if task not in visit.onward:
                visit.onward[task] = self._play_room(world, visit, task)
            if isinstance(outcome := visit.onward[task], list):
                undone = _undone(world, task, outcome)
                return _Setback(visit, task, outcome, undone, len(legs) - place)
            visit = outcome
            _enter(world, visit)
            place += bool(leg and world.number == leg.target)
        return visit

    def _play_room(self, world: World, before: _Visit, task: _Task) -> _Visit | list[Controls]:
        (target, orders), allowed = task, min(self._budget.ticks, _VISIT_BUDGET)
        search = Search(world, target, budget := Budget(allowed), orders=orders)
        run = search.find(_EXTRA_TRIES) or self._designers_run(world, task)
        self._budget.ticks -= allowed - budget.ticks
        if run is None:
            return search.best_attempt
        whole = run.world.checkpoint
        visits = {number: whole.visits[number] for number in (world.number, whole.number)}
        steps = [(controls, len(list(held))) for controls, held in groupby(run.inputs)]
        doors = frozenset((world.number, door) for door in (orders.doors if orders else ()))
        return _Visit(before, steps, run.world.ticks, replace(whole, visits=visits), doors)

    def _designers_run(self, world: World, task: _Task) -> Run | None:
        target, orders = task
        for run in filter(None, (follow(world, [clear], target) for clear in self._clears)):
            if not orders or orders.are_met(world.room_state, _as_left(world, run.inputs)):
                return run
        return None

    def replay(self, last: _Visit, more: Sequence[Controls] = ()) -> Replay:
        steps = (step for visit in last.from_the_start() for step in visit.steps)
        return record(self._start.copy(), (*each_tick(steps), *more))

    def unproved(self, setback: _Setback) -> Proof:
        world = self._start.copy()
        for visit in setback.last.from_the_start():
            _enter(world, visit)
        where = tr("The bot was stopped in level {level}.", level=world.number)
        if (health := world.player.health) < world.player.full_health:
            where = tr(
                "The bot was stopped in level {level}, which it entered with {hearts:g} of its "
                "{most:g} hearts.",
                level=world.number,
                hearts=health / 2,
                most=world.player.full_health / 2,
            )
        why = explain_setback(record(world, setback.attempt), *setback.task)
        attempt = self.replay(setback.last, setback.attempt)
        return Proof("unproved", f"{where} {why}", attempt=attempt, route=setback.last.route)


def _task(world: World, leg: Leg | None) -> _Task:
    """A generated room is not on the plan in detail. With no `leg`, it is the final room."""
    targets = sorted(set(world.room_state.room.exits.values()))
    if leg is None:
        return next(filter(world.wins_by, targets)), None
    if world.generated:
        nearer = world.number + (1 if leg.target > world.number else -1)
        return leg.target if leg.target in targets or nearer not in targets else nearer, None
    return leg.target, Orders(leg.doors, leg.deeds)


def _enter(world: World, visit: _Visit) -> None:
    """Move a world that is at the end of the visit before to the end of this one."""
    world.ticks, visits = visit.ticks, {**world.checkpoint.visits, **visit.checkpoint.visits}
    world.enter(replace(visit.checkpoint, visits=visits))


def _as_left(start: World, inputs: list[Controls]) -> RoomState:
    state = (world := start.copy()).room_state
    list(play_room(world, inputs))
    return state


def _undone(start: World, task: _Task, attempt: list[Controls]) -> frozenset[Place]:
    if (orders := task[1]) is None:
        return frozenset()
    cells = next(iter(orders.undone(_as_left(start, attempt))), orders.doors)
    return frozenset((start.number, cell) for cell in cells)
