"""How the bot gets about: the cheapest tiles, turned into arrow keys."""

from functools import lru_cache

from game.core.cells import Cell, Side
from game.dungeon.floorplan import Floorplan
from game.dungeon.geometry import Point, cell_at, centre
from game.dungeon.pathfinding.flow_field import FlowField
from game.dungeon.tuning import PLAYER_SPEED, SLUDGE_PACE
from game.level.tokens import FIRE, SLUDGE

STILL: Side = (0, 0)
FIRE_TOLL = 200.0
_DIAGONALS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_OFF_LANE = 0.1


@lru_cache(maxsize=256)
def ways_to(plan: Floorplan, goals: tuple[Cell, ...], fire_toll: float = FIRE_TOLL) -> FlowField:
    tolls = {SLUDGE: 1 / SLUDGE_PACE, FIRE: fire_toll}
    return FlowField({cell: tolls.get(plan.room[cell], 1.0) for cell in plan.floor}, goals)


def head_along(flow: FlowField, plan: Floorplan, at: Point) -> Side:
    """The arrow keys that follow `flow` without straying onto any other tile."""
    here = cell_at(at)
    onward = flow.onward(here)
    if onward is None:
        return head_for(at, centre(here))
    for dx, dy in _DIAGONALS:
        beside = (Cell(here.x + dx, here.y), Cell(here.x, here.y + dy))
        corner = Cell(here.x + dx, here.y + dy)
        if flow.cost(corner) <= flow.cost(here) - 2 and all(
            cell in plan.floor and plan.room[cell] not in (FIRE, SLUDGE)
            for cell in (*beside, corner)
        ):
            return (dx, dy)
    dx, dy = head_for(at, centre(here))
    return (onward.x - here.x, dy) if onward.x != here.x else (dx, onward.y - here.y)


def head_for(at: Point, target: Point) -> Side:
    dx, dy = target[0] - at[0], target[1] - at[1]
    return ((dx > _OFF_LANE) - (dx < -_OFF_LANE), (dy > _OFF_LANE) - (dy < -_OFF_LANE))


def is_safe_step(plan: Floorplan, at: Point, way: Side) -> bool:
    """Whether a step that way keeps off fire and out of exits."""
    cell = cell_at((at[0] + way[0] * PLAYER_SPEED, at[1] + way[1] * PLAYER_SPEED))
    return cell == cell_at(at) or (cell in plan.floor and plan.room[cell] != FIRE)
