"""Text as pictures, in the game's pixel face or a plain one."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from game.art import fonts, pixel_font
from game.art.picture import Picture

PIXEL = "pixel"
PLAIN = "Liberation/Liberation_Sans_Regular.ttf"
BOLD = "Liberation/Liberation_Sans_Bold.ttf"
PIXEL_SIZE = 16
"""The one size at which the pixel face falls on whole pixels."""
PIXEL_SIZE_LARGE = 24
"""Its only other size. It is a little soft, but in a small window the first is hard to read."""
_LONGEST = 400  # More characters than any line of any window holds.


class Font(NamedTuple):
    face: str
    size: int


@lru_cache(maxsize=8192)
def width(text: str, font: Font) -> int:
    if font.face == PIXEL:
        return -(-pixel_font.width(text) * font.size // PIXEL_SIZE)
    return round(fonts.width(text, *font))


def text_image(text: str, font: Font) -> Picture:
    """One line in white, to be tinted. Its capitals are centred from top to bottom."""
    if font.face != PIXEL:
        return fonts.line(text, *font)
    return pixel_font.line(text, large=font.size != PIXEL_SIZE)


@lru_cache(maxsize=2048)
def shorten(text: str, font: Font, max_width: float) -> str:
    """`text` on one line, cut with an ellipsis if it is wider than `max_width`."""
    text = _printable(text[:_LONGEST])
    if not text or width(text, font) <= max_width:
        return text
    return text[: _fitting(text, font, max_width - width("...", font))].rstrip() + "..."


@lru_cache(maxsize=256)
def wrap(text: str, font: Font, max_width: float) -> tuple[str, ...]:
    paragraphs = map(_printable, text.split("\n"))
    return tuple(line for paragraph in paragraphs for line in _lines(paragraph, font, max_width))


def _lines(text: str, font: Font, max_width: float) -> Iterator[str]:
    while (fits := max(1, _fitting(text[:_LONGEST], font, max_width))) < len(text):
        space = text.rfind(" ", 0, fits + 1)
        cut = space if space > 0 else fits
        yield text[:cut]
        text = text[cut:].lstrip()
    yield text


def _fitting(text: str, font: Font, max_width: float) -> int:
    """How many characters fit."""
    used = 0
    for count, character in enumerate(text):
        used += width(character, font)
        if used > max_width:
            return count
    return len(text)


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
