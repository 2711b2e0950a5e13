"""Writing words that come from a file, which may be of any length and in any script."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import arcade

from game.art import pixel_face
from game.art.colours import Colour
from game.art.lettering import BOLD, PIXEL
from game.ui.canvas import Align, Canvas, Style
from game.ui.rect import Rect
from game.ui.textures import texture_of
from game.ui.trivia import faces

_PIXEL_TO_PLAIN = 0.62  # The pixel face's sizes are larger for the same height of letter.
_LONGEST = 20_000  # Laying out more would stall the window.
_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}


def leading(style: Style) -> float:
    return style.size * (0.75 if style.face == PIXEL else 1.25)


def wrap(canvas: Canvas, text: str, style: Style, room: float) -> tuple[str, ...]:
    """The pixel face is only for a text that it spells."""
    if style.face == PIXEL:
        return canvas.wrap(_tidy(text), style, room)
    return _wrap(_tidy(text), _pixels(canvas, style.size), room * canvas.unit)


def spelt(text: str) -> bool:
    return pixel_face.spells(_tidy(text))


def write_lines(
    canvas: Canvas, lines: tuple[str, ...], space: Rect, style: Style, colour: Colour, align: Align
) -> None:
    """As a block that is centred from top to bottom."""
    x = space.x + space.width * _SHIFT[align]
    for index, line in enumerate(lines):
        y = space.centre[1] + (index - (len(lines) - 1) / 2) * leading(style)
        if style.face == PIXEL:
            canvas.text(line, (x, y), style, colour, align)
        else:
            _write(canvas, line, (x, y), style.size, colour, align)


def write_name(
    canvas: Canvas, name: str, space: Rect, style: Style, colour: Colour, align: Align = "left"
) -> None:
    """On one line, cut if it is too wide. `style` is in the pixel face, which may not spell it."""
    name = _tidy(name)
    if spelt(name):
        at = (space.x + space.width * _SHIFT[align], space.centre[1])
        canvas.text(name, at, style, colour, align, space.width)
        return
    plain = Style(BOLD, style.size * _PIXEL_TO_PLAIN)
    pixels, room = _pixels(canvas, plain.size), space.width * canvas.unit
    if _fitting(name, pixels, room) < len(name):
        name = name[: _fitting(name, pixels, room - pixels)].rstrip() + "..."
    write_lines(canvas, (name,), space, plain, colour, align)


def _write(
    canvas: Canvas, line: str, at: tuple[float, float], size: float, colour: Colour, align: Align
) -> None:
    texture = _lettered(line, _pixels(canvas, size))
    width, height = texture.width / canvas.unit, texture.height / canvas.unit
    left = at[0] - width * _SHIFT[align]
    canvas.image(texture, Rect(left, at[1] - height / 2, width, height), colour)
    canvas.written.append((line, Rect(left, at[1] - size / 2, width, size)))


def _pixels(canvas: Canvas, size: float) -> int:
    return round(size * canvas.unit)


@lru_cache(maxsize=128)
def _lettered(line: str, pixels: int) -> arcade.Texture:
    return texture_of(faces.letter(line, pixels))


@lru_cache(maxsize=256)
def _wrap(text: str, pixels: int, room: float) -> tuple[str, ...]:
    return tuple(_lines(text, pixels, room))


def _lines(text: str, pixels: int, room: float) -> Iterator[str]:
    while (fits := max(1, _fitting(text, pixels, room))) < len(text):
        space = text.rfind(" ", 0, fits + 1)
        cut = space if space > 0 else fits
        yield text[:cut]
        text = text[cut:].lstrip()
    yield text


def _fitting(text: str, pixels: int, room: float) -> int:
    """How many characters fit."""
    for count, character in enumerate(text):
        room -= faces.advance(character, pixels)
        if room < 0:
            return count
    return len(text)


@lru_cache(maxsize=256)
def _tidy(text: str) -> str:
    text = text[:_LONGEST] + ("..." if len(text) > _LONGEST else "")
    words = unicodedata.normalize("NFC", text).split()
    return "".join(filter(str.isprintable, " ".join(words)))
