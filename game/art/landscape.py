"""White shapes for the country outside the dungeon, as wide as the picture. A tint colours them."""

from math import sin

from PIL import Image, ImageDraw

from game.art.filters import white_image

WIDTH = 320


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
