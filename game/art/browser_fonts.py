"""Text drawn by the browser, which has a font for nearly every script and joins their letters."""

from functools import lru_cache

from js import OffscreenCanvas

from game.art.picture import Picture

# The first three have the same widths as the desktop's face.
_FAMILY = '"Liberation Sans", Arial, Helvetica, sans-serif'  # Not translated
_NO_LETTER = "\U0010ffff"
_PROBE_SIZE = 16

_canvas = OffscreenCanvas.new(1, 1)
_pen = _canvas.getContext("2d", willReadFrequently=True)


def width(text: str, face: str, size: int) -> float:
    _choose(face, size)
    return float(_pen.measureText(text).width)


def line(text: str, face: str, size: int) -> Picture:
    """In white, with its capitals centred from top to bottom."""
    across = round(width(text, face, size)) + 2
    capital = round(_pen.measureText("H").actualBoundingBoxAscent)
    margin = (size + 2) // 3 if text.isascii() else size // 2
    down = capital + 2 * margin
    _canvas.width, _canvas.height = across, down  # This clears it, and forgets the font.
    _choose(face, size)
    _pen.fillStyle = "white"
    _pen.fillText(text, 0, margin + capital)
    return Picture(across, down, _pen.getImageData(0, 0, across, down).data.to_bytes())


def can_draw(text: str) -> bool:
    """Whether the browser has a font for every letter."""
    return all(c.isascii() or not c.isprintable() or _has(c) for c in set(text))


@lru_cache(maxsize=4096)
def _has(character: str) -> bool:
    return line(character, "", _PROBE_SIZE) != line(_NO_LETTER, "", _PROBE_SIZE)


def _choose(face: str, size: int) -> None:
    _pen.font = f"{700 if 'Bold' in face else 400} {size}px {_FAMILY}"  # Not translated
