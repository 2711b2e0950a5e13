"""Verdicts: whether a room can be beaten."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from game.content.tiles import Pickup
from game.core.cells import Cell
from game.core.words import mark, tr
from game.dungeon.analysis.clears import follow
from game.dungeon.analysis.course import LENT, Course, Crossing, lending
from game.dungeon.analysis.search import SHORT_BUDGET, Budget, Run, Search
from game.dungeon.analysis.setbacks import explain_setback
from game.dungeon.analysis.skips import find_skip
from game.dungeon.bot.orders import Orders, doors_to
from game.dungeon.replay.replay import Replay, record
from game.dungeon.rules.inventory import NOTHING
from game.dungeon.rules.world import Checkpoint, World
from game.level.problems import Problem, errors
from game.level.reachability import exits_from

ROOM_BUDGET = 200_000
_NO_KEY = mark("The bot found no way to leave with the key at {cell}.")
_NO_BOOTS = mark("The bot found no way to leave with the boots at {cell}.")


class Proof(NamedTuple):
    verdict: Literal["proved", "impossible", "unproved"]
    reason: str | None = None
    replays: tuple[Replay, ...] = ()
    by: Literal["bot", "designer"] | None = None
    attempt: Replay | None = None
    """The run that got furthest, if it is unproved."""
    skip: Replay | None = None
    """A run that beats a room with locks, crates, gates, bars or blocks, and opens none of them."""
    route: tuple[int, ...] = ()
    """Of a campaign's win or best attempt, the levels in the order played."""


def verdict_from_errors(problems: Iterable[Problem]) -> Proof | None:
    """An "impossible" verdict if any of the problems is an error, else None."""
    return next((Proof("impossible", str(error)) for error in errors(problems)), None)


def prove_room(
    course: Course, seed: int = 0, ticks: int = ROOM_BUDGET, clears: Sequence[Replay] = ()
) -> Proof:
    """`clears` are the designer's own wins, of any rooms. They are used where the bot fails."""
    if not course.crossings:
        reason = tr("Walls cut every entrance off from every exit that leads on.")
        return Proof("impossible", reason)
    budget, proof = Budget(ticks), Proof("proved", by="bot")
    left_for: dict[int | None, Checkpoint] = {}
    starts: dict[Crossing, World] = {}
    taken: set[Cell] = set()
    for crossing in course.crossings:
        # On a second visit, what the player opened is still open.
        before = left_for.get(crossing.came_from)
        start = starts[crossing] = course.start(crossing, seed, before)
        if crossing.start_cell in course.booted_starts:  # A key may lie across a pit.
            starts[crossing] = course.start(crossing.with_boots(True), seed, before)
        cleared = rerun_clear(course, crossing, clears)
        search = Search(start, crossing.target, Budget(SHORT_BUDGET) if cleared else budget)
        if run := search.find():
            replay = record(start.copy(), run.inputs)
        elif cleared:
            (replay, run), proof = cleared, proof._replace(by="designer")
        else:
            attempt = record(start, search.best_attempt)
            failure = tr(
                "The bot found no way from {cell} to the exit to level {level}.",
                cell=crossing.start_cell.name,
                level=crossing.target,
            )
            reason = f"{failure} {explain_setback(attempt, crossing.target)}"
            return Proof("unproved", reason, attempt=attempt)
        for each in (run, *(cleared[1:] if cleared else ())):
            taken |= each.world.checkpoint.visits[course.number].gone
        if start.room_state.plan.has_things or start.room_state.blocks.cells:
            left, lent = run.world.checkpoint, crossing.inventory[Pickup.KEY]
            gained = left.inventory.plus(Pickup.KEY, -lent)
            left_for.setdefault(crossing.target, replace(left, inventory=gained))
        if not proof.skip and crossing in course.first_crossings:
            proof = proof._replace(skip=find_skip(start, crossing.target, run, replay))
        proof = proof._replace(replays=(*proof.replays, replay))
    for cell in course.counted_pickups:
        ways = {way: start for way, start in starts.items() if cell in course.pickups_from(way[0])}
        if cell not in taken and (failed := _fetch(cell, ways, budget, taken)):
            return failed
    return proof


def _fetch(
    pickup: Cell, ways: Mapping[Crossing, World], budget: Budget, taken: set[Cell]
) -> Proof | None:
    """None if the pickup can be carried out by some way through, or back. Adds to `taken`."""
    tries = {
        (way.start_cell, target): start
        for way, start in ways.items()
        for target in (way.came_from, way.target)
        if target in exits_from(start.room_state.room, way.start_cell).values()
    }
    failure = None
    for place, ((_, target), start) in enumerate(tries.items()):
        assert target is not None
        orders = Orders(doors_to(start.room_state, target, None), ((pickup,),), may_unlock=True)
        share = Budget(allowed := budget.ticks // (len(tries) - place))
        run = (search := Search(start, target, share, orders=orders)).find()
        budget.ticks -= allowed - share.ticks
        if run:
            taken |= run.world.checkpoint.visits[start.number].gone
            return None
        if not failure:
            attempt = record(start.copy(), search.best_attempt)
            is_key = start.room_state.room.tile_at(pickup).pickup is Pickup.KEY
            cause = tr(_NO_KEY, cell=pickup.name) if is_key else tr(_NO_BOOTS, cell=pickup.name)
            reason = f"{cause} {explain_setback(attempt, target, orders)}"
            failure = Proof("unproved", reason, attempt=attempt)
    return failure


def rerun_clear(
    course: Course, crossing: Crossing, clears: Sequence[Replay]
) -> tuple[Replay, Run] | None:
    """The first of `clears` that wins this way through, as it plays today."""
    for clear in clears:
        held = clear.resumed.inventory if clear.resumed else NOTHING
        lent = lending(*(min(crossing.inventory[what], held[what]) for what in LENT))
        start = course.start(crossing._replace(inventory=lent), clear.seed)
        if run := follow(start, [clear], crossing.target):
            return record(start, run.inputs), run
    return None
