"""Which 20 by 10 cells of a map are the room."""

from game.level.room import HEIGHT, WIDTH
from game.tiled._patch import Box, Patch, around
from game.tiled.errors import MapError

_ROOM = Box(0, 0, WIDTH, HEIGHT)


def choose_window(extent: Box | None, patches: list[Patch], crop: tuple[int, int] | None) -> Box:
    """`extent` is None for an infinite map, whose columns and rows may be negative."""
    if extent is None:
        return _in_infinite(_painted(patches), crop)
    size = f"The map is {extent.width} by {extent.height}"
    if not extent.holds(_ROOM):
        raise MapError(f"{size}, and a room is {WIDTH} by {HEIGHT}. In Tiled, use Resize Map.")
    if crop:
        window = Box(*crop, WIDTH, HEIGHT)
        if not extent.holds(window):
            raise MapError(
                f"{size}, so a room cropped at {window.x},{window.y} does not fit. Use a column "
                f"from 0 to {extent.width - WIDTH} and a row from 0 to {extent.height - HEIGHT}."
            )
        return window
    if extent != _ROOM:
        raise MapError(
            f"{size}, and a room is {WIDTH} by {HEIGHT}. "
            "In Tiled, use Resize Map, or take a part with infame convert --crop X,Y."
        )
    painted = _painted(patches)
    if painted and not extent.holds(painted):
        raise MapError(
            f"An object or a shifted layer lies outside the map: tiles run {_span(painted)}. "
            "Move it inside, or leave it out with infame convert --crop 0,0."
        )
    return _ROOM


def _in_infinite(painted: Box | None, crop: tuple[int, int] | None) -> Box:
    if painted is None:
        raise MapError("The map is infinite and has no tiles. In Tiled, paint the room first.")
    if crop:
        window = Box(*crop, WIDTH, HEIGHT)
        if not window.overlap(painted):
            raise MapError(
                f"A room cropped at {window.x},{window.y} is empty: tiles run {_span(painted)}. "
                "Crop inside them."
            )
        return window
    if (painted.width, painted.height) != (WIDTH, HEIGHT):
        raise MapError(
            f"The map is infinite and its tiles cover {painted.width} by {painted.height}, "
            f"{_span(painted)}. A room is {WIDTH} by {HEIGHT}: paint its whole border, or give "
            "its top left cell with infame convert --crop X,Y."
        )
    return painted


def _painted(patches: list[Patch]) -> Box | None:
    boxes = [box for patch in patches if (box := patch.painted())]
    return around(boxes) if boxes else None


def _span(box: Box) -> str:
    return f"from {box.x},{box.y} to {box.right - 1},{box.bottom - 1}"
