"""The pieces of terrain, in a theme's colours."""

from functools import lru_cache

from PIL import Image

from game.art.sheets import animations, frames
from game.core.sheets import TILE_ART
from game.core.themes import FIRST_THEME, Theme


@lru_cache(maxsize=512)
def pieces(theme: Theme, name: str) -> tuple[Image.Image, ...]:
    """A theme's frames for "floor" and the like: its own or else the default ones, recoloured."""
    own = theme.art.variant(name)
    drawn = own if own.name in animations(own.sheet) else TILE_ART / name
    swaps = dict(zip(_colours(FIRST_THEME), _colours(theme), strict=True))
    return tuple(_recolour(frame, swaps) for frame in frames(drawn))


def _colours(theme: Theme) -> list[bytes]:
    return [bytes.fromhex(f"{colour}ff") for colour in theme.palette.split()]


def _recolour(frame: Image.Image, swaps: dict[bytes, bytes]) -> Image.Image:
    data = frame.tobytes()
    pixels = (data[start : start + 4] for start in range(0, len(data), 4))
    return Image.frombytes("RGBA", frame.size, b"".join(swaps.get(p, p) for p in pixels))
