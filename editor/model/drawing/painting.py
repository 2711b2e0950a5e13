"""Which values may go in which cells. Every tool, paste and typed value is checked here."""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from game.content.content import Content
from game.content.tiles import FLOOR, PLAYER, WALL
from game.core.words import mark, tr
from game.level import Cell, Room
from game.level.room import border_side, in_corner
from game.level.tokens import explain_unknown, is_known, is_number

Marks = Iterable[tuple[Cell, str]]
BORDER_RULE = mark("The border holds only walls and exits.")


class Painted(NamedTuple):
    room: Room
    refusal: str | None = None
    """The reason for the first mark that was refused."""


def misplaced(cell: Cell, value: str) -> str | None:
    """Why the border cannot hold a value. Floor there just puts the wall back."""
    if is_number(value) and in_corner(cell):
        return tr("An exit cannot go in a corner: nobody could reach it.")
    if border_side(cell) and not is_number(value) and value not in (FLOOR, WALL):
        return tr(BORDER_RULE)
    return None


def refusal(cell: Cell, value: str, number: int, content: Content) -> str | None:
    if not is_known(value, content):
        return explain_unknown(value, content)
    if value == PLAYER and number != 0:
        return tr(
            "The player start belongs in level 0. In other rooms the player comes in by a door."
        )
    return misplaced(cell, value)


def paint(room: Room, number: int, marks: Marks, unknown_allowed: Container[str] = ()) -> Painted:
    """Apply the marks that level `number` allows. Painting a player start removes the old one."""
    rows = [list(row) for row in room.rows]
    players = room.find(PLAYER)
    first_refusal = None
    for cell, value in marks:
        kept = value in unknown_allowed and not is_known(value, room.content)
        if reason := misplaced(cell, value) if kept else refusal(cell, value, number, room.content):
            first_refusal = first_refusal or f"{cell.name}: {reason}"
            continue
        if value == PLAYER:
            for x, y in players:
                rows[y][x] = FLOOR if rows[y][x] == PLAYER else rows[y][x]
            players = [cell]
        rows[cell.y][cell.x] = value
    return Painted(Room.from_rows(rows, room.content), first_refusal)


def overwritten(room: Room, marks: Marks) -> Room:
    """With these values in these cells, whether or not they may go there."""
    rows = [list(row) for row in room.rows]
    for (x, y), value in marks:
        rows[y][x] = value
    return Room.from_rows(rows, room.content)


def replaced(room: Room, values: Mapping[str, str]) -> Room:
    """With each of these values replaced, wherever it is. The same object if it has none."""
    marks = [(cell, values[room[cell]]) for cell in room.find(*values)]
    return overwritten(room, marks) if marks else room
