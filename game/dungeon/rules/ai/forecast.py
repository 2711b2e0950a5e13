"""Simulates and adjusts a route through fire before an enemy takes it."""

from dataclasses import replace
from itertools import pairwise
from math import inf, trunc
from typing import NamedTuple

from game.core.cells import Point
from game.dungeon.rules import fire
from game.dungeon.rules.bodies import NOBODY, Enemy
from game.dungeon.rules.floorplan import Floorplan
from game.dungeon.rules.geometry import Box, ahead, crosses, inside, square
from game.dungeon.rules.movement import follow
from game.dungeon.rules.pathfinding.nav_graph import NavGraph
from game.dungeon.rules.pathfinding.pursuit import CONTACT, Route
from game.dungeon.rules.tuning import BODY, DOSE_GAP, ENEMY_DOSE

_CLOCKWISE = ((-1, -1), (1, -1), (1, 1), (-1, 1))


class Forecast(NamedTuple):
    ticks: int
    caught: int | None
    """The tick on which it first steps on fire."""
    survives: bool


def forecast(me: Enemy, points: list[Point], plan: Floorplan) -> Forecast:
    """Move a copy of the enemy along the route, under the real rules of walking and burning."""
    clone, route, speed = replace(me), points[:], me.type.speed
    ticks, caught, tile = 0, None, plan.under(me.x, me.y)
    while clone.health > 0 and (len(route) > 1 or (clone.x, clone.y) != route[0]):
        ticks += 1
        follow(clone, route, speed * tile.pace, NOBODY)
        tile = plan.rows[trunc(clone.y)][trunc(clone.x)]
        if clone.burn and fire.burn_one_tick(clone):
            clone.health -= ENEMY_DOSE
        if tile.ignites:
            fire.ignite(clone)
            caught = caught or ticks
    return Forecast(ticks, caught, clone.health > 0)


def survives(me: Enemy, route: Route, plan: Floorplan) -> bool:
    """Whether it survives the route. Skips `forecast` if it could burn all the way and live."""
    # A route's cost is never too low, and less than a tick is lost at each of its points.
    most_ticks = route.cost / me.type.speed + len(route.points) + 1
    most_harm = ENEMY_DOSE * (1 + most_ticks / DOSE_GAP)
    return me.health > most_harm or forecast(me, route.points, plan).survives


def bypass(start: Point, points: list[Point], player: Point, graph: NavGraph) -> list[Point] | None:
    """The route, bent round the player where they stand in its way. None if there is no room."""
    # Grazing the player on the way would be a touch without fire, unless it is touching already.
    body = [square(player, BODY + 0.02)]
    if any(inside(body, point) for point in (start, *points[:-1])):
        body = [square(player, (CONTACT + BODY) / 2)]
    route = []
    for a, b in pairwise([start, *points[:-1]]):
        if crosses(body, a, b):
            least, detour = min((_cost([a, *d, b], body, graph), d) for d in _detours(player))
            if least == inf:
                return None
            route += detour
        route.append(b)
    return [*route, points[-1]]


def _detours(player: Point) -> list[list[Point]]:
    """By one corner of the player's body, or by two."""
    corners = [ahead(player, corner, BODY + 0.05) for corner in _CLOCKWISE]
    pairs = [list(pair) for pair in pairwise([*corners, corners[0]])]
    return [[corner] for corner in corners] + pairs + [pair[::-1] for pair in pairs]


def _cost(points: list[Point], body: list[Box], graph: NavGraph) -> float:
    total = 0.0
    for a, b in pairwise(points):
        if crosses(body, a, b):
            return inf
        total += graph.price(a, b)
    return total if all(map(graph.allows, points[1:-1])) else inf
