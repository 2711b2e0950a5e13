"""What the bot can set out to do, and how it would do each thing from where it stands."""

from collections.abc import Collection, Iterable
from enum import Enum, auto
from typing import NamedTuple

from game.content.enemies import EnemyType
from game.content.tiles import Opener, Pickup
from game.core.cells import Cell
from game.dungeon.bot.carrying import Fetch, carry_for, fetch_for, is_in_time
from game.dungeon.bot.dashes import ground_now, leaps_of
from game.dungeon.bot.fire_range import LONGEST_CARRY, Carry
from game.dungeon.bot.lures import Lure
from game.dungeon.bot.steering import ways_for
from game.dungeon.bot.striking import Strike
from game.dungeon.rules.bodies import Enemy
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.things import Things
from game.dungeon.rules.tuning import PLAYER_SPEED
from game.level.reachability import flood

FIRE_STEPS = LONGEST_CARRY * PLAYER_SPEED
"""How many cells along a row fire can be carried."""


class Task(Enum):
    GO = auto()
    """Walk onto a goal, or into it if it is solid."""
    LIGHT = auto()
    SLAY = auto()
    LURE = auto()
    """Stand on a goal, and let an enemy do the work."""
    STRIKE = auto()


class Errand(NamedTuple):
    task: Task
    goals: tuple[Cell, ...] = ()
    carry: Carry | None = None
    fetch: Fetch | None = None
    """The way for `LIGHT`, and where to catch the fire if a flame is near enough."""
    helper: EnemyType | None = None
    """The kind of enemy that a `LURE` needs alive, now or later."""
    strikes: tuple[Strike, ...] = ()
    """For `STRIKE`, one on each goal."""
    flame: Cell | None = None
    """Where to catch fire first, if it is to be carried through a dash or past a switch."""


def luring(lure: Lure | None) -> Errand | None:
    return Errand(Task.LURE, lure.spots, helper=lure.helper) if lure else None


def striking(strikes: Iterable[Strike]) -> Errand | None:
    """Of the strikes that are made from the same cell, it takes the first."""
    by_cell: dict[Cell, Strike] = {}
    for strike in strikes:
        by_cell.setdefault(strike.cell, strike)
    return Errand(Task.STRIKE, tuple(by_cell), strikes=(*by_cell.values(),)) if by_cell else None


def lighting(state: RoomState, takers: Collection[Cell]) -> Errand | None:
    """An errand that carries fire to any of `takers`, if the room allows it as it stands."""
    carry, fetch = carry_for(state, takers), fetch_for(state, takers)
    if fetch or is_in_time(state, carry):
        return Errand(Task.LIGHT, tuple(takers), carry, fetch)
    if not leaps_of(state):
        return None
    cost, player = ways_for(state, tuple(takers), 1.0).cost, state.player
    flames = [cell for cell in ground_now(state) if state.plan.tiles[cell].ignites]
    flame = min(flames, key=cost, default=None)
    if lasts_with_dashes(state, takers) or (flame and cost(flame) - 2 < FIRE_STEPS):
        return Errand(Task.LIGHT, tuple(takers), flame=flame or player.cell)
    return None


def lasts_with_dashes(state: RoomState, takers: Collection[Cell]) -> bool:
    """Whether the player's fire will last a way over pits. It is a rough count of steps."""
    player = state.player
    if not (player.burn and leaps_of(state)):
        return False
    return ways_for(state, tuple(takers), 1.0).cost(player.cell) - 2 < player.burn * PLAYER_SPEED


def out_of_reach(state: RoomState, on_foot: bool = False) -> list[Enemy]:
    """The enemies that the player cannot get to, and that cannot fly to the player."""
    plan = state.plan
    ground = {
        state.player.cell,
        *(plan.region_of(state.player.cell) if on_foot else ground_now(state)),
    }
    air = flood(ground, plan.floor.union(c for c, tile in plan.tiles.items() if tile.bottomless))
    return [e for e in state.enemies if e.cell not in (air if e.type.flies else ground)]


def fuse_to(things: Things, brazier: Cell) -> list[Cell]:
    """A brazier, and then the crates that would pass fire on to it."""
    return list(flood([brazier], things.left(Opener.FIRE)))


def on_offer(state: RoomState, pickup: Pickup) -> list[Cell]:
    """The pickups of that kind that are left, and that the player can pay for."""
    purse = state.player.inventory.purse
    return [cell for cell in state.things.left(pickup) if state.room.tile_at(cell).price <= purse]
