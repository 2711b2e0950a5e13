"""What never changes in a room, worked out once and shared by all who are in it."""

from functools import cache, cached_property, lru_cache
from math import trunc

from game.core.cells import Cell
from game.dungeon.geometry import Point, cover, crosses
from game.dungeon.pathfinding.nav_graph import NavGraph
from game.dungeon.tuning import SLUDGE_PACE
from game.level.reachability import open_cells
from game.level.room import CELLS, HEIGHT, INNER, WIDTH, Room
from game.level.tokens import FIRE, SLUDGE, TRAPS

ROOMS_KEPT = 8
_SEAM = 0.01  # Closes the gap between walls that meet only at a corner.


class Barriers:
    """Which tiles stop a body, by row and by column, so that one routine serves both axes."""

    def __init__(self, passable: set[Cell]) -> None:
        self.rows = [[(x, y) not in passable for x in range(WIDTH)] for y in range(HEIGHT)]
        self.columns = [list(column) for column in zip(*self.rows, strict=True)]


class Floorplan:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.tiles = room.rows
        self.exits = room.exits
        self.find = cache(lambda value: tuple(room.find(value)))
        self.floor = frozenset(open_cells(room))
        self.shut = Barriers(set(self.floor))
        self.opened = Barriers({cell for cell in CELLS if cell in self.floor or cell in self.exits})
        self._walls = cover((cell for cell in INNER if cell not in self.floor), _SEAM)

    def under(self, x: float, y: float) -> str:
        return self.tiles[trunc(y)][trunc(x)]

    def pace(self, x: float, y: float) -> float:
        """The share of its speed that a body keeps here."""
        return SLUDGE_PACE if self.tiles[trunc(y)][trunc(x)] == SLUDGE else 1.0

    def sees(self, a: Point, b: Point) -> bool:
        return not crosses(self._walls, a, b)

    @cached_property
    def clean(self) -> NavGraph:
        """The ground for one who steps on no trap."""
        return NavGraph(self.room, shunned=TRAPS)

    @cached_property
    def fireless(self) -> NavGraph:
        return NavGraph(self.room, shunned=(FIRE,)) if self.room.find(FIRE) else self.whole

    @cached_property
    def whole(self) -> NavGraph:
        return NavGraph(self.room, shunned=())


@lru_cache(maxsize=ROOMS_KEPT)
def floorplan_of(room: Room) -> Floorplan:
    return Floorplan(room)
