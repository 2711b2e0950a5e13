"""Looks for variations that are clearly harder or easier, each of another kind."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, product
from math import hypot, inf
from typing import NamedTuple

from game.core.ticks import seconds
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.rating import HARDEST, RUNS, PlayerRating, Rating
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
from game.dungeon.analysis.trials import rough_trial
from game.dungeon.bot.players import MASHER, NOVICE, REGULAR

_ROUNDS = 2
_FIRST_IDEAS, _MORE_IDEAS = 2, 3  # Of each kind, in each round.
_LEAST_TIME = seconds(30)  # For a rough run, which gets twice the slowest win of the room itself.
_LEAST_STEP, _GOOD_STEP, _BEST_STEP = 0.5, 1.75, 2.0  # In points of difficulty.


class _Candidate(NamedTuple):
    kind: str
    idea: Idea
    rated: RatedRoom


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
                best = max(hopeful, key=lambda c: (c.rated.rating.runs, self._merit(c)))
                if best.rated.rating.runs < BATCH:
                    best.rated.rating = self._unrated  # The run that chose it would flatter it.
                    self._play([best.rated], BATCH)
                else:
                    pool.remove(best)
                    yield from self._confirm(best)
            elif kinds:
                kind = kinds.pop(0)
                pool += self._screen(facts, kind.__name__, kind(facts))
            else:
                return
            yield self._progress()

    def _screen(self, facts: RoomFacts, kind: str, ideas: Iterable[Idea]) -> list[_Candidate]:
        """A few ideas, and more only if none of those has nearly the best step."""
        # Above the rating's own seeds, which are kept for confirming.
        seed, untried = self._dice.between(1000, 1_000_000), self._untried(facts, ideas)
        found = self._try_once(kind, list(islice(untried, _FIRST_IDEAS)), seed)
        if all(self._merit(each) < _GOOD_STEP for each in found):
            found += self._try_once(kind, list(islice(untried, _MORE_IDEAS)), seed)
        return found

    def _try_once(
        self, kind: str, picked: list[tuple[Idea, Course]], seed: int
    ) -> list[_Candidate]:
        """One rough run by each player. The regular goes first, as its failure rules one out."""
        own = self._before
        wins = [t.ticks for each in own.players.values() for t in each.trials if t.cleared]
        ticks = max(_LEAST_TIME, 2 * max(wins, default=inf))
        self._spent += len(picked)
        played: dict[Course, dict[str, PlayerRating]] = {course: {} for _, course in picked}
        for skills in ((REGULAR,), (MASHER, NOVICE)):
            due = list(product(played, skills))
            jobs = [partial(rough_trial, c, skill, seed, self._course, ticks) for c, skill in due]
            for (course, skill), trial in zip(due, self._run_jobs(jobs), strict=True):
                played[course][skill.name] = PlayerRating((trial,))
                if skill is REGULAR and not trial.cleared and own.regular.clear_rate:
                    del played[course]
        return [
            _Candidate(kind, idea, RatedRoom(course, replace(own, players=played[course])))
            for idea, course in picked
            if course in played
        ]

    def _confirm(self, candidate: _Candidate) -> Iterator[Progress]:
        """Go on rating it until its step is clear, and then prove it."""
        course = candidate.rated.course
        for runs in range(2 * BATCH, RUNS + 1, 2):
            self._play([candidate.rated], runs)
            gain = self._gain(rating := candidate.rated.rating)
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
        rating = candidate.rated.rating
        gain = self._gain(rating) if self._is_fair(rating) else 0
        return gain if gain < _BEST_STEP else _BEST_STEP - (gain - _BEST_STEP) / 8

    def _is_fair(self, rating: Rating) -> bool:
        """False if the bot gets stuck more, or the regular clears it under half as often."""
        lives = rating.regular.clear_rate >= self._before.regular.clear_rate / 2
        return lives and not self._baffles_the_bot(rating)
