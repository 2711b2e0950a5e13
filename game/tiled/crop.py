"""Chooses which 20 by 10 cells of a map are the room."""

from game.level.room import HEIGHT, WIDTH
from game.tiled.errors import TiledError

Pair = tuple[int, int]


def room_origin(size: Pair | None, columns: set[int], rows: set[int], crop: Pair | None) -> Pair:
    """The room's top left cell, given where there are tiles. An infinite map has no `size`."""
    left, right = min(columns, default=0), max(columns, default=0)
    top, bottom = min(rows, default=0), max(rows, default=0)
    span, room = f"from {left},{top} to {right},{bottom}", f"room is {WIDTH} by {HEIGHT}"
    if size is None:
        if not columns:
            remedy = "In Tiled, paint the room first."
            raise TiledError(f"The map is infinite and has no tiles. {remedy}")
        if crop and not (left - WIDTH < crop[0] <= right and top - HEIGHT < crop[1] <= bottom):
            subject = f"A room cropped at {crop[0]},{crop[1]}"
            raise TiledError(f"{subject} is empty: tiles run {span}. Crop inside them.")
        width, height = right - left + 1, bottom - top + 1
        if not crop and (width, height) != (WIDTH, HEIGHT):
            raise TiledError(
                f"The map is infinite and its tiles cover {width} by {height}, {span}. "
                f"A {room}: paint its whole border, or "
                "give its top left cell with infame convert --crop X,Y."
            )
        return crop or (left, top)
    last_x, last_y = size[0] - WIDTH, size[1] - HEIGHT
    subject = f"The map is {size[0]} by {size[1]}"
    if last_x < 0 or last_y < 0:
        raise TiledError(f"{subject}, and a {room}. In Tiled, use Resize Map.")
    if crop and not (0 <= crop[0] <= last_x and 0 <= crop[1] <= last_y):
        raise TiledError(
            f"{subject}, so a room cropped at {crop[0]},{crop[1]} does not fit. "
            f"Use a column from 0 to {last_x} and a row from 0 to {last_y}."
        )
    if not crop and size != (WIDTH, HEIGHT):
        remedy = "In Tiled, use Resize Map, or take a part with infame convert --crop X,Y."
        raise TiledError(f"{subject}, and a {room}. {remedy}")
    if not crop and (left < 0 or top < 0 or right >= WIDTH or bottom >= HEIGHT):
        raise TiledError(
            f"An object or a shifted layer lies outside the map: tiles run {span}. "
            "Move it inside, or leave it out with infame convert --crop 0,0."
        )
    return crop or (0, 0)
