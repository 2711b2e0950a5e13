"""Chooses which 20 by 10 cells of a map are the room."""

from game.core.words import mark, tr
from game.level.room import HEIGHT, WIDTH
from game.tiled.errors import refusal

Pair = tuple[int, int]

_NO_TILES = mark("The map is infinite and has no tiles. In Tiled, paint the room first.")
_CROP_IS_EMPTY = mark("A room cropped at {corner} is empty: tiles run {span}. Crop inside them.")
_WRONG_SPAN = mark(
    "The map is infinite and its tiles cover {width} by {height}, {span}. "
    "A room is {columns} by {rows}: paint its whole border, or "
    "give its top left cell with infame convert --crop X,Y."
)
_TOO_SMALL = mark(
    "The map is {width} by {height}, and a room is {columns} by {rows}. In Tiled, use Resize Map."
)
_CROP_OUTSIDE = mark(
    "The map is {width} by {height}, so a room cropped at {corner} does not fit. "
    "Use a column from 0 to {last_x} and a row from 0 to {last_y}."
)
_TOO_LARGE = mark(
    "The map is {width} by {height}, and a room is {columns} by {rows}. "
    "In Tiled, use Resize Map, or take a part with infame convert --crop X,Y."
)
_TILE_OUTSIDE = mark(
    "An object or a shifted layer lies outside the map: tiles run {span}. "
    "Move it inside, or leave it out with infame convert --crop 0,0."
)


def room_origin(size: Pair | None, columns: set[int], rows: set[int], crop: Pair | None) -> Pair:
    """The room's top left cell, given where there are tiles. An infinite map has no `size`."""
    left, right = min(columns, default=0), max(columns, default=0)
    top, bottom = min(rows, default=0), max(rows, default=0)
    width, height = size or (right - left + 1, bottom - top + 1)
    last_x, last_y = width - WIDTH, height - HEIGHT
    x, y = crop or ((0, 0) if size else (left, top))
    if size is None:
        faults = {
            _NO_TILES: not columns,
            _CROP_IS_EMPTY: crop and not (left - WIDTH < x <= right and top - HEIGHT < y <= bottom),
            _WRONG_SPAN: not crop and (width, height) != (WIDTH, HEIGHT),
        }
    else:
        faults = {
            _TOO_SMALL: last_x < 0 or last_y < 0,
            _CROP_OUTSIDE: crop and not (0 <= x <= last_x and 0 <= y <= last_y),
            _TOO_LARGE: not crop and size != (WIDTH, HEIGHT),
            _TILE_OUTSIDE: not crop and (left < 0 or top < 0 or right >= WIDTH or bottom >= HEIGHT),
        }
    for fault, applies in faults.items():
        if applies:
            span = tr("from {first} to {last}", first=f"{left},{top}", last=f"{right},{bottom}")
            sizes = {"width": width, "height": height, "columns": WIDTH, "rows": HEIGHT}
            raise refusal(
                fault, span=span, corner=f"{x},{y}", last_x=last_x, last_y=last_y, **sizes
            )
    return x, y
