"""The quickest ways to one place, from anywhere. One search serves every hunter."""

from functools import cached_property, lru_cache
from heapq import heapify, heappop, heappush
from math import inf, sqrt
from typing import NamedTuple

from game.dungeon.geometry import Point, distance, inside, nearest_in, square
from game.dungeon.routes.ground import Ground
from game.dungeon.tuning import BODY, BREEDS, FETCH_DELIVERY

CONTACT = BODY - 0.01
"""Aiming this near to the player's centre makes sure of a touch."""
_END = -1


class Route(NamedTuple):
    cost: float
    points: list[Point]


class _Field:
    """Each node's cost to go and next node, by Dijkstra from the costs of finishing at each."""

    def __init__(self, ground: Ground, finishes: list[float]) -> None:
        self._ground = ground
        self.costs = costs = finishes[:]
        self._onward = onward = [_END] * len(costs)
        links = ground.links
        heap = [(cost, node) for node, cost in enumerate(costs) if cost < inf]
        heapify(heap)
        while heap:
            cost, node = heappop(heap)
            if cost == costs[node]:
                for neighbour, price in links[node]:
                    if cost + price < costs[neighbour]:
                        costs[neighbour] = cost + price
                        onward[neighbour] = node
                        heappush(heap, (cost + price, neighbour))

    def join(self, start: Point, best: float) -> tuple[float, int | None]:
        """The node to head for from `start`, if any beats the cost `best`."""
        x, y = start
        nodes, costs = self._ground.nodes, self.costs
        hopes = [
            (hope, node)
            for node, (nx, ny) in enumerate(nodes)
            if (hope := costs[node] + sqrt((nx - x) * (nx - x) + (ny - y) * (ny - y))) < best
        ]
        first = None
        for hope, node in sorted(hopes):
            if hope >= best:
                break
            cost = costs[node] + self._ground.price(start, nodes[node])
            if cost < best:
                best, first = cost, node
        return best, first

    def chain(self, node: int) -> list[int]:
        nodes = [node]
        while (node := self._onward[node]) != _END:
            nodes.append(node)
        return nodes


class Pursuit:
    """Ways over `ground` that end within `reach` of `target`, across and down."""

    def __init__(self, ground: Ground, target: Point, reach: float) -> None:
        self._ground = ground
        self._goal = square(target, reach)

    def route(self, start: Point) -> Route | None:
        end = nearest_in(self._goal, start)
        cost, first = self._ground.price(start, end), None
        if cost > distance(start, end):  # A dry straight line needs no search.
            cost, first = self._direct.join(start, cost)
        if first is not None:
            return Route(cost, self._points(self._direct.chain(first)))
        return Route(cost, [end]) if cost < inf else None

    def route_by_fire(self, start: Point, limit: float) -> Route | None:
        """The quickest way under `limit` that dips into a fire near enough to the target."""
        cost, first = self._by_fire.join(start, limit)
        if first is None:
            return None
        *approach, ember = self._by_fire.chain(first)
        return Route(cost, self._points(approach + self._direct.chain(ember)))

    def _points(self, chain: list[int]) -> list[Point]:
        points = [self._ground.nodes[node] for node in chain]
        return [*points, nearest_in(self._goal, points[-1])]

    @cached_property
    def _direct(self) -> _Field:
        ground = self._ground
        return _Field(ground, [ground.price(n, nearest_in(self._goal, n)) for n in ground.nodes])

    @cached_property
    def _by_fire(self) -> _Field:
        finishes = [inf] * len(self._ground.nodes)
        for node, ember in enumerate(self._ground.embers):
            cost = self._direct.costs[node]
            if cost <= FETCH_DELIVERY * BREEDS["L2"].speed and not inside([self._goal], ember):
                finishes[node] = cost
        return _Field(self._ground, finishes)


@lru_cache(maxsize=64)
def pursuit(ground: Ground, target: Point, reach: float = CONTACT) -> Pursuit:
    return Pursuit(ground, target, reach)
