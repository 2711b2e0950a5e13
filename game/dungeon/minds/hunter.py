"""What the sure-footed enemies, K3 and L2, have in common."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

from game.dungeon.bodies import Enemy
from game.dungeon.floorplan import ROOMS_KEPT, Floorplan
from game.dungeon.geometry import Point, centre
from game.dungeon.minds.mind import Mind, Scene
from game.dungeon.routes.flow import Flow
from game.dungeon.routes.ground import Ground
from game.dungeon.routes.pursuit import pursuit
from game.level._tokens import FIRE

_FIRE_TOLL = 10.0


@dataclass
class Hunter(Mind):
    route: list[Point] = field(default_factory=list)

    def copy(self) -> Self:
        return replace(self, route=self.route[:])

    def startle(self) -> None:
        self.route = []


def draw_near(me: Enemy, scene: Scene, ground: Ground) -> list[Point]:
    """With no way to the player: off any trap, then as near as it can come."""
    if not ground.allows(me.at):
        return _regain_footing(me, scene.plan, ground)
    route = pursuit(ground, ground.nearest(me.at, scene.scent), 0.0).route(me.at)
    return route.points if route else [me.at]


def _regain_footing(me: Enemy, plan: Floorplan, ground: Ground) -> list[Point]:
    way = [centre(cell) for cell in _way_off_traps(plan, ground).way(me.cell)]
    return way[1:] if way[1:] and plan.whole.clear(me.at, way[1]) else way


@lru_cache(maxsize=ROOMS_KEPT)
def _way_off_traps(plan: Floorplan, ground: Ground) -> Flow:
    tolls = {cell: _FIRE_TOLL if plan.room[cell] == FIRE else 1.0 for cell in plan.floor}
    return Flow(tolls, ground.cells)
