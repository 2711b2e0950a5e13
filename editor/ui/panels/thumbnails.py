"""Small pictures of rooms, for the list and the map."""

from functools import lru_cache

from editor.model.drawing.session import EditSession
from game.art.averaging import halved
from game.art.rooms.room_image import minimap, thumbnail
from game.art.sheets import TILE
from game.level.room import WIDTH, Room
from game.ui.render.texture import Texture

_DRAWN_AHEAD = 200


def thumbnail_texture(room: Room, number: int, theme: str, pixels: float) -> Texture:
    """Averaged down to about `pixels` wide, since the renderer scales by nearest neighbour."""
    cache = _cache_for(number, theme)
    if room not in cache:
        cache.clear()  # Or every edit would leave its picture behind.
        half = thumbnail(room, theme)
        cache[room] = {2: Texture(half), 4: Texture(halved(half))}
    return cache[room][_shrink_for(pixels)]


class ThumbnailQueue:
    """Thumbnails are slow to draw, so those that the list of rooms needs are drawn one a frame."""

    def __init__(self, session: EditSession) -> None:
        self._session = session
        self._asked_for: dict[int, None] = {}
        self._for_the_map = session.workspace.numbers[:_DRAWN_AHEAD][::-1]

    def latest(self, number: int, pixels: float) -> Texture:
        """The last one drawn for that number, or else a minimap."""
        room, theme = self._subject(number)
        cache = _cache_for(number, theme)
        if room not in cache:
            self._asked_for[number] = None
        drawn = next(iter(cache.values()), None)
        return drawn[_shrink_for(pixels)] if drawn else minimap_texture(room)

    def advance(self, idle: bool) -> bool:
        """Draw one thumbnail. Says whether the list of rooms was waiting for it."""
        if self._asked_for:
            self._draw(self._asked_for.popitem()[0])
            return True
        if idle and self._for_the_map:
            self._draw(self._for_the_map.pop())
        return False

    def _draw(self, number: int) -> None:
        if number in self._session.workspace.documents:
            room, theme = self._subject(number)
            thumbnail_texture(room, number, theme, 0)

    def _subject(self, number: int) -> tuple[Room, str]:
        workspace = self._session.workspace
        return workspace.documents[number].room, workspace.campaign.manifest.theme_of(number)


@lru_cache(maxsize=4000)
def minimap_texture(room: Room) -> Texture:
    return Texture(minimap(room))


def _shrink_for(pixels: float) -> int:
    return min((2, 4), key=lambda shrink: abs(WIDTH * TILE / shrink - pixels))


@lru_cache(maxsize=400)
def _cache_for(number: int, theme: str) -> dict[Room, dict[int, Texture]]:
    return {}
