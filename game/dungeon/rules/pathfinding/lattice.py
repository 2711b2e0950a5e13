"""Spots every half tile, on which a crowd stands, and the cost from each of them to the player."""

from functools import lru_cache
from heapq import heappop, heappush
from math import inf, trunc

from game.core.cells import Cell, Point
from game.dungeon.rules.floorplan import ROOMS_KEPT
from game.dungeon.rules.geometry import DIAGONAL, centre, distance
from game.dungeon.rules.pathfinding.nav_graph import NavGraph
from game.level.reachability import regions
from game.level.room import HEIGHT, WIDTH

_ROW = 2 * WIDTH
SPOTS = [(x / 2, y / 2) for y in range(2 * HEIGHT) for x in range(_ROW)]
"""A spot goes by its place in this list."""
BESIDE = (-_ROW, -1, 1, _ROW)
"""What to add to a spot for the four that are too near for a second body. Diagonals are not."""
_AROUND = [down + across for down in (0, -_ROW, _ROW) for across in (0, -1, 1)]
_APART = 0.65


def spot_at(x: float, y: float) -> int:
    return trunc(2.0 * y + 0.5) * _ROW + trunc(2.0 * x + 0.5)


def spots_under(x: float, y: float) -> list[int]:
    """Those that are too near a body which stands anywhere."""
    middle, under = spot_at(x, y), []
    for offset in _AROUND:
        spot_x, spot_y = SPOTS[middle + offset]
        if (spot_x - x) * (spot_x - x) + (spot_y - y) * (spot_y - y) < _APART * _APART:
            under.append(middle + offset)
    return under


class Lattice:
    def __init__(self, graph: NavGraph) -> None:
        self.graph = graph
        self._regions = list({cells[0]: cells for cells in regions(graph.cells).values()}.values())
        self._paces = {
            spot: graph.tiles[Cell(trunc(at[0]), trunc(at[1]))].pace
            for spot, at in enumerate(SPOTS)
            if graph.allows(at)
        }
        self.steps = {spot: self._steps_from(spot) for spot in self._paces}
        """For each spot that a body may stand on, the next ones and the cost of going there."""

    def spots_near(self, at: Point) -> list[int]:
        """Those to which a body can go straight from `at`."""
        middle = spot_at(*at)
        around = [middle + offset for offset in _AROUND]
        return [s for s in around if s in self.steps and self.graph.clear(at, SPOTS[s])]

    def costs_to(self, player: Cell) -> list[float]:
        """A part of the room that has no way to the player leads to its own nearest cell."""
        costs = [inf] * len(SPOTS)
        heap: list[tuple[float, int]] = []
        for cells in self._regions:
            gap, nearest = min([(distance(centre(c), centre(player)), c) for c in cells])
            costs[goal := spot_at(*centre(nearest))] = gap
            heappush(heap, (gap, goal))
        steps = self.steps
        while heap:
            cost, spot = heappop(heap)
            if cost == costs[spot]:
                for onward, price in steps[spot]:
                    if cost + price < costs[onward]:
                        costs[onward] = cost + price
                        heappush(heap, (cost + price, onward))
        return costs

    def _steps_from(self, spot: int) -> list[tuple[int, float]]:
        paces = self._paces
        steps = [(spot + side, 0.5) for side in BESIDE]
        for down in (-_ROW, _ROW):
            for across in (-1, 1):
                if spot + down in paces and spot + across in paces:  # Or it would cut a corner.
                    steps.append((spot + down + across, DIAGONAL))
        return [(to, length / min(paces[spot], paces[to])) for to, length in steps if to in paces]


@lru_cache(maxsize=ROOMS_KEPT)
def lattice_of(graph: NavGraph) -> Lattice:
    return Lattice(graph)


@lru_cache(maxsize=128)
def costs_to(lattice: Lattice, player: Cell) -> list[float]:
    return lattice.costs_to(player)
