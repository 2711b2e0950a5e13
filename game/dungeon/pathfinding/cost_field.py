"""Each `NavGraph` node's cost to a goal, computed only as far as queries need.

It is A* from the goal toward each query's start, and reuses earlier work. The answers are
exactly those of a full Dijkstra, ties included, so they do not depend on earlier queries.
"""

from collections.abc import Callable, Iterator
from heapq import heapify, heappop, heappush
from math import inf, sqrt

from game.core.cells import Point
from game.dungeon.geometry import EPSILON
from game.dungeon.pathfinding.nav_graph import NavGraph

_END = -1


class CostField:
    def __init__(
        self, graph: NavGraph, min_costs: list[float], finish: Callable[[int], float] | None = None
    ) -> None:
        """`finish` is the cost of ending at a node. Without it, `min_costs` are exact."""
        self._graph = graph
        self._finish = finish
        self._costs = [inf] * len(min_costs) if finish else min_costs[:]
        self._onward = [_END] * len(min_costs)
        self._guesses = min_costs
        """The lower bound until a node's finish is priced, and from then on its cost."""
        self._priced = [finish is None] * len(min_costs)
        self._relaxed_at = [inf] * len(min_costs)
        """The cost that each node last passed on to its neighbours."""

    def join(self, start: Point, limit: float) -> tuple[float, int | None]:
        """The cost from `start` and the node to head for, if any beats `limit`."""
        x, y = start
        nodes, price = self._graph.nodes, self._graph.price
        gaps = [sqrt((nx - x) * (nx - x) + (ny - y) * (ny - y)) for nx, ny in nodes]
        best = (limit, -inf, _END)

        def bound() -> float:
            return best[0]

        for score, node in self._search(gaps, bound):
            best = min(best, (self._costs[node] + price(start, nodes[node]), score, node))
        return best[0], None if best[2] == _END else best[2]

    def fire_nodes_within(self, limit: float) -> dict[int, float]:
        """The cost of each fire node that costs no more than `limit`."""
        fire_nodes = len(self._graph.fire_nodes)
        found = self._search(self._graph.from_fire, lambda: limit)
        return {node: cost for cost, node in found if node < fire_nodes and cost <= limit}

    def chain(self, node: int) -> list[int]:
        """The nodes to the goal, from one that `join` or `fire_nodes_within` gave."""
        nodes = [node]
        while (node := self._onward[node]) != _END:
            nodes.append(node)
        return nodes

    def _search(self, gaps: list[float], bound: Callable[[], float]) -> Iterator[tuple[float, int]]:
        """Nodes by cost plus gap, up to the bound and, since sums are rounded, just beyond."""
        costs, onward, guesses, priced = self._costs, self._onward, self._guesses, self._priced
        links, cutoff = self._graph.links, bound() + EPSILON
        heap = [(score, n) for n, gap in enumerate(gaps) if (score := guesses[n] + gap) < cutoff]
        heapify(heap)
        while heap and heap[0][0] < cutoff:
            score, node = heappop(heap)
            if not priced[node]:
                self._price(node)
                if costs[node] + gaps[node] != score:
                    heappush(heap, (costs[node] + gaps[node], node))
                    continue
            cost = costs[node]
            if cost + gaps[node] != score:
                continue
            if cost < self._relaxed_at[node]:
                self._relaxed_at[node] = cost
                for other, price in links[node]:
                    if (total := cost + price) > costs[other]:
                        continue
                    if total < costs[other]:
                        costs[other], onward[other] = total, node
                        if priced[other]:
                            guesses[other] = total
                            heappush(heap, (total + gaps[other], other))
                    elif (rival := onward[other]) != _END and (cost, node) < (costs[rival], rival):
                        onward[other] = node
            yield score, node
            cutoff = bound() + EPSILON

    def _price(self, node: int) -> None:
        if self._finish and (finish := self._finish(node)) <= self._costs[node]:
            self._costs[node], self._onward[node] = finish, _END
        self._guesses[node], self._priced[node] = self._costs[node], True
