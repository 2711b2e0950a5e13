"""The quickest routes to one target, from anywhere. One search serves every hunter."""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from game.core.cells import Point
from game.dungeon.rules.geometry import DIAGONAL, EPSILON, distance, inside, nearest_in, square
from game.dungeon.rules.pathfinding.cost_field import CostField
from game.dungeon.rules.pathfinding.nav_graph import NavGraph
from game.dungeon.rules.tuning import BODY

CONTACT = BODY - 0.01
"""Aiming this near to the player's centre makes sure of a touch."""


class Route(NamedTuple):
    cost: float
    points: list[Point]


class Pursuit:
    """Ways over `graph` that end within `reach` of `target`, across and down."""

    def __init__(self, graph: NavGraph, target: Point, reach: float) -> None:
        self._graph, self._target = graph, target
        self._to_corner = reach / DIAGONAL + EPSILON
        self._goal = square(target, reach)
        self._searched: CostField | None = None
        self._by_fire: dict[float, CostField] = {}

    def route(self, start: Point) -> Route | None:
        end = nearest_in(self._goal, start)
        cost, first = self._graph.price(start, end), None
        if cost > distance(start, end):  # A straight line at full pace needs no search.
            cost, first = self._direct.join(start, cost)
        if first is not None:
            return Route(cost, self._points(self._direct.chain(first)))
        return Route(cost, [end]) if cost < inf else None

    def least_cost(self, start: Point) -> float:
        """A lower bound on the cost from `start`, known without a search."""
        return distance(start, nearest_in(self._goal, start)) - EPSILON

    def route_by_fire(self, start: Point, limit: float, carry: float) -> Route | None:
        """The quickest way under `limit` that dips into a fire within `carry` of the target."""
        if self._graph.least_by_fire(start, self._target) - self._to_corner > limit:
            return None
        if carry not in self._by_fire:
            self._by_fire[carry] = self._field_by_fire(carry)
        cost, first = self._by_fire[carry].join(start, limit)
        if first is None:
            return None
        *approach, fire_node = self._by_fire[carry].chain(first)
        return Route(cost, self._points(approach + self._direct.chain(fire_node)))

    def _points(self, chain: list[int]) -> list[Point]:
        points = [self._graph.nodes[node] for node in chain]
        return [*points, nearest_in(self._goal, points[-1])]

    @property
    def _direct(self) -> CostField:
        self._searched = self._searched or self._direct_field()
        return self._searched

    def _direct_field(self) -> CostField:
        graph, goal, nodes, price = self._graph, self._goal, self._graph.nodes, self._graph.price
        min_costs = [gap - self._to_corner for gap in graph.gaps_from(self._target)]
        return CostField(graph, min_costs, lambda n: price(nodes[n], nearest_in(goal, nodes[n])))

    def _field_by_fire(self, carry: float) -> CostField:
        direct, min_costs = self._direct, [inf] * len(self._graph.nodes)
        for node, at in enumerate(self._graph.fire_nodes):
            least = self.least_cost(at)
            if least <= carry and (least > 0.0 or not inside([self._goal], at)):
                min_costs[node] = least
        return CostField(self._graph, min_costs, lambda node: direct.cost(node, carry))


@lru_cache(maxsize=64)
def pursuit(graph: NavGraph, target: Point, reach: float = CONTACT) -> Pursuit:
    return Pursuit(graph, target, reach)
