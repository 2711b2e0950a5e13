"""Gives inherited art a designer's colour."""

from collections.abc import Callable
from statistics import median

from game.art.filters import swapped
from game.art.picture import Picture, split
from game.core.colours import NIGHT, WHITE, Colour, brightness, mixed, shade

_OUTLINE = brightness(NIGHT) + 4
_SKIN, _GLINT, _DEPTH = map(bytes.fromhex, ("f9c79cff", "fffdf6ff", "06040cff"))
"""Three colours of the art's palette. The last is the inside of a pit."""
_DARKEST_BODY = 48
"""A black body would be lost in its own outline."""


def recolourer(sample: Picture, colour: Colour, face: bool = False) -> Callable[[Picture], Picture]:
    """A filter that turns the main shade of `sample` into `colour`, and keeps light and outline."""
    body = [light for pixel in split(sample.data, 4) if (light := _body_brightness(pixel))]
    main = median(body or [128])
    # These stay as they are, unless they are much of the sprite.
    accents = (_GLINT, _SKIN) if face else (_GLINT,)
    kept = [pixel for pixel in accents if 4 * split(sample.data, 4).count(pixel) < len(body)]
    if (light := brightness(colour)) < _DARKEST_BODY:
        colour = mixed(colour, WHITE, (_DARKEST_BODY - light) / (255 - light))

    def recolour(pixel: bytes) -> bytes:
        if pixel == _DEPTH:
            return bytes(colour)
        if pixel in kept or not (light := _body_brightness(pixel)):
            return pixel
        # Shadows are measured against the way down to the outline, so a dark sprite keeps its own.
        step = (light - main) / (main - _OUTLINE / 2 if light < main else 170)
        return bytes(shade(colour, step)[:3]) + pixel[3:]

    return lambda frame: swapped(frame, {p: recolour(p) for p in set(split(frame.data, 4))})


def _body_brightness(pixel: bytes) -> float:
    """Zero for an outline or a cast shadow."""
    light = brightness((pixel[0], pixel[1], pixel[2], pixel[3]))
    return light if light > _OUTLINE and pixel[3] else 0
