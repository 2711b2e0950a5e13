"""Chooses which 20 by 10 cells of a map are the room."""

from game.core.words import mark, tr
from game.level.room import HEIGHT, WIDTH
from game.tiled.errors import TiledError, refusal

Pair = tuple[int, int]


def room_origin(size: Pair | None, columns: set[int], rows: set[int], crop: Pair | None) -> Pair:
    """The room's top left cell, given where there are tiles. An infinite map has no `size`."""
    left, right = min(columns, default=0), max(columns, default=0)
    top, bottom = min(rows, default=0), max(rows, default=0)
    span = tr("from {first} to {last}", first=f"{left},{top}", last=f"{right},{bottom}")
    width, height = size or (right - left + 1, bottom - top + 1)
    x, y = crop or (0, 0)

    def refuse(sentence: str, **places: int) -> TiledError:
        places |= {"width": width, "height": height, "columns": WIDTH, "rows": HEIGHT}
        return refusal(sentence, span=span, corner=f"{x},{y}", **places)

    if size is None:
        if not columns:
            raise refuse(
                mark("The map is infinite and has no tiles. In Tiled, paint the room first.")
            )
        if crop and not (left - WIDTH < x <= right and top - HEIGHT < y <= bottom):
            raise refuse(
                mark("A room cropped at {corner} is empty: tiles run {span}. Crop inside them.")
            )
        if not crop and (width, height) != (WIDTH, HEIGHT):
            raise refuse(
                mark(
                    "The map is infinite and its tiles cover {width} by {height}, {span}. "
                    "A room is {columns} by {rows}: paint its whole border, or "
                    "give its top left cell with infame convert --crop X,Y."
                )
            )
        return crop or (left, top)
    last_x, last_y = width - WIDTH, height - HEIGHT
    if last_x < 0 or last_y < 0:
        raise refuse(
            mark(
                "The map is {width} by {height}, and a room is {columns} by {rows}. "
                "In Tiled, use Resize Map."
            )
        )
    if crop and not (0 <= x <= last_x and 0 <= y <= last_y):
        fault = mark(
            "The map is {width} by {height}, so a room cropped at {corner} does not fit. "
            "Use a column from 0 to {last_x} and a row from 0 to {last_y}."
        )
        raise refuse(fault, last_x=last_x, last_y=last_y)
    if not crop and size != (WIDTH, HEIGHT):
        raise refuse(
            mark(
                "The map is {width} by {height}, and a room is {columns} by {rows}. "
                "In Tiled, use Resize Map, or take a part with infame convert --crop X,Y."
            )
        )
    if not crop and (left < 0 or top < 0 or right >= WIDTH or bottom >= HEIGHT):
        raise refuse(
            mark(
                "An object or a shifted layer lies outside the map: tiles run {span}. "
                "Move it inside, or leave it out with infame convert --crop 0,0."
            )
        )
    return x, y
