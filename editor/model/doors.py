"""Where a new door goes, so that it can be walked to and is safe to come in by."""

from collections.abc import Iterator
from typing import NamedTuple

from editor.model.drawing.painting import overwritten, replaced
from editor.model.errors import EditorError
from game.content.tiles import FLOOR, WALL
from game.core.cells import SIDES, Cell, Side, beside, opposite
from game.core.words import tr
from game.level.reachability import open_cells, player_ground
from game.level.room import CELLS, HEIGHT, NEIGHBOURS, WIDTH, Room, border_side, in_corner

_WIDE = 2  # A room needs two exit cells, so with one such door it can be valid.
_DIGGING = 3
"""Digging out a wall counts as much as a door that is this many cells off its place."""


class Door(NamedTuple):
    cells: tuple[Cell, ...]
    dug: tuple[Cell, ...] = ()
    """The walls between it and the floor."""

    def made(self, room: Room, target: int) -> Room:
        marks = dict.fromkeys(self.dug, FLOOR) | dict.fromkeys(self.cells, str(target))
        return overwritten(room, marks.items())


def facing(cell: Cell) -> Cell:
    """Where the way back is in the next room: across from a door, or where the stairs are."""
    dx, dy = border_side(cell) or (0, 0)
    return Cell(WIDTH - 1 - cell.x if dx else cell.x, HEIGHT - 1 - cell.y if dy else cell.y)


def door_to(room: Room, target: int) -> Door | None:
    """The first exit to `target`, with any others to it in the same wall."""
    cells = [cell for cell in room.find(str(target)) if not in_corner(cell)]
    if not cells:
        return None
    side = border_side(cells[0])
    return Door(tuple(c for c in cells if border_side(c) == side) if side else (cells[0],))


def new_door(room: Room, number: int, side: Side) -> Door:
    """Near the middle of that wall, or of another if that one has no place for it."""
    return _nearest(room, number, side, ((WIDTH - 1) / 2, (HEIGHT - 1) / 2), _WIDE)


def way_back(room: Room, number: int, door: Door) -> Door:
    """A way into `room` that matches `door` in the room before."""
    cells, side = tuple(map(facing, door.cells)), border_side(door.cells[0])
    if side is None:
        free = all(room[cell] == FLOOR for cell in (*cells, *NEIGHBOURS[cells[0]]))
        if free and cells[0] in _ground(room, number):
            return Door(cells)
        return new_door(room, number, SIDES[0])
    back, ground = opposite(side), _ground(room, number)
    if all(_tunnel(room, cell, back, ground) == () for cell in cells):
        return Door(cells)
    return _nearest(room, number, back, cells[0], min(len(cells), _WIDE))


def without_exits(room: Room, target: int) -> Room:
    return replaced(room, {str(target): FLOOR})


def _nearest(room: Room, number: int, side: Side, near: tuple[float, float], width: int) -> Door:
    ground = _ground(room, number)

    def cost(door: Door) -> float:
        axis = abs(border_side(door.cells[0]) in ((1, 0), (-1, 0)))
        off = abs(sum(cell[axis] for cell in door.cells) / len(door.cells) - near[axis])
        return off + _DIGGING * len(door.dug) + HEIGHT * (width - len(door.cells))

    for wall in dict.fromkeys((side, *SIDES)):
        if doors := list(_doors(room, wall, ground, width)):
            return min(doors, key=cost)
    raise EditorError(
        tr(
            "Level {number} has no place for another door. Clear the floor by a wall.",
            number=number,
        )
    )


def _doors(room: Room, side: Side, ground: set[Cell], widest: int) -> Iterator[Door]:
    wall = [cell for cell in CELLS if border_side(cell) == side and not in_corner(cell)]
    tunnels = {cell: _tunnel(room, cell, side, ground) for cell in wall}
    for width in range(1, widest + 1):
        for first in range(len(wall) - width + 1):
            cells = tuple(wall[first : first + width])
            if all(tunnels[cell] is not None for cell in cells):
                yield Door(cells, tuple(dug for cell in cells for dug in tunnels[cell] or ()))


def _tunnel(room: Room, door: Cell, side: Side, ground: set[Cell]) -> tuple[Cell, ...] | None:
    """The walls to dig out from `door` to bare floor. None if there can be no door there."""
    if any(cell in room.exits for cell in (door, *NEIGHBOURS[door])):
        return None
    dug, cell = [], beside(door, opposite(side))
    while room[cell] == WALL and border_side(cell) is None:
        dug.append(cell)
        cell = beside(cell, opposite(side))
    return tuple(dug) if cell in ground and (dug or room[cell] == FLOOR) else None


def _ground(room: Room, number: int) -> set[Cell]:
    return player_ground(room, number) or set(open_cells(room))
