"""Tile-by-tile ways, for when some tiles are merely best avoided."""

from collections.abc import Iterable, Mapping
from heapq import heappop, heappush
from math import inf

from game.level._room import NEIGHBOURS, Cell


class Flow:
    """The cheapest way from every tile to any of `goals`, paying a toll for each tile entered."""

    def __init__(self, tolls: Mapping[Cell, float], goals: Iterable[Cell]) -> None:
        self._costs = costs = dict.fromkeys(goals, 0.0)
        self._onward: dict[Cell, Cell] = {}
        heap = sorted((0.0, goal) for goal in costs)
        while heap:
            cost, cell = heappop(heap)
            if cost != costs[cell]:
                continue
            cost += tolls[cell] if cost else 1.0
            for neighbour in NEIGHBOURS[cell]:
                if neighbour in tolls and cost < costs.get(neighbour, inf):
                    costs[neighbour] = cost
                    self._onward[neighbour] = cell
                    heappush(heap, (cost, neighbour))

    def cost(self, cell: Cell) -> float:
        return self._costs.get(cell, inf)

    def onward(self, cell: Cell) -> Cell | None:
        return self._onward.get(cell)

    def way(self, cell: Cell) -> list[Cell]:
        """The tiles from `cell` to a goal, both included. Only `cell` if there is no way."""
        cells = [cell]
        while cells[-1] in self._onward:
            cells.append(self._onward[cells[-1]])
        return cells
