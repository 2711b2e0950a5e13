"""Works out a challenge's par, a tick at a time, so that a window can do it between frames."""

from collections.abc import Generator, Iterator, Sequence
from itertools import cycle, islice
from math import ceil
from typing import NamedTuple, cast

from game.core.dice import Dice
from game.core.generators import work_on
from game.core.ticks import seconds
from game.dungeon.analysis.challenges.attempt import Attempt, HarmTaken, Score
from game.dungeon.analysis.challenges.challenge import Challenge
from game.dungeon.analysis.challenges.racing import race
from game.dungeon.analysis.clears import LONGEST_CLEAR
from game.dungeon.analysis.playing import play_room
from game.dungeon.analysis.search import Budget, Retake, Run, Search
from game.dungeon.replay.replay import Replay
from game.dungeon.rules.controls import Controls, each_tick
from game.level.room import find_tiles

_SLACK, _GRACE, _ROUNDING = 1.03, seconds(0.2), seconds(0.1)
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
        """`clears` are the designer's wins. They are replayed, and their outcomes are ignored."""
        self._challenge, self._difficulty = challenge, difficulty
        self._clears = [clear for clear in clears if clear.start_cell == challenge.start_cell]
        self.seed = self._clears[0].seed if self._clears else 0
        """Every try uses this seed, so that the enemies always begin the same way."""
        self.runs: list[Found] = []
        self.finished = False
        self._steps = self._search()

    @property
    def par(self) -> Score | None:
        """The time to beat and the harm allowed. None until finished, or if no clear was found."""
        if not (self.finished and self.runs):
            return None
        ticks = self.quickest.score.ticks * _SLACK + _GRACE
        blows, burns = self.cleanest.score.harm
        # A burn comes every half second, so a burning player who is a step slower takes one more.
        burns += bool(burns or find_tiles(self._challenge.room, lambda tile: tile.takes_fire))
        return Score(ceil(ticks / _ROUNDING) * _ROUNDING, HarmTaken(blows, burns))

    def work(self, for_seconds: float) -> None:
        """The result is the same however the work is divided."""
        self.finished = work_on(self._steps, for_seconds)

    @property
    def quickest(self) -> Found:
        return min(self.runs, key=lambda run: run.score.ticks)

    @property
    def cleanest(self) -> Found:
        return min(self.runs, key=lambda run: run.score.harm)

    def _search(self) -> Iterator[None]:
        for clear in self._clears:
            yield from self._replay(clear)
        exits = self._challenge.room.exits
        targets = sorted({exits[goal] for goal in self._challenge.goals})[:_MOST_GOALS]
        for target in targets:
            yield from self._clear([target], _EACH_GOAL)
        if not self.runs:
            yield from self._clear(targets, _FIRST_CLEAR)
        if self.runs:
            _, inputs, target = self.quickest
            self._keep((yield from race(self._start(), inputs, target)))
        while self.runs and any(self.cleanest.score.harm):
            if not (yield from self._lessen_harm(self.cleanest)):
                break

    def _start(self) -> Attempt:
        return Attempt(self._challenge, self.seed, self._difficulty)

    def _replay(self, clear: Replay) -> Iterator[None]:
        run = Run(self._start(), [])
        for controls, _ in play_room(run.world, islice(each_tick(clear.steps), LONGEST_CLEAR)):
            run.inputs.append(controls)
            yield
        self._keep(run)

    def _lessen_harm(self, found: Found) -> Generator[None, None, bool]:
        """Look for a clear with no blows, or if `found` has none, with fewer burns."""
        harm = found.score.harm
        too_much, ticks = (HarmTaken(blows=1), _NO_BLOWS) if harm.blows else (harm, _FEWER_BURNS)
        dice = Dice.seeded("rewind", self._challenge.number, *too_much)
        retake = Retake(found.inputs, lambda world: cast(Attempt, world).harm >= too_much, dice)
        return self._clear([found.target], ticks, retake)

    def _clear(
        self, targets: list[int], ticks: int, retake: Retake | None = None
    ) -> Generator[None, None, bool]:
        """Try for each target in turn. Says whether the room was cleared within `ticks`."""
        budget, start, greed = Budget(ticks), self._start(), self._challenge.greed
        searches = cycle([Search(start, to, budget, greed, retake=retake) for to in targets])
        while budget.ticks > 0 and (search := next(searches, None)):
            if (run := (yield from search.attempt())) and self._keep(run):
                return True
        return False

    def _keep(self, run: Run) -> bool:
        result = cast(Attempt, run.world).result
        if isinstance(result, Score):
            self.runs.append(Found(result, run.inputs, run.world.number))
        return isinstance(result, Score)
