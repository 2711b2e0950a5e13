"""What a straight line across a room meets: obstacles, and slow ground."""

from collections.abc import Iterable
from itertools import accumulate
from math import inf, sqrt, trunc
from operator import or_

from game.core.cells import Point
from game.dungeon.rules.geometry import EPSILON, HALF, Box
from game.level.room import HEIGHT, WIDTH

_NEAR = 1 + HALF - EPSILON  # How near the room's edge a centre can be.
_FAR_X, _FAR_Y = WIDTH - _NEAR, HEIGHT - _NEAR


class Ground:
    """Boxes, each with its pace, which is 0 for an obstacle.

    A line is tried only against the boxes in its own rows and columns. A set of boxes is an integer
    with a bit for each, the slowest highest, so the first box that is met decides.
    """

    def __init__(self, paced: Iterable[tuple[float, Box]]) -> None:
        ranked = sorted(paced, reverse=True)
        self._boxes = [(*box, pace, 1 << n) for n, (pace, box) in enumerate(ranked)]
        self._obstacles = sum(bit for *_, pace, bit in self._boxes if not pace)
        self._columns = _spans([(box[0], box[2]) for _, box in ranked], WIDTH)
        self._rows = _spans([(box[1], box[3]) for _, box in ranked], HEIGHT)

    def allows(self, point: Point) -> bool:
        """Whether a body can stand there."""
        x, y = point
        if not (_NEAR < x < _FAR_X and _NEAR < y < _FAR_Y):
            return False
        column, row = trunc(x), trunc(y)
        near = self._obstacles & self._columns[column][column] & self._rows[row][row]
        while near:
            left, top, right, bottom, _, bit = self._boxes[near.bit_length() - 1]
            if left < x < right and top < y < bottom:
                return False
            near ^= bit
        return True

    def clear(self, a: Point, b: Point) -> bool:
        """Whether a body at `a` can go straight to `b`."""
        (ax, ay), (bx, by) = a, b
        in_bounds = _NEAR < bx < _FAR_X and _NEAR < by < _FAR_Y
        return in_bounds and self._pace(ax, ay, bx, by, self._obstacles) > 0.0

    def price(self, a: Point, b: Point) -> float:
        """A straight line's cost in floor tiles.

        All of it is priced at the slowest pace that it meets. That is never too low, and exact for
        the lines of a quickest way, which change pace only at nodes.
        """
        (ax, ay), (bx, by) = a, b
        pace = self._pace(ax, ay, bx, by, -1)
        return sqrt((bx - ax) * (bx - ax) + (by - ay) * (by - ay)) / pace if pace else inf

    def _pace(self, ax: float, ay: float, bx: float, by: float, among: int) -> float:
        """The pace of the slowest box that the line enters, tested as in `geometry.crosses`."""
        near = among & self._columns[trunc(ax)][trunc(bx)] & self._rows[trunc(ay)][trunc(by)]
        if not near:
            return 1.0
        dx, dy, boxes = bx - ax, by - ay, self._boxes
        west, east = (ax, bx) if dx > 0.0 else (bx, ax)
        north, south = (ay, by) if dy > 0.0 else (by, ay)
        while near:
            left, top, right, bottom, pace, bit = boxes[near.bit_length() - 1]
            if left < east and right > west and top < south and bottom > north:
                off = (left + right - 2.0 * ax) * dy - (top + bottom - 2.0 * ay) * dx
                if abs(off) <= (right - left) * (south - north) + (bottom - top) * (east - west):
                    return pace
            near ^= bit
        return 1.0


def _spans(extents: list[tuple[float, float]], lanes: int) -> list[list[int]]:
    """For any two rows or columns, the set of the extents that reach them or lie between."""
    within = [0] * (lanes + 1)  # A line may end just outside the room.
    for n, (low, high) in enumerate(extents):
        for lane in range(trunc(low), trunc(high) + 1):
            within[lane] |= 1 << n
    onward = [list(accumulate(within[first:], or_)) for first in range(lanes + 1)]
    return [[onward[min(a, b)][abs(a - b)] for b in range(lanes + 1)] for a in range(lanes + 1)]
