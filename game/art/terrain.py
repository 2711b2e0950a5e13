"""Draws walls, floors, pools and pits, so that each tile joins the eight round it."""

import zlib
from collections.abc import Callable
from functools import lru_cache

from PIL import Image

from game.art.sheets import TILE, animations, frames
from game.core.cells import SIDES, Cell
from game.core.sheets import TILE_ART
from game.core.themes import FIRST_THEME, Theme

WALL = "#"
POOL = "~"
PIT = "O"
FLOOR = "."

_HALF = TILE // 2
_TORCH_GAP = 5
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
# The order of the frames in an edge animation.
_OUTER, _HORIZONTAL, _VERTICAL, _INNER = range(4)


def is_torch_place(cell: Cell) -> bool:
    return cell.x % _TORCH_GAP == _TORCH_GAP // 2


@lru_cache(maxsize=4)
def terrain_image(rows: tuple[str, ...], theme: Theme) -> Image.Image:
    """An opaque picture of these kinds of tile. It is shared, so copy it before drawing on it."""
    # The border is wall even at an exit, whose door covers the tile. So is all beyond it.
    solid = WALL * (len(rows[0]) + 2)
    kinds = [solid, solid, *(solid[:2] + row[1:-1] + solid[:2] for row in rows[1:-1]), solid, solid]
    picture = Image.new("RGBA", (len(rows[0]) * TILE, len(rows) * TILE))
    for y in range(len(rows)):
        picture.paste(_strip(theme, y, *kinds[y : y + 3]), (0, y * TILE))
    return picture


@lru_cache(maxsize=40)
def _strip(theme: Theme, y: int, above: str, middle: str, below: str) -> Image.Image:
    """One row of tiles. Rows are cached, since painting a cell changes at most three."""
    strip = Image.new("RGBA", ((len(middle) - 2) * TILE, TILE))
    for x in range(len(middle) - 2):
        near = above[x : x + 3] + middle[x : x + 3] + below[x : x + 3]
        strip.paste(_tile(theme, Cell(x, y), near), (x * TILE, 0))
    return strip


# Big enough for many rooms, and bounded because an editor can meet any neighbourhood.
@lru_cache(maxsize=4096)
def _tile(theme: Theme, cell: Cell, near: str) -> Image.Image:
    """The look of a cell, given the kinds of the 3 by 3 cells round it in reading order."""

    def at(dx: int, dy: int) -> str:
        return near[4 + dx + 3 * dy]

    if at(0, 0) == PIT:
        edge = _edge(theme, "pit_edge", tuple(kind == PIT for kind in near))
        return Image.alpha_composite(pieces(theme, "pit_depth")[0], edge)
    return _wall(theme, cell, at) if at(0, 0) == WALL else _ground(theme, cell, at)


def _wall(theme: Theme, cell: Cell, at: Callable[[int, int], str]) -> Image.Image:
    # A wall is seen from the south: above open ground, its lower half is a front face. So tops
    # join on a grid of half tiles, where (0, 0) is this tile's top left quarter.
    def is_top(x: int, y: int) -> bool:
        return at(x // 2, y // 2) == WALL and at(x // 2, (y + 1) // 2) == WALL

    image = _variant(theme, "rock", cell).copy()
    if at(0, 1) != WALL:
        image.alpha_composite(_variant(theme, "wall_face", cell), (0, _HALF))
        # Not translated: the words only seed the choice.
        hung = not is_torch_place(cell) and _hash(f"{theme.art.name} hanging", cell) % 3 == 0
        if hung and at(-1, 0) == at(1, 0) == WALL:
            image.alpha_composite(_variant(theme, "wall_decoration", cell), (0, _HALF))
        for side, end in zip((-1, 1), pieces(theme, "wall_face_end"), strict=True):
            if at(side, 0) != WALL:
                image.alpha_composite(end, (0, _HALF))
    for x, y in ((0, 0), (1, 0), (0, 1), (1, 1)):
        if is_top(x, y):
            joined = tuple(is_top(x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
            rim = "wall_rim" if (x + y) % 2 else "wall_rim_joint"
            image.alpha_composite(_edge(theme, rim, joined), (x * _HALF, y * _HALF))
    return image


def _ground(theme: Theme, cell: Cell, at: Callable[[int, int], str]) -> Image.Image:
    image = _variant(theme, "floor", cell).copy()
    if at(0, 0) == POOL and POOL not in (at(*side) for side in SIDES):
        # With four rounded corners, a pool of one cell would look like a boulder.
        image.alpha_composite(pieces(theme, "sludge_icon")[0])
    elif at(0, 0) == POOL:
        joined = tuple(at(dx, dy) == POOL for dy in (-1, 0, 1) for dx in (-1, 0, 1))
        pool = _variant(theme, "sludge", cell).copy()
        pool.alpha_composite(_edge(theme, "sludge_bank", joined))
        image = Image.composite(image, pool, _edge(theme, "sludge_gap", joined))
    elif _hash(f"{theme.art.name} litter", cell) % 9 == 0:  # Not translated
        image.alpha_composite(_variant(theme, "floor_decoration", cell))
    for side, shadow in zip(((0, -1), (-1, 0), (1, 0)), pieces(theme, "wall_shadow"), strict=True):
        if at(*side) == WALL:
            image.alpha_composite(shadow)
    return image


@lru_cache(maxsize=4096)
def _edge(theme: Theme, name: str, joined: tuple[bool, ...]) -> Image.Image:
    """A border put together by quarters, so that four drawings cover all 47 ways to join."""
    drawings = pieces(theme, name)
    half = drawings[0].width // 2
    image = Image.new("RGBA", drawings[0].size)
    for dx, dy in _CORNERS:
        across, along, diagonal = joined[4 + dx], joined[4 + 3 * dy], joined[4 + dx + 3 * dy]
        if across and along and diagonal:
            continue
        piece = (_INNER if along else _HORIZONTAL) if across else (_VERTICAL if along else _OUTER)
        left, top = half * (dx > 0), half * (dy > 0)
        image.paste(drawings[piece].crop((left, top, left + half, top + half)), (left, top))
    return image


def _variant(theme: Theme, name: str, cell: Cell) -> Image.Image:
    choices = pieces(theme, name)
    return choices[_hash(name, cell) % len(choices)]


def _hash(purpose: str, cell: Cell) -> int:
    """A number that looks random but is fixed by the place, on every machine."""
    # A CRC is linear, so alone it would lay the variants in stripes. Squaring breaks them up.
    return zlib.crc32(f"{purpose} {cell.x} {cell.y}".encode()) ** 2 >> 24


@lru_cache(maxsize=512)
def pieces(theme: Theme, name: str) -> tuple[Image.Image, ...]:
    """A theme's frames for "floor" and the like: its own or else the default ones, recoloured."""
    own = theme.art.variant(name)
    drawn = own if own.name in animations(own.sheet) else TILE_ART / name
    swaps = dict(zip(_colours(FIRST_THEME), _colours(theme), strict=True))
    return tuple(_recolour(frame, swaps) for frame in frames(drawn))


def _colours(theme: Theme) -> list[bytes]:
    return [bytes.fromhex(f"{colour}ff") for colour in theme.palette.split()]


def _recolour(frame: Image.Image, swaps: dict[bytes, bytes]) -> Image.Image:
    data = frame.tobytes()
    pixels = (data[start : start + 4] for start in range(0, len(data), 4))
    return Image.frombytes("RGBA", frame.size, b"".join(swaps.get(p, p) for p in pixels))
