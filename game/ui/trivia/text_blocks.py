"""Wraps and writes text that comes from a file, and so may be of any length."""

import unicodedata
from functools import lru_cache

from game.art import pixel_font
from game.art.text_images import PIXEL
from game.core.colours import Colour
from game.ui.render.canvas import Align, Canvas, Style
from game.ui.render.rect import Rect

_LONGEST = 20_000  # Laying out more would stall the window.


def leading(style: Style) -> float:
    return style.size * (0.75 if style.face == PIXEL else 1.25)


def wrap(canvas: Canvas, text: str, style: Style, max_width: float) -> tuple[str, ...]:
    return canvas.wrap(_tidy(text), style, max_width)


def fits_pixel_font(text: str) -> bool:
    return pixel_font.has_glyphs(_tidy(text))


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
    canvas.text(_tidy(name), at, style, colour, align, space.width)


@lru_cache(maxsize=256)
def _tidy(text: str) -> str:
    text = text[:_LONGEST] + ("..." if len(text) > _LONGEST else "")
    words = unicodedata.normalize("NFC", text).split()
    return "".join(filter(str.isprintable, " ".join(words)))
