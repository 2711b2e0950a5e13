"""Firelight and a vignette, in a few dithered steps so that they stay pixel art."""

import math
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops

Size = tuple[int, int]

_STEPS = 4
_DITHER = 9
# What full firelight makes of a colour: a gain and a lift for red, green and blue.
_WARMTH = ((1.4, 40), (1.15, 17), (0.85, 0))
_DIMMING = (0.66, 0.66, 0.76)
_WARM = [min(255, round(level * gain + lift)) for gain, lift in _WARMTH for level in range(256)]
_DARK = [round(level * gain) for gain in _DIMMING for level in range(256)]
_OPAQUE = [255] * 256
_STEPPED = [min(level * (_STEPS + 1) // 256, _STEPS) * 255 // _STEPS for level in range(256)]


class Lamp(NamedTuple):
    """A light's centre and radius, in pixels."""

    x: int
    y: int
    reach: int

    @property
    def box(self) -> tuple[int, int, int, int]:
        x, y, reach = self
        return (x - reach, y - reach, x + reach, y + reach)


def lit(image: Image.Image, lamps: Iterable[Lamp]) -> Image.Image:
    """An opaque picture with its corners darkened, and warmed round each lamp."""
    dimmed = Image.composite(image.point(_DARK + _OPAQUE), image, _vignette(image.size))
    firelight = _light_mask(image.size, tuple(lamps))
    return Image.composite(image.point(_WARM + _OPAQUE), dimmed, firelight)


@lru_cache(maxsize=8)
def _light_mask(size: Size, lamps: tuple[Lamp, ...]) -> Image.Image:
    mask = Image.new("L", size)
    for lamp in lamps:
        mask.paste(255, lamp.box, _falloff(lamp.reach))
    return _stepped(mask)


def glow(reach: int) -> Image.Image:
    """Light to lay over the floor, for a fire that moves and so cannot be baked in."""
    image = Image.new("RGBA", (2 * reach, 2 * reach), (255, 150, 60))
    image.putalpha(_stepped(_falloff(reach)).point(lambda level: level * 2 // 5))
    return image


@cache
def _falloff(reach: int) -> Image.Image:
    return _radial((2 * reach, 2 * reach), lambda x, y: 240 * max(0.0, 1 - math.hypot(x, y)))


@cache
def _vignette(size: Size) -> Image.Image:
    def shade(x: float, y: float) -> float:
        return 255 * min(1.0, max(0.0, math.hypot(x, 0.85 * y) - 0.42))

    return _stepped(_radial(size, shade))


def _radial(size: Size, level: Callable[[float, float], float]) -> Image.Image:
    """`level` takes distances from the middle, up to 1. Both lengths must be even."""
    # Mirroring one quarter speeds the launch.
    across, down = ([(2 * n + 1) / length for n in range(length // 2)] for length in size)
    halves = [bytes(int(level(x, y)) for x in across) for y in down]
    rows = [half[::-1] + half for half in halves]
    return Image.frombytes("L", size, b"".join(rows[::-1] + rows))


def _stepped(mask: Image.Image) -> Image.Image:
    return ImageChops.add(mask, _dither(mask.size)).point(_STEPPED)


@cache
def _dither(size: Size) -> Image.Image:
    width, height = size
    row = bytes((0, _DITHER)) * width
    return Image.frombytes("L", size, b"".join(row[y % 2 :][:width] for y in range(height)))
