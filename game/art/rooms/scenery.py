"""What a room looks like: its backdrop, and the animations drawn over that."""

from functools import lru_cache

from game.art import terrain
from game.art.backdrop import Backdrop
from game.art.sheets import animations
from game.content.content import Content, Row
from game.content.tiles import FLOOR, Drawn, Tile
from game.core.cells import SIDE_NAMES, Cell
from game.core.sheets import TILE_ART, Animation
from game.core.themes import FIRST_THEME
from game.level.room import Room, border_side, find_tiles
from game.level.tokens import is_exit, is_known

_TERRAIN = {Drawn.AS_WALL: terrain.WALL, Drawn.AS_POOL: terrain.POOL, Drawn.AS_PIT: terrain.PIT}


@lru_cache(maxsize=8)
def backdrop_of(room: Room, theme: str = FIRST_THEME.name) -> Backdrop:
    kinds = {
        code: _TERRAIN.get(tile.drawn, terrain.FLOOR) for code, tile in room.content.tiles.items()
    }
    rows = tuple("".join(kinds.get(value, terrain.FLOOR) for value in row) for row in room.rows)
    lights = [(cell, room.tile_at(cell).light) for cell in find_tiles(room, lambda t: t.light)]
    cracks = find_tiles(room, lambda tile: tile.secret)
    tinted = find_tiles(room, lambda tile: tile.tint and tile.drawn is not Drawn.AS_SPRITE)
    tints = tuple((cell, tint) for cell in tinted if (tint := room.tile_at(cell).tint))
    return Backdrop(rows, room.content.themes[theme], lights, cracks, tints)


@lru_cache(maxsize=8)
def without_broken_walls(room: Room, gone: frozenset[Cell]) -> Room:
    """The room to make a backdrop of. Nothing else that can be `gone` is part of one."""
    broken = {cell: FLOOR for cell in gone if room.tile_at(cell).secret}
    return room.with_values(broken) if broken else room


@lru_cache(maxsize=8)
def prices(room: Room) -> list[tuple[Cell, int]]:
    """Each pickup that is for sale, and its price in gems."""
    for_sale = find_tiles(room, lambda tile: tile.pickup and tile.price)
    return [(cell, room.tile_at(cell).price) for cell in for_sale]


def fixture(cell: Cell, value: str, opened: bool, content: Content) -> Animation | None:
    """The animation to draw over the backdrop. `opened` says that a button has been pressed."""
    if (tile := content.tile_of(value)).drawn is Drawn.AS_SPRITE:
        return tile.icon.variant("pressed") if opened and tile.opens_exits else tile.icon
    if is_exit(value):
        return exit_animation(cell, "open" if opened else "closed")
    return None if is_known(value, content) else TILE_ART / "unknown"


def exit_animation(cell: Cell, state: str) -> Animation:
    side = border_side(cell)
    return TILE_ART / (f"door_{SIDE_NAMES[side]}_{state}" if side else f"stairs_{state}")


def icon(value: str, content: Content) -> Animation:
    """The animation whose first frame is the icon of a cell's value."""
    if value in content.tokens:
        return icon_of(content.tokens[value])
    return TILE_ART / ("door_up_closed" if is_exit(value) else "unknown")


def icon_of(row: Row) -> Animation:
    if isinstance(row, Tile):
        return row.icon
    return row.sheet / ("icon" if "icon" in animations(row.sheet) else "down")
