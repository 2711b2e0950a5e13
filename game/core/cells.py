"""Cells of a grid, and the four directions between them."""

from typing import NamedTuple

Side = tuple[int, int]
UP: Side = (0, -1)
DOWN: Side = (0, 1)
LEFT: Side = (-1, 0)
RIGHT: Side = (1, 0)
SIDES = (DOWN, RIGHT, LEFT, UP)
"""In the order in which the cells round a staircase are tried."""
SIDE_NAMES = {UP: "up", DOWN: "down", LEFT: "left", RIGHT: "right"}


class Cell(NamedTuple):
    """A column and a row, counted from 0 at the top left."""

    x: int
    y: int

    @property
    def name(self) -> str:
        """As a spreadsheet names it: `Cell(2, 3).name == "C4"`."""
        return f"{chr(ord('A') + self.x)}{self.y + 1}"


def opposite(side: Side) -> Side:
    return (-side[0], -side[1])


def beside(cell: Cell, side: Side) -> Cell:
    return Cell(cell.x + side[0], cell.y + side[1])
