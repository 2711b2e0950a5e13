"""Where a room's exits lead, where the player then arrives, and which exits win.

Every search through a campaign takes its steps from here, and `World` does the same in play.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Mapping, Sequence

from game.core.cells import Cell
from game.level.formats.level_file import Level
from game.level.reachability import Arrival, Passage

START = Arrival(0, None)


def leaving_wins(target: int, came_from: int | None, within_reach: Iterable[int]) -> bool:
    """Any exit of the final room wins, except going back while another exit can be walked to."""
    return target != came_from or all(other == came_from for other in within_reach)


def generated_exits(number: int, first_from: int | None) -> tuple[int, int]:
    """A generated room's way on, and its way back, which depends on where it is first entered from.

    Room 9999 really leads on to 0. No search follows that, as no player would go so far.
    """
    if number == 0:
        return 1, 2
    if first_from is None or abs(first_from - number) <= 1:
        return number + 1, number - 1
    return number + 1, first_from


class Exits:
    """A stretch of generated rooms is crossed in one step, as far as the next of `stops`.

    `stops` must include 0 and every designed room. With no `final`, no exit wins.
    """

    def __init__(
        self, levels: Mapping[int, Level], stops: Collection[int], final: int | None = None
    ) -> None:
        self.stops, self._in_order = stops, sorted(stops)
        self.levels, self._final = levels, final

    def designed(self, number: int) -> Level | None:
        """None if the room will be generated, because its file is missing or invalid."""
        level = self.levels.get(number)
        return level if level and level.valid else None

    def start_cell(self, arrival: Arrival) -> Cell | None:
        """None in a generated room, where it depends on the seed."""
        level = self.designed(arrival.number)
        return level.start_cell(arrival.passage) if level else None

    def onward(self, arrival: Arrival) -> Sequence[Arrival]:
        """By each exit that can be walked to, except a generated room's way back."""
        if start_cell := self.start_cell(arrival):
            return self.levels[arrival.number].onward[start_cell]
        above = bisect_right(self._in_order, arrival.number)
        stops = self._in_order[above : above + 1]
        return [Arrival(stop, Passage(stop - 1, None)) for stop in stops]

    def back(self, number: int, first_from: int | None) -> Arrival:
        """By a generated room's way back."""
        _, target = generated_exits(number, first_from)
        if target != number - 1:
            return Arrival(target, Passage(number, None))
        stop = self._in_order[bisect_left(self._in_order, number) - 1]
        return Arrival(stop, Passage(stop + 1, None))

    def wins(self, arrival: Arrival, target: int) -> bool:
        """Whether it wins to leave that room for level `target`."""
        if arrival.number != self._final:
            return False
        if self.designed(arrival.number):
            return leaving_wins(target, arrival.came_from, (n for n, _ in self.onward(arrival)))
        return leaving_wins(target, arrival.came_from, generated_exits(arrival.number, None))
