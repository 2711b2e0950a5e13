"""Whether the room in play can still be solved.

The answer must never be a false no, so everything is assumed to go the player's way: each enemy
goes wherever it could, each arrow flies where it would help, and fire is carried any distance.
"""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import cache

from game.content.enemies import EnemyType
from game.content.tiles import Mover, Opener, Pickup, Tile
from game.core.cells import Cell, steps_from
from game.dungeon.rules.geometry import cell_at
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.world import World
from game.level.reachability import dash_steps, exits_beside, find_buttons, flood, regions
from game.level.room import CELLS, NEIGHBOURS, around, border_side, find_tiles

_MOST_ORDERS = 24
"""Past this many ways to spend the keys, the room counts as solvable."""


class Stranded(Enum):
    BY_A_MISTAKE = auto()
    """Restarting the room helps."""
    FROM_THE_START = auto()
    """The player came in without what it takes, or the room has no solution."""


def stranded(world: World) -> Stranded | None:
    """It takes a millisecond or two in a puzzle room, so ask a few times a second at most."""
    state = world.room_state
    if world.dead or not _can_be_spoilt(state):
        return None
    if _is_shut_in(state):
        helps = not _is_shut_in(_restarted(world).room_state)
        return Stranded.BY_A_MISTAKE if helps else Stranded.FROM_THE_START
    is_lost = not _leads_on(world) and _leads_on(_restarted(world))
    return Stranded.BY_A_MISTAKE if is_lost else None


def _can_be_spoilt(state: RoomState) -> bool:
    def matters(tile: Tile) -> object:
        return tile.opened_by or tile.swaps or tile.bottomless

    return bool(state.boss or find_tiles(state.room, matters))


def _restarted(world: World) -> World:
    fresh = world.copy()
    fresh.retry()
    return fresh


def _is_shut_in(state: RoomState) -> bool:
    """True if no order of spending the keys gets the player out by any exit."""
    locks = regions(state.things.left(Opener.KEY))
    orders = [frozenset[tuple[Cell, ...]]()]
    for unlocked in orders:
        best = _BestCase(state, [cell for joined in unlocked for cell in joined])
        if best.gets_out or len(orders) > _MOST_ORDERS:
            return False
        found = best.ground.intersection(state.things.left(Pickup.KEY))
        if state.player.inventory[Pickup.KEY] + len(found) > len(unlocked):
            met = {locks[cell] for cell in around(best.ground) if cell in locks} - unlocked
            orders += [
                more for joined in sorted(met) if (more := unlocked | {joined}) not in orders
            ]
    return True


def _leads_on(world: World) -> bool:
    """Whether any exit but the way back could be reached, on this visit or a later one."""
    state, levels = world.room_state, world.campaign.levels
    fire_next_door = any(
        number not in levels or find_tiles(levels[number].room, lambda tile: tile.ignites)
        for number in state.room.exits.values()
    )
    later = (*state.things.left(Opener.KEY), *state.blocks.cells)
    best = _BestCase(state, later, fire_next_door, state.room.content.has_boots)
    return bool({*exits_beside(state.room, best.ground).values()} - {world.checkpoint.previous})


class _BestCase:
    """All that could be opened, lit and slain from here on, with no further lock opened."""

    def __init__(
        self, state: RoomState, opened: Iterable[Cell], burning: bool = False, booted: bool = False
    ) -> None:
        self._state, self._things, self._room = state, state.things, state.room
        self._opened = {*opened, *state.things.burning}
        self._lit = {*state.things.lit, *state.things.burning}
        self._fires = frozenset(find_tiles(self._room, lambda tile: tile.ignites))
        self._burning = burning or bool(state.player.burn)
        self._booted = booted or bool(state.player.inventory[Pickup.BOOTS])
        self._spread()
        while self._open_more():
            self._spread()

    @property
    def gets_out(self) -> bool:
        state = self._state
        pressed = state.pressed or not self.ground.isdisjoint(find_buttons(self._room))
        bosses = (area for row, area in self._enemies if row.boss and not self._can_die(row, area))
        is_open = state.opened or (pressed and not any(bosses))
        return is_open and bool(exits_beside(self._room, self.ground))

    def _spread(self) -> None:
        """Work out where everyone, every arrow and any fire can get to."""
        state, plan = self._state, self._state.plan
        # Exits inside the room count as open, since a body can slip diagonally past one.
        passable = self._opened.union(cell for cell in plan.exits if not border_side(cell))
        open_to = cache(lambda mover: plan.open_to(mover) | passable)
        steps = dash_steps(self._room) if self._booted else NEIGHBOURS
        self.ground = frozenset(steps_from([state.player.cell], steps, open_to(Mover.WALKER)))

        area_of = {mover: _areas(open_to(mover)) for mover in (Mover.WALKER, Mover.FLYER)}
        self._enemies: set[tuple[EnemyType, frozenset[Cell]]] = set()
        shot = [area_of[Mover.FLYER](cell_at(arrow.at)) for arrow in state.arrows]
        alight = [area for area, arrow in zip(shot, state.arrows, strict=True) if arrow.burning]
        alight += [self.ground] * self._burning
        for enemy in state.enemies:
            row = enemy.type
            area = area_of[row.mover & Mover.EVERYONE](enemy.cell)
            area = frozenset(CELLS) if row.phases else area  # It leaps over walls.
            self._enemies.add((row, area))
            alight += [area] * bool(enemy.burn)
            if row.shoots or row.phases:
                shot.append(area | area_of[Mover.FLYER](enemy.cell))
        self._shot = frozenset[Cell]().union(*shot)
        areas = {self.ground, *shot, *(area for _, area in self._enemies)}
        self._fiery = self._fires_reach(areas, frozenset[Cell]().union(*alight))

    def _fires_reach(self, areas: set[frozenset[Cell]], fiery: frozenset[Cell]) -> frozenset[Cell]:
        """Fire passes between any two areas that touch, if only at a corner."""
        while True:
            near = around(fiery, corners=True) | self._fires
            if not (caught := [a for a in areas if not a <= fiery and not near.isdisjoint(a)]):
                return fiery
            fiery = fiery.union(*caught)

    def _can_die(self, row: EnemyType, area: frozenset[Cell]) -> bool:
        burns = not self._fiery.isdisjoint(area)
        struck = not around(self.ground, corners=True).isdisjoint(area)
        spiked = any(self._room.tile_at(cell).spiked for cell in area)
        wounded = struck or spiked or not self._shot.isdisjoint(area)
        return wounded and burns if row.warded else wounded or burns

    def _open_more(self) -> bool:
        """Returns whether anything new came of it."""
        things, before = self._things, (len(self._opened), len(self._lit), self._booted)
        at_hand, crates = around(self.ground), things.left(Opener.FIRE)
        self._booted |= not self.ground.isdisjoint(things.left(Pickup.BOOTS))
        self._opened |= at_hand.intersection(things.left(Opener.SWORD))
        touched = around(self._fiery, corners=bool(self._shot))
        self._lit |= (touched | around(self._lit.intersection(crates))) & {*crates, *things.unlit}
        self._opened |= self._lit.intersection(crates)
        if things.unlit and self._lit.issuperset(things.unlit):
            self._opened.update(things.left(Opener.BRAZIERS))
        if all(self._can_die(*enemy) for enemy in self._enemies):
            self._opened.update(things.left(Opener.VICTORY))
        # Once a switch can be thrown, bodies might hold down any of the blocks.
        if any(
            self._room.tile_at(cell).throws for cell in at_hand | around(self._shot, corners=True)
        ):
            self._opened |= self._state.blocks.cells
        return before != (len(self._opened), len(self._lit), self._booted)


def _areas(within: frozenset[Cell]) -> Callable[[Cell], frozenset[Cell]]:
    """A function that gives the area that can be reached from a cell, and floods each only once."""
    found: dict[Cell, frozenset[Cell]] = {}

    def area_of(cell: Cell) -> frozenset[Cell]:
        if cell not in within:
            return frozenset(flood([cell], within))
        if cell not in found:
            area = frozenset(flood([cell], within))
            found.update(dict.fromkeys(area, area))
        return found[cell]

    return area_of
