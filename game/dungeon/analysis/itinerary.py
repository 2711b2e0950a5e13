"""Which room a run through a whole campaign should make for: the final one, or one with a key."""

from bisect import bisect_left
from heapq import heappop, heappush
from math import inf

from game.core.cells import Cell
from game.dungeon.analysis.course import passages_of, shortcuts_of
from game.level.campaign.campaign import Campaign

_Door = tuple[int, int]
"""A level, and the one that it leads to."""


class Itinerary:
    """Its distances are in rooms, and ignore walls that split a room."""

    def __init__(self, campaign: Campaign) -> None:
        self._final = frozenset({campaign.final or 0})
        designed = {n: level for n, level in campaign.levels.items() if level.valid}
        self._stops = sorted({*designed, *self._final})
        self._keys = {(n, key) for n, level in designed.items() for key in level.keys}
        passages = passages_of(campaign)
        self._shortcuts = {
            (n, target) for n, level in designed.items() for target in shortcuts_of(level, passages)
        }
        self._ways_in: dict[int, list[_Door]] = {}
        for number, level in designed.items():
            for target in set(level.room.exits.values()):
                stop = self._next_stop(target)
                if stop is not None and not self.is_shortcut(number, target):
                    self._ways_in.setdefault(stop, []).append((number, target))
        self._locked: dict[_Door, int] = {}
        """The most keys with which each door was found to be locked."""
        self._distances: dict[tuple[frozenset[int], frozenset[_Door]], dict[int, int]] = {}

    def is_shortcut(self, number: int, target: int) -> bool:
        return (number, target) in self._shortcuts

    def note_locked(self, number: int, target: int, keys: int) -> None:
        self._locked[number, target] = max(keys, self._locked.get((number, target), 0))

    def to_go(self, number: int) -> float:
        return self._distance(number, self._final, frozenset())

    def rank(
        self, number: int, solved: frozenset[tuple[int, Cell]], keys: int
    ) -> tuple[float, ...]:
        """Lowest for the run that has found most keys and locks, then for the nearest its goal."""
        shut = frozenset(door for door, held in self._locked.items() if keys <= held)
        rooms = self._distance(number, self._final, shut)
        if rooms == inf:
            rooms = self._distance(number, frozenset(n for n, _ in self._keys - solved), shut)
        return -len(self._keys & solved), -len(self._locked), rooms, self.to_go(number)

    def _next_stop(self, number: int) -> int | None:
        """Where generated rooms lead from `number`."""
        return self._stops[bisect_left(self._stops, number)] if number <= self._stops[-1] else None

    def _distance(self, number: int, goals: frozenset[int], shut: frozenset[_Door]) -> float:
        if (goals, shut) not in self._distances:
            self._distances[goals, shut] = self._measure(goals, shut)
        stop = self._next_stop(number)
        return inf if stop is None else self._distances[goals, shut].get(stop, inf) + stop - number

    def _measure(self, goals: frozenset[int], shut: frozenset[_Door]) -> dict[int, int]:
        steps: dict[int, int] = {}
        nearest = sorted((0, goal) for goal in goals)
        while nearest:
            length, number = heappop(nearest)
            if number not in steps:
                steps[number] = length
                for source, target in self._ways_in.get(number, ()):
                    if (source, target) not in shut:
                        heappush(nearest, (length + 1 + number - target, source))
        return steps
