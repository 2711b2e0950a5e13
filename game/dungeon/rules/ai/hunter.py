"""The base class and helpers for enemies that follow a route over a `NavGraph`."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

from game.content.tiles import Mover
from game.core.cells import Point
from game.dungeon.rules.ai.mind import AiContext, GraphKind, Mind
from game.dungeon.rules.bodies import Enemy
from game.dungeon.rules.floorplan import ROOMS_KEPT, Floorplan
from game.dungeon.rules.geometry import centre
from game.dungeon.rules.pathfinding.flow_field import FlowField
from game.dungeon.rules.pathfinding.nav_graph import NavGraph, nav_graph
from game.dungeon.rules.pathfinding.pursuit import pursuit

_HARM_TOLL = 10.0


@dataclass
class Hunter(Mind):
    route: list[Point] = field(default_factory=list)

    def copy(self) -> Self:
        clone = super().copy()
        clone.route = self.route[:]
        return clone

    def begin(self, me: Enemy, context: AiContext) -> None:
        self._graph = context.graph(me)  # Kept here, as looking it up on every tick slows a crowd.

    def graphs(self, me: Enemy) -> list[GraphKind]:
        return [GraphKind(me.type.mover)]

    def cancel_plans(self) -> None:
        self.route = []

    def forget_way(self, me: Enemy) -> None:
        """One that is still clear is kept, so that not everyone plans in the same tick."""
        if not all(map(self._graph.clear, (me.at, *self.route), self.route)):
            self.route = []

    def nudged(self, me: Enemy, context: AiContext) -> None:
        if self.route and not self._graph.clear((me.x, me.y), self.route[0]):
            self.route = []


def approach(me: Enemy, context: AiContext, graph: NavGraph) -> list[Point]:
    """The route when the player is unreachable: off any trap, then as near as possible."""
    if not graph.allows(me.at):
        return _leave_traps(me, context.plan, graph)
    route = pursuit(graph, graph.nearest(me.at, context.known_position), 0.0).route(me.at)
    return route.points if route else [me.at]


def _leave_traps(me: Enemy, plan: Floorplan, graph: NavGraph) -> list[Point]:
    over_traps = nav_graph(plan, me.type.mover & Mover.EVERYONE)
    way = [centre(cell) for cell in _ways_off_traps(over_traps, graph).way(me.cell)]
    return way[1:] if way[1:] and over_traps.clear(me.at, way[1]) else way


@lru_cache(maxsize=ROOMS_KEPT)
def _ways_off_traps(over_traps: NavGraph, graph: NavGraph) -> FlowField:
    tolls = {cell: _HARM_TOLL if graph.tiles[cell].harm else 1.0 for cell in over_traps.cells}
    return FlowField(tolls, graph.cells)
