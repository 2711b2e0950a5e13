"""Small pictures of rooms, for the list and the map."""

from functools import lru_cache

import arcade

from game.art.rooms.room_image import minimap, thumbnail
from game.art.sheets import TILE
from game.level.room import WIDTH, Room
from game.ui.render.textures import texture_of


def thumbnail_texture(room: Room, number: int, theme: str, pixels: float) -> arcade.Texture:
    """Averaged down to about `pixels` wide, since the renderer scales by nearest neighbour."""
    cache = _cache_for(number, theme)
    if room not in cache:
        cache.clear()  # Or every edit would leave its picture behind.
        half = thumbnail(room, 2, theme)
        cache[room] = {2: texture_of(half), 4: texture_of(half.reduce(2))}
    return cache[room][_shrink_for(pixels)]


def thumbnail_so_far(
    room: Room, number: int, theme: str, pixels: float
) -> tuple[arcade.Texture, bool]:
    """The last one drawn for that number, or else a minimap, and whether it is up to date."""
    for drawn, textures in _cache_for(number, theme).items():
        return textures[_shrink_for(pixels)], drawn == room
    return minimap_texture(room), False


@lru_cache(maxsize=4000)
def minimap_texture(room: Room) -> arcade.Texture:
    return texture_of(minimap(room))


def _shrink_for(pixels: float) -> int:
    return min((2, 4), key=lambda shrink: abs(WIDTH * TILE / shrink - pixels))


@lru_cache(maxsize=400)
def _cache_for(number: int, theme: str) -> dict[Room, dict[int, arcade.Texture]]:
    return {}
