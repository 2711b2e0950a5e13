"""Rectangles of tiles. A layer, a chunk and a tile object each come down to one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

GID_BITS = 0x0FFFFFFF
"""The four bits above these flip and turn a tile."""


class Box(NamedTuple):
    """In cells, as Tiled counts them."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def holds(self, other: "Box") -> bool:
        return self.overlap(other) == other

    def overlap(self, other: "Box") -> "Box | None":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(x, y, right - x, bottom - y) if x < right and y < bottom else None


def around(boxes: Sequence[Box]) -> Box:
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    return Box(x, y, max(box.right for box in boxes) - x, max(box.bottom for box in boxes) - y)


class Patch(NamedTuple):
    box: Box
    gids: Sequence[int]
    """In reading order, with their flip bits. 0 is an empty cell."""
    token: str | None = None
    """What a tile object says that it is, whatever its tile."""
    fault: str | None = None
    """Why it cannot be part of a room. Outside the crop, that does no harm."""

    def within(self, window: Box) -> Iterator[tuple[int, int, int]]:
        """The column and row in `window`, and the gid, of each filled cell there."""
        if part := self.box.overlap(window):
            for y in range(part.y, part.bottom):
                start = (y - self.box.y) * self.box.width - self.box.x
                for x in range(part.x, part.right):
                    if (gid := self.gids[start + x]) & GID_BITS:
                        yield x - window.x, y - window.y, gid

    def painted(self) -> Box | None:
        """The smallest box that holds every filled cell."""
        gids, (x, y, width, height) = self.gids, self.box
        if not any(gids):
            return None
        columns, rows = range(width), range(height)
        left, right = (
            next(n for n in order if any(gids[n::width])) for order in (columns, columns[::-1])
        )
        top, bottom = (
            next(n for n in order if any(gids[n * width : (n + 1) * width]))
            for order in (rows, rows[::-1])
        )
        return Box(x + left, y + top, right - left + 1, bottom - top + 1)
