"""Where a player can get to in a campaign, and by which ways, if every lock opens."""

from collections import deque
from collections.abc import Iterator

from game.level.campaign.exits import START, Exits
from game.level.reachability import Arrival, Passage


class CampaignGraph:
    """Every arrival from level 0 that does not win, for a player who can open every lock."""

    def __init__(self, exits: Exits) -> None:
        self.exits = exits
        self.edges: dict[Arrival, list[Arrival]] = {START: []}
        """Where each arrival leads."""
        self.passages: dict[int, list[Passage | None]] = {}
        """The ways into each room, in the order in which a player would find them."""
        self.highest_file: int | None = None
        """Not counting those behind a generated room's way back, which differs from run to run."""
        self._first_into_generated: list[Arrival] = []

    def explore(self) -> Iterator[Arrival]:
        """Fill in the graph. It yields each arrival, so that a caller can pause it."""
        yield from self._explore_from(START)
        self.highest_file = max(self.exits.levels.keys() & self.passages.keys(), default=None)
        for first in self._first_into_generated:
            back = self.exits.back(first.number, first.came_from)
            if not self.exits.wins(first, back.number) and self._is_needed(first.number, back):
                self.edges[first].append(back)
                yield from self._explore_from(back)

    def first_arrival(self, number: int) -> Arrival:
        """It has no passage if the room is not reached."""
        return Arrival(number, self.passages.get(number, [None])[0])

    def _explore_from(self, start: Arrival) -> Iterator[Arrival]:
        """Nearest first. Shortcuts come last, as a player first goes the long way round."""
        queue, shortcuts = deque([start]), deque[Arrival]()
        while queue:
            number, passage = arrival = queue.popleft()
            level = self.exits.designed(number)
            if not level and number not in self.passages:
                self._first_into_generated.append(arrival)
            self.passages.setdefault(number, []).append(passage)
            self.edges[arrival] = self._onward(arrival)
            for to in self.edges[arrival]:
                if to not in self.edges:
                    self.edges[to] = []
                    (shortcuts if level and to.number in level.shortcuts else queue).append(to)
            if not queue:
                queue, shortcuts = shortcuts, queue
            yield arrival

    def _onward(self, arrival: Arrival) -> list[Arrival]:
        return [to for to in self.exits.onward(arrival) if not self.exits.wins(arrival, to.number)]

    def _is_needed(self, number: int, back: Arrival) -> bool:
        """Whether a generated room's way back leads somewhere that nothing else does."""
        # If a room further down the stretch has been entered, it has a way back of its own.
        crossed = range(number - 1, back.number, -1) if back.came_from != number else ()
        if any(room in self.passages for room in crossed):
            return False
        is_new_room = back.number in self.exits.stops and back.number not in self.passages
        return is_new_room or any(to not in self.edges for to in self._onward(back))
