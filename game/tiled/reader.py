"""A Tiled map to a room."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from game.content.tiles import FLOOR
from game.level.room import CELLS, HEIGHT, WIDTH, Room
from game.level.tokens import is_known, normalise, quote
from game.tiled._layers import extent, visible_patches
from game.tiled._patch import Box, Patch
from game.tiled._plain import Tile, read_tiles
from game.tiled._tilesets import Tilesets
from game.tiled._window import choose_window
from game.tiled._xml import Files
from game.tiled.errors import MapError, TiledError, UnknownTilesError

_LIKE_A_TOKEN = re.compile(r"[0-9]|[A-Za-z]{1,2}[0-9]*$")


def read_map(
    path: Path, tiles: Mapping[int, str] | None = None, crop: tuple[int, int] | None = None
) -> Room:
    """The room in a TMX file, valid or not. Raises `TiledError` rather than guess.

    `tiles` gives a token for a gid, and `crop` the room's top left cell in a larger map.
    """
    return Room.from_rows(read_rows(path, tiles, crop))


def read_rows(
    path: Path, tiles: Mapping[int, str] | None = None, crop: tuple[int, int] | None = None
) -> list[list[str]]:
    """As `read_map`, before the border rule."""
    try:
        shown, own_tokens = _top_tiles(path, crop)
    except MapError as error:
        raise TiledError(path, str(error)) from error
    values = [
        _token(tile, tiles or {}) if own is None else own
        for tile, own in zip(shown, own_tokens, strict=True)
    ]
    known = [value for value in values if value is not None]
    if len(known) < len(values):
        raise _unknown_tiles(path, shown, values)
    return [known[y * WIDTH : (y + 1) * WIDTH] for y in range(HEIGHT)]


def _top_tiles(path: Path, crop: tuple[int, int] | None) -> tuple[list[Tile], list[str | None]]:
    files = Files()
    root = files.open(path, "map")
    orientation = root.get("orientation", "orthogonal")
    if orientation != "orthogonal":
        raise MapError(
            f"The map is {quote(orientation)}, and a room is a square grid. "
            "In Tiled, set Map Properties > Orientation to Orthogonal."
        )
    tilesets = Tilesets(root, path, files)
    patches = visible_patches(root, path, files, tilesets)
    gids, own_tokens = _flatten(patches, choose_window(extent(root), patches, crop))
    return read_tiles(gids, tilesets), own_tokens


def _flatten(patches: list[Patch], window: Box) -> tuple[list[int], list[str | None]]:
    gids = [0] * len(CELLS)
    own_tokens: list[str | None] = [None] * len(CELLS)
    for patch in patches:
        for x, y, gid in patch.within(window):
            if patch.fault:
                raise MapError(patch.fault)
            gids[y * WIDTH + x], own_tokens[y * WIDTH + x] = gid, patch.token
    return gids, own_tokens


def _token(tile: Tile, given: Mapping[int, str]) -> str | None:
    if not tile.gid:
        return FLOOR
    if tile.gid in given:
        return normalise(given[tile.gid])
    if tile.name and (tile.verbatim or is_known(normalise(tile.name))):
        return normalise(tile.name)
    # A mistyped token must not fall back to the one that the tile had before.
    if tile.kind and is_known(normalise(tile.kind)) and not _LIKE_A_TOKEN.match(tile.name):
        return normalise(tile.kind)
    return None


def _unknown_tiles(path: Path, shown: list[Tile], values: list[str | None]) -> UnknownTilesError:
    unknown = [tile for tile, value in zip(shown, values, strict=True) if value is None]
    counts = Counter(sorted(unknown))
    first = next(cell for cell, value in zip(CELLS, values, strict=True) if value is None)
    listed = ", ".join(
        f"gid {tile.gid}{f' {quote(label)}' if (label := tile.name or tile.kind) else ''} "
        f"({count} cell{'s' * (count > 1)})"
        for tile, count in counts.items()
    )
    reason = (
        f"Some tiles stand for no token, the first at {first.name}: {listed}. In Tiled, give each "
        'a property "name" that holds its token, or use infame convert --tile GID=TOKEN, '
        f"as in --tile {unknown[0].gid}=W."
    )
    return UnknownTilesError(path, reason, {tile.gid: count for tile, count in counts.items()})
