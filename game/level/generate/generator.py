"""The doors and depth of a room that stands in for a level with no valid file."""

from dataclasses import replace

from game.content.content import BUILT_IN, Content
from game.content.tiles import PLAYER
from game.core.cells import LEFT, RIGHT, SIDES, Cell, Side, opposite
from game.core.dice import Dice
from game.level.generate.builder import build_grid
from game.level.generate.selection import Selection
from game.level.room import CELLS, INNER, Room, border_side
from game.level.tokens import LAST_LEVEL, is_extension


def generate_room(
    number: int, seed: int, came_from: int | None = None, content: Content = BUILT_IN
) -> Room:
    """Level `number` of the run with `seed`, first entered from `came_from` (by default N - 1)."""
    if not all(0 <= level <= LAST_LEVEL for level in (number, came_from or 0)):
        raise ValueError(f"a level number is from 0 to {LAST_LEVEL}")  # Not translated: for coders.
    back = number - 1 if came_from is None or came_from == number else came_from
    following = (number + 1) % (LAST_LEVEL + 1)
    onward = number - 1 if back == following else following
    if number == 0:
        back, onward = 2, 1
    dice = Dice.seeded("room", seed, number, back)
    exit_side = _exit_side(seed, number)
    # Entering opposite the previous room's exit makes generated rooms one continuous walk.
    entry_side = opposite(_exit_side(seed, back))
    if entry_side == exit_side:
        entry_side = dice.pick([side for side in SIDES if side != exit_side])
    start = {} if number else {dice.pick(INNER): PLAYER}
    doors = {_door(dice, entry_side): str(back), _door(dice, exit_side): str(onward)}
    # Only the original tokens, so that other programs for the format can read the room.
    rows = tuple(row for row in content.rows if not is_extension(row.code, content))
    selection = Selection(replace(content, rows=rows), depth=number + 1)
    return Room.from_rows(build_grid(dice, selection, start | doors), content)


def _exit_side(seed: int, number: int) -> Side:
    # Even rooms exit to the right, so that no room's exit is on the side it is entered from.
    sides = [side for side in SIDES if side != LEFT] if number % 2 else [RIGHT]
    return Dice.seeded("way on", seed, number).pick(sides)  # Not translated: part of the seed.


def _door(dice: Dice, side: Side) -> Cell:
    wall = [cell for cell in CELLS if border_side(cell) == side]
    return dice.pick(wall[2:-2])
