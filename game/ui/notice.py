"""A strip of text over the bottom of the picture."""

from game.art import colours
from game.art.lettering import BOLD
from game.ui.canvas import Canvas, Style
from game.ui.rect import Rect
from game.ui.stage import STAGE

EXACT = Style(BOLD, 4.5)
"""For file names and tokens, where the pixel face's K is too like its H."""
_LINE = 6


def paint_notice(canvas: Canvas, text: str, bottom: float = STAGE.bottom) -> Rect:
    """It lies over the bottom wall, where it hides no floor unless it is very long."""
    lines = canvas.wrap(text, EXACT, 300)[:4]
    width = max(canvas.measure(line, EXACT) for line in lines) + 10
    height = _LINE * len(lines) + 4
    strip = Rect((STAGE.width - width) / 2, bottom - height - 0.5, width, height)
    canvas.box(strip, colours.NIGHT)
    canvas.outline(strip, colours.HOVER, 0.5)
    for row, line in enumerate(lines):
        at = (strip.centre[0], strip.y + 2 + _LINE * (row + 0.5))
        canvas.text(line, at, EXACT, colours.GOLD, "centre")
    return strip
