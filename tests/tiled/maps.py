"""Maps written as text, in a small tileset of their own."""

import base64
import gzip
import json
import struct
import zlib

import pytest
import zstandard

from game.tiled.errors import TiledError
from game.tiled.reader import read_map
from tests.support.rooms import grid

GIDS = {"": 0, "W": 1, "K": 2, "B": 3, "7": 4, "G": 5, ".": 6}
TILES = "".join(
    f'<tile id="{gid - 1}"><properties><property name="name" value="{token}"/></properties></tile>'
    for token, gid in GIDS.items()
    if gid
)
ROOM = grid("K . B", A5=7, S9="G")
PACKERS = {
    "base64": bytes,
    "zlib": zlib.compress,
    "gzip": gzip.compress,
    "zstd": zstandard.compress,
}
FORMATS = ["csv", "xml", *PACKERS]


def gids_of(room):
    return [GIDS[value] for _, value in room]


def tileset(tiles=TILES, first=1, extra=""):
    return (
        f'<tileset firstgid="{first}" name="t" tilewidth="16" tileheight="16" {extra}>'
        f'<image source="absent.png" width="160" height="16"/>{tiles}</tileset>'
    )


def encoded(gids, form):
    """The attributes of a `<data>`, and its content."""
    if form == "csv":
        return 'encoding="csv"', ",".join(map(str, gids))
    if form == "xml":
        return "", "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids)
    packed = PACKERS[form](struct.pack(f"<{len(gids)}I", *gids))
    compression = "" if form == "base64" else f' compression="{form}"'
    return f'encoding="base64"{compression}', base64.encodebytes(packed).decode()


def layer(gids=None, form="csv", size=(20, 10), extra=""):
    how, content = encoded(gids_of(ROOM) if gids is None else gids, form)
    return (
        f'<layer name="Ground" width="{size[0]}" height="{size[1]}" {extra}>'
        f"<data {how}>\n{content}\n</data></layer>"
    )


def dot(gid, x=1, y=1, extra=""):
    """A layer with one tile."""
    return layer([gid * (n == y * 20 + x) for n in range(200)], extra=extra)


def chunked(gids, left, top, form="csv"):
    """A layer of an infinite map, with a room's cells from a given top left."""
    cells = {(left + n % 20, top + n // 20): gid for n, gid in enumerate(gids)}
    chunks = ""
    for x, y in sorted({(x // 16 * 16, y // 16 * 16) for x, y in cells}):
        block = [cells.get((x + n % 16, y + n // 16), 0) for n in range(256)]
        how, content = encoded(block, form)
        chunks += f'<chunk x="{x}" y="{y}" width="16" height="16">{content}</chunk>'
    return f'<layer name="Ground" width="30" height="30"><data {how}>{chunks}</data></layer>'


def tmx(*layers, tilesets=None, **attributes):
    usual = {"orientation": "orthogonal", "width": 20, "height": 10}
    usual |= {"tilewidth": 16, "tileheight": 16}
    head = " ".join(f'{name}="{value}"' for name, value in (usual | attributes).items())
    body = (tileset() if tilesets is None else tilesets) + "".join(layers)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<map {head}>\n{body}\n</map>'


def json_tileset(**fields):
    tiles = [
        {"id": gid - 1, "properties": [{"name": "name", "type": "string", "value": token}]}
        for token, gid in GIDS.items()
        if gid
    ]
    return {"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tiles": tiles} | fields


def json_layer(**fields):
    usual = {"type": "tilelayer", "name": "Ground", "width": 20, "height": 10}
    return usual | {"data": gids_of(ROOM)} | fields


def tmj(*above, **fields):
    """ROOM as a JSON map, with more layers above it."""
    usual = {"type": "map", "width": 20, "height": 10, "tilewidth": 16, "tileheight": 16}
    return usual | {"tilesets": [json_tileset()], "layers": [json_layer(), *above]} | fields


def read(folder, content, **options):
    content = json.dumps(content) if isinstance(content, dict) else content
    path = folder / "map.tmx"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_map(path, **options)


def refusal(folder, content, **options):
    with pytest.raises(TiledError) as caught:
        read(folder, content, **options)
    assert str(caught.value).startswith(f"{folder / 'map.tmx'}: ")
    return str(caught.value)


# No "type", and tiles and properties as objects by key. It is ROOM with an L2 on C4.
OLD_JSON = {
    **{"orientation": "orthogonal", "width": 20, "height": 10, "tilewidth": 16, "tileheight": 16},
    "tilesets": [
        json_tileset(
            image="absent.png",
            tiles={"0": {"type": "W"}, "1": {"type": "F"}},
            tileproperties={"1": {"name": "K"}, "2": {"name": "B"}, "3": {"name": 7}}
            | {"4": {"name": "G"}},
        )
    ],
    "layers": [
        json_layer(visible=True, opacity=1),
        {"type": "objectgroup", "visible": True, "opacity": 1}
        | {"objects": [{"gid": 5, "x": 32, "y": 64, "properties": {"name": "L2"}}]},
    ],
}
