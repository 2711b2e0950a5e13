"""Wall patterns for generated rooms. The builder keeps the largest open part of each."""

from game.core.cells import Cell
from game.core.dice import Dice
from game.level.room import HEIGHT, INNER, WIDTH


def _block(left: int, top: int, width: int, height: int) -> set[Cell]:
    return {Cell(left + x, top + y) for x in range(width) for y in range(height)}


AROUND = {cell: _block(cell.x - 1, cell.y - 1, 3, 3) for cell in INNER}
"""Each inner cell with the eight round it."""


def halls(dice: Dice) -> set[Cell]:
    """Two or three halls with gaps in the walls between them."""
    columns = dice.pick([[dice.between(7, 12)], [dice.between(5, 7), dice.between(12, 14)]])
    walls: set[Cell] = set()
    for x in columns:
        gaps = _block(x, dice.between(1, 3), 1, 2) | _block(x, dice.between(5, 8), 1, 1)
        walls |= _block(x, 1, 1, HEIGHT - 2) - gaps
        walls |= _block(x + dice.pick([-3, 1]), dice.pick([4, 5]), 3, 1) - gaps
    return walls


def pillars(dice: Dice) -> set[Cell]:
    width, height = dice.pick([(1, 1), (2, 1), (1, 2), (2, 2)])
    top = dice.between(2, 4 - height)
    walls: set[Cell] = set()
    for x in range(dice.between(3, 4), WIDTH // 2 - width + 1, width + dice.between(2, 3)):
        walls |= _block(x, top, width, height) | _block(x, HEIGHT - top - height, width, height)
    return walls | {Cell(WIDTH - 1 - x, y) for x, y in walls}


def corridors(dice: Dice) -> set[Cell]:
    """Blocks with one-tile lanes between them, some knocked out to leave a yard."""
    walls: set[Cell] = set()
    x = 2
    while x < WIDTH - 3:
        width = min(dice.between(2, 4), WIDTH - 2 - x)
        lane = dice.between(3, 6)
        for top, height in ((2, lane - 2), (lane + 1, HEIGHT - 3 - lane)):
            if dice.chance(0.8):
                walls |= _block(x, top, width, height)
        x += width + 1
    return walls


def caves(dice: Dice) -> set[Cell]:
    """Random floor, smoothed: a cell stays open if most of the nine round it are."""
    floor = {cell for cell in INNER if dice.chance(0.6)}
    for _ in range(2):
        floor = {cell for cell in INNER if len(AROUND[cell] & floor) >= 5}
    floor |= _block(2, dice.between(3, 5), WIDTH - 4, 2)
    return set(INNER) - floor | _block(dice.between(6, 12), dice.between(3, 5), 2, 2)


LAYOUTS = (halls, pillars, corridors, caves)
