"""A room at one pixel to a cell."""

from PIL import Image

from game.content.tiles import tile_of
from game.core import colours
from game.level.room import HEIGHT, WIDTH, Room
from game.level.tokens import is_exit


def minimap(room: Room) -> Image.Image:
    image = Image.new("RGBA", (WIDTH, HEIGHT))
    image.putdata([colours.GOLD if is_exit(v) else tile_of(v).map_colour for _, v in room])
    return image
