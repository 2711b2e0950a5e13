"""The sheet that a designer paints over to give a row a whole picture of its own."""

from game.art import terrain
from game.art.own.motions import Frames, centred
from game.art.picture import Picture
from game.art.sheets import frames
from game.content.enemies import EnemyType
from game.content.own.layouts import sheet_layout
from game.content.own.rows import AnyRow
from game.content.tiles import PLAYER
from game.core.png_files import encode
from game.core.themes import Theme


def template(row: AnyRow) -> bytes:
    """A PNG file of the row as it looks now. The player's row is the tile `PLAYER`."""
    layout = sheet_layout(row)
    cell = layout.cell_width, layout.cell_height
    lines = (
        [*_line(row, name), *[Picture.filled(*cell)] * layout.columns] for name in layout.lines
    )
    sheet = Picture.grid([centred(f, *cell) for f in line[: layout.columns]] for line in lines)
    return encode(sheet.width, sheet.height, sheet.data)


def _line(row: AnyRow, name: str) -> Frames:
    if isinstance(row, Theme):
        return terrain.pieces(row, name)
    if isinstance(row, EnemyType):
        return frames(row.sheet / name)
    if row.code == PLAYER:
        return frames(row.icon.sheet / name)
    return frames(row.icon.variant(name) if name else row.icon)
