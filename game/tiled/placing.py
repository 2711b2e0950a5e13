"""The cell and the token of each tile and tile object in a loaded map."""

import math
import re
from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from pytmx import TiledObject, TiledTileLayer

from game.core.words import tr
from game.level.tokens import LAST_LEVEL, is_exit, is_known, is_number, normalise, quote
from game.tiled import TOKEN_PROPERTY, VERBATIM_PROPERTY
from game.tiled.loading import Map

_LIKE_A_TOKEN = re.compile(r"[0-9]|[A-Za-z]{1,2}[0-9]*$")
_MAX_STRETCH = 1.5


class Placed(NamedTuple):
    x: int
    y: int
    gid: int
    token: str | None = None
    """A tile object's own token, which overrides that of its tile."""
    error: str | None = None
    """Why a tile object is refused if it lies in the room."""


def placed_tiles(tmx: Map) -> Iterator[Placed]:
    """Every filled cell and tile object, from the bottom up."""
    for layer in tmx.layers:
        left, top = layer.offset
        if isinstance(layer, TiledTileLayer):
            yield from (Placed(left + x, top + y, gid) for x, y, gid in layer.iter_data() if gid)
        else:
            for each in layer:
                if each.gid:
                    yield _place_object(tmx, each, left, top)
                elif (token := _object_token(tmx, each)) and is_known(token, tmx.content):
                    yield _refuse_shape(tmx, each.x + left, each.y + top, token)


def name_and_class(tmx: Map, gid: int) -> tuple[str, str]:
    tile = tmx.tile_properties.get(gid, {})
    return tile.get(TOKEN_PROPERTY) or "", (tile.get("class") or tile.get("type", "")).strip()


def tile_token(tmx: Map, gid: int) -> str | None:
    name, kind = name_and_class(tmx, gid)
    verbatim = tmx.tile_properties.get(gid, {}).get(VERBATIM_PROPERTY) == "true"
    if name and (verbatim or _known_token(tmx, name) is not None):
        # A row of a level file is one line.
        return normalise(re.sub("[\r\n]", " ", name), tmx.content)
    # A mistyped token must not fall back to the one that the tile had before.
    return _known_token(tmx, kind) if kind and not _LIKE_A_TOKEN.match(name) else None


def _known_token(tmx: Map, text: str) -> str | None:
    """The token or exit that `text` spells, if any. The floor's token is the empty string."""
    value = normalise(text, tmx.content)
    return value if is_known(value, tmx.content) else None


def _object_token(tmx: Map, obj: TiledObject) -> str | None:
    """As in Tiled, an object's own `name` property and class override those of its tile."""
    name, tile = obj.properties.get(TOKEN_PROPERTY), tmx.tile_properties.get(obj.gid, {})
    if name and (_known_token(tmx, name) is not None or _LIKE_A_TOKEN.match(name)):
        return normalise(name, tmx.content)
    # An object's Name is a free label, except that a number on an exit can only be its level.
    inherited = tile.get(TOKEN_PROPERTY) or tile.get("type") or tile.get("class", "")
    if is_exit(normalise(inherited, tmx.content)) and is_number(normalise(obj.name, tmx.content)):
        return normalise(obj.name, tmx.content)
    # Some versions of Tiled copy the tile's class to the object, where it says nothing new.
    kind = getattr(obj, "class") or obj.type
    is_own = kind.strip() and kind not in (tile.get("type"), tile.get("class"))
    return _known_token(tmx, kind) if is_own else None


def _refuse_shape(tmx: Map, left: float, top: float, token: str) -> Placed:
    """A shape with a token was meant to be in the room, so it is an error and is not skipped."""
    x, y = math.floor(left / tmx.tilewidth), math.floor(top / tmx.tileheight)
    error = tr(
        "The shape at {cell} stands for {token}, but only tiles are imported. "
        "In Tiled, put a tile in its place, or hide it.",
        cell=f"{x},{y}",
        token=token,
    )
    return Placed(x, y, 0, token, error)


def _place_object(tmx: Map, obj: TiledObject, left: float, top: float) -> Placed:
    """An object lies in the cell under its centre. It rotates about its anchor, at its x and y."""
    tileset = tmx.tilesets[bisect(tmx.tilesets, obj.gid, key=lambda each: each.firstgid) - 1]
    tile = tmx.tile_properties.get(obj.gid, {})
    tile_width = int(tile.get("width") or tileset.tilewidth)
    tile_height = int(tile.get("height") or tileset.tileheight)
    width, height = obj.width or tile_width, obj.height or tile_height
    anchor = tileset.objectalignment.replace("unspecified", "bottomleft")
    dx = width / 2 * (anchor.endswith("left") - anchor.endswith("right"))
    dy = height / 2 * (anchor.startswith("top") - anchor.startswith("bottom"))
    # Rounded, so that a quarter turn cannot nudge a centre over a grid line.
    cos, sin = (round(part(math.radians(obj.rotation)), 9) for part in (math.cos, math.sin))
    x = math.floor((obj.x + dx * cos - dy * sin + left) / tmx.tilewidth)
    y = math.floor((obj.y + dx * sin + dy * cos + top) / tmx.tileheight)
    stretch = max(width / max(tmx.tilewidth, tile_width), height / max(tmx.tileheight, tile_height))
    token, error = _object_token(tmx, obj), None
    if stretch > _MAX_STRETCH:
        error = tr(
            "The tile object at {cell} is stretched over several cells. "
            "Resize it, or paint them on a tile layer.",
            cell=f"{x},{y}",
        )
    elif token is not None and not is_known(token, tmx.content):
        error = tr(
            "The tile object at {cell} is named {name}. Name it a token, or an exit up to {last}.",
            cell=f"{x},{y}",
            name=quote(token),
            last=LAST_LEVEL,
        )
    return Placed(x, y, obj.gid, token, error)
