"""White shapes that are drawn by code and not kept on a sheet. A tint colours them."""

from math import sin

from game.art.filters import white_image
from game.art.picture import Picture

WIDTH = 320
"""Landscapes are as wide as the picture."""


def ridge(height: int, peaks: float, rugged: bool) -> Picture:
    """A line of mountains or of round hills, with about that many peaks."""
    tops = []
    for x in range(WIDTH):
        along = x / WIDTH * peaks
        if rugged:
            rise = (
                0.6 * _zigzag(along + 0.3) + 0.3 * _zigzag(2.3 * along) + 0.1 * _zigzag(7 * along)
            )
        else:
            rise = 0.5 + 0.3 * sin(6.3 * along) + 0.2 * sin(10 * along + 1)
        tops.append(round((height - 1) * (1 - rise)))
    return white_image(WIDTH, bytes([255 * (y >= top) for y in range(height) for top in tops]))


def dither() -> Picture:
    """Four rows that thicken downward, to blend one band of sky into the next."""
    rows = ("1000", "0101", "1010", "1101")
    return white_image(WIDTH, bytes(255 * int(row[x % 4]) for row in rows for x in range(WIDTH)))


def _zigzag(along: float) -> float:
    return abs(along % 1 * 2 - 1)


def circle(radius: int, weight: int, fill: int) -> Picture:
    """A rim `weight` pixels thick, round a middle whose opacity is `fill`."""
    outer, inner, rows = _arc(radius), _arc(radius - weight + 1), []
    for y in range(radius):
        start, end = min(inner.get(y, [0])), max(outer[y]) + 1
        half = bytes([fill] * start + [255] * (end - start)).ljust(radius, b"\0")
        rows.append(half[::-1] + half)
    return white_image(2 * radius, b"".join(rows[::-1] + rows))


def _arc(radius: int) -> dict[int, list[int]]:
    """The columns that a quarter of a thin ring has in each row, both counted from the middle."""

    def error(step: tuple[int, int]) -> int:
        return abs((2 * step[0] + 1) ** 2 + (2 * step[1] + 1) ** 2 - (2 * radius - 1) ** 2)

    x, y, columns = radius - 1, 0, {0: [radius - 1]}
    while (x, y) != (0, radius - 1):
        x, y = min([(x, y + 1), (x - 1, y + 1), (x - 1, y)][: 3 if x else 1], key=error)
        columns.setdefault(y, []).append(x)
    return columns
