"""A room at one pixel to a cell."""

from PIL import Image

from game.core import colours
from game.level.room import HEIGHT, WIDTH, Room
from game.level.tokens import FIRE, SLUDGE, WALL, is_exit

_INKS = {WALL: colours.FAINT, FIRE: colours.RED, SLUDGE: (104, 140, 58, 255)}


def minimap(room: Room) -> Image.Image:
    image = Image.new("RGBA", (WIDTH, HEIGHT))
    image.putdata([colours.GOLD if is_exit(v) else _INKS.get(v, colours.PANEL) for _, v in room])
    return image
