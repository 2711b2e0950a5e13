"""Looks for the variations nearest to a difficulty, building one change on another if need be."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from math import inf, sqrt

from game.dungeon.analysis.rating import RUNS, Rating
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

NEAR = 0.5
"""In points of difficulty."""
_MOST_CHANGES = 3
_IDEAS = 6  # Tried at a time.
_CHANGE_COST = 0.1  # In points, so that of two equal variations the simpler is tried first.
_STALE_COST = 0.7  # In points, for each time that a variation has been built on.
_SLACK = 1.3  # How far out a figure from one run may be. It shrinks as the runs add up.


@dataclass(eq=False)
class _Variation:
    rated: RatedRoom
    changes: tuple[tuple[str, Idea], ...] = ()
    """Each with its kind, in the order made."""
    ideas: Iterator["_Variation"] | None = None
    """Those with one more change that have yet to be tried."""
    built_on: float = 0

    @property
    def runs(self) -> int:
        return self.rated.rating.runs

    @property
    def idea(self) -> Idea:
        cells = {cell: value for _, idea in self.changes for cell, value in idea.cells.items()}
        return Idea(" ".join(idea.summary for _, idea in self.changes), cells)


class Aimer(Searcher):
    BUDGET = 200

    def _is_worth_a_search(self) -> bool:
        return self._miss(self._before) > NEAR

    def _search(self, facts: RoomFacts) -> Iterator[Progress]:
        root = _Variation(RatedRoom(self._course, self._before))
        root.ideas = self._variations_of(root, facts)
        bases, pool = [root], list[_Variation]()
        while self._spent < self.BUDGET - RUNS * (WANTED - len(self._found)):
            if sum(self._miss(each.rating) <= NEAR for each in self._found) == WANTED:
                return
            if hopeful := [each for each in pool if self._may_be_near(each)]:
                self._look_closer(min(hopeful, key=self._cost), pool)
            elif base := min(filter(self._is_a_base, bases), key=self._base_cost, default=None):
                if base.runs < BATCH:
                    self._play([base.rated], BATCH)
                else:
                    pool += (more := self._build_on(base))
                    bases += more
            else:
                break
            yield self._progress()
        # The runs that were held back confirm the nearest of the rest.
        while len(self._found) < WANTED and self._spent < self.BUDGET + RUNS:
            if not (nearer := [each for each in pool if self._is_nearer(each.rated.rating)]):
                return
            self._look_closer(min(nearer, key=self._cost), pool)
            yield self._progress()

    def _build_on(self, base: _Variation) -> list[_Variation]:
        if base.ideas is None:
            base.ideas = self._variations_of(base, self._survey(base.rated, base.idea.cells))
        more = list(islice(base.ideas, _IDEAS))
        base.built_on += 1 if more else inf
        self._play([each.rated for each in more], 1)
        return more

    def _variations_of(self, base: _Variation, facts: RoomFacts) -> Iterator[_Variation]:
        """The kinds take turns."""
        kinds = {kind: kind.__name__ for kind in (harder if self._goes_up else easier).KINDS}
        if self._goes_up:
            kinds[harder.lone_enemies] = harder.enemies.__name__

        def of_kind(ideas: Iterator[Idea], name: str) -> Iterator[_Variation]:
            for idea, course in self._untried(facts, ideas):
                yield _Variation(RatedRoom(course, self._unrated), (*base.changes, (name, idea)))

        turns = zip_longest(*(of_kind(kind(facts), name) for kind, name in kinds.items()))
        return filter(None, chain.from_iterable(turns))

    def _look_closer(self, variation: _Variation, pool: list[_Variation]) -> None:
        """A few more runs. With all of them, it is proved and takes its place among those found."""
        rated = variation.rated
        self._play([rated], min(RUNS, variation.runs // BATCH * BATCH + BATCH))
        if variation.runs < RUNS:
            return
        pool.remove(variation)
        if self._is_nearer(rated.rating) and self._is_proved(rated.course):
            kind = variation.changes[0][0]
            self._found.append(Suggestion(kind, variation.idea, rated.course.room, rated.rating))
            self._found = sorted(self._found, key=lambda each: self._miss(each.rating))[:WANTED]

    @property
    def _goes_up(self) -> bool:
        return self._to_go(self._before) > 0

    def _to_go(self, rating: Rating) -> float:
        return (self._request.target or 0) - rating.difficulty

    def _miss(self, rating: Rating) -> float:
        return abs(self._to_go(rating))

    def _is_nearer(self, rating: Rating) -> bool:
        """Than the room itself is, by more than luck."""
        gain = self._miss(self._before) - self._miss(rating)
        return gain > min(NEAR, self._miss(self._before) / 2) and not self._baffles_the_bot(rating)

    def _may_be_near(self, variation: _Variation) -> bool:
        rating = variation.rated.rating
        slack = _SLACK * sqrt(1 / rating.runs - 1 / RUNS)
        return self._miss(rating) <= NEAR * 0.8 + slack and not self._baffles_the_bot(rating)

    def _is_a_base(self, variation: _Variation) -> bool:
        """Whether it has moved toward the target, and stops short of it."""
        rating = variation.rated.rating
        is_short = (self._to_go(rating) > 0) == self._goes_up and self._is_nearer(rating)
        has_room = len(variation.changes) < _MOST_CHANGES and variation.built_on < inf
        return has_room and (is_short or not variation.changes)

    def _cost(self, variation: _Variation) -> float:
        """One that has had more runs is surer, and nearer to being confirmed."""
        doubt = _SLACK / 2 / sqrt(variation.runs)
        return self._miss(variation.rated.rating) + doubt + _CHANGE_COST * len(variation.changes)

    def _base_cost(self, variation: _Variation) -> float:
        """A change is worth a point or two, so to be nearer than that is no better."""
        far = max(self._miss(variation.rated.rating), 1.5)
        return far + _STALE_COST * variation.built_on + _CHANGE_COST * len(variation.changes)
