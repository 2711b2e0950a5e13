"""The numbers and doors of an endless run's rooms.

Past the first, every depth has two rooms: a safer one with an odd number, and a richer one with
the even number after it.
"""

from game.content.content import Content
from game.content.tiles import PLAYER, WALL
from game.core.cells import Cell
from game.core.dice import Dice
from game.level.generate.builder import build_grid
from game.level.generate.selection import Selection
from game.level.room import WIDTH, Room
from game.level.tokens import LAST_LEVEL


def depth_of(number: int) -> int:
    """Counted from 1."""
    return (number + 1) // 2 + 1


def is_richer(number: int) -> bool:
    return number > 0 and number % 2 == 0


def endless_room(number: int, seed: int, came_from: int | None, content: Content) -> Room:
    """Only its door back depends on `came_from`, so everyone with a seed meets the same rooms."""
    dice, depth = Dice.seeded("endless", seed, number), depth_of(number)
    safer = min(2 * depth - 1, LAST_LEVEL - 2)
    upper, lower = dice.pick([(safer, safer + 1), (safer + 1, safer)])
    entry = Cell(0, dice.between(2, 7))
    doors = {
        entry: str(came_from or 0) if number else WALL,
        Cell(WIDTH - 1, 2): str(upper),
        Cell(WIDTH - 1, 7): str(lower),
    }
    grid = build_grid(dice, Selection(content, depth), doors, is_richer(number))
    room = Room.from_rows(grid, content)
    return room if number else room.put((1, entry.y), PLAYER)
