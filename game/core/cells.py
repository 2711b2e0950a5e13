"""Cells of a grid, the four directions, and the steps between cells."""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

Side = tuple[int, int]
UP: Side = (0, -1)
DOWN: Side = (0, 1)
LEFT: Side = (-1, 0)
RIGHT: Side = (1, 0)
SIDES = (DOWN, RIGHT, LEFT, UP)
"""In the order in which the cells round a staircase are tried."""
DIRECTIONS = {"up": UP, "right": RIGHT, "down": DOWN, "left": LEFT}
SIDE_NAMES = {side: name for name, side in DIRECTIONS.items()}
OPPOSITE_NAMES = {"up": "down", "down": "up", "left": "right", "right": "left"}

Point = tuple[float, float]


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


def steps_from(
    starts: Iterable[Cell], neighbours: Mapping[Cell, Iterable[Cell]], within: Container[Cell]
) -> dict[Cell, int]:
    """Breadth-first search inside `within`: the distance to each reachable cell, nearest first."""
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for cell in queue:
        for neighbour in neighbours[cell]:
            if neighbour not in steps and neighbour in within:
                steps[neighbour] = steps[cell] + 1
                queue.append(neighbour)
    return steps
