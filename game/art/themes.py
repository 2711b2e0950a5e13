"""The pieces of terrain, in a theme's colours."""

from functools import cache

from PIL import Image

from game.art.sheets import frames, names
from game.core.themes import FIRST_THEME, Theme


@cache
def pieces(theme: Theme, name: str) -> tuple[Image.Image, ...]:
    """A theme's frames for "floor" and the like: its own or else the default ones, recoloured."""
    own = f"themes/{theme.name}_{name}"
    swaps = dict(zip(_colours(FIRST_THEME), _colours(theme), strict=True))
    return tuple(_recolour(f, swaps) for f in frames(own if own in names() else f"tiles/{name}"))


def _colours(theme: Theme) -> list[bytes]:
    return [bytes.fromhex(f"{colour}ff") for colour in theme.palette.split()]


def _recolour(frame: Image.Image, swaps: dict[bytes, bytes]) -> Image.Image:
    data = frame.tobytes()
    pixels = (data[start : start + 4] for start in range(0, len(data), 4))
    return Image.frombytes("RGBA", frame.size, b"".join(swaps.get(p, p) for p in pixels))
