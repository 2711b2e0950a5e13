"""Works out a challenge's par, a tick at a time, so that a window can do it between frames."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from math import ceil
from time import perf_counter
from typing import NamedTuple

from game.content.tiles import Opener, Pickup, Tile
from game.core.ticks import seconds
from game.dungeon.analysis.challenges.attempt import Attempt, HarmTaken, Score
from game.dungeon.analysis.challenges.challenge import Challenge
from game.dungeon.analysis.challenges.rewinding import with_less_harm
from game.dungeon.analysis.clears import LONGEST_CLEAR
from game.dungeon.analysis.search import Budget, Search
from game.dungeon.bot.errands import Greed
from game.dungeon.replay.replay import Replay
from game.dungeon.rules.controls import Controls, each_tick
from game.dungeon.rules.world import World
from game.level.room import find_tiles

_SLACK, _GRACE, _ROUNDING = 1.1, seconds(1), seconds(0.5)
_FIRST_CLEAR, _EACH_GOAL, _NO_BLOWS, _FEWER_BURNS = 200_000, 4_000, 30_000, 3_000
"""Budgets, in ticks."""
_MOST_GOALS = 8


class Found(NamedTuple):
    score: Score
    inputs: list[Controls]
    target: int


class ParSearch:
    def __init__(
        self, challenge: Challenge, difficulty: str, clears: Sequence[Replay] = ()
    ) -> None:
        """`clears` are the designer's own wins of this room. Only their keys are believed."""
        self._challenge, self._difficulty = challenge, difficulty
        self._clears = [clear for clear in clears if clear.start_cell == challenge.start_cell]
        self.seed = self._clears[0].seed if self._clears else 0
        """Every try has this one, so that the enemies begin alike."""
        self.runs: list[Found] = []
        self.finished = False
        self._steps = self._search()

    @property
    def par(self) -> Score | None:
        """The time to beat and the harm that is excused. None for now, or if nobody cleared it."""
        if not (self.finished and self.runs):
            return None
        ticks = self.quickest.score.ticks * _SLACK + _GRACE
        blows, burns = self.cleanest.score.harm
        # A burn comes every half second, so a carrier who is a step slower takes one more.
        burns += bool(burns or find_tiles(self._challenge.room, _takes_fire))
        return Score(ceil(ticks / _ROUNDING) * _ROUNDING, HarmTaken(blows, burns))

    def work(self, for_seconds: float) -> None:
        """The result is the same however the work is divided."""
        deadline = perf_counter() + for_seconds
        for _ in self._steps:
            if perf_counter() > deadline:
                return
        self.finished = True

    @property
    def quickest(self) -> Found:
        return min(self.runs, key=lambda run: run.score.ticks)

    @property
    def cleanest(self) -> Found:
        return min(self.runs, key=lambda run: run.score.harm)

    def _search(self) -> Iterator[None]:
        for clear in self._clears:
            yield from self._judge(islice(each_tick(clear.steps), LONGEST_CLEAR))
        exits = self._challenge.room.exits
        targets = sorted({exits[goal] for goal in self._challenge.goals})[:_MOST_GOALS]
        for target in targets:
            yield from self._clear([target], _EACH_GOAL)
        if not self.runs:
            yield from self._clear(targets, _FIRST_CLEAR)
        while self.runs and any((best := self.cleanest).score.harm):
            blows = best.score.harm.blows
            harm, ticks = (HarmTaken(1), _NO_BLOWS) if blows else (best.score.harm, _FEWER_BURNS)
            way = (best.target, self.greed, Budget(ticks))
            if not (inputs := (yield from with_less_harm(self._start(), best.inputs, harm, *way))):
                break
            yield from self._judge(inputs)

    def _start(self) -> Attempt:
        return Attempt(self._challenge, self.seed, self._difficulty)

    def _judge(self, inputs: Iterable[Controls]) -> Iterator[None]:
        attempt, played = self._start(), []
        for controls in inputs:
            if attempt.result or attempt.dead or controls.restart:
                break
            played.append(controls)
            attempt.step(controls)
            yield
        self._keep(attempt, played)

    def _clear(self, targets: list[int], ticks: int) -> Iterator[None]:
        """Try for each target in turn, until the room is cleared."""
        budget, start = Budget(ticks), self._start()
        for search in cycle([Search(start, target, budget, self.greed) for target in targets]):
            run = yield from search.attempt()
            if (run and self._keep(run.world, run.inputs)) or budget.ticks <= 0:
                return

    def _keep(self, world: World, inputs: list[Controls]) -> bool:
        if isinstance(world, Attempt) and isinstance(world.result, Score):
            self.runs.append(Found(world.result, inputs, world.number))
            return True
        return False

    @property
    def greed(self) -> Greed:
        wanted = {self._challenge.room.tile_at(cell).pickup for cell in self._challenge.prizes}
        return Greed.GEMS if Pickup.GEM in wanted else Greed.ALL if wanted else Greed.NONE


def _takes_fire(tile: Tile) -> bool:
    return tile.stays_lit or tile.opened_by is Opener.FIRE
