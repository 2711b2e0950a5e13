"""White shapes that are drawn by code and not kept on a sheet. A tint colours them."""

from math import sin

from PIL import Image, ImageDraw

from game.art.filters import white_image

WIDTH = 320
"""Landscapes are as wide as the picture."""


def ridge(height: int, peaks: float, rugged: bool) -> Image.Image:
    """A line of mountains or of round hills, with about that many peaks."""
    mask = Image.new("L", (WIDTH, height))
    for x in range(WIDTH):
        along = x / WIDTH * peaks
        if rugged:
            rise = (
                0.6 * _zigzag(along + 0.3) + 0.3 * _zigzag(2.3 * along) + 0.1 * _zigzag(7 * along)
            )
        else:
            rise = 0.5 + 0.3 * sin(6.3 * along) + 0.2 * sin(10 * along + 1)
        ImageDraw.Draw(mask).line((x, round((height - 1) * (1 - rise)), x, height), 255)
    return white_image(mask)


def dither() -> Image.Image:
    """Four rows that thicken downward, to blend one band of sky into the next."""
    mask = Image.new("L", (WIDTH, 4))
    rows = ("1000", "0101", "1010", "1101")
    mask.putdata([255 * int(row[x % 4]) for row in rows for x in range(WIDTH)])
    return white_image(mask)


def _zigzag(along: float) -> float:
    return abs(along % 1 * 2 - 1)


def circle(radius: int, weight: int, fill: int) -> Image.Image:
    """A rim `weight` pixels thick, round a middle whose opacity is `fill`."""
    mask = Image.new("L", (2 * radius, 2 * radius))
    ImageDraw.Draw(mask).ellipse((0, 0, 2 * radius - 1, 2 * radius - 1), fill, 255, weight)
    return white_image(mask)
