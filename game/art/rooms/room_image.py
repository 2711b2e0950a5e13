"""A room as one image, with the player and the enemies on their starting cells."""

from game.art.averaging import halved
from game.art.picture import Picture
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


def initial_sprite(
    cell: Cell, value: str, content: Content, for_players: bool = False
) -> Animation | None:
    """The animation shown on a cell before play begins. Only designers see a secret marked."""
    if (tile := content.tile_of(value)).secret:
        return tile.icon.variant("faint" if for_players else "marked")
    if value in content.enemies or value == PLAYER:
        return icon(value, content)
    return fixture(cell, value, opened=False, content=content) if value else None


def room_image(room: Room, theme: str = FIRST_THEME.name, for_players: bool = False) -> Picture:
    sprites = (
        (initial_sprite(cell, value, room.content, for_players), cell) for cell, value in room
    )
    layers = ((frames(sprite)[0], x * TILE, y * TILE) for sprite, (x, y) in sprites if sprite)
    return backdrop_of(room, theme).image().covered(layers)


def thumbnail(room: Room, theme: str = FIRST_THEME.name) -> Picture:
    return halved(room_image(room, theme))


def minimap(room: Room) -> Picture:
    """One pixel to a cell."""
    pixels = (colours.GOLD if is_exit(v) else room.tile_at(c).map_colour for c, v in room)
    return Picture(WIDTH, HEIGHT, b"".join(map(bytes, pixels)))
