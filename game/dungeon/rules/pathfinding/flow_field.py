"""Dijkstra's search over tiles, for routes on which some tiles cost more than others."""

from collections.abc import Iterable, Mapping
from heapq import heappop, heappush
from math import inf

from game.core.cells import Cell
from game.level.room import CELLS, NEIGHBOURS

# The search numbers the cells, as lists are twice as quick as dicts. Their order breaks its ties.
_CELLS = sorted(CELLS)
_NUMBERS = {cell: number for number, cell in enumerate(_CELLS)}
_NEIGHBOURS = [[_NUMBERS[near] for near in NEIGHBOURS[cell]] for cell in _CELLS]
_NOWHERE = -1
_LEAP_TOLL = 1.5

Leaps = Mapping[Cell, Iterable[Cell]]
"""For each landing, the cells from which it is reached over one that is not entered."""


class FlowField:
    """The cheapest way from every tile to any of `goals`, paying a toll for each tile entered.

    The search goes only as far as the tiles that are asked about.
    """

    def __init__(
        self, tolls: Mapping[Cell, float], goals: Iterable[Cell], leaps: Leaps | None = None
    ) -> None:
        self._tolls, self.leaps = tolls, leaps
        self._costs = [inf] * len(_CELLS)
        self._onward = [_NOWHERE] * len(_CELLS)
        self._heap = sorted({(0.0, _NUMBERS[goal]) for goal in goals})
        for cost, goal in self._heap:
            self._costs[goal] = cost

    def cost(self, cell: Cell) -> float:
        if (wanted := _NUMBERS.get(cell)) is None:
            return inf
        costs, heap, tolls, onward = self._costs, self._heap, self._tolls, self._onward
        while heap and heap[0][0] < costs[wanted]:
            cost, number = heappop(heap)
            if cost != costs[number]:
                continue
            cost += tolls[_CELLS[number]] if cost else 1.0
            for near in _NEIGHBOURS[number]:
                if cost < costs[near] and _CELLS[near] in tolls:
                    costs[near], onward[near] = cost, number
                    heappush(heap, (cost, near))
            if self.leaps:
                for start in self.leaps.get(_CELLS[number], ()):
                    if cost + _LEAP_TOLL < costs[near := _NUMBERS[start]] and start in tolls:
                        costs[near], onward[near] = cost + _LEAP_TOLL, number
                        heappush(heap, (cost + _LEAP_TOLL, near))
        return costs[wanted]

    def onward(self, cell: Cell) -> Cell | None:
        if self.cost(cell) == inf or (step := self._onward[_NUMBERS[cell]]) == _NOWHERE:
            return None
        return _CELLS[step]

    def way(self, cell: Cell) -> list[Cell]:
        """The tiles from `cell` to a goal, both included. Only `cell` if there is no way."""
        cells = [cell]
        if self.cost(cell) < inf:
            step = _NUMBERS[cell]
            while (step := self._onward[step]) != _NOWHERE:
                cells.append(_CELLS[step])
        return cells
