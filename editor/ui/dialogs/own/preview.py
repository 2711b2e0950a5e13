"""A corner of a room in which an own enemy, tile, theme or hero is seen moving."""

from editor.ui.widgets.toolkit import Widgets
from game.art.backdrop import FLICKERS
from game.art.rooms.room_image import initial_sprite
from game.art.rooms.scenery import backdrop_of
from game.art.sheets import TILE
from game.content.content import Content
from game.content.enemies import EnemyType
from game.content.own.rows import AnyRow
from game.content.tiles import PLAYER, WALL, Drawn, Mover, Tile
from game.core.cells import Cell
from game.core.sheets import Sheet
from game.core.themes import Theme
from game.core.ticks import per_second
from game.level import Room
from game.ui.render.rect import Rect
from game.ui.render.texture import Texture

_ZOOM, _COLUMNS, _ROWS = 2, 8, 6
SIZE = (_COLUMNS * TILE * _ZOOM, _ROWS * TILE * _ZOOM)
_FRAMES_A_SECOND = 8
_HERO_SPEED = 2
_WALLS = [Cell(x, 1) for x in range(1, 12)]  # With two rows of wall, the upper one shows rock.
_PATCH = [Cell(x, y) for x in (3, 4) for y in (3, 4)]
_CORNER = (1.5, 2.5)
_LEGS = (("right", 1, 0, 5), ("down", 0, 1, 2.5), ("left", -1, 0, 5), ("up", 0, -1, 2.5))
"""The walk from `_CORNER`: the side, its direction, and how many tiles."""


class Preview:
    def __init__(self) -> None:
        self._subject: tuple[Room, str] | None = None
        self._floors: dict[int, Texture] = {}
        self._seconds = self._walked = 0.0
        self._speed = 0.0

    def advance(self, seconds: float) -> None:
        self._seconds += seconds
        self._walked += seconds * self._speed

    def paint(self, ui: Widgets, rect: Rect, content: Content, row: AnyRow, theme: str) -> None:
        frame, room = int(self._seconds * _FRAMES_A_SECOND), _scene(content, row)
        theme = row.name if isinstance(row, Theme) else theme
        ui.canvas.image(self._floor(room, theme, frame % FLICKERS), rect)

        def at(x: float, y: float) -> tuple[float, float]:
            return rect.x + x * TILE * _ZOOM, rect.y + y * TILE * _ZOOM

        for cell in _PATCH:
            if sprite := initial_sprite(cell, room[cell], content):
                ui.canvas.sprite(sprite, at(cell.x + 0.5, cell.y + 0.5), frame, _ZOOM)
        walker: Sheet = content.player_sheet
        self._speed = _HERO_SPEED
        if isinstance(row, EnemyType):
            ui.canvas.sprite(walker / "idle_down", at(4, 3.75), frame // 4, _ZOOM)
            walker, self._speed = row.sheet, row.speed / per_second(1)
        side, x, y = _place_after(self._walked)
        ui.canvas.sprite(walker / side, at(x, y), frame, _ZOOM)

    def _floor(self, room: Room, theme: str, flicker: int) -> Texture:
        if (room, theme) != self._subject:
            self._subject, self._floors = (room, theme), {}
        if flicker not in self._floors:
            image = backdrop_of(room, theme).image(flicker)
            self._floors[flicker] = Texture(image.crop((0, 0, _COLUMNS * TILE, _ROWS * TILE)))
        return self._floors[flicker]


def _scene(content: Content, row: AnyRow) -> Room:
    values = dict.fromkeys(_WALLS, WALL)
    if isinstance(row, Tile) and row.code != PLAYER:
        stands_alone = row.drawn is Drawn.AS_SPRITE and Mover.WALKER in row.stops
        values |= dict.fromkeys(_PATCH[:1] if stands_alone else _PATCH, row.code)
    return Room.empty(content).with_values(values)


def _place_after(tiles: float) -> tuple[str, float, float]:
    """The side that the walker faces after so many tiles, and where it is."""
    (x, y), tiles = _CORNER, tiles % sum(length for *_, length in _LEGS)
    for side, across, down, length in _LEGS:
        x, y = x + across * min(tiles, length), y + down * min(tiles, length)
        if (tiles := tiles - length) <= 0:
            return side, x, y
    return "down", x, y
