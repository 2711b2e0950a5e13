"""A room is an immutable grid of values."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, product

from game.content.content import BUILT_IN, Content
from game.content.enemies import EnemyType
from game.content.tiles import FLOOR, WALL, Tile
from game.core.cells import DOWN, LEFT, RIGHT, SIDES, UP, Cell, Side, beside
from game.level.tokens import is_exit, is_number, normalise

WIDTH = 20
HEIGHT = 10

CELLS = tuple(Cell(x, y) for y in range(HEIGHT) for x in range(WIDTH))
"""Every cell, in reading order."""


def in_room(cell: Cell) -> bool:
    return 0 <= cell.x < WIDTH and 0 <= cell.y < HEIGHT


def border_side(cell: Cell) -> Side | None:
    """The wall that a cell is part of, or None for an inner cell."""
    if cell.x in (0, WIDTH - 1):
        return RIGHT if cell.x else LEFT
    if cell.y in (0, HEIGHT - 1):
        return DOWN if cell.y else UP
    return None


def in_corner(cell: Cell) -> bool:
    return cell.x in (0, WIDTH - 1) and cell.y in (0, HEIGHT - 1)


INNER = tuple(cell for cell in CELLS if border_side(cell) is None)
_BORDER = frozenset(CELLS).difference(INNER)
NEIGHBOURS = {
    cell: tuple(beside(cell, side) for side in SIDES if in_room(beside(cell, side)))
    for cell in CELLS
}
_WITH_CORNERS = {
    cell: tuple(filter(in_room, (beside(cell, way) for way in product((-1, 0, 1), (-1, 0, 1)))))
    for cell in CELLS
}


def around(cells: Iterable[Cell], corners: bool = False) -> set[Cell]:
    """The cells, with those beside them."""
    neighbours = _WITH_CORNERS if corners else NEIGHBOURS
    return {near for cell in cells for near in (cell, *neighbours[cell])}


def _stored_value(cell: Cell, text: str, content: Content) -> str:
    value = normalise(text, content)
    return WALL if cell in _BORDER and not is_number(value) else value


@dataclass(frozen=True)
class Room:
    """20 by 10 values in canonical spelling. Make one with `from_rows` or `empty`."""

    _values: tuple[str, ...]
    content: Content = field(repr=False)
    """What its tokens mean."""

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[str]], content: Content = BUILT_IN) -> "Room":
        """A room from 10 rows of 20 values. The border rule applies; unknown values are kept."""
        grid = [list(row) for row in rows]
        if len(grid) != HEIGHT or any(len(row) != WIDTH for row in grid):
            # Not translated: it is for programmers, as is the IndexError below.
            raise ValueError(f"a room has {HEIGHT} rows of {WIDTH} values")
        return cls(tuple(_stored_value(c, grid[c.y][c.x], content) for c in CELLS), content)

    @classmethod
    def empty(cls, content: Content = BUILT_IN) -> "Room":
        """Four walls round a bare floor."""
        return cls.from_rows([[FLOOR] * WIDTH] * HEIGHT, content)

    @property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        return tuple(self._values[y * WIDTH : (y + 1) * WIDTH] for y in range(HEIGHT))

    @property
    def exits(self) -> dict[Cell, int]:
        """The level that each exit leads to, in reading order."""
        return dict(self._exits)

    @cached_property
    def _exits(self) -> dict[Cell, int]:
        return {cell: int(value) for cell, value in self if value.isdigit() and is_exit(value)}

    @property
    def enemies(self) -> dict[Cell, EnemyType]:
        """In reading order."""
        rows = self.content.enemies
        return {cell: rows[self[cell]] for cell in self.find(*rows)}

    def tile_at(self, cell: tuple[int, int]) -> Tile:
        return self.content.tile_of(self._values[_index(cell)])

    def __getitem__(self, cell: tuple[int, int]) -> str:
        return self._values[_index(cell)]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """A room is the key of caches that are asked on every tick."""
        return hash((self._values, self.content))

    def __reduce__(self) -> tuple[type["Room"], tuple[tuple[str, ...], Content]]:
        """Without its cached hash, which differs between processes."""
        return Room, (self._values, self.content)

    def __iter__(self) -> Iterator[tuple[Cell, str]]:
        return zip(CELLS, self._values, strict=True)

    def find(self, *values: str) -> list[Cell]:
        """The cells that hold any of `values`, in reading order."""
        # Quicker than a comprehension, and the checks call it many times a room.
        wanted = self.used.intersection(values)
        return list(compress(CELLS, map(wanted.__contains__, self._values))) if wanted else []

    @cached_property
    def used(self) -> frozenset[str]:
        """Each value that some cell holds."""
        return frozenset(self._values)

    def put(self, cell: tuple[int, int], value: str) -> "Room":
        """A room with one cell changed. The border rule applies."""
        return self.with_values({Cell(*cell): value})

    def with_content(self, content: Content) -> "Room":
        """The same cells, meaning what they mean in `content`."""
        return self if content is self.content else Room.from_rows(self.rows, content)

    def with_values(self, changes: Mapping[Cell, str]) -> "Room":
        values = list(self._values)
        for cell, value in changes.items():
            values[_index(cell)] = _stored_value(cell, value, self.content)
        return Room(tuple(values), self.content)


def find_tiles(room: Room, test: Callable[[Tile], object]) -> list[Cell]:
    """The cells whose tile passes `test`, in reading order."""
    tiles = room.content.tiles
    return room.find(*(code for code in room.used if code in tiles and test(tiles[code])))


def first_tile(room: Room, test: Callable[[Tile], object]) -> Tile:
    """The first tile in the room that passes `test`, or else the first that it could have."""
    cells = find_tiles(room, test)
    return room.tile_at(cells[0]) if cells else room.content.first_tile(test)


def fire_tile(room: Room) -> Tile:
    """The tile that stands for fire in this room. Burns are put down to it."""
    return first_tile(room, lambda tile: tile.ignites)


def _index(cell: tuple[int, int]) -> int:
    x, y = cell
    if not (0 <= x < WIDTH and 0 <= y < HEIGHT):
        raise IndexError(f"column {x}, row {y} is outside the room")  # Not translated
    return y * WIDTH + x
