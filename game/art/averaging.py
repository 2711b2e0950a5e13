"""Smaller copies of a picture, in which each pixel is the mean of those that it stands for.

Pixels are read as one long integer with gaps between the channels, so one addition sums them all.
"""

from array import array
from itertools import pairwise

from game.art.picture import Picture, split


def halved(picture: Picture) -> Picture:
    """Both lengths must be even. It takes a third of the time that `averaged` does."""
    rows = split(picture.data, 4 * picture.width)
    even, odd = (array("I", b"".join(rows[first::2])) for first in (0, 1))
    corners = [int.from_bytes(half[first::2]) for half in (even, odd) for first in (0, 1)]
    length = len(picture.data) // 4
    ones = int.from_bytes(b"\0\1" * (length // 2))
    lanes, means = 255 * ones, 0
    for shift in (0, 8):
        total = sum((corner >> shift & lanes for corner in corners), 2 * ones)
        means |= (total >> 2 & lanes) << shift
    return Picture(picture.width // 2, picture.height // 2, means.to_bytes(length))


def averaged(picture: Picture, width: int, height: int) -> Picture:
    return _with_height(_turned(_with_height(_turned(picture), width)), height)


def _turned(picture: Picture) -> Picture:
    """Rows become columns."""
    pixels = array("I", picture.data)
    columns = (pixels[x :: picture.width] for x in range(picture.width))
    return Picture(picture.height, picture.width, b"".join(columns))


def _with_height(picture: Picture, height: int) -> Picture:
    rows = split(picture.data, 4 * picture.width)
    if height >= len(rows):
        nearest = (rows[(2 * y + 1) * len(rows) // (2 * height)] for y in range(height))
        return Picture(picture.width, height, b"".join(nearest))
    edges = ((2 * y * len(rows) + height) // (2 * height) for y in range(height + 1))
    return Picture(picture.width, height, b"".join(_mean(rows[a:b]) for a, b in pairwise(edges)))


def _mean(rows: list[bytes]) -> bytes:
    if len(rows) == 1:
        return rows[0]
    # Three bytes to a channel. After multiplying by the reciprocal, the first holds the mean.
    lanes = bytearray(3 * len(rows[0]))
    total = int.from_bytes(bytes((0, 0, len(rows) // 2)) * len(rows[0]))
    for row in rows:
        lanes[2::3] = row
        total += int.from_bytes(lanes)
    return (total * -(-65536 // len(rows))).to_bytes(len(lanes))[::3]
