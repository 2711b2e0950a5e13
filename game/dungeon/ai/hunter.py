"""What the sure-footed enemies, K3 and L2, have in common."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

from game.dungeon.ai.mind import AiContext, Mind
from game.dungeon.bodies import Enemy
from game.dungeon.floorplan import ROOMS_KEPT, Floorplan
from game.dungeon.geometry import Point, centre
from game.dungeon.pathfinding.flow_field import FlowField
from game.dungeon.pathfinding.nav_graph import NavGraph
from game.dungeon.pathfinding.pursuit import pursuit
from game.level.tokens import FIRE

_FIRE_TOLL = 10.0


@dataclass
class Hunter(Mind):
    route: list[Point] = field(default_factory=list)

    def copy(self) -> Self:
        return replace(self, route=self.route[:])

    def cancel_plans(self) -> None:
        self.route = []


def draw_near(me: Enemy, context: AiContext, graph: NavGraph) -> list[Point]:
    """With no way to the player: off any trap, then as near as it can come."""
    if not graph.allows(me.at):
        return _regain_footing(me, context.plan, graph)
    route = pursuit(graph, graph.nearest(me.at, context.known_position), 0.0).route(me.at)
    return route.points if route else [me.at]


def _regain_footing(me: Enemy, plan: Floorplan, graph: NavGraph) -> list[Point]:
    way = [centre(cell) for cell in _way_off_traps(plan, graph).way(me.cell)]
    return way[1:] if way[1:] and plan.whole.clear(me.at, way[1]) else way


@lru_cache(maxsize=ROOMS_KEPT)
def _way_off_traps(plan: Floorplan, graph: NavGraph) -> FlowField:
    tolls = {cell: _FIRE_TOLL if plan.room[cell] == FIRE else 1.0 for cell in plan.floor}
    return FlowField(tolls, graph.cells)
