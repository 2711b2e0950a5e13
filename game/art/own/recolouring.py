"""Gives inherited art a designer's colour."""

from collections.abc import Callable
from statistics import median

from game.art.filters import swapped
from game.art.picture import Picture, split
from game.core.colours import NIGHT, Colour, brightness, mixed, shade

_OUTLINE = brightness(NIGHT) + 4
_DARKEST_BODY = 48
"""A black body would be lost in its own outline."""


def recolourer(sample: Picture, colour: Colour) -> Callable[[Picture], Picture]:
    """A filter that turns the main shade of `sample` into `colour`, and keeps light and outline."""
    body = [light for pixel in split(sample.data, 4) if (light := _body_brightness(pixel))]
    main = median(body or [128])
    if (light := brightness(colour)) < _DARKEST_BODY:
        colour = mixed(colour, (255, 255, 255, 255), (_DARKEST_BODY - light) / (255 - light))

    def recolour(pixel: bytes) -> bytes:
        if not (light := _body_brightness(pixel)):
            return pixel
        # Shadows are measured against the way down to the outline, so a dark sprite keeps its own.
        step = (light - main) / (main - _OUTLINE / 2 if light < main else 255)
        return bytes(shade(colour, step)[:3]) + pixel[3:]

    return lambda frame: swapped(frame, {p: recolour(p) for p in set(split(frame.data, 4))})


def _body_brightness(pixel: bytes) -> float:
    """Zero for an outline or a cast shadow."""
    light = brightness((pixel[0], pixel[1], pixel[2], pixel[3]))
    return light if light > _OUTLINE and pixel[3] else 0
