"""A room's static data (tiles, barriers, lines of sight), computed once and shared."""

from collections.abc import Container
from functools import cache, lru_cache
from math import trunc
from typing import NamedTuple

from game.content.tiles import Mover, Opener, Tile
from game.core.cells import Cell, Point
from game.dungeon.rules.geometry import cover, crosses
from game.level.reachability import find_buttons, open_cells, regions
from game.level.room import CELLS, HEIGHT, INNER, WIDTH, Room, find_tiles

ROOMS_KEPT = 8
PLANS_KEPT = 32
"""A rating plays four mirror images in turn, and each has a plan for every way that opens."""
_SEAM = 0.01  # Closes the gap between walls that meet only at a corner.


class Barriers:
    """Which tiles stop a body, by row and by column, so that one routine serves both axes."""

    def __init__(self, passable: Container[tuple[int, int]]) -> None:
        self.rows = [[(x, y) not in passable for x in range(WIDTH)] for y in range(HEIGHT)]
        self.columns = [list(column) for column in zip(*self.rows, strict=True)]


class Floorplan:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.tiles = {cell: room.tile_at(cell) for cell in CELLS}
        self.rows = [list(map(room.content.tile_of, row)) for row in room.rows]
        """For the loops in which calling `under` would take much of a tick."""
        self.exits = room.exits
        self.buttons = tuple(find_buttons(room))
        kinds = {tile.code: tile for tile in self.tiles.values()}.values()
        self.spikes = [tile for tile in kinds if tile.spiked]
        self.has_hazards = any(tile.spiked or tile.bottomless for tile in kinds)
        self.has_things = any(tile.changes for tile in kinds)
        self.has_fixtures = any(tile.says or tile.heals or tile.throws for tile in kinds)
        self.flames = [[tile.ignites for tile in row] for row in self.rows]
        self.has_fire = any(tile.ignites for tile in kinds)
        self.by_a_lock_or_fixture = {
            Cell(cell.x + dx, cell.y + dy)
            for cell in find_tiles(room, _answers_a_touch)
            for dx in (-1, 0, 1)
            for dy in (-1, 0, 1)
        }
        """The only cells from which the player can press on one."""
        self.find = cache(lambda value: tuple(room.find(value)))
        self.open_to = open_to = cache(lambda mover: frozenset(open_cells(room, mover)))
        self.barriers = cache(lambda mover: Barriers(open_to(mover)))
        self.floor: frozenset[Cell] = open_to(Mover.WALKER)
        self.shut = self.barriers(Mover.WALKER)
        self.opened = Barriers(self.floor.union(self.exits))
        """The player's barriers once the exits are open."""
        self._walls = cover(set(INNER) - open_to(Mover.FLYER), _SEAM)
        self._regions: dict[Cell, tuple[Cell, ...]] = {}

    def under(self, x: float, y: float) -> Tile:
        return self.rows[trunc(y)][trunc(x)]

    def region_of(self, cell: Cell) -> tuple[Cell, ...]:
        """The floor that can be walked to from `cell`, always in the same order."""
        self._regions = self._regions or regions(sorted(self.floor))
        return self._regions.get(cell, ())

    def sees(self, a: Point, b: Point) -> bool:
        return not crosses(self._walls, a, b)


def _answers_a_touch(tile: Tile) -> bool:
    return bool(tile.says or tile.heals or tile.opened_by is Opener.KEY)


class Plans(NamedTuple):
    now: Floorplan
    settled: tuple[Floorplan, ...] = ()
    """With blocks: once all that wait have risen, and the same after the next throw."""

    @property
    def rooms(self) -> list[Room]:
        """Compare these. Whether equal plans are one object depends on what is cached."""
        return [plan.room for plan in (self.now, *self.settled)]


@lru_cache(maxsize=PLANS_KEPT)
def floorplan_of(room: Room) -> Floorplan:
    return Floorplan(room)
