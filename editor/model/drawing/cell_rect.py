"""Rectangles and lines of cells."""

from collections.abc import Collection
from typing import NamedTuple

from game.level import Cell
from game.level.room import HEIGHT, WIDTH


class CellRect(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def between(cls, a: Cell, b: Cell) -> "CellRect":
        return cls(min(a.x, b.x), min(a.y, b.y), abs(a.x - b.x) + 1, abs(a.y - b.y) + 1)

    @classmethod
    def around(cls, cells: Collection[Cell]) -> "CellRect":
        xs, ys = zip(*cells, strict=True)
        return cls.between(Cell(min(xs), min(ys)), Cell(max(xs), max(ys)))

    @property
    def rows(self) -> list[list[Cell]]:
        across = range(self.left, self.left + self.width)
        return [[Cell(x, y) for x in across] for y in range(self.top, self.top + self.height)]

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in self.rows for cell in row]

    @property
    def outline(self) -> list[Cell]:
        inner = CellRect(self.left + 1, self.top + 1, self.width - 2, self.height - 2)
        return [cell for cell in self.cells if not inner.holds(cell)]

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell.x - self.left < self.width and 0 <= cell.y - self.top < self.height

    def shifted(self, dx: int, dy: int) -> "CellRect":
        """Moved as far as it can go without leaving the room."""
        return self._replace(left=self.left + dx, top=self.top + dy).within(WHOLE_ROOM)

    def within(self, other: "CellRect") -> "CellRect":
        left = min(max(self.left, other.left), other.left + other.width - self.width)
        top = min(max(self.top, other.top), other.top + other.height - self.height)
        return self._replace(left=left, top=top)


WHOLE_ROOM = CellRect(0, 0, WIDTH, HEIGHT)
INNER_AREA = CellRect(1, 1, WIDTH - 2, HEIGHT - 2)


def nearest_cell(x: int, y: int) -> Cell:
    return Cell(min(max(x, 0), WIDTH - 1), min(max(y, 0), HEIGHT - 1))


def line_between(a: Cell, b: Cell) -> list[Cell]:
    steps = max(abs(b.x - a.x), abs(b.y - a.y), 1)
    shares = [step / steps for step in range(steps + 1)]
    points = [(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share) for share in shares]
    return list(dict.fromkeys(Cell(int(x + 0.5), int(y + 0.5)) for x, y in points))
