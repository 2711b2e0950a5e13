"""Finds where the bot should stand so that an enemy lights a tile, or kills another, for it."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from game.content.enemies import EnemyType
from game.content.tiles import Mover
from game.core.cells import SIDES, Cell, beside
from game.dungeon.bot.dashes import ground_now
from game.dungeon.bot.steering import is_safe, ways_to
from game.dungeon.rules.bodies import Body, Enemy
from game.dungeon.rules.floorplan import Floorplan
from game.dungeon.rules.geometry import HALF, ahead, cell_at, centre, distance, heading
from game.dungeon.rules.movement import slide
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.tuning import ARCHER_DISTANCE, BURN, DOSE_GAP, ENEMY_DOSE, PLAYER_SPEED
from game.level.reachability import line_of_fire
from game.level.room import NEIGHBOURS

_STEP = 5
"""The ticks in each step of an imagined chase."""
_LONGEST_CHASE = 150
_MOST_RESTS = 24


class Lure(NamedTuple):
    spots: tuple[Cell, ...]
    helper: EnemyType


def lure_fire(state: RoomState, takers: Collection[Cell]) -> Lure | None:
    """A lure that gets one of the cells `takers` lit, by an arrow or by a burning chaser."""
    return draw_a_shot(state, takers, over_fire=True) or _lead_a_chaser(state, frozenset(takers))


def lure_to_death(state: RoomState, stranded: list[Enemy]) -> Lure | None:
    """A lure that gets an enemy that is out of reach shot, or led into a trap."""
    cells = [enemy.cell for enemy in stranded if not enemy.type.shoots]
    return draw_a_shot(state, cells) or _lead_a_chaser(state, frozenset())


def await_fire(state: RoomState, taker: Cell) -> Lure | None:
    """Where to wait for an enemy that fetches fire: behind `taker`, or as near as fire lasts."""
    plan, ground = state.plan, ground_now(state)
    spots = [cell for cell in NEIGHBOURS[taker] if cell in ground and is_safe(plan, cell)]
    for enemy in state.enemies if spots else ():
        if Mover.BOLD in enemy.type.mover and (enemy.cell in ground or state.things.burning):
            to_fire = ways_to(plan, tuple(cell for cell in ground if plan.tiles[cell].ignites))
            way, reach = to_fire.way(max(spots, key=to_fire.cost)), enemy.type.speed * BURN
            near = (cell for cell in way if to_fire.cost(cell) <= reach and is_safe(plan, cell))
            return Lure((next(near, way[0]),), enemy.type)
    return None


def draw_a_shot(
    state: RoomState, targets: Collection[Cell], over_fire: bool = False, every_spot: bool = False
) -> Lure | None:
    """Where to stand between an archer and a target: in each line, the spot nearest the target."""
    plan, ground = state.plan, ground_now(state)
    for archer in (enemy for enemy in state.enemies if enemy.type.shoots):
        posts, spots = plan.region_of(archer.cell), []
        for line in (line_of_fire(plan.room, cell, side) for cell in targets for side in SIDES):
            reach = [n for n, cell in enumerate(line) if cell in posts and is_safe(plan, cell)]
            flight = line[: max(reach, default=0)]
            if not over_fire or any(plan.tiles[cell].ignites for cell in flight):
                near = flight[: 1 - ARCHER_DISTANCE]
                safe = [cell for cell in near if cell in ground and is_safe(plan, cell)]
                spots += safe if every_spot else safe[:1]
        if spots:
            return Lure(tuple(spots), archer.type)
    return None


def _lead_a_chaser(state: RoomState, takers: frozenset[Cell]) -> Lure | None:
    plan, at = state.plan, state.player.cell
    for enemy in state.enemies:
        is_blind = enemy.type.chases and not enemy.type.shuns_traps
        if is_blind and enemy.cell not in plan.region_of(at):
            chase = _Chase(plan, enemy.type, takers)
            if spot := _first_spot(chase, enemy.cell, at, bool(enemy.burn)):
                return Lure((spot,), enemy.type)
    return None


class _Chase(NamedTuple):
    plan: Floorplan
    chaser: EnemyType
    takers: frozenset[Cell]
    """The cells that the chaser should light. If there are none, the aim is to kill it."""


@lru_cache(maxsize=256)
def _first_spot(chase: _Chase, chaser: Cell, player: Cell, burning: bool) -> Cell | None:
    """Where to stand first, in the quickest series of places that gets the job done."""
    spots = list(_spots_to_try(chase.plan, player))
    queue, rests = [(0, False, chaser, player, player)], set[Cell]()
    while queue and len(rests) < _MOST_RESTS:
        steps, done, chaser, player, first = heappop(queue)
        if done:
            return first
        if chaser in rests:
            continue
        rests.add(chaser)
        for spot in spots:
            if end := _imagine(chase, chaser, player, spot, burning and not steps):
                taken, done, rest = end
                heappush(queue, (steps + taken, done, rest, spot, first if steps else spot))
    return None


def _spots_to_try(plan: Floorplan, player: Cell) -> Iterator[Cell]:
    """The corners of its ground and a thin scatter between them, as each takes a while to try."""
    ground = set(plan.region_of(player))
    for cell in sorted(ground):
        across, down = (
            any(beside(cell, side) not in ground for side in SIDES if side[axis]) for axis in (0, 1)
        )
        if is_safe(plan, cell) and ((across and down) or (cell.x + 2 * cell.y) % 5 == 0):
            yield cell


@lru_cache(maxsize=8192)
def _imagine(
    chase: _Chase, chaser: Cell, player: Cell, spot: Cell, burning: bool
) -> tuple[int, bool, Cell] | None:
    """The steps taken, whether the job is done, and where the chaser stops. None if it is lost."""
    plan, row, takers = chase
    route, barriers = ways_to(plan, (spot,)).way(player), plan.barriers(row.mover)
    x, y = centre(chaser)
    body = Body(id=0, kind=row.code, x=x, y=y, health=row.health)
    for step in range(1, _LONGEST_CHASE):
        walked, before = min(int(step * _STEP * PLAYER_SPEED), len(route) - 1), body.at
        dx, dy = heading(before, centre(route[walked]))
        stride = _STEP * row.speed * plan.under(*before).pace
        slide(body, dx * stride, dy * stride, barriers, ())
        tile = plan.under(body.x, body.y)
        if burning := burning or tile.ignites:
            body.health -= ENEMY_DOSE * _STEP / DOSE_GAP
            if any(cell_at(ahead(body.at, side, HALF + 0.01)) in takers for side in SIDES):
                return step, True, body.cell
        at_rest = route[walked] == spot and distance(before, body.at) < stride / 20
        if body.health <= 0 or (at_rest and tile.spiked):
            return None if takers else (step, True, body.cell)
        if at_rest and not burning:
            return step, False, body.cell
    return None
