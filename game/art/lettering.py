"""Text as pictures, in the game's pixel face or a plain one that comes with arcade."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from game.art import faces, pixel_face

PIXEL = "pixel"
PLAIN = "Liberation/Liberation_Sans_Regular.ttf"
BOLD = "Liberation/Liberation_Sans_Bold.ttf"
PIXEL_SIZE = 16
"""The one size at which the pixel face falls on whole pixels."""
HALF_AS_BIG_AGAIN = 24
"""Its only other size. It is a little soft, but in a small window the first is hard to read."""
_LONGEST = 400  # More characters than any line of any window holds.


class Font(NamedTuple):
    face: str
    size: int


@lru_cache(maxsize=8192)
def width(text: str, font: Font) -> int:
    if font.face == PIXEL:
        return -(-pixel_face.width(text) * font.size // PIXEL_SIZE)
    return round(faces.width(text, *font))


def letter(text: str, font: Font) -> Image.Image:
    """One line in white, to be tinted. Its capitals are centred from top to bottom."""
    mask = pixel_face.mask(text) if font.face == PIXEL else faces.mask(text, *font)
    if font.face == PIXEL and font.size != PIXEL_SIZE:
        mask = mask.resize((3 * mask.width, 3 * mask.height), Image.Resampling.NEAREST).reduce(2)
    image = Image.new("RGBA", mask.size, "white")
    image.putalpha(mask)
    return image


@lru_cache(maxsize=2048)
def shorten(text: str, font: Font, room: float) -> str:
    """`text` on one line, cut with an ellipsis if it is wider than `room`."""
    text = _printable(text[:_LONGEST])
    if not text or width(text, font) <= room:
        return text
    return text[: _fitting(text, font, room - width("...", font))].rstrip() + "..."


@lru_cache(maxsize=256)
def wrap(text: str, font: Font, room: float) -> tuple[str, ...]:
    return tuple(line for part in text.split("\n") for line in _lines(_printable(part), font, room))


def _lines(text: str, font: Font, room: float) -> Iterator[str]:
    while (fits := max(1, _fitting(text[:_LONGEST], font, room))) < len(text):
        space = text.rfind(" ", 0, fits + 1)
        cut = space if space > 0 else fits
        yield text[:cut]
        text = text[cut:].lstrip()
    yield text


def _fitting(text: str, font: Font, room: float) -> int:
    """How many characters fit."""
    used = 0
    for count, character in enumerate(text):
        used += width(character, font)
        if used > room:
            return count
    return len(text)


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
