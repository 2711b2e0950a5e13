"""What a room looks like: the still backdrop, and the animations that stand on it."""

from functools import lru_cache

from PIL import Image

from game.art.rooms import terrain
from game.art.rooms.light import Lamp, lit
from game.art.rooms.themes import Theme, theme_of
from game.art.sheets import TILE, frames
from game.content.enemies import ENEMIES
from game.content.tiles import TILES, Drawn, tile_of
from game.core.cells import SIDE_NAMES, Cell
from game.level.room import CELLS, HEIGHT, WIDTH, Room, border_side, find_tiles
from game.level.tokens import is_exit, is_known

FLICKERS = 4
"""How many backdrops a room has. They differ only round its lamps."""
_TORCH_REACH = 28
_WAVER = (0, -3, -1, -4)


def backdrop(room: Room, number: int = 0, flicker: int = 0) -> Image.Image:
    """The terrain in the theme of level `number`, with its torches and the light of its fires."""
    wavering = (
        lamp._replace(reach=lamp.reach + _WAVER[(flicker + turn) % FLICKERS])
        for turn, lamp in enumerate(lamps(room))
    )
    image = lit(terrain_image(room, theme_of(number)), wavering)
    flames = frames("tiles/torch")
    for x, y in _torches(room):
        image.alpha_composite(flames[(flicker + x) % len(flames)], (x * TILE, y * TILE))
    return image


@lru_cache(maxsize=8)
def lamps(room: Room) -> tuple[Lamp, ...]:
    lights = [(cell, TILES[room[cell]].light) for cell in find_tiles(room, lambda t: t.light)]
    lights += [(cell, _TORCH_REACH) for cell in _torches(room)]
    return tuple(
        Lamp(x * TILE + TILE // 2, y * TILE + 3 * TILE // 4, reach) for (x, y), reach in lights
    )


def _torches(room: Room) -> list[Cell]:
    """Only on the far wall, where none can be taken for fire on the floor."""
    torches = []
    for top in filter(terrain.is_torch_place, CELLS[:WIDTH]):
        kinds = (terrain.kind(room[top.x, y]) for y in range(HEIGHT - 1))
        depth = next((y for y, kind in enumerate(kinds) if kind != terrain.STONE), 0)
        if depth:
            torches.append(Cell(top.x, depth - 1))
    return torches


@lru_cache(maxsize=4)
def terrain_image(room: Room, theme: Theme) -> Image.Image:
    """Floors, walls and sludge, opaque. It is shared, so copy it before drawing on it."""
    # The border is wall even at an exit, whose door covers the tile. So is all beyond it.
    solid = terrain.STONE * (WIDTH + 2)
    inner = ("".join(map(terrain.kind, row[1:-1])) for row in room.rows[1:-1])
    kinds = [solid, solid, *(solid[:2] + row + solid[:2] for row in inner), solid, solid]
    image = Image.new("RGBA", (WIDTH * TILE, HEIGHT * TILE))
    for y in range(HEIGHT):
        image.paste(_strip(theme, y, *kinds[y : y + 3]), (0, y * TILE))
    return image


@lru_cache(maxsize=4 * HEIGHT)
def _strip(theme: Theme, y: int, above: str, level: str, below: str) -> Image.Image:
    """A row of tiles. An edit changes no more than three."""
    image = Image.new("RGBA", (WIDTH * TILE, TILE))
    for x in range(WIDTH):
        near = above[x : x + 3] + level[x : x + 3] + below[x : x + 3]
        image.paste(terrain.tile(theme, Cell(x, y), near), (x * TILE, 0))
    return image


def fixture(cell: Cell, value: str, opened: bool) -> str | None:
    """The animation to draw over the backdrop. `opened` says that a button has been pressed."""
    if (tile := tile_of(value)).drawn is Drawn.AS_SPRITE:
        return f"{tile.icon}_pressed" if opened and tile.opens_exits else tile.icon
    if is_exit(value):
        side = border_side(cell)
        way = f"door_{SIDE_NAMES[side]}" if side else "stairs"
        return f"tiles/{way}_{'open' if opened else 'closed'}"
    return None if is_known(value) else "tiles/unknown"


def icon(value: str) -> str:
    """The animation whose first frame stands for a value."""
    if value in TILES:
        return TILES[value].icon
    if value in ENEMIES:
        return f"{ENEMIES[value].sheet}/down"
    return "tiles/door_up_closed" if is_exit(value) else "tiles/unknown"
