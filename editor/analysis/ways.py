"""The ways through a campaign."""

from bisect import bisect
from collections.abc import Iterable, Mapping
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from game.level import Cell
from game.level.campaign.campaign import Campaign
from game.level.reachability import Passage

MOST_WAYS = 8
_TURNING_BACK = 100_000  # More than any way's length, so that only a dead end is left that way.


class Stop(NamedTuple):
    number: int
    start_cell: Cell | None
    """None in a generated room."""
    came_from: int | None


class Way(NamedTuple):
    stops: tuple[Stop, ...]
    via: int | None = None
    """The first room that no earlier way has. None on the shortest."""

    @property
    def numbers(self) -> list[int]:
        return [stop.number for stop in self.stops]


_Edges = Mapping[Stop, list[tuple[Stop, int]]]


def ways_through(campaign: Campaign) -> list[Way]:
    """The shortest to the final room, then one by each room that is not on a way yet."""
    onward = _edges(campaign)
    backward: dict[Stop, list[tuple[Stop, int]]] = {stop: [] for stop in onward}
    for stop, edges in onward.items():
        for following, cost in edges:
            backward[following].append((stop, cost))
    ahead = _search(onward, [next(iter(onward))])
    behind = _search(backward, (stop for stop in onward if stop.number == campaign.final))
    ways: list[Way] = []
    seen: set[int] = set()
    for stop in sorted(filter(behind.get, ahead), key=lambda s: ahead[s][0] + behind[s][0]):
        if stop.number not in seen and len(ways) < MOST_WAYS:
            stops = (*_trace(ahead, stop)[::-1], *_trace(behind, stop)[1:])
            via = next(each.number for each in stops if each.number not in seen)
            ways.append(Way(stops, via if ways else None))
            seen.update(ways[-1].numbers)
    return ways


def _edges(campaign: Campaign) -> _Edges:
    """Level 0's stop comes first. A stretch of generated rooms is one stop."""
    numbers = sorted({*campaign.levels, campaign.final or 0})

    def arrive(number: int, passage: Passage | None) -> Stop:
        level = campaign.levels.get(number)
        start_cell = level.start_cell(passage) if level and level.valid else None
        return Stop(number, start_cell, passage.level if passage else None)

    edges: dict[Stop, list[tuple[Stop, int]]] = {}
    waiting = [arrive(0, None)]
    for stop in waiting:
        if stop in edges:
            continue
        if stop.number == campaign.final:
            doors = []
        elif stop.start_cell:
            doors = campaign.levels[stop.number].onward[stop.start_cell]
        else:
            doors = [(n, Passage(n - 1, None)) for n in numbers[bisect(numbers, stop.number) :][:1]]
        following = dict.fromkeys(arrive(*door) for door in doors)
        edges[stop] = [
            (to, _TURNING_BACK if to.number == stop.came_from else 1) for to in following
        ]
        waiting += following
    return edges


def _search(edges: _Edges, starts: Iterable[Stop]) -> dict[Stop, tuple[int, Stop | None]]:
    """Each stop's least cost from a start, and the stop before it."""
    found: dict[Stop, tuple[int, Stop | None]] = {}
    order = count()
    queue: list[tuple[int, int, Stop, Stop | None]] = [(0, next(order), s, None) for s in starts]
    while queue:
        cost, _, stop, before = heappop(queue)
        if stop not in found:
            found[stop] = (cost, before)
            for following, more in edges[stop]:
                heappush(queue, (cost + more, next(order), following, stop))
    return found


def _trace(found: Mapping[Stop, tuple[int, Stop | None]], stop: Stop) -> list[Stop]:
    stops = [stop]
    while before := found[stops[-1]][1]:
        stops.append(before)
    return stops
