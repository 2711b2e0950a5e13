"""Looks for variations that are clearly harder or easier, each of another kind."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import hypot
from typing import NamedTuple

from game.dungeon.analysis.rating import HARDEST, RUNS, Rating
from game.dungeon.analysis.suggestions import easier, harder
from game.dungeon.analysis.suggestions.room_facts import Idea, RoomFacts
from game.dungeon.analysis.suggestions.searcher import (
    BATCH,
    WANTED,
    Progress,
    RatedRoom,
    Searcher,
    Suggestion,
)

_ROUNDS = 2
_IDEAS = 5  # Of each kind, in each round.
_SECOND_LOOK = 4  # Runs of each player for the best idea so far.
_LEAST_STEP, _BEST_STEP = 0.5, 2.0  # In points of difficulty.


class _Candidate(NamedTuple):
    kind: str
    idea: Idea
    screening: RatedRoom


class Stepper(Searcher):
    BUDGET = 90

    def _is_worth_a_search(self) -> bool:
        now = self._before.difficulty
        return (HARDEST - now if self._request.harder else now) > self._least_step()

    def _search(self, facts: RoomFacts) -> Iterator[Progress]:
        """One kind at a time, so that the first variation comes early."""
        kinds = list((harder if self._request.harder else easier).KINDS * _ROUNDS)
        pool: list[_Candidate] = []
        while len(self._found) < WANTED and self._spent < self.BUDGET:
            found = {each.kind for each in self._found}
            kinds = [kind for kind in kinds if kind.__name__ not in found]
            bar = self._least_step() * (1.5 if kinds else 1)
            hopeful = [c for c in pool if c.kind not in found and self._merit(c) >= bar]
            if hopeful:
                best = max(hopeful, key=lambda c: (c.screening.rating.runs, self._merit(c)))
                if best.screening.rating.runs < _SECOND_LOOK:
                    self._play([best.screening], _SECOND_LOOK)
                else:
                    pool.remove(best)
                    yield from self._confirm(best)
            elif kinds:
                kind = kinds.pop(0)
                picked = self._pick(facts, kind.__name__, kind(facts))
                self._play([each.screening for each in picked], 1)
                pool += picked
            else:
                return
            yield self._progress()

    def _pick(self, facts: RoomFacts, kind: str, ideas: Iterable[Idea]) -> list[_Candidate]:
        # Above the rating's own seeds, which are kept for confirming.
        seed = self._dice.between(1000, 1_000_000)
        return [
            _Candidate(kind, idea, RatedRoom(course, self._unrated, seed))
            for idea, course in islice(self._untried(facts, ideas), _IDEAS)
        ]

    def _confirm(self, candidate: _Candidate) -> Iterator[Progress]:
        """Rate it until its step is clear, on seeds that had no part in choosing it. Prove it."""
        course = candidate.screening.course
        fresh = RatedRoom(course, self._unrated)
        for runs in range(2 * BATCH, RUNS + 1, BATCH):
            self._play([fresh], runs)
            gain = self._gain(rating := fresh.rating)
            if gain < self._least_step() or not self._is_fair(rating):
                return
            if rating.is_settled and gain > hypot(rating.error, self._before.error):
                if self._is_proved(course):
                    self._found.append(
                        Suggestion(candidate.kind, candidate.idea, course.room, rating)
                    )
                return
            yield self._progress()

    def _gain(self, rating: Rating) -> float:
        rise = rating.difficulty - self._before.difficulty
        return rise if self._request.harder else -rise

    def _least_step(self) -> float:
        return max(_LEAST_STEP, self._before.error)

    def _merit(self, candidate: _Candidate) -> float:
        """Highest for a change of about `_BEST_STEP`. A far greater one is a different room."""
        rating = candidate.screening.rating
        gain = self._gain(rating) if self._is_fair(rating) else 0
        return gain if gain < _BEST_STEP else _BEST_STEP - (gain - _BEST_STEP) / 8

    def _is_fair(self, rating: Rating) -> bool:
        """False if the bot gets stuck more, or the regular clears it under half as often."""
        lives = rating.regular.clear_rate >= self._before.regular.clear_rate / 2
        return lives and not self._baffles_the_bot(rating)
