"""Groups of cells that look drawn on purpose: lines, blocks and symmetrical formations."""

from collections.abc import Container, Iterator, Sequence
from itertools import count, takewhile

from game.core.cells import Cell, Side, opposite

AXES: tuple[Side, Side] = ((1, 0), (0, 1))


def line(through: Cell, axis: Side, within: Container[Cell], reach: int) -> list[Cell]:
    """The unbroken run of `within` through a cell, to at most `reach` cells on either side."""

    def ray(side: Side) -> list[Cell]:
        cells = (Cell(through.x + side[0] * n, through.y + side[1] * n) for n in count(1))
        return list(takewhile(within.__contains__, cells))[:reach]

    return [*ray(opposite(axis))[::-1], through, *ray(axis)] if through in within else []


def block(middle: Cell, width: int, height: int) -> list[Cell]:
    left, top = middle.x - width // 2, middle.y - height // 2
    return [Cell(left + x, top + y) for y in range(height) for x in range(width)]


def formations(middle: Cell) -> Iterator[list[Cell]]:
    """Pairs, rows and squares round a cell."""
    x, y = middle
    for gap in (1, 2):
        for dx, dy in AXES:
            pair = [Cell(x - gap * dx, y - gap * dy), Cell(x + gap * dx, y + gap * dy)]
            yield pair
            yield [*pair, middle]
        yield [Cell(x + dx, y + dy) for dx in (-gap, gap) for dy in (-1, 1)]


def crossings(route: Sequence[Cell]) -> Iterator[tuple[Cell, Side]]:
    """Each cell of a route, with the axis that lies across the way there."""
    for before, cell, after in zip(route, route[1:], route[2:], strict=False):
        yield cell, AXES[abs(after.x - before.x) >= abs(after.y - before.y)]
