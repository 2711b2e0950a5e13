"""Where boots take the bot: straight over one cell of pit, fire or spikes."""

from collections.abc import Container, Iterable, Mapping
from functools import lru_cache

from game.content.tiles import Opener, Pickup, Tile
from game.core.cells import SIDES, Cell, Side, beside, opposite, steps_from
from game.core.ticks import seconds
from game.dungeon.rules import spikes
from game.dungeon.rules.bodies import Player
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.geometry import DIAGONAL, ahead, cell_at
from game.dungeon.rules.pathfinding.flow_field import FlowField, Leaps
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.tuning import DASH_LENGTH
from game.level.room import NEIGHBOURS, Room, find_tiles

_TIME_TO_LAND = seconds(0.6)


def leaps_of(state: RoomState) -> Leaps:
    """The dashes that this player can make, once what is shut at either end has opened."""
    return leaps_in(state.room) if state.player.inventory[Pickup.BOOTS] else {}


@lru_cache(maxsize=16)
def leaps_in(room: Room) -> Leaps:
    found: dict[Cell, list[Cell]] = {}
    for over in find_tiles(room, lambda tile: tile.bottomless or tile.harm):
        for side in SIDES:
            start, landing = beside(over, opposite(side)), beside(over, side)
            # Only floor is a landing beyond a pit.
            is_a_door = landing in room.exits and room.tile_at(over).bottomless
            if not is_a_door and _is_worth_it(*map(room.tile_at, (start, over, landing))):
                found.setdefault(landing, []).append(start)
    return found


def leaps_onto(room: Room, floor: Container[Cell]) -> Leaps:
    """Without those that would end on a solid goal, such as a brazier."""
    exits = room.exits
    return {
        cell: starts for cell, starts in leaps_in(room).items() if cell in floor or cell in exits
    }


def _is_worth_it(start: Tile, over: Tile, landing: Tile) -> bool:
    if landing.opened_by in (Opener.KEY, Opener.SWORD) and over.bottomless:
        return False  # It is out of reach from this side.
    if over.spiked:
        return not (start.harm or landing.harm)
    return over.bottomless or not (start.ignites or landing.ignites)


def ground_now(state: RoomState) -> tuple[Cell, ...]:
    """The floor that the player can get to as the room stands, always in the same order."""
    if not (leaps := leaps_of(state)):
        return state.plan.region_of(state.player.cell)
    return tuple(sorted(spread([state.player.cell], state.plan.floor, leaps)))


def spread(starts: Iterable[Cell], within: Container[Cell], leaps: Leaps) -> dict[Cell, int]:
    """As `flood`, with each dash as one step."""
    return steps_from(starts, steps_with(leaps), within)


def steps_with(leaps: Leaps) -> Mapping[Cell, tuple[Cell, ...]]:
    """The cells that are a step or a dash from each."""
    steps = dict(NEIGHBOURS) if leaps else NEIGHBOURS
    for landing, starts in leaps.items():
        for start in starts:
            steps[start] += (landing,)
    return steps


def dash_side(start: Cell, onward: Cell | None) -> Side | None:
    """The way to dash, if the next cell of a route is too far for a step."""
    if onward is None or onward in NEIGHBOURS[start]:
        return None
    return (onward.x - start.x) // 2, (onward.y - start.y) // 2


def press_dash(state: RoomState, side: Side) -> Controls | None:
    """None while it must wait, for its boots or for spikes on the far side."""
    landing = state.plan.tiles[beside(beside(state.player.cell, side), side)]
    is_clear = not landing.spiked or spikes.ticks_until_up(landing, state.tick) > _TIME_TO_LAND
    return (
        Controls.toward(side)._replace(dash=True) if is_clear and _can_dash(state.player) else None
    )


def saves_time_by_dashing(state: RoomState, flow: FlowField | None, way: Side) -> bool:
    """Whether a dash now would cover harmless floor, and end further along `flow`."""
    player = state.player
    if not (flow and player.inventory[Pickup.BOOTS] and _can_dash(player)):
        return False
    length = DASH_LENGTH * (DIAGONAL if all(way) else 1)
    passed = [cell_at(ahead(player.at, way, length * share)) for share in (0.25, 0.5, 0.75, 1)]
    is_harmless = all(c in state.plan.floor and not state.plan.tiles[c].harm for c in passed)
    return is_harmless and flow.cost(passed[-1]) <= flow.cost(player.cell) - DASH_LENGTH


def _can_dash(player: Player) -> bool:
    return not (player.dash_rest or player.dash_held or player.swinging)
