"""Small pictures of rooms, for the list and the map."""

from functools import lru_cache

import arcade

from game.art.portrait import thumbnail
from game.art.sheets import TILE
from game.level import Room
from game.level._room import WIDTH
from game.ui.textures import texture_of


def thumbnail_texture(room: Room, number: int, pixels: float) -> arcade.Texture:
    """Averaged down to about `pixels` wide, since the window itself only drops pixels."""
    shrink = min((2, 4), key=lambda shrink: abs(WIDTH * TILE / shrink - pixels))
    return _texture(room, number, shrink)


@lru_cache(maxsize=300)
def _texture(room: Room, number: int, shrink: int) -> arcade.Texture:
    return texture_of(thumbnail(room, shrink, number))
