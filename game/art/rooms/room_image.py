"""A room as one image, with the player and the enemies on their starting cells."""

from PIL import Image

from game.art.rooms.scenery import backdrop_of, fixture, icon
from game.art.sheets import TILE, frames
from game.content.content import Content
from game.content.tiles import PLAYER
from game.core import colours
from game.core.cells import Cell
from game.core.sheets import Animation
from game.core.themes import FIRST_THEME
from game.level.room import HEIGHT, WIDTH, Room
from game.level.tokens import is_exit


def initial_sprite(cell: Cell, value: str, content: Content) -> Animation | None:
    """The animation shown on a cell before play begins."""
    if value in content.enemies or value == PLAYER:
        return icon(value, content)
    return fixture(cell, value, opened=False, content=content) if value else None


def room_image(room: Room, theme: str = FIRST_THEME.name) -> Image.Image:
    image = backdrop_of(room, theme).image()
    for cell, value in room:
        if animation := initial_sprite(cell, value, room.content):
            image.alpha_composite(frames(animation)[0], (cell.x * TILE, cell.y * TILE))
    return image


def thumbnail(room: Room, shrink: int, theme: str = FIRST_THEME.name) -> Image.Image:
    return room_image(room, theme).reduce(shrink)


def minimap(room: Room) -> Image.Image:
    """One pixel to a cell."""
    image = Image.new("RGBA", (WIDTH, HEIGHT))
    image.putdata([colours.GOLD if is_exit(v) else room.tile_at(c).map_colour for c, v in room])
    return image
