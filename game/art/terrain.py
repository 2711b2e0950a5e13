"""Draws walls, floors, pools and pits, so that each tile joins the eight round it."""

import zlib
from functools import lru_cache

from game.art.filters import swapped
from game.art.own.recolouring import recolourer
from game.art.picture import Layer, Picture
from game.art.sheets import TILE, animations, frames
from game.core.cells import SIDES, Cell
from game.core.colours import NIGHT, Colour, shade
from game.core.sheets import TILE_ART
from game.core.themes import FIRST_THEME, MAIN_SHADES, Theme, with_shades

WALL = "#"
POOL = "~"
PIT = "O"
FLOOR = "."

Tints = tuple[tuple[Cell, Colour], ...]

_HALF = TILE // 2
_TORCH_GAP = 5
_FILLED = ("sludge", "sludge_bank", "sludge_icon", "pit_depth")
_SOLID = {"rock": MAIN_SHADES[0], "floor": MAIN_SHADES[2]}
# The order of the frames in an edge animation.
_OUTER, _HORIZONTAL, _VERTICAL, _INNER = range(4)


def is_torch_place(cell: Cell) -> bool:
    return cell.x % _TORCH_GAP == _TORCH_GAP // 2


@lru_cache(maxsize=4)
def terrain_image(rows: tuple[str, ...], theme: Theme, tints: Tints = ()) -> Picture:
    """An opaque picture of these kinds of tile."""
    # The border is wall even at an exit, whose door covers the tile. So is all beyond it.
    solid = WALL * (len(rows[0]) + 2)
    kinds = [solid, solid, *(solid[:2] + row[1:-1] + solid[:2] for row in rows[1:-1]), solid, solid]
    strips = [_strip(theme, y, *kinds[y : y + 3]) for y in range(len(rows))]
    image = Picture(strips[0].width, len(rows) * TILE, b"".join(strip.data for strip in strips))
    nears = ("".join(row[x : x + 3] for row in kinds[y : y + 3]) for (x, y), _ in tints)
    layers = [
        (_tinted(theme, cell, near, colour), cell.x * TILE, cell.y * TILE)
        for (cell, colour), near in zip(tints, nears, strict=True)
    ]
    return image.covered(layers) if layers else image


@lru_cache(maxsize=512)
def _tinted(theme: Theme, cell: Cell, near: str, colour: Colour) -> Picture:
    """A cell of one of a campaign's own tiles, which has a colour of its own."""
    if near[4] in (POOL, PIT):
        return _tile(theme._replace(filling=colour), cell, near)
    shades = (shade(colour, -0.55), colour, None) if near[4] == WALL else (None, None, colour)
    return _tile(theme._replace(palette=with_shades(theme.palette, *shades)), cell, near)


@lru_cache(maxsize=40)
def _strip(theme: Theme, y: int, above: str, middle: str, below: str) -> Picture:
    """One row of tiles. Rows are cached, since painting a cell changes at most three."""
    nears = (
        above[x : x + 3] + middle[x : x + 3] + below[x : x + 3] for x in range(len(middle) - 2)
    )
    return Picture.grid([[_tile(theme, Cell(x, y), near) for x, near in enumerate(nears)]])


@lru_cache(maxsize=1024)
def _tile(theme: Theme, cell: Cell, near: str) -> Picture:
    """The look of a cell, given the kinds of the 3 by 3 cells round it in reading order."""
    if near[4] == PIT:
        edge = _edge(theme, "pit_edge", tuple(kind == PIT for kind in near))
        return _stacked(pieces(theme, "pit_depth")[0], (edge, 0, 0))
    return _wall(theme, cell, near) if near[4] == WALL else _ground(theme, cell, near)


def _wall(theme: Theme, cell: Cell, near: str) -> Picture:
    layers = []
    if _at(near, 0, 1) != WALL:
        layers.append((_variant(theme, "wall_face", cell), 0, _HALF))
        # Not translated: the words only seed the choice.
        hung = not is_torch_place(cell) and _hash(f"{theme.art.name} hanging", cell) % 3 == 0
        if hung and _at(near, -1, 0) == _at(near, 1, 0) == WALL:
            layers.append((_variant(theme, "wall_decoration", cell), 0, _HALF))
        for side, end in zip((-1, 1), pieces(theme, "wall_face_end"), strict=True):
            if _at(near, side, 0) != WALL:
                layers.append((end, 0, _HALF))
    layers += [(_edge(theme, rim, joined), x, y) for rim, joined, x, y in _rims(near)]
    return _stacked(_variant(theme, "rock", cell), *layers)


@lru_cache(maxsize=1024)
def _rims(near: str) -> list[tuple[str, tuple[bool, ...], int, int]]:
    """For each quarter of a wall's top, the name of its edge, what it joins, and where it is."""

    # A wall is seen from the south: above open ground, its lower half is a front face. So tops
    # join on a grid of half tiles, where (0, 0) is this tile's top left quarter.
    def is_top(x: int, y: int) -> bool:
        return _at(near, x // 2, y // 2) == _at(near, x // 2, (y + 1) // 2) == WALL

    rims = []
    for x, y in ((0, 0), (1, 0), (0, 1), (1, 1)):
        joined = tuple(is_top(x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
        if is_top(x, y) and not all(joined):
            rim = "wall_rim" if (x + y) % 2 else "wall_rim_joint"
            rims.append((rim, joined, x * _HALF, y * _HALF))
    return rims


def _ground(theme: Theme, cell: Cell, near: str) -> Picture:
    ground, layers = _variant(theme, "floor", cell), []
    if near[4] == POOL and POOL not in (_at(near, *side) for side in SIDES):
        # With four rounded corners, a pool of one cell would look like a boulder.
        layers.append(pieces(theme, "sludge_icon")[0])
    elif near[4] == POOL:
        joined = tuple(kind == POOL for kind in near)
        shore = ground.with_alpha(_edge(theme, "sludge_gap", joined).alpha)
        ground = _variant(theme, "sludge", cell)
        layers += [_edge(theme, "sludge_bank", joined), shore]
    elif _hash(f"{theme.art.name} litter", cell) % 9 == 0:  # Not translated
        layers.append(_variant(theme, "floor_decoration", cell))
    for side, shadow in zip(((0, -1), (-1, 0), (1, 0)), pieces(theme, "wall_shadow"), strict=True):
        if _at(near, *side) == WALL:
            layers.append(shadow)
    return _stacked(ground, *((layer, 0, 0) for layer in layers))


def _at(near: str, dx: int, dy: int) -> str:
    return near[4 + dx + 3 * dy]


@lru_cache(maxsize=1024)
def _stacked(bottom: Picture, *layers: Layer) -> Picture:
    """Cached, since many cells are made of the same pieces."""
    return bottom.covered(layers)


@lru_cache(maxsize=512)
def _edge(theme: Theme, name: str, joined: tuple[bool, ...]) -> Picture:
    """A border put together by quarters, so that four drawings cover all 47 ways to join."""
    drawings = pieces(theme, name)
    half = drawings[0].width // 2

    def quarter(dx: int, dy: int) -> Picture:
        across, along, diagonal = joined[4 + dx], joined[4 + 3 * dy], joined[4 + dx + 3 * dy]
        if across and along and diagonal:
            return Picture.filled(half, half)
        piece = (_INNER if along else _HORIZONTAL) if across else (_VERTICAL if along else _OUTER)
        left, top = half * (dx > 0), half * (dy > 0)
        return drawings[piece].crop((left, top, left + half, top + half))

    return Picture.grid([quarter(dx, dy) for dx in (-1, 1)] for dy in (-1, 1))


def _variant(theme: Theme, name: str, cell: Cell) -> Picture:
    choices = pieces(theme, name)
    return choices[_hash(name, cell) % len(choices)]


@lru_cache(maxsize=4096)
def _hash(purpose: str, cell: Cell) -> int:
    """A number that looks random but is fixed by the place, on every machine."""
    # A CRC is linear, so alone it would lay the variants in stripes. Squaring breaks them up.
    return zlib.crc32(f"{purpose} {cell.x} {cell.y}".encode()) ** 2 >> 24


@lru_cache(maxsize=512)
def pieces(theme: Theme, name: str) -> tuple[Picture, ...]:
    """A theme's frames for "floor" and the like: its own or else the default ones, recoloured."""
    own = theme.art.variant(name)
    drawn = own if own.name in animations(own.sheet) else TILE_ART / name
    swaps = dict(zip(_colours(FIRST_THEME), _colours(theme), strict=True))
    made = tuple(swapped(frame, swaps) for frame in frames(drawn))
    if theme.filling and name in _FILLED:
        return tuple(map(recolourer(frames(TILE_ART / "sludge")[0], theme.filling), made))
    if theme.filling and name == "pit_edge":
        dark = {bytes(NIGHT): bytes(shade(theme.filling, -0.45))}
        depth = {frames(TILE_ART / "pit_depth")[0].data[:4]: bytes(theme.filling)}
        return tuple(swapped(frame, dark | depth) for frame in made)
    if own.sheet.look and name in _SOLID:  # A designer's picture may have holes.
        red, green, blue, alpha = _colours(theme)[_SOLID[name]]
        under = Picture.filled(TILE, TILE, (red, green, blue, alpha))
        return tuple(under.covered([(frame, 0, 0)]) for frame in made)
    return made


def _colours(theme: Theme) -> list[bytes]:
    return [bytes.fromhex(f"{colour}ff") for colour in theme.palette.split()]
