"""The theme table: the colours, the pictures and the music of a room."""

from typing import NamedTuple

from game.core.colours import Colour, brightness, shade
from game.core.sheets import Animation, Sheet
from game.core.words import mark


class Theme(NamedTuple):
    name: str
    label: str
    palette: str
    """Three shades of rock, four of wall and four of floor, in hex, each from dark to light."""
    music: str = "dungeon"
    by_number: bool = True
    """Whether it is one of those that are given in turn to rooms that name no theme."""
    art: Animation = Sheet("themes") / "keep"
    """Its own pieces of terrain are variants of this, such as "floor". It need have none."""
    torches: bool = True
    filling: Colour | None = None
    """The colour of its pools and pits, if not the usual ones."""


MAIN_SHADES = (1, 5, 9)
"""Where in a palette the main shades of rock, wall and floor are."""
_RAMPS = (slice(0, 3), slice(3, 7), slice(7, 11))
_LEAST_ROOM = 110
TUNES = ("dungeon", "undercity", "hall", "king")


# The sprites are drawn in the first palette, and the others replace it colour for colour.
# Floors stay dark and dull, so that every body and trap stands out on each of them.
_ROWS = (
    Theme(
        "keep",
        mark("Keep"),
        "221d35 2c2642 3b3150  554662 7c6a82 ab99a4 d3c4c2  38435c 404d67 44526d 4d5d78",
    ),
    Theme(
        "cistern",
        mark("Cistern"),
        "121f26 1a2b31 243a3e  3c5652 5d7a6c 92a88e c3d1b0  263d45 2f4a51 335157 3c5d61",
    ),
    Theme(
        "crypt",
        mark("Crypt"),
        "1f161c 2b1e24 3a292c  6b4f43 94745a c2a47c e6d3a8  3b3139 483c43 4e4147 594b4f",
    ),
    Theme(
        "library",
        mark("Library"),
        "171a2c 20253c 2b324e  4f3340 78504e b3866f dbb78e  36232a 472e30 4f3333 5a3b38",
    ),
    Theme(
        "vault",
        mark("Vault"),
        "161f3a 1e2b4d 2a3b63  46648f 6f93b8 a8c8dd dceff4  2d4868 345374 395b7d 44698b",
    ),
    Theme(
        "forge",
        mark("Forge"),
        "1f1419 2e1b1f 412426  6e3630 9a5540 a8928a d0c0b2  2a2932 35343e 3b3a44 484751",
    ),
    Theme(
        "throne",
        mark("Throne"),
        "130d1c 1d1428 2b1c37  462a4f 6c4168 a5728a dcb0ac  361c38 412242 51294b 5c3052",
    ),
    Theme(
        "garden",
        mark("Garden"),
        "0b1a15 12281c 1d3d28  45513a 687049 8fa565 c4d48e  18291f 21392b 2e4437 395241",
        music="undercity",
        by_number=False,
    ),
    Theme(
        "mine",
        mark("Mine"),
        "0e0d10 151318 211e24  594a3e 7d6852 a88c66 d4ba8a  2b201b 3a2c23 44342a 514032",
        music="undercity",
        by_number=False,
    ),
    Theme(
        "palace",
        mark("Palace"),
        "0c0b12 15141d 22202d  57452a 8a6a2f c49c45 efd587  14141c 1d1d28 2b2b39 393949",
        music="undercity",
        by_number=False,
    ),
)
ROWS = tuple(theme._replace(art=theme.art.sheet / theme.name) for theme in _ROWS)
FIRST_THEME = ROWS[0]


def with_shades(
    palette: str, rock: Colour | None, wall: Colour | None, floor: Colour | None
) -> str:
    """A palette whose ramps are moved, each so that its main shade is the colour given."""
    shades = [(r, g, b, 255) for r, g, b in map(bytes.fromhex, palette.split())]
    for ramp, main, colour in zip(_RAMPS, MAIN_SHADES, (rock, wall, floor), strict=True):
        if colour:
            steps = [brightness(each) - brightness(shades[main]) for each in shades[ramp]]
            # Each shade keeps its distance, so that a pale floor is as calm as a dark one.
            down, up = (
                max(_LEAST_ROOM, brightness(colour)),
                max(_LEAST_ROOM, 255 - brightness(colour)),
            )
            shades[ramp] = [shade(colour, step / (up if step > 0 else down)) for step in steps]
    return " ".join(bytes(each[:3]).hex() for each in shades)
