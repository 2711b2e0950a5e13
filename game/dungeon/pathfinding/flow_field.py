"""Dijkstra's search over tiles, for routes on which some tiles cost more than others."""

from collections.abc import Iterable, Mapping
from heapq import heappop, heappush
from math import inf

from game.core.cells import Cell
from game.level.room import NEIGHBOURS


class FlowField:
    """The cheapest way from every tile to any of `goals`, paying a toll for each tile entered.

    The search goes only as far as the tiles that are asked about.
    """

    def __init__(self, tolls: Mapping[Cell, float], goals: Iterable[Cell]) -> None:
        self._tolls = tolls
        self._costs = dict.fromkeys(goals, 0.0)
        self._onward: dict[Cell, Cell] = {}
        self._heap = sorted((0.0, goal) for goal in self._costs)

    def cost(self, cell: Cell) -> float:
        costs, heap, tolls = self._costs, self._heap, self._tolls
        while heap and heap[0][0] < costs.get(cell, inf):
            cost, reached = heappop(heap)
            if cost != costs[reached]:
                continue
            cost += tolls[reached] if cost else 1.0
            for neighbour in NEIGHBOURS[reached]:
                if cost < costs.get(neighbour, inf) and neighbour in tolls:
                    costs[neighbour] = cost
                    self._onward[neighbour] = reached
                    heappush(heap, (cost, neighbour))
        return costs.get(cell, inf)

    def onward(self, cell: Cell) -> Cell | None:
        self.cost(cell)
        return self._onward.get(cell)

    def way(self, cell: Cell) -> list[Cell]:
        """The tiles from `cell` to a goal, both included. Only `cell` if there is no way."""
        cells, step = [cell], self.onward(cell)
        while step:
            cells.append(step)
            step = self._onward.get(step)
        return cells
