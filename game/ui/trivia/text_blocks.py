"""Wraps and writes text that comes from a file, and so may be of any length."""

import unicodedata
from functools import lru_cache

from game.art.text_images import BOLD, PIXEL
from game.core.colours import TEXT, Colour
from game.ui.render.canvas import Align, Canvas, Style
from game.ui.render.rect import Rect

_LONGEST = 20_000  # Laying out more would stall the window.


def leading(style: Style) -> float:
    return style.size * (0.75 if style.face == PIXEL else 1.25)


def write_lines(
    canvas: Canvas, lines: tuple[str, ...], space: Rect, style: Style, colour: Colour, align: Align
) -> None:
    """Write the lines as a block that is centred from top to bottom."""
    top = space.centre[1] - (len(lines) - 1) / 2 * leading(style)
    canvas.lines(lines, (space.anchor(align), top), leading(style), style, colour, align)


def write_name(
    canvas: Canvas, name: str, space: Rect, style: Style, colour: Colour, align: Align = "left"
) -> None:
    """Write it on one line, cut if it is too wide."""
    at = (space.anchor(align), space.centre[1])
    canvas.text(tidy(name), at, style, colour, align, space.width)


def paint_error(canvas: Canvas, text: str, space: Rect) -> None:
    """Shrinks the text until all of it fits, since the remedy comes last."""
    for size in (5.5, 4.5, 3.5, 3):
        style = Style(BOLD, size)
        lines = canvas.wrap(tidy(text), style, space.width)
        most = int(space.height / leading(style))
        if len(lines) <= most:
            break
    write_lines(canvas, lines[-most:], space, style, TEXT, "centre")


@lru_cache(maxsize=256)
def tidy(text: str) -> str:
    """The text as one paragraph of printable characters."""
    text = text[:_LONGEST] + ("..." if len(text) > _LONGEST else "")
    words = unicodedata.normalize("NFC", text).split()
    return "".join(filter(str.isprintable, " ".join(words)))
