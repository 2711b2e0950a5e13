"""The image of an exported tileset."""

import io
from collections.abc import Sequence

from game.art.picture import Picture
from game.art.rooms.png_export import as_image
from game.art.rooms.scenery import icon
from game.art.sheets import TILE, frames
from game.content.content import Content
from game.content.tiles import FLOOR
from game.core.colours import GOLD, NIGHT
from game.level.tokens import is_exit

COLUMNS = 10

# Three pixels by five, since four digits must fit on one tile and no font goes that small.
_DIGITS = (
    "### .#. ### ### #.# ### ### ### ### ###",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#",
    "#.# .#. ### .## ### ### ### ..# ### ###",
    "#.# .#. #.. ..# ..# ..# #.# .#. #.# ..#",
    "### ### ### ### ..# ### ### .#. ### ###",
)
_PITCH = 4


def sheet_size(count: int) -> tuple[int, int]:
    return COLUMNS * TILE, -(-count // COLUMNS) * TILE


def draw_sheet(values: Sequence[str], content: Content) -> bytes:
    """A PNG with a tile for each value, in reading order."""
    corners = ((n % COLUMNS * TILE, n // COLUMNS * TILE) for n in range(len(values)))
    tiles = ((_tile(value, content), *at) for value, at in zip(values, corners, strict=True))
    sheet = as_image(Picture.filled(*sheet_size(len(values))).covered(tiles))
    png = io.BytesIO()
    sheet.save(png, "PNG")
    return png.getvalue()


def _tile(value: str, content: Content) -> Picture:
    layers = [(frames(icon(value, content))[0], 0, 0)]
    if is_exit(value):
        width = _PITCH * len(value) - 1
        left, top = (TILE - width + 1) // 2, TILE // 2 - 1
        layers.append((Picture.filled(width + 2, len(_DIGITS) + 2, NIGHT), left - 1, top - 1))
        for y, line in enumerate(_DIGITS):
            shapes = line.split()
            for x, dot in enumerate(".".join(shapes[int(digit)] for digit in value)):
                if dot == "#":
                    layers.append((Picture.filled(1, 1, GOLD), left + x, top + y))
    return frames(icon(FLOOR, content))[0].covered(layers)
