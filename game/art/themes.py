"""Rooms' colour themes. `campaign.toml` names one, or else the level number chooses."""

from functools import cache
from typing import NamedTuple

from PIL import Image

from game.art.sheets import frames, names
from game.core.themes import THEME_NAMES


class Theme(NamedTuple):
    name: str
    palette: str
    """Three shades of rock, four of wall and four of floor, in hex, each from dark to light."""


# The sprites are drawn in the first palette, and the others replace it colour for colour.
# Floors stay dark and dull, so that every body and trap stands out on each of them.
_PALETTES = {
    "keep": "221d35 2c2642 3b3150  554662 7c6a82 ab99a4 d3c4c2  38435c 404d67 44526d 4d5d78",
    "cistern": "121f26 1a2b31 243a3e  3c5652 5d7a6c 92a88e c3d1b0  263d45 2f4a51 335157 3c5d61",
    "crypt": "1f161c 2b1e24 3a292c  6b4f43 94745a c2a47c e6d3a8  3b3139 483c43 4e4147 594b4f",
    "library": "171a2c 20253c 2b324e  4f3340 78504e b3866f dbb78e  36232a 472e30 4f3333 5a3b38",
    "vault": "161f3a 1e2b4d 2a3b63  46648f 6f93b8 a8c8dd dceff4  2d4868 345374 395b7d 44698b",
    "forge": "1f1419 2e1b1f 412426  6e3630 9a5540 a8928a d0c0b2  2a2932 35343e 3b3a44 484751",
    "throne": "130d1c 1d1428 2b1c37  462a4f 6c4168 a5728a dcb0ac  361c38 412242 51294b 5c3052",
    "garden": "0b1a15 12281c 1d3d28  45513a 687049 8fa565 c4d48e  18291f 21392b 2e4437 395241",
    "mine": "0e0d10 151318 211e24  594a3e 7d6852 a88c66 d4ba8a  2b201b 3a2c23 44342a 514032",
    "palace": "0c0b12 15141d 22202d  57452a 8a6a2f c49c45 efd587  14141c 1d1d28 2b2b39 393949",
}
THEMES = tuple(Theme(name, _PALETTES[name]) for name in THEME_NAMES)
FIRST_THEME = THEME_NAMES[0]


def theme_named(name: str) -> Theme:
    return THEMES[THEME_NAMES.index(name)]


@cache
def pieces(theme: Theme, name: str) -> tuple[Image.Image, ...]:
    """A theme's frames for "floor" and the like: its own or else the default ones, recoloured."""
    own = f"themes/{theme.name}_{name}"
    swaps = dict(zip(_colours(THEMES[0]), _colours(theme), strict=True))
    return tuple(_recolour(f, swaps) for f in frames(own if own in names() else f"tiles/{name}"))


def _colours(theme: Theme) -> list[bytes]:
    return [bytes.fromhex(f"{colour}ff") for colour in theme.palette.split()]


def _recolour(frame: Image.Image, swaps: dict[bytes, bytes]) -> Image.Image:
    data = frame.tobytes()
    pixels = (data[start : start + 4] for start in range(0, len(data), 4))
    return Image.frombytes("RGBA", frame.size, b"".join(swaps.get(p, p) for p in pixels))
