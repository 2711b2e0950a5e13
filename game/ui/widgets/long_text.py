"""Sets a text of several lines in one font, and divides it into pages."""

from itertools import groupby

from game.art.pixel_font import has_glyphs
from game.art.text_images import PIXEL, PLAIN
from game.ui.render.canvas import Canvas, Style
from game.ui.widgets.styles import MEDIUM


def one_face(text: str, style: Style) -> Style:
    """One font for the whole text. The canvas would choose line by line, and might mix two."""
    return style if style.face != PIXEL or has_glyphs(text) else Style(PLAIN, style.size * 0.6)


def pages_of(
    canvas: Canvas, text: str, width: float, most: int, style: Style = MEDIUM
) -> list[list[str]]:
    """A page ends with a paragraph where it can, and neither begins nor ends with a blank line."""
    lines, pages = canvas.wrap(text, one_face(text, style), width), []
    rest = [
        line.strip()
        for line, last in zip(lines, ("", *lines), strict=False)
        if line.strip() or last.strip()
    ]
    while len(rest) > most:
        breaks = (n for n in range(most, max(0, most // 2 - 1), -1) if not rest[n])
        cut = next(breaks, most)
        pages.append(rest[:cut])
        rest = rest[cut + (not rest[cut]) :]
    return [*pages, rest]


def paragraphs(lines: list[str]) -> list[str]:
    """Undo the wrapping of a page."""
    return [" ".join(run) for is_text, run in groupby(lines, bool) if is_text]
