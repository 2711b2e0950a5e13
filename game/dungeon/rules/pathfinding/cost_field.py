"""Each `NavGraph` node's cost to a goal, computed only as far as queries need.

It is A* from the goal toward each query's start, and reuses earlier work. The answers are
exactly those of a full Dijkstra, ties included, so they do not depend on earlier queries.
"""

from collections.abc import Callable
from heapq import heapify, heappop, heappush
from math import inf
from operator import add

from game.core.cells import Point
from game.dungeon.rules.geometry import EPSILON, distance
from game.dungeon.rules.pathfinding.nav_graph import NavGraph

_END = -1


class CostField:
    def __init__(
        self, graph: NavGraph, min_costs: list[float], finish: Callable[[int], float]
    ) -> None:
        """`finish` is the cost of ending at a node, and is not asked where `min_costs` is inf."""
        self._graph = graph
        self._finish = finish
        self._costs = [inf] * len(min_costs)
        self._onward = [_END] * len(min_costs)
        self._guesses = min_costs
        """The lower bound until a node's finish is priced, and from then on its cost."""
        self._priced = [False] * len(min_costs)
        self._relaxed_at = [inf] * len(min_costs)
        """The cost that each node last passed on to its neighbours."""

    def join(self, start: Point, limit: float) -> tuple[float, int | None]:
        """The cost from `start` and the node to head for, if any beats `limit`."""
        nodes, costs, price = self._graph.nodes, self._costs, self._graph.price
        best = (limit, -inf, _END)

        def reach(node: int) -> float:
            nonlocal best
            if (total := costs[node] + price(start, nodes[node])) <= best[0] and total < inf:
                best = min(best, (total, costs[node] + distance(start, nodes[node]), node))
            return best[0]

        self._search(self._graph.gaps_from(start), limit, reach)
        return best[0], None if best[2] == _END else best[2]

    def cost(self, node: int, limit: float) -> float:
        """A node's own cost, or inf if that is over `limit`."""
        costs = self._costs
        if not self._priced[node]:
            self._price(node)

        def bound(_: int = _END) -> float:
            return costs[node] if costs[node] < limit else limit

        self._search(self._graph.gaps_from(self._graph.nodes[node]), bound(), bound)
        return costs[node] if costs[node] <= limit else inf

    def chain(self, node: int) -> list[int]:
        """The nodes to the goal, from one that `join` gave or that has a `cost`."""
        nodes = [node]
        while (node := self._onward[node]) != _END:
            nodes.append(node)
        return nodes

    def _search(self, gaps: list[float], bound: float, reach: Callable[[int], float]) -> None:
        """Reach nodes by cost plus gap, up to the bound and, since sums are rounded, just beyond.

        Each call of `reach` returns the new bound. The gaps only order the work.
        """
        costs, onward, guesses, priced = self._costs, self._onward, self._guesses, self._priced
        links, relaxed_at, cutoff = self._graph.links, self._relaxed_at, bound + EPSILON
        heap = [(score, n) for n, score in enumerate(map(add, guesses, gaps)) if score < cutoff]
        heapify(heap)
        while heap and heap[0][0] < cutoff:
            score, node = heappop(heap)
            if not priced[node]:
                self._price(node)
                if score != (dearer := costs[node] + gaps[node]) < cutoff:
                    heappush(heap, (dearer, node))
            cost = costs[node]
            if cost + gaps[node] != score:
                continue
            if cost < relaxed_at[node]:
                relaxed_at[node] = cost
                for other, price in links[node]:
                    if (total := cost + price) > costs[other]:
                        continue
                    if total < costs[other]:
                        costs[other], onward[other] = total, node
                        if priced[other] or guesses[other] == inf:
                            guesses[other], priced[other] = total, True
                            if total + gaps[other] < cutoff:
                                heappush(heap, (total + gaps[other], other))
                    elif (rival := onward[other]) != _END and (cost, node) < (costs[rival], rival):
                        onward[other] = node
            cutoff = reach(node) + EPSILON

    def _price(self, node: int) -> None:
        if (finish := self._finish(node)) <= self._costs[node]:
            self._costs[node], self._onward[node] = finish, _END
        self._guesses[node], self._priced[node] = self._costs[node], True
