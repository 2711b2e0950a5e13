"""The arrow keys that catch fire at a flame's edge, and carry it by the quickest way."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import inf
from typing import NamedTuple

from game.content.tiles import Opener, Tile
from game.core.cells import SIDES, Cell, Point, Side
from game.dungeon.bot.dashes import ground_now
from game.dungeon.bot.fire_range import IN_A_FLAME, LONGEST_CARRY, Carry, carry_to
from game.dungeon.bot.steering import DIAGONALS, STILL, is_safe
from game.dungeon.rules import spikes
from game.dungeon.rules.bodies import Body
from game.dungeon.rules.floorplan import Floorplan
from game.dungeon.rules.geometry import (
    DIAGONAL,
    EPSILON,
    HALF,
    ahead,
    cell_at,
    centre,
    distance,
    nearest_in,
    square,
)
from game.dungeon.rules.movement import slide
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.tuning import PLAYER_SPEED, SPIKES_TURN

AT_THE_SPOT = 1.5 * PLAYER_SPEED
_FLUSH = 0.5 + HALF + 0.01
_JUST_INSIDE = 0.48
_SLACK = 2
"""The ticks by which whole steps may beat the measured way."""


class Fetch(NamedTuple):
    """Where to catch fire for a `Carry`."""

    carry: Carry
    ticks: float
    flame: Cell
    spot: Point
    """Just inside the flame."""

    def approaches(self, plan: Floorplan) -> tuple[Cell, ...]:
        """The cells from which to step onto the spot."""
        cells = {cell_at(ahead(self.spot, way, 0.05)) for way in DIAGONALS}
        return tuple(sorted(cell for cell in cells if is_safe(plan, cell))) or (self.flame,)


def carry_for(state: RoomState, takers: Iterable[Cell]) -> Carry:
    things, wanted = state.things, frozenset(takers)
    others = frozenset((*things.unlit, *things.left(Opener.FIRE))).difference(things.burning)
    return carry_to(state.plan.room, wanted, others - wanted)


def fetch_for(state: RoomState, takers: Iterable[Cell]) -> Fetch | None:
    """None if no flame that the player can walk to is near enough."""
    plan = state.plan
    fires = tuple(cell for cell in ground_now(state) if plan.tiles[cell].ignites)
    return _fetch(carry_for(state, takers), fires) if fires else None


@lru_cache(maxsize=48)
def _fetch(carry: Carry, fires: tuple[Cell, ...]) -> Fetch | None:
    if not (start := carry.best_start(fires)) or start[0] > LONGEST_CARRY + _SLACK:
        return None
    ticks, flame, edge = start
    return Fetch(carry, ticks, flame, nearest_in(square(centre(flame), _JUST_INSIDE), edge))


def is_in_time(state: RoomState, carry: Carry, spare: float = -_SLACK) -> bool:
    """Whether the fire that the player has will last the way, with `spare` ticks left."""
    player = state.player
    return bool(player.burn) and carry.ticks_from(player.at) + spare < player.burn


def step_to(plan: Floorplan, at: Point, spot: Point) -> Side:
    """Toward a `Fetch`'s spot. The last step overshoots it rather than stop short of the flame."""

    def miss(to: Point) -> float:
        gap = distance(to, spot)
        return gap - (gap < AT_THE_SPOT and cell_at(to) == cell_at(spot))

    return min(_steps(plan, at), key=lambda step: miss(step[1]))[0]


def step_off_the_flame(plan: Floorplan, at: Point) -> Side | None:
    return next((way for way, to in _steps(plan, at) if not plan.under(*to).ignites), None)


def step_along(plan: Floorplan, at: Point, carry: Carry) -> Side:
    return _best_step(plan, at, carry)[0]


@lru_cache(maxsize=48)
def _rehearse(plan: Floorplan, fetch: Fetch) -> list[Cell]:
    """The cell that the carrier is on after each tick, if no enemy is in the way."""
    at, cells = fetch.spot, list[Cell]()
    while len(cells) < LONGEST_CARRY and not (cells and _touches(at, fetch.carry.takers)):
        at = _best_step(plan, at, fetch.carry)[1]
        cells.append(cell_at(at))
    return cells


def is_time_to_go(plan: Floorplan, fetch: Fetch, tick: int) -> bool:
    """Whether one who catches fire on `tick` meets as few raised spikes as they ever could."""
    return not plan.spikes or tick % SPIKES_TURN in _best_moments(plan, fetch)[1]


def must_stop_for_spikes(plan: Floorplan, fetch: Fetch) -> bool:
    return bool(plan.spikes and _best_moments(plan, fetch)[0])


@lru_cache(maxsize=48)
def _best_moments(plan: Floorplan, fetch: Fetch) -> tuple[int, set[int]]:
    """The least risk from spikes, and the ticks of their turn on which to set off for it."""
    way = [(n, plan.tiles[cell]) for n, cell in enumerate(_rehearse(plan, fetch), 1)]
    spiked = [(n, tile) for n, tile in way if tile.spiked]
    risks = [sum(_is_up(tile, tick + n) for n, tile in spiked) for tick in range(SPIKES_TURN)]
    # The middle of a gap is best, as the real walk may be a tick or two off.
    near = [sum(risks[tick - off] for off in range(5)) for tick in range(SPIKES_TURN)]
    least = min(near)
    return least, {(tick - 2) % SPIKES_TURN for tick, risk in enumerate(near) if risk == least}


def _is_up(tile: Tile, tick: int) -> bool:
    return spikes.rose_at(tile, tick) is not None


def _best_step(plan: Floorplan, at: Point, carry: Carry) -> tuple[Side, Point]:
    takers, others = (
        [cell for cell in cells if abs(cell.x - at[0]) < 2 and abs(cell.y - at[1]) < 2]
        for cells in (carry.takers, carry.others)
    )
    best, least = (STILL, at), inf
    for way, to in _steps(plan, at):
        if to == at or _touches(to, others):
            continue
        tile, ticks = plan.under(*to), carry.ticks_from(to)
        if _touches(to, takers):
            if not tile.ignites or ticks > IN_A_FLAME - _SLACK:
                return way, to
        # Without the pace, it would walk along the wrong side of the sludge's edge.
        elif ticks - tile.pace < least:
            best, least = (way, to), ticks - tile.pace
    return best


def _steps(plan: Floorplan, at: Point) -> Iterator[tuple[Side, Point]]:
    body = Body(id=0, kind="", x=0, y=0, health=0)
    pace = PLAYER_SPEED * plan.under(*at).pace
    for way in (*SIDES, *DIAGONALS):
        stride = pace * DIAGONAL if all(way) else pace
        body.x, body.y = at
        slide(body, way[0] * stride, way[1] * stride, plan.shut, ())
        yield way, body.at


def _touches(at: Point, cells: Iterable[Cell]) -> bool:
    for cell in cells:
        along, out = sorted((abs(cell.x + 0.5 - at[0]), abs(cell.y + 0.5 - at[1])))
        if out < _FLUSH and along < 0.5 + HALF - EPSILON:
            return True
    return False
