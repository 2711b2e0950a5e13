"""The small picture of any enemy, tile or theme."""

from game.art.rooms.scenery import icon_of
from game.content.own.rows import AnyRow
from game.core.cells import Point
from game.core.themes import Theme
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect

_BANDS = ((1, 3), (5, 5), (9, 8))
"""A theme's rock, wall and floor: each one's place in its palette, and its height in pixels."""


def paint_icon(canvas: Canvas, row: AnyRow | None, at: Point, zoom: int) -> None:
    """With no row, which is how a wrong declaration is left, it is the sign for an error."""
    if not isinstance(row, Theme):
        canvas.sprite(icon_of(row) if row else "icons/error", at, zoom=zoom)
        return
    rest, shades = Rect(*at, 0, 0).inset(-8 * zoom), row.palette.split()
    for shade, height in _BANDS:
        band, rest = rest.cut_top(height * zoom)
        red, green, blue = bytes.fromhex(shades[shade])
        canvas.box(band, (red, green, blue, 255))
