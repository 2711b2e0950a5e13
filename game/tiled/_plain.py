"""Hands pytmx the one form that it reads safely: a room-sized CSV layer, tileset embedded.

Given a map as it comes, pytmx refuses zstd, XML data and chunks, unpacks without a limit, loses
the order and visibility of groups, and fails on properties that have nothing to do with a room.
"""

import logging
from collections.abc import Sequence
from functools import cache
from types import ModuleType
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from game.level.room import CELLS, HEIGHT, WIDTH
from game.tiled._patch import GID_BITS
from game.tiled._tilesets import TOKEN_PROPERTY, VERBATIM_PROPERTY, Tilesets
from game.tiled._xml import custom

_HEXAGONAL_TURN = 1 << 28  # The one flip bit that pytmx does not know.


class Tile(NamedTuple):
    gid: int
    """As the map stores it, without flip bits. 0 for an empty cell."""
    name: str
    kind: str
    """Its class, which most versions of Tiled store as `type`."""
    verbatim: bool


def read_tiles(gids: Sequence[int], tilesets: Tilesets) -> list[Tile]:
    """What the tilesets say of each of a room's gids, in reading order."""
    plain = _pytmx().TiledMap()
    plain.parse_xml(_normalised(gids, tilesets))
    tiles = []
    for x, y in CELLS:
        # pytmx numbers tiles in its own way.
        own = plain.get_tile_gid(x, y, 0)
        facts = plain.get_tile_properties_by_gid(own) or {}
        tiles.append(
            Tile(
                plain.tiledgidmap.get(own, 0),
                facts.get(TOKEN_PROPERTY) or "",
                (facts.get("class") or facts.get("type") or "").strip(),
                facts.get(VERBATIM_PROPERTY) == "true",
            )
        )
    return tiles


def _normalised(gids: Sequence[int], tilesets: Tilesets) -> Element:
    size = {"width": str(WIDTH), "height": str(HEIGHT)}
    root = Element("map", size)
    tileset = SubElement(root, "tileset", firstgid="1")
    for gid in sorted({gid & GID_BITS for gid in gids} - {0}):
        _, source = tilesets.find(gid)
        kinds = {key: text for key, text in source.items() if key in ("type", "class")}
        properties = SubElement(SubElement(tileset, "tile", kinds, id=str(gid - 1)), "properties")
        for name in (TOKEN_PROPERTY, VERBATIM_PROPERTY):
            SubElement(properties, "property", name=name, value=custom(source, name) or "")
    data = SubElement(SubElement(root, "layer", size), "data", encoding="csv")
    data.text = ",".join(str(gid & ~_HEXAGONAL_TURN) for gid in gids)
    return root


@cache
def _pytmx() -> ModuleType:
    # On import it logs, as an error, that pygame is not installed.
    logging.getLogger("pytmx.util_pygame").disabled = True
    import pytmx

    module: ModuleType = pytmx
    return module
