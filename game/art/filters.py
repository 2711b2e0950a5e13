"""Filters for sprite frames, for the effects that a tint cannot give."""

from game.art.picture import Picture, split
from game.core.colours import WHITE

_Rgb = tuple[int, int, int]
_DARKEST, _LIGHTEST = 24, 215


def silhouette(frame: Picture) -> Picture:
    """The frame's shape, in white."""
    return white_image(frame.width, frame.alpha)


def outline(frame: Picture) -> Picture:
    """A white line just outside the frame's shape."""
    width = frame.width + 2
    shape = frame.crop((-1, -1, frame.width + 1, frame.height + 1)).alpha
    moved = (shape[step:] + shape[:step] for step in (1, -1, width, -width))
    return white_image(
        width, bytes(max(near) - near[0] for near in zip(shape, *moved, strict=True))
    )


def gilded(frame: Picture) -> Picture:
    """The frame cast in gold, with its outline still dark."""
    return _recoloured(frame, (23, 18, 37), (232, 140, 20), (255, 226, 84), 120)


def spectral(frame: Picture) -> Picture:
    """The frame in green light, brightest at its outline. The enemy ghost is white and solid."""
    return _recoloured(frame, (190, 255, 150), (40, 150, 80), (120, 230, 130), 90)


def _recoloured(frame: Picture, dark: _Rgb, middle: _Rgb, light: _Rgb, at: int) -> Picture:
    """Each pixel's brightness picks from a ramp, which reaches `middle` at the brightness `at`."""

    def recolour(red: int, green: int, blue: int, alpha: int) -> bytes:
        grey = min(_LIGHTEST, max(_DARKEST, round(0.299 * red + 0.587 * green + 0.114 * blue)))
        low, high = (_DARKEST, at) if grey < at else (at, _LIGHTEST)
        ends = zip(*((dark, middle) if grey < at else (middle, light)), strict=True)
        return bytes([*(a + (grey - low) * (b - a) // (high - low) for a, b in ends), alpha])

    return swapped(frame, {pixel: recolour(*pixel) for pixel in set(split(frame.data, 4))})


def swapped(frame: Picture, swaps: dict[bytes, bytes]) -> Picture:
    """The frame with some colours in place of others."""
    pixels = split(frame.data, 4)
    return Picture(frame.width, frame.height, b"".join(map(swaps.get, pixels, pixels)))


def shrunk(share: float, frame: Picture) -> Picture:
    return frame.resized(*(2 * round(length * share / 2) for length in frame.size))


def stretched(share: float, frame: Picture) -> Picture:
    """Taller or shorter, with its feet where they were."""
    height = round(frame.height * share)
    tall = Picture.filled(frame.width, 2 * frame.height)
    return tall.covered([(frame.resized(frame.width, height), 0, 3 * frame.height // 2 - height)])


def white_image(width: int, alpha: bytes) -> Picture:
    return Picture.filled(width, len(alpha) // width, WHITE).with_alpha(alpha)
