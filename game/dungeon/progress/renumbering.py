"""Matches the rooms in a save to those of a campaign that may have been renumbered since."""

import heapq
from collections import defaultdict
from collections.abc import Mapping

from game.dungeon.rules.room_state import Visit
from game.level.campaign.campaign import Campaign
from game.level.fingerprints import outline

_Guess = tuple[int, int, int, int]
"""How doubtful it is, the room's place in the order visited, its old number and its new one."""


def numbers_now(visits: Mapping[int, Visit], campaign: Campaign) -> dict[int, int]:
    """The number that each visited room has now, no two alike. A deleted one may have none."""
    return _Matching(visits, campaign).run()


class _Matching:
    """Rooms can look alike, so a room's shape is weighed with where its doors now lead.

    The surest guess is always taken next. A guess is made again only when a match has added a
    door into its room, or has taken its number.
    """

    def __init__(self, visits: Mapping[int, Visit], campaign: Campaign) -> None:
        self._visits, self._campaign = visits, campaign
        self._order = {number: order for order, number in enumerate(visits)}
        self._old_shapes = {number: outline(visit.room) for number, visit in visits.items()}
        self._shapes = {number: outline(level.room) for number, level in campaign.levels.items()}
        self._moved: dict[int, int] = {}
        self._taken: set[int] = set()
        self._doors_into: dict[int, set[int]] = defaultdict(set, {0: {0}})  # Runs begin in 0.
        """For each old number, the new targets of the exits that led to it from earlier rooms."""
        self._reached_by_shape: dict[tuple[str, ...], list[int]] = defaultdict(list)

    def run(self) -> dict[int, int]:
        for number in filter(self._is_untouched, self._visits):
            self._match(number, number)
        if len(self._moved) < len(self._visits):
            for number in sorted(self._shapes.keys() & self._campaign.reached, reverse=True):
                self._reached_by_shape[self._shapes[number]].append(number)
        guesses = sorted(filter(None, map(self._guess, self._visits)))
        while guesses:
            guess = heapq.heappop(guesses)
            _, _, old, new = guess
            changed = self._match(old, new) if guess == self._guess(old) else {old}
            for each in filter(None, map(self._guess, changed)):
                heapq.heappush(guesses, each)
        return self._moved

    def _is_untouched(self, number: int) -> bool:
        if self._visits[number].generated:
            return not self._campaign.graph.exits.designed(number)
        return self._shapes.get(number) == self._old_shapes[number]

    def _match(self, old: int, new: int) -> set[int]:
        """Record a match. Returns the rooms whose guesses it may change."""
        self._moved[old] = new
        self._taken.add(new)
        visit, level = self._visits[old], self._campaign.levels.get(new)
        exits = (level.room if level and not visit.generated else visit.room).exits
        later = set()
        for door, target in visit.room.exits.items():
            if door in exits and self._order.get(target, -1) > self._order[old]:
                self._doors_into[target].add(exits[door])
                later.add(target)
        return later

    def _guess(self, old: int) -> _Guess | None:
        if old in self._moved:
            return None
        form, doors = self._old_shapes[old], self._doors_into[old]
        alike = self._reached_by_shape[form]
        while alike and alike[-1] in self._taken:
            alike.pop()
        likeliest_first = (
            [number for number in doors if self._shapes.get(number) == form],
            [] if old in doors else alike[-1:],
            [old] if old in doors else [],
            [number for number in doors if number in self._shapes],
            [old] if old in self._shapes else [],
        )
        for doubt, numbers in enumerate(likeliest_first):
            if free := [number for number in numbers if number not in self._taken]:
                return doubt, self._order[old], old, min(free)
        return None
