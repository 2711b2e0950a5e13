"""The ways through a campaign."""

from collections.abc import Mapping
from typing import NamedTuple

from game.level import Cell
from game.level.campaign.campaign import Campaign
from game.level.campaign.exits import START
from game.level.campaign.searches import cheapest, reach
from game.level.reachability import Arrival

MOST_WAYS = 8
_TURNING_BACK = 100_000  # More than any way's length, so a way turns back only in a dead end.


class Stop(NamedTuple):
    number: int
    start_cell: Cell | None
    """None in a generated room."""


class Way(NamedTuple):
    stops: tuple[Stop, ...]
    via: int | None = None
    """The first room that no earlier way has. None on the shortest."""

    @property
    def numbers(self) -> list[int]:
        return [stop.number for stop in self.stops]


def ways_through(campaign: Campaign) -> list[Way]:
    """The shortest to the final room, then one by each room that is not on a way yet."""
    graph, final = campaign.graph, campaign.final

    def onward(arrival: Arrival) -> list[Arrival]:
        return [] if arrival.number == final else graph.edges[arrival]

    sources = reach(START, onward)
    ends = (arrival for arrival in sources if arrival.number == final)
    ahead = cheapest([START], lambda here: ((to, _cost(here, to)) for to in onward(here)))
    behind = cheapest(ends, lambda to: ((here, _cost(here, to)) for here in sources[to]))
    ways: list[Way] = []
    seen: set[int] = set()
    for middle in sorted(filter(behind.get, ahead), key=lambda a: ahead[a][0] + behind[a][0]):
        if middle.number not in seen and len(ways) < MOST_WAYS:
            arrivals = (*_trace(ahead, middle)[::-1], *_trace(behind, middle)[1:])
            stops = tuple(Stop(each.number, graph.exits.start_cell(each)) for each in arrivals)
            via = next(each.number for each in stops if each.number not in seen)
            ways.append(Way(stops, via if ways else None))
            seen.update(ways[-1].numbers)
    return ways


def _cost(here: Arrival, to: Arrival) -> int:
    return _TURNING_BACK if to.number == here.came_from else 1


def _trace(found: Mapping[Arrival, tuple[int, Arrival | None]], last: Arrival) -> list[Arrival]:
    arrivals = [last]
    while before := found[arrivals[-1]][1]:
        arrivals.append(before)
    return arrivals
