"""The bot's movement: finds the cheapest route over tiles, and turns it into arrow keys."""

from functools import lru_cache

from game.content.tiles import Tile
from game.core.cells import Cell, Point, Side
from game.dungeon.bot.dashes import leaps_of, leaps_onto
from game.dungeon.rules.floorplan import Floorplan
from game.dungeon.rules.geometry import HALF, ahead, bearing, cell_at, centre, distance, main_side
from game.dungeon.rules.pathfinding.flow_field import FlowField
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.tuning import BODY, PLAYER_SPEED
from game.level.room import Room

STILL: Side = (0, 0)
HARM_TOLL = 200.0
_SPIKES_TOLL = 3.0  # The usual wait for spikes to drop.
DIAGONALS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_OFF_LANE = 0.1
_BLOCKING = 1.0


@lru_cache(maxsize=256)
def ways_to(plan: Floorplan, goals: tuple[Cell, ...], harm_toll: float = HARM_TOLL) -> FlowField:
    return FlowField(floor_tolls(plan, harm_toll), goals)


def ways_for(state: RoomState, goals: tuple[Cell, ...], harm_toll: float = HARM_TOLL) -> FlowField:
    """The ways that this player has, which with boots include dashes."""
    if leaps_of(state):
        return _dashing_ways_to(state.plan, state.room, goals, harm_toll)
    return ways_to(state.plan, goals, harm_toll)


@lru_cache(maxsize=256)
def _dashing_ways_to(
    plan: Floorplan, room: Room, goals: tuple[Cell, ...], harm_toll: float
) -> FlowField:
    return FlowField(floor_tolls(plan, harm_toll), goals, leaps_onto(room, plan.floor))


@lru_cache(maxsize=16)
def floor_tolls(plan: Floorplan, harm_toll: float = HARM_TOLL) -> dict[Cell, float]:
    def toll(tile: Tile) -> float:
        return _SPIKES_TOLL if tile.spiked else harm_toll if tile.harm else 1 / tile.pace

    return {cell: toll(plan.tiles[cell]) for cell in plan.floor}


def is_safe(plan: Floorplan, cell: Cell) -> bool:
    return cell in plan.floor and not plan.tiles[cell].harm


def head_along(flow: FlowField, plan: Floorplan, at: Point, diagonals: bool = True) -> Side:
    """The arrow keys that follow `flow` without straying onto any other tile."""
    here = cell_at(at)
    step = _step_from(here, flow, plan, diagonals)
    if step[0] and step[1]:
        return step
    dx, dy = head_for(at, centre(here))
    return step[0] or dx, step[1] or dy


@lru_cache(maxsize=16)  # The player is on each cell for 15 ticks or more.
def _step_from(here: Cell, flow: FlowField, plan: Floorplan, diagonals: bool) -> Side:
    if (onward := flow.onward(here)) is None:
        return STILL
    for dx, dy in DIAGONALS if diagonals else ():
        corner = Cell(here.x + dx, here.y + dy)
        if flow.cost(corner) <= flow.cost(here) - 2 and all(
            is_safe(plan, cell) and plan.tiles[cell].pace == 1
            for cell in (Cell(corner.x, here.y), Cell(here.x, corner.y), corner)
        ):
            return (dx, dy)
    return onward.x - here.x, onward.y - here.y


def head_for(at: Point, target: Point) -> Side:
    dx, dy = target[0] - at[0], target[1] - at[1]
    return ((dx > _OFF_LANE) - (dx < -_OFF_LANE), (dy > _OFF_LANE) - (dy < -_OFF_LANE))


def slip_past(plan: Floorplan, at: Point, way: Side, bodies: list[Point]) -> Side | None:
    """The step round the first of `bodies` that blocks `way`, on a side that has room."""
    for body in bodies:
        on = main_side(body[0] - at[0], body[1] - at[1])
        out, off = bearing(at, on, body)
        if way[0] * on[0] + way[1] * on[1] <= 0 or out > _BLOCKING or off > BODY:
            continue
        sides = [
            (distance(at, lane), side)
            for side in ((on[1], on[0]), (-on[1], -on[0]))
            for lane in [ahead(body, side, BODY)]
            if all(is_safe(plan, cell_at(ahead(lane, side, far))) for far in (0, HALF))
        ]
        if sides:
            side = min(sides)[1]
            return on[0] + side[0], on[1] + side[1]
    return None


def is_safe_step(plan: Floorplan, at: Point, way: Side) -> bool:
    """Whether a step that way keeps off harm and out of exits."""
    cell = cell_at((at[0] + way[0] * PLAYER_SPEED, at[1] + way[1] * PLAYER_SPEED))
    return cell == cell_at(at) or is_safe(plan, cell)
