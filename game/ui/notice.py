"""A strip of text over the bottom of the picture."""

from game.art import colours
from game.art.lettering import PIXEL
from game.ui.canvas import Canvas, Style
from game.ui.rect import Rect
from game.ui.stage import STAGE

_STYLE = Style(PIXEL, 8)
_LINE = 6.5


def paint_notice(
    canvas: Canvas, text: str, bottom: float = STAGE.bottom, least: tuple[float, float] = (0, 0)
) -> Rect:
    """It lies over the bottom wall, where it hides no floor unless it is very long."""
    lines = canvas.wrap(text, _STYLE, 300)[:4]
    width = max(canvas.measure(line, _STYLE) for line in lines) + 10
    width, height = max(width, least[0]), max(_LINE * len(lines) + 4, least[1])
    strip = Rect((STAGE.width - width) / 2, bottom - height - 0.5, width, height)
    canvas.box(strip, colours.NIGHT)
    canvas.outline(strip, colours.HOVER, 0.5)
    for row, line in enumerate(lines):
        at = (strip.centre[0], strip.centre[1] + _LINE * (row - (len(lines) - 1) / 2))
        canvas.text(line, at, _STYLE, colours.GOLD, "centre")
    return strip
