"""Strips of text over a room's wall."""

from collections.abc import Collection

from game.art.sheets import TILE
from game.art.text_images import PIXEL
from game.core import colours
from game.level import Cell
from game.ui.dungeon.room_view import PLAY_AREA
from game.ui.render.canvas import Canvas, Style
from game.ui.render.rect import Rect

_STYLE = Style(PIXEL, 8)
_LINE = 6.5


def place_strip(width: float, height: float, doors: Collection[Cell] = ()) -> Rect:
    """Over the bottom wall or else the top one, where it hides no door if that can be helped."""
    spare = PLAY_AREA.width - width
    places = [
        Rect(x, y, width, height)
        for y in (PLAY_AREA.bottom - height - 0.5, PLAY_AREA.y + 0.5)
        for x in (spare / 2, min(2, spare / 2), max(spare - 2, spare / 2))
    ]
    middles = [(PLAY_AREA.x + (x + 0.5) * TILE, PLAY_AREA.y + (y + 0.5) * TILE) for x, y in doors]
    return min(places, key=lambda place: sum(map(place.inset(-TILE / 2).holds, middles)))


def paint_notice(
    canvas: Canvas, text: str, doors: Collection[Cell] = (), least: tuple[float, float] = (0, 0)
) -> Rect:
    lines = canvas.wrap(text, _STYLE, 300)[:4]
    width = max(canvas.measure(line, _STYLE) for line in lines) + 10
    width, height = max(width, least[0]), max(_LINE * len(lines) + 4, least[1])
    strip = place_strip(width, height, doors)
    canvas.box(strip, colours.NIGHT)
    canvas.outline(strip, colours.HOVER, 0.5)
    for row, line in enumerate(lines):
        at = (strip.centre[0], strip.centre[1] + _LINE * (row - (len(lines) - 1) / 2))
        canvas.text(line, at, _STYLE, colours.GOLD, "centre")
    return strip
