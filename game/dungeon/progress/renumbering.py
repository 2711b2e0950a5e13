"""Matches the rooms in a save to those of a campaign that may have been renumbered since."""

from collections.abc import Mapping

from game.dungeon.challenges.challenge import shape
from game.dungeon.room_state import Visit
from game.level.campaign import Campaign


def numbers_now(visits: Mapping[int, Visit], campaign: Campaign) -> dict[int, int]:
    """The number that each visited room has now, no two alike. A deleted one may have none."""
    matching = _Matching(visits, campaign)
    while guess := matching.best_guess():
        old, new = guess
        matching.moved[old] = new
    return matching.moved


class _Matching:
    """Rooms can look alike, so a room's shape is weighed with where its doors now lead."""

    def __init__(self, visits: Mapping[int, Visit], campaign: Campaign) -> None:
        self._visits, self._campaign = visits, campaign
        self._shapes = {number: shape(level.room) for number, level in campaign.levels.items()}
        self.moved = {number: number for number in visits if self._is_untouched(number)}

    def _is_untouched(self, number: int) -> bool:
        visit, level = self._visits[number], self._campaign.levels.get(number)
        if visit.generated:
            return level is None or not level.valid
        return self._shapes.get(number) == shape(visit.room)

    def best_guess(self) -> tuple[int, int] | None:
        taken = set(self.moved.values())
        guesses = [
            (doubt, order, old, new)
            for order, old in enumerate(self._visits)
            if old not in self.moved
            for doubt, numbers in enumerate(self._candidates(old))
            for new in numbers
            if new not in taken
        ]
        return min(guesses)[2:] if guesses else None

    def _candidates(self, old: int) -> list[set[int]]:
        """Sets of numbers that room `old` may have now, the likeliest set first."""
        form, doors = shape(self._visits[old].room), self._through_its_doors(old)
        alike = {number for number, other in self._shapes.items() if other == form}
        if old == 0:
            doors.add(0)  # Where every run begins.
        return [
            alike & doors,
            set() if old in doors else alike & self._campaign.reached,
            doors & {old},
            doors.intersection(self._shapes),
            {old}.intersection(self._shapes),
        ]

    def _through_its_doors(self, old: int) -> set[int]:
        """The current targets of the exits that led to `old` from rooms visited before it."""
        targets = set()
        for number, visit in self._visits.items():
            if number == old:
                break
            if number in self.moved:
                level = self._campaign.levels.get(self.moved[number])
                exits = (level.room if level and not visit.generated else visit.room).exits
                doors = [door for door, target in visit.room.exits.items() if target == old]
                targets |= {exits[door] for door in doors if door in exits}
        return targets
