"""A room as one image, with the player and the enemies on their starting cells."""

from PIL import Image

from game.art.rooms.scenery import backdrop_of, fixture, icon
from game.art.sheets import TILE, frames
from game.art.themes import FIRST_THEME
from game.content.enemies import ENEMIES
from game.content.tiles import PLAYER, tile_of
from game.core import colours
from game.core.cells import Cell
from game.level.room import HEIGHT, WIDTH, Room
from game.level.tokens import is_exit


def initial_sprite(cell: Cell, value: str) -> str | None:
    """The animation shown on a cell before play begins."""
    if value in ENEMIES or value == PLAYER:
        return icon(value)
    return fixture(cell, value, opened=False) if value else None


def room_image(room: Room, theme: str = FIRST_THEME) -> Image.Image:
    image = backdrop_of(room, theme).image()
    for cell, value in room:
        if animation := initial_sprite(cell, value):
            image.alpha_composite(frames(animation)[0], (cell.x * TILE, cell.y * TILE))
    return image


def thumbnail(room: Room, shrink: int, theme: str = FIRST_THEME) -> Image.Image:
    return room_image(room, theme).reduce(shrink)


def minimap(room: Room) -> Image.Image:
    """One pixel to a cell."""
    image = Image.new("RGBA", (WIDTH, HEIGHT))
    image.putdata([colours.GOLD if is_exit(v) else tile_of(v).map_colour for _, v in room])
    return image
