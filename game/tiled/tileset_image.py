"""The image of an exported tileset."""

import io
from collections.abc import Sequence

from PIL import Image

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
    sheet = Image.new("RGBA", sheet_size(len(values)))
    for index, value in enumerate(values):
        sheet.paste(_tile(value, content), (index % COLUMNS * TILE, index // COLUMNS * TILE))
    png = io.BytesIO()
    sheet.save(png, "PNG")
    return png.getvalue()


def _tile(value: str, content: Content) -> Image.Image:
    tile = frames(icon(FLOOR, content))[0].copy()
    tile.alpha_composite(frames(icon(value, content))[0])
    if is_exit(value):
        width = _PITCH * len(value) - 1
        left, top = (TILE - width + 1) // 2, TILE // 2 - 1
        tile.paste(NIGHT, (left - 1, top - 1, left + width + 1, top + len(_DIGITS) + 1))
        for y, line in enumerate(_DIGITS):
            shapes = line.split()
            for x, dot in enumerate(".".join(shapes[int(digit)] for digit in value)):
                if dot == "#":
                    tile.putpixel((left + x, top + y), GOLD)
    return tile
