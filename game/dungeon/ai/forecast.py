"""Simulates and adjusts a route through fire before the Infame takes it."""

from dataclasses import replace
from itertools import pairwise
from math import inf
from typing import NamedTuple

from game.core.cells import Point
from game.dungeon import fire
from game.dungeon.bodies import NOBODY, Enemy
from game.dungeon.floorplan import Floorplan
from game.dungeon.geometry import ahead, crosses, inside, square
from game.dungeon.movement import follow
from game.dungeon.pathfinding.nav_graph import NavGraph
from game.dungeon.pathfinding.pursuit import CONTACT
from game.dungeon.tuning import BODY, ENEMY_DOSE

_CLOCKWISE = ((-1, -1), (1, -1), (1, 1), (-1, 1))


class Forecast(NamedTuple):
    ticks: int
    caught: int | None
    """The tick on which it first steps on fire."""
    survives: bool


def forecast(me: Enemy, points: list[Point], plan: Floorplan) -> Forecast:
    """Move a copy of the enemy along the route, under the real rules of walking and burning."""
    clone, route = replace(me), points[:]
    ticks, caught = 0, None
    while clone.health > 0 and (len(route) > 1 or clone.at != route[0]):
        ticks += 1
        follow(clone, route, me.type.speed * plan.under(clone.x, clone.y).pace, NOBODY)
        if clone.burn and fire.burn_one_tick(clone):
            clone.health -= ENEMY_DOSE
        if plan.under(clone.x, clone.y).ignites:
            fire.ignite(clone)
            caught = caught or ticks
    return Forecast(ticks, caught, clone.health > 0)


def bypass(start: Point, points: list[Point], player: Point, graph: NavGraph) -> list[Point] | None:
    """The route, bent round the player where they stand in its way. None if there is no room."""
    # Grazing the player on the way would be a touch without fire, unless it is touching already.
    body = [square(player, BODY + 0.02)]
    if any(inside(body, point) for point in (start, *points[:-1])):
        body = [square(player, (CONTACT + BODY) / 2)]
    corners = [ahead(player, corner, BODY + 0.05) for corner in _CLOCKWISE]
    pairs = [list(pair) for pair in pairwise([*corners, corners[0]])]
    detours = [[corner] for corner in corners] + pairs + [pair[::-1] for pair in pairs]

    def cost(a: Point, detour: list[Point], b: Point) -> float:
        total = 0.0 if all(map(graph.allows, detour)) else inf
        for segment in pairwise([a, *detour, b]):
            total += inf if crosses(body, *segment) else graph.price(*segment)
        return total

    route = []
    for a, b in pairwise([start, *points[:-1]]):
        if crosses(body, a, b):
            least, detour = min((cost(a, detour, b), detour) for detour in detours)
            if least == inf:
                return None
            route += detour
        route.append(b)
    return [*route, points[-1]]
