"""Reads a room from a Tiled map."""

from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path

from game.content.content import BUILT_IN, Content
from game.content.tiles import FLOOR
from game.core.words import mark, tr, trn
from game.level import Cell, Room
from game.level.room import CELLS, HEIGHT, WIDTH
from game.level.tokens import normalise, quote
from game.tiled.crop import Pair, room_origin
from game.tiled.errors import TiledError
from game.tiled.loading import Map
from game.tiled.placing import Placed, name_and_class, placed_tiles, tile_token


def read_map(
    path: Path,
    tiles: Mapping[int, str] | None = None,
    crop: Pair | None = None,
    on_walled: Callable[[Cell], object] = lambda _: None,
    content: Content = BUILT_IN,
) -> Room:
    """The room in an XML or JSON map, valid or not. Raises `TiledError` rather than guess.

    `tiles` gives a token for a gid, and `crop` the room's top left cell in a larger map.
    `on_walled` is given each cell in which the border rule replaced something.
    """
    try:
        rows = _read_rows(Map(path, content), tiles or {}, crop)
    except TiledError as error:
        raise TiledError(f"{path}: {error}") from error
    room = Room.from_rows(rows, content)
    for cell, value in room:
        if rows[cell.y][cell.x] not in (FLOOR, value):
            on_walled(cell)
    return room


def _read_rows(tmx: Map, tiles: Mapping[int, str], crop: Pair | None) -> list[list[str]]:
    rows, unknown = [[FLOOR] * WIDTH for _ in range(HEIGHT)], {}
    for cell, (_, _, gid, token, _) in _top_tiles(tmx, crop).items():
        if token is None:
            token = normalise(tiles[gid], tmx.content) if gid in tiles else tile_token(tmx, gid)
        if token is None:
            unknown[cell] = gid
        else:
            rows[cell.y][cell.x] = token
    if unknown:
        raise _unknown_tiles(tmx, unknown)
    return rows


def _top_tiles(tmx: Map, crop: Pair | None) -> dict[Cell, Placed]:
    columns, rows = set[int](), set[int]()
    for placed in placed_tiles(tmx):
        columns.add(placed.x)
        rows.add(placed.y)
    left, top = room_origin(tmx.size, columns, rows, crop)
    cells = {}
    for placed in placed_tiles(tmx):
        if 0 <= placed.x - left < WIDTH and 0 <= placed.y - top < HEIGHT:
            if placed.error:
                raise TiledError(placed.error)
            cells[Cell(placed.x - left, placed.y - top)] = placed
    return cells


def _unknown_tiles(tmx: Map, gids: Mapping[Cell, int]) -> TiledError:
    counts, first = Counter(sorted(gids.values())), next(cell for cell in CELLS if cell in gids)
    listed = []
    for gid, count in counts.items():
        label = next(filter(None, name_and_class(tmx, gid)), "")
        tile = f"{gid} {quote(label)}" if label else gid
        listed.append(
            trn("gid {tile} ({count} cell)", "gid {tile} ({count} cells)", count, tile=tile)
        )
    fault = mark(
        "Some tiles stand for no token, the first at {cell}: {tiles}. In Tiled, "
        'give each a property "name" that holds its token, or use infame convert --tile GID=TOKEN, '
        "as in --tile {gid}=W."
    )
    return TiledError(tr(fault, cell=first.name, tiles=", ".join(listed), gid=gids[first]))
