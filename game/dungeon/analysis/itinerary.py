"""Which room a run through a whole campaign should make for: the final one, or one with a key."""

from math import inf

from game.core.cells import Cell
from game.level.campaign.campaign import Campaign
from game.level.campaign.searches import cheapest

_Door = tuple[int, int]
"""A level, and the one that it leads to."""


class Itinerary:
    """Its distances count rooms, and take a room that walls split to be one."""

    def __init__(self, campaign: Campaign) -> None:
        self._final = frozenset({campaign.final or 0})
        designed = {n: level for n, level in campaign.levels.items() if level.valid}
        self._keys = {(n, key) for n, level in designed.items() for key in level.keys}
        self._shortcuts = {n: campaign.graph.shortcuts(level) for n, level in designed.items()}
        self._sources: dict[int, set[int]] = {}
        for (number, _), onward in campaign.before_winning.edges.items():
            for target, _ in onward:
                if not self.is_shortcut(number, target):
                    self._sources.setdefault(target, set()).add(number)
        self._locked: dict[_Door, int] = {}
        """The most keys with which each door was found to be locked."""
        self._distances: dict[tuple[frozenset[int], frozenset[_Door]], dict[int, int]] = {}

    def is_shortcut(self, number: int, target: int) -> bool:
        return target in self._shortcuts.get(number, ())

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

    def _distance(self, number: int, goals: frozenset[int], shut: frozenset[_Door]) -> float:
        def steps_back(target: int) -> list[tuple[int, int]]:
            return [(n, 1) for n in self._sources.get(target, ()) if (n, target) not in shut]

        if (goals, shut) not in self._distances:
            found = cheapest(goals, steps_back)
            self._distances[goals, shut] = {n: rooms for n, (rooms, _) in found.items()}
        return self._distances[goals, shut].get(number, inf)
