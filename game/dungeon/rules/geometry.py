"""Points, boxes and straight lines, in tiles from the top left."""

from collections.abc import Iterable
from functools import cache
from math import sqrt, trunc

from game.core.cells import DOWN, LEFT, RIGHT, UP, Cell, Point, Side
from game.dungeon.rules.tuning import BODY

Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""

HALF = BODY / 2
EPSILON = 1e-6
"""Slack for rounding, so that flush is neither apart nor overlapping."""
DIAGONAL = sqrt(0.5)
_cell = cache(Cell)  # Several times quicker than making one.


def centre(cell: Cell) -> Point:
    return (cell.x + 0.5, cell.y + 0.5)


def cell_at(point: Point) -> Cell:
    return _cell(trunc(point[0]), trunc(point[1]))


def distance(a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    return sqrt(dx * dx + dy * dy)


def heading(a: Point, b: Point) -> Point:
    """The unit step from `a` toward `b`, or no step if they are the same."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    length = sqrt(dx * dx + dy * dy) or 1.0
    return (dx / length, dy / length)


def ahead(point: Point, way: Point, length: float) -> Point:
    return (point[0] + way[0] * length, point[1] + way[1] * length)


def bearing(origin: Point, side: Side, point: Point) -> tuple[float, float]:
    """How far `point` lies toward `side` of `origin`, and how far off that line."""
    dx, dy = point[0] - origin[0], point[1] - origin[1]
    return dx * side[0] + dy * side[1], abs(dx * side[1] - dy * side[0])


def main_side(dx: float, dy: float) -> Side:
    if abs(dx) >= abs(dy):
        return RIGHT if dx > 0.0 else LEFT
    return DOWN if dy > 0.0 else UP


def square(point: Point, radius: float) -> Box:
    return (point[0] - radius, point[1] - radius, point[0] + radius, point[1] + radius)


def nearest_in(box: Box, point: Point) -> Point:
    (left, top, right, bottom), (x, y) = box, point
    return (
        left if x < left else right if x > right else x,
        top if y < top else bottom if y > bottom else y,
    )


def inside(boxes: Iterable[Box], point: Point) -> bool:
    return crosses(boxes, point, point)


def centred_in(box: Box) -> list[Cell]:
    """The cells whose centres are inside `box`, whether or not they are in the room."""
    left, top, right, bottom = box
    columns = [x for x in range(int(left), int(right) + 1) if left < x + 0.5 < right]
    rows = [y for y in range(int(top), int(bottom) + 1) if top < y + 0.5 < bottom]
    return [_cell(x, y) for x in columns for y in rows]


def crosses(boxes: Iterable[Box], a: Point, b: Point) -> bool:
    """Whether the line from `a` to `b` enters any box."""
    (ax, ay), (bx, by) = a, b
    dx, dy = bx - ax, by - ay
    west, east = (ax, bx) if bx > ax else (bx, ax)
    north, south = (ay, by) if by > ay else (by, ay)
    for left, top, right, bottom in boxes:
        if left < east and right > west and top < south and bottom > north:
            # The bounds overlap, so only the line's own normal can still separate them.
            off = (left + right - 2 * ax) * dy - (top + bottom - 2 * ay) * dx
            if abs(off) <= (right - left) * abs(dy) + (bottom - top) * abs(dx):
                return True
    return False


def cover(cells: Iterable[Cell], margin: float) -> list[Box]:
    """Few boxes that cover `cells`, each grown by `margin`."""
    left = dict.fromkeys(sorted(cells))
    boxes = []
    while left:
        x, y = next(iter(left))
        width = height = 1
        while (x + width, y) in left:
            width += 1
        while all((x + step, y + height) in left for step in range(width)):
            height += 1
        for across in range(width):
            for down in range(height):
                del left[Cell(x + across, y + down)]
        boxes.append((x - margin, y - margin, x + width + margin, y + height + margin))
    return boxes
