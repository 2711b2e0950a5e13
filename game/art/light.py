"""Firelight and a vignette, in a few dithered steps so that they stay pixel art."""

import math
import sys
from array import array
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from game.art.picture import Box, Picture, split

Size = tuple[int, int]

_STEPS = 4
_DITHER = 9
# What full firelight makes of a colour: a gain and a lift for red, green and blue.
_WARMTH = ((1.4, 40), (1.15, 17), (0.85, 0))
_DIMMING = (0.66, 0.66, 0.76)
_STEP_OF = bytes(level * (_STEPS + 1) // 256 for level in range(256))
_DITHERED_STEP_OF = _STEP_OF[_DITHER:] + bytes([_STEPS] * _DITHER)
_BAND = 16
"""Rows are lit and cached in bands this high, since an edit or a lamp touches only a few."""
_RUN = 32 * 4
"""Each band is also cached in pieces of this many bytes."""
_MOST_PAIRS = 20_000
# Each lamp takes a share of the darkness that is left. As logarithms the shares add up, and long
# integers add a whole band at once. The largest is past the last step, and two fit in a byte.
_LOG_SCALE, _MOST_LOG = 76, 127
_LOG_OF = bytes(min(_MOST_LOG, round(-_LOG_SCALE * math.log(1 - n / 256))) for n in range(256))
_LEVEL_OF = bytes(round(256 - 256 * math.exp(-n / _LOG_SCALE)) for n in range(256))
_CAPPED = bytes(min(n, _MOST_LOG) for n in range(256))


class Lamp(NamedTuple):
    """A light's centre and radius, in pixels."""

    x: int
    y: int
    reach: int

    @property
    def box(self) -> Box:
        x, y, reach = self
        return (x - reach, y - reach, x + reach, y + reach)


def lit(picture: Picture, lamps: Iterable[Lamp], dim: bool = True) -> Picture:
    """An opaque picture warmed round each lamp. If it is `dim`, its corners are darkened."""
    lamps, bands = tuple(lamps), []
    for number, band in enumerate(split(picture.data, 4 * picture.width * _BAND)):
        top = number * _BAND
        near = tuple(lamp for lamp in lamps if -lamp.reach < lamp.y - top < _BAND + lamp.reach)
        bands.append(_lit_band(band, _lighting(picture.size, top, near, dim)))
    return Picture(*picture.size, b"".join(bands))


def glow(reach: int) -> Picture:
    """Light to lay over the floor, for a fire that moves and so cannot be baked in."""
    alpha = bytes(_level(step) * 2 // 5 for step in range(_STEPS + 1)).ljust(256)
    steps = b"".join(map(_stepped, _falloff(reach), range(2 * reach)))
    return Picture.filled(2 * reach, 2 * reach, (255, 150, 60, 0)).with_alpha(
        steps.translate(alpha)
    )


@lru_cache(maxsize=80)
def _lit_band(band: bytes, lighting: bytes) -> bytes:
    # With its lighting in place of its opacity, a pixel is all that decides its lit colour.
    keys = bytearray(band)
    keys[3::4] = lighting
    return b"".join(map(_lit_run, split(bytes(keys), _RUN)))


@lru_cache(maxsize=4096)
def _lit_run(keys: bytes) -> bytes:
    return b"".join(itemgetter(*array("Q", keys))(_lit_pairs))


class _LitPairs(dict[int, bytes]):
    """Pixels are looked up in twos, and in a plain dict, which is the quickest that Python has."""

    def __missing__(self, key: int) -> bytes:
        if len(self) >= _MOST_PAIRS:
            self.clear()
        pixels = key.to_bytes(8, sys.byteorder)
        self[key] = pair = _lit_pixel(pixels[:4]) + _lit_pixel(pixels[4:])
        return pair


_lit_pairs = _LitPairs()


@lru_cache(maxsize=8192)
def _lit_pixel(key: bytes) -> bytes:
    *colour, lighting = key
    shade, fire = map(_level, divmod(lighting, 16))
    channels = (
        _mix(_mix(level, round(level * dim), shade), min(255, round(level * gain + lift)), fire)
        for level, dim, (gain, lift) in zip(colour, _DIMMING, _WARMTH, strict=True)
    )
    return bytes((*channels, 255))


@lru_cache(maxsize=80)
def _lighting(size: Size, top: int, lamps: tuple[Lamp, ...], dim: bool) -> bytes:
    """For each pixel of a band, 16 times its step of shade plus its step of firelight."""
    shades = _vignette(size)[top : top + _BAND]
    light = _firelight(size[0], top, lamps)
    fires = [_stepped(light[y::_BAND], top + y) for y in range(len(shades))]
    lighting = dim * int.from_bytes(b"".join(shades)) << 4 | int.from_bytes(b"".join(fires))
    return lighting.to_bytes(size[0] * len(shades))


def _firelight(width: int, top: int, lamps: Iterable[Lamp]) -> bytes:
    """Its levels in a band, a column at a time, so that each lamp covers one run of them."""
    logs = bytearray(width * _BAND)
    for x, y, reach in lamps:
        first = (x - reach) * _BAND
        start, end = max(0, first), min(width, x + reach) * _BAND
        own = _falloff_columns(reach, top - y + reach)[start - first : end - first]
        total = int.from_bytes(own) + int.from_bytes(logs[start:end])
        logs[start:end] = total.to_bytes(len(own)).translate(_CAPPED)
    return bytes(logs).translate(_LEVEL_OF)


@lru_cache(maxsize=256)
def _falloff_columns(reach: int, top: int) -> bytes:
    """A lamp's logarithms in the band that starts at that row of it. Rows equal columns."""
    margin = bytes(_BAND)
    columns = ((margin + row + margin)[_BAND + top :][:_BAND] for row in _falloff(reach))
    return b"".join(columns).translate(_LOG_OF)


@lru_cache(maxsize=64)
def _falloff(reach: int) -> list[bytes]:
    return _radial((2 * reach, 2 * reach), lambda x, y: 240 * max(0.0, 1 - math.hypot(x, y)))


@lru_cache(maxsize=4)
def _vignette(size: Size) -> list[bytes]:
    def shade(x: float, y: float) -> float:
        return 255 * min(1.0, max(0.0, math.hypot(x, 0.85 * y) - 0.42))

    return list(map(_stepped, _radial(size, shade), range(size[1])))


def _radial(size: Size, level: Callable[[float, float], float]) -> list[bytes]:
    """Rows of levels. `level` takes distances from the middle, up to 1. The lengths are even."""
    # Mirroring one quarter speeds the launch.
    across, down = ([(2 * n + 1) / length for n in range(length // 2)] for length in size)
    halves = [bytes(int(level(x, y)) for x in across) for y in down]
    rows = [half[::-1] + half for half in halves]
    return rows[::-1] + rows


def _stepped(row: bytes, y: int) -> bytes:
    """A row of levels as steps, from 0 to `_STEPS`."""
    steps, dithered = bytearray(row.translate(_STEP_OF)), slice(1 - y % 2, None, 2)
    steps[dithered] = row[dithered].translate(_DITHERED_STEP_OF)
    return bytes(steps)


def _level(step: int) -> int:
    return step * 255 // _STEPS


def _mix(start: int, end: int, share: int) -> int:
    return (start * (255 - share) + end * share + 127) // 255
