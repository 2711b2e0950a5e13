"""What a room looks like: the still backdrop, and the animations that stand on it."""

from PIL import Image

from game.art import _terrain
from game.art.sheets import TILE
from game.level._room import CELLS, HEIGHT, SIDE_NAMES, WIDTH, Cell, Room, border_side
from game.level._tokens import BUTTON, FIRE, FLOOR, SLUDGE, TOKENS, WALL, is_exit, is_known

_SCENERY_ICONS = {
    FLOOR: "tiles/floor_icon",
    WALL: "tiles/wall_icon",
    SLUDGE: "tiles/sludge_icon",
    FIRE: "tiles/fire",
    BUTTON: "tiles/button",
}


def backdrop(room: Room) -> Image.Image:
    """Floors, walls and sludge, opaque. A cell's look follows from its place and neighbours."""
    # The border is wall even at an exit, whose door covers the tile. So is all beyond it.
    solid = _terrain.STONE * (WIDTH + 2)
    inner = ("".join(map(_terrain.kind, row[1:-1])) for row in room.rows[1:-1])
    kinds = [solid, solid, *(solid[:2] + row + solid[:2] for row in inner), solid, solid]
    image = Image.new("RGBA", (WIDTH * TILE, HEIGHT * TILE))
    for cell in CELLS:
        x, y = cell
        near = kinds[y][x : x + 3] + kinds[y + 1][x : x + 3] + kinds[y + 2][x : x + 3]
        image.paste(_terrain.tile(cell, near), (x * TILE, y * TILE))
    return image


def fixture(cell: Cell, value: str, opened: bool) -> str | None:
    """The animation to draw over the backdrop. `opened` says that a button has been pressed."""
    if value == FIRE:
        return "tiles/fire"
    if value == BUTTON:
        return "tiles/button_pressed" if opened else "tiles/button"
    if is_exit(value):
        side = border_side(cell)
        way = f"door_{SIDE_NAMES[side]}" if side else "stairs"
        return f"tiles/{way}_{'open' if opened else 'closed'}"
    return None if is_known(value) else "tiles/unknown"


def icon(value: str) -> str:
    """The animation whose first frame stands for a value."""
    if value in _SCENERY_ICONS:
        return _SCENERY_ICONS[value]
    if value in TOKENS:
        return f"{TOKENS[value].sheet}/down"
    return "tiles/door_up_closed" if is_exit(value) else "tiles/unknown"
