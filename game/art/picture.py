"""A picture as plain bytes, which is the same on the desktop and in a browser.

Python is slow by the pixel, so the work is done on whole rows and runs, by slices and tables.
"""

import re
import sys
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce
from itertools import accumulate
from operator import or_

from game.core.colours import Colour

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""

_RUN = re.compile(rb"\xff+|[^\0\xff]+")


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    data: bytes = field(repr=False)
    """Red, green, blue and opacity for each pixel, in reading order."""

    @staticmethod
    def filled(width: int, height: int, colour: Colour = (0, 0, 0, 0)) -> "Picture":
        return Picture(width, height, bytes(colour) * (width * height))

    @staticmethod
    def grid(rows: Iterable[Sequence["Picture"]]) -> "Picture":
        """Pictures side by side. Those of a row are equally high, and rows are equally wide."""
        parts = (zip(*(picture.rows for picture in row), strict=True) for row in rows)
        lines = [b"".join(line) for part in parts for line in part]
        return Picture(len(lines[0]) // 4, len(lines), b"".join(lines))

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def alpha(self) -> bytes:
        """The opacity of each pixel."""
        return self.data[3::4]

    @cached_property
    def rows(self) -> list[bytes]:
        return split(self.data, 4 * self.width)

    def with_alpha(self, alpha: bytes) -> "Picture":
        data = bytearray(self.data)
        data[3::4] = alpha
        return Picture(self.width, self.height, bytes(data))

    def pixel(self, x: int, y: int) -> Colour:
        start = 4 * (y * self.width + x)
        red, green, blue, alpha = self.data[start : start + 4]
        return red, green, blue, alpha

    def bounds(self) -> Box | None:
        """The box round all that is not clear."""
        return _bounds(split(self.alpha, self.width), 1)

    def changed_box(self, other: "Picture") -> Box | None:
        """The box round all that differs from another picture of this size."""
        pitch, number = 4 * self.width, int.from_bytes
        pairs = zip(split(self.data, pitch), split(other.data, pitch), strict=True)
        changes = {y: number(a) ^ number(b) for y, (a, b) in enumerate(pairs) if a != b}
        across = _bounds([reduce(or_, changes.values(), 0).to_bytes(pitch)], 4)
        return across and (across[0], min(changes), across[2], max(changes) + 1)

    def crop(self, box: Box) -> "Picture":
        """Any part of the box that lies outside the picture is clear."""
        left, top, right, bottom = box
        pitch, margin = 4 * (right - left), bytes(4 * max(0, -left))
        start, end, step = 4 * max(0, left), 4 * max(0, min(right, self.width)), 4 * self.width
        rows = (
            self.data[y * step + start : y * step + end] if y >= 0 else b""
            for y in range(top, bottom)
        )
        lines = ((margin + row)[:pitch].ljust(pitch, b"\0") for row in rows)
        return Picture(right - left, bottom - top, b"".join(lines))

    def covered(self, layers: Iterable["Layer"]) -> "Picture":
        """This picture with others laid over it in turn. What overhangs its edge is cut off."""
        pixels, width = array("I", self.data), self.width
        for layer, left, top in layers:
            right, bottom = min(layer.width, width - left), min(layer.height, self.height - top)
            if right <= max(0, -left) or bottom <= max(0, -top):
                continue
            if (part := (max(0, -left), max(0, -top), right, bottom)) != (0, 0, *layer.size):
                layer, left, top = layer.crop(part), max(0, left), max(0, top)
            corner = top * width + left
            for x, y, run, opaque in layer._runs:
                start = corner + y * width + x
                span = slice(start, start + len(run))
                pixels[span] = run if opaque else array("I", map(_blended, run, pixels[span]))
        return Picture(width, self.height, pixels.tobytes())

    def resized(self, width: int, height: int) -> "Picture":
        """Each pixel is the nearest one, so edges stay sharp."""
        pixels = array("I", self.data)
        columns = [pixels[x :: self.width] for x in _nearest(self.width, width)]
        turned = array("I", b"".join(columns))
        rows = [turned[y :: self.height] for y in range(self.height)]
        return Picture(width, height, b"".join(rows[y] for y in _nearest(self.height, height)))

    @cached_property
    def _runs(self) -> list[tuple[int, int, "array[int]", bool]]:
        """Where each run of opaque or of translucent pixels starts, its pixels, and which it is."""
        pixels, width = array("I", self.data), self.width
        return [
            (run.start(), y, pixels[y * width + run.start() : y * width + run.end()], 255 in run[0])
            for y, row in enumerate(split(self.alpha, width))
            for run in _RUN.finditer(row)
        ]


Layer = tuple[Picture, int, int]
"""A picture, and where its top left corner goes."""


def split(data: bytes, length: int) -> list[bytes]:
    return [data[start : start + length] for start in range(0, len(data), length)]


@lru_cache(maxsize=4096)
def _blended(over: int, under: int) -> int:
    (*top, cover), (*bottom, alpha) = (n.to_bytes(4, sys.byteorder) for n in (over, under))
    shown, left = 255 * cover, (255 - cover) * alpha
    mixed = ((a * shown + b * left) / (shown + left) for a, b in zip(top, bottom, strict=True))
    return int.from_bytes([*map(round, mixed), round((shown + left) / 255)], sys.byteorder)


def _nearest(length: int, count: int) -> Iterator[int]:
    step = length / count
    return map(int, accumulate([step] * (count - 1), initial=step / 2))


def _bounds(rows: list[bytes], depth: int) -> Box | None:
    """The box round all bytes but zeros, where a pixel is `depth` bytes."""
    ends = {y: end for y, row in enumerate(rows) if (end := len(row.rstrip(b"\0")))}
    if not ends:
        return None
    start = min(len(rows[y]) - len(rows[y].lstrip(b"\0")) for y in ends)
    return start // depth, min(ends), -(-max(ends.values()) // depth), max(ends) + 1
