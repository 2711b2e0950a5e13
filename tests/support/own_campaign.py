"""A small campaign with its own hero, enemy, tiles and theme."""

import random

from game.core.png_files import encode
from game.level.campaign.loading import load_campaign
from game.level.formats.csv_text import format_room
from tests.support.rooms import valid

SETTINGS = """title = "Moor"

[themes]
0 = "ice"

[player]
picture = "hero.png"

[enemies.WOLF]  # Mind the teeth.
like = "K"
name = "Wolf"
speed = 2.5
picture = "art/beasts/lupo è.png"

[enemies.CUB]
like = "WOLF"
health = 5

[enemies.YETI]
like = "K2"
picture = "art/yeti.png"

[tiles.TAR]
like = "M"
pace = 0.2
colour = "#332244"

[tiles.RUBY]
like = "GEM"
colour = "#ff2244"

[tiles.GRAN]
like = "SIGN"
text = "Wipe your feet."

[custom_themes.ice]
like = "vault"
floor = "#99bbdd"
"""


def frame(*colour):
    return encode(16, 16, bytes([*colour, 255]) * 256)


def noise(seed, width=16, height=16):
    """A picture that cannot be compressed."""
    return encode(width, height, random.Random(seed).randbytes(4 * width * height))


HERO, WOLF, YETI = "hero.png", "art/beasts/lupo è.png", "art/yeti.png"
PICTURES = {HERO: frame(250, 0, 250), WOLF: frame(0, 250, 250), YETI: frame(250, 250, 0)}
ROOMS = {
    0: valid(0, E5="TAR", G5="RUBY", J9="CUB", C2="GRAN"),
    1: valid(1),
    2: valid(2, J9="YETI"),
}
FILES = {
    **{f"level_{number}.csv": format_room(room).encode() for number, room in ROOMS.items()},
    "campaign.toml": SETTINGS.encode(),
    **PICTURES,
}


def write_moor(folder, files=FILES):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def edited(folder, old, new):
    """The campaign, once `new` is in the place of `old` in its settings and its rooms."""
    paths = [path for path in folder.iterdir() if path.suffix in (".csv", ".toml")]
    assert any(old.encode() in path.read_bytes() for path in paths)
    for path in paths:
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    return load_campaign(folder)
