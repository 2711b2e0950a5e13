"""A small campaign with content of its own, as someone would write it by hand."""

from game.core.png_files import encode
from tests.support.rooms import save, valid

TOML = """# My campaign
title = "Woods"

[themes]
1 = "Ice" # cold

# The wolf
[enemies.WOLF]
like = "K3" # clever
speed = 4.5
health = 20

# Her cub
[enemies.CUB]
like = "wolf"
health = 5 # weak

# A neighbour
[tiles.GRAN]
like = "SIGN"
picture = "art/gran.png"

[custom_themes.ice]
like = "vault"
floor = "#99bbdd"
"""
COMMENTS = [line[line.index("#") :] for line in TOML.splitlines() if "# " in line]
PINK, LIME = (255, 0, 255), (0, 255, 0)


def square(colour, size=(16, 16)):
    return encode(*size, bytes((*colour, 255)) * size[0] * size[1])


def woods(folder):
    rooms = {0: valid(0, C3="WOLF", D7="GRAN"), 1: valid(1, C3="wolf", E3="CUB"), 2: valid(2)}
    save(folder, rooms)
    (folder / "campaign.toml").write_text(TOML)
    (folder / "art").mkdir()
    (folder / "art" / "gran.png").write_bytes(square(PINK))
    return folder
