"""Finds a way through the room that a player is stuck in, a tick at a time between frames."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

from game.content.tiles import Pickup
from game.core.cells import Cell
from game.core.generators import work_on
from game.core.words import mark, tr
from game.dungeon.analysis.challenges.attempt import Attempt, Score
from game.dungeon.analysis.search import Budget, Run, Search
from game.dungeon.analysis.solution import Step, describe_solution, trace_steps
from game.dungeon.analysis.wording import the
from game.dungeon.bot.errands import Greed, lacks_keys, next_errand
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.geometry import distance
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.world import World
from game.level.campaign.routes import RoomContext, Routes
from game.level.reachability import exits_from

_FIRST_EXIT, _OTHER_EXITS, _PRIZES = 60_000, 20_000, 10_000
"""Budgets, in ticks."""
_PRESS = mark("step on {thing} at {cell}")


class Nudge(NamedTuple):
    text: str
    cell: Cell | None = None
    """The place that it speaks of."""


class Walkthrough:
    def __init__(self, world: World) -> None:
        """It begins as a restart would, with what the player carried in. `world` is not changed."""
        self.start = world.copy()
        self.start.enter(world.restart_checkpoint)
        self.inputs: list[Controls] = []
        """Empty until it has finished, and if no way was found."""
        self.finished = False
        self._steps: list[Step] = []
        self._door: Cell | None = None
        self._needs_key = False
        self._budget = Budget(_FIRST_EXIT + _OTHER_EXITS)
        self._work = self._search()

    @property
    def share_spent(self) -> float:
        """It gives up at 1."""
        return min(1, 1 - self._budget.ticks / (_FIRST_EXIT + _OTHER_EXITS))

    def work(self, for_seconds: float) -> None:
        """The result is the same however the work is divided."""
        self.finished = work_on(self._work, for_seconds)

    def nudge(self, state: RoomState) -> Nudge:
        """The first thing on the bot's way that is still to do in `state`."""
        if not (self.inputs and self._door):
            return Nudge(tr("The bot found no way on from this entrance. You may still find one."))
        errand = next_errand(state, state.room.exits[self._door])
        if errand and errand.helper and errand.goals:
            cell = min(errand.goals, key=lambda spot: distance(spot, state.player.cell))
            lure = mark("Let {enemy} live: it can do what you cannot. Try standing at {cell}.")
            return Nudge(tr(lure, enemy=the(errand.helper), cell=cell.name), cell)
        step = _next_step(self._steps, state)
        if state.boss and not (step and step.tile.changes):
            row, defeat = state.boss.type, mark("The exits stay shut while {enemy} lives.")
            hint = tr(row.hint)
            return Nudge(hint or tr(defeat, enemy=the(row)), state.boss.cell)
        if step:
            return Nudge(describe_solution([step]), step.cell)
        if self._needs_key:
            return Nudge(tr("The way on needs a key from another room."))
        return Nudge(tr("Leave by the exit at {cell}.", cell=self._door.name), self._door)

    def _search(self) -> Iterator[None]:
        for place, target in enumerate(self._targets()):
            if run := (yield from self._find(target, 0 if place else _OTHER_EXITS)):
                yield from self._describe(run.inputs)
                return

    def _targets(self) -> list[int]:
        """The levels to leave for, the best first. Going back is no answer to a puzzle."""
        start, state = self.start, self.start.room_state
        if isinstance(start, Attempt):
            return sorted({state.room.exits[goal] for goal in start.challenge.goals})
        here, level = start.checkpoint, start.campaign.levels.get(start.number)
        context = Routes(start.campaign).context(level) if level else RoomContext([], None, 0)
        ways = (way for way in context.ways_in if way.start_cell == here.start_cell)
        shut = {to for way in ways for to in (*way.shortcuts, *way.blocked)}
        every = sorted(
            set(exits_from(state.room, here.start_cell).values()),
            key=lambda to: (not start.wins_by(to), to != context.way_on, to == here.previous, -to),
        )
        new = [to for to in every if start.wins_by(to) or to not in here.visits]
        unlocked = [to for to in every if not lacks_keys(state, to)]
        unlocked.sort(key=shut.__contains__)
        onward = [to for to in unlocked if to in new]
        self._needs_key = bool(new) and not onward
        return onward or unlocked

    def _find(self, target: int, spare: int) -> Generator[None, None, Run | None]:
        """It leaves `spare` of the budget. After a run that misses a prize, it tries a few more."""
        start, best = self.start, None
        prizes = {*start.room_state.things.left(Pickup.KEY)}
        prizes.update(start.room_state.things.left(Pickup.BOOTS))
        greed = start.challenge.greed if isinstance(start, Attempt) else Greed.UNLOCKED
        search = Search(start, target, self._budget, greed)
        while self._budget.ticks > spare:
            run = yield from search.attempt()
            if run and _succeeds(run, target):
                if prizes <= run.world.checkpoint.visits[start.number].gone:
                    return run
                best, spare = best or run, max(spare, self._budget.ticks - _PRIZES)
            yield
        return best

    def _describe(self, inputs: list[Controls]) -> Iterator[None]:
        world = self.start.copy()
        state = world.room_state
        was_pressed = state.pressed
        for steps in trace_steps(world, inputs):
            self._steps += steps
            if state.pressed and not was_pressed:
                was_pressed, cell = True, state.player.cell
                self._steps.append(Step(_PRESS, state.room.tile_at(cell), cell))
            yield
        self.inputs, self._door = inputs, state.player.cell


def _succeeds(run: Run, target: int) -> bool:
    if isinstance(run.world, Attempt):
        return isinstance(run.world.result, Score)
    return run.world.number == target and run.health_left > 0


def _next_step(steps: list[Step], state: RoomState) -> Step | None:
    """A dash or a throw leaves no trace, so it counts as done once a later step is."""
    done = state.things.gone.union(state.things.lit, state.things.burning)
    first = 0
    for place, step in enumerate(steps):
        if state.pressed if step.tile.opens_exits else step.cell in done:
            first = place + 1
        elif step.tile.changes or step.tile.opens_exits:
            break
    return next(iter(steps[first:]), None)
