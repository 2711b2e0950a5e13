"""What a map shows, as patches from the bottom up."""

import math
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from game.level.tokens import quote
from game.tiled._data import unpack
from game.tiled._objects import Objects
from game.tiled._patch import Box, Patch
from game.tiled._tilesets import Tilesets
from game.tiled._xml import Files, number, whole
from game.tiled.errors import MapError

_MOST_CELLS = 4_000_000
_MOST_PARTS = 50_000

_Shift = tuple[float, float]


def extent(root: Element) -> Box | None:
    """The cells of a map, or None if it is infinite."""
    if number(root, "infinite", 0):
        return None
    return Box(0, 0, whole(root, "width", least=1), whole(root, "height", least=1))


def visible_patches(root: Element, path: Path, files: Files, tilesets: Tilesets) -> list[Patch]:
    cell = whole(root, "tilewidth", least=1), whole(root, "tileheight", least=1)
    _limit_parts(root)
    layers = list(_visible_layers(root))
    blocks = {layer: list(_blocks(layer, root)) for layer, _ in layers if layer.tag == "layer"}
    _limit_cells(extent(root), [box for found in blocks.values() for _, _, box in found])
    if not layers:
        raise MapError("It has no visible layer of tiles. In Tiled, add one or show one.")
    objects = Objects(path, files, tilesets, cell)
    patches: list[Patch] = []
    for layer, shift in layers:
        if layer.tag == "objectgroup":
            patches += objects.patches(layer, shift)
            continue
        dx = whole(layer, "x", 0) + _nearest(shift[0] / cell[0])
        dy = whole(layer, "y", 0) + _nearest(shift[1] / cell[1])
        for data, block, box in blocks[layer]:
            place = f"layer {quote(layer.get('name', ''))}"
            place += "" if block is data else f" at {box.x},{box.y}"
            gids = unpack(data, block, box.width * box.height, place)
            patches.append(Patch(box._replace(x=box.x + dx, y=box.y + dy), gids))
    return patches


def _visible_layers(root: Element) -> Iterator[tuple[Element, _Shift]]:
    """Each with its offset in pixels. A stack, as groups may nest deeper than Python recurses."""
    stack: list[tuple[Element, _Shift]] = [(node, (0, 0)) for node in reversed(root)]
    while stack:
        node, (x, y) = stack.pop()
        if node.tag not in ("group", "layer", "objectgroup"):
            continue
        if not (number(node, "visible", 1) and number(node, "opacity", 1)):
            continue
        shift = x + number(node, "offsetx", 0), y + number(node, "offsety", 0)
        if node.tag == "group":
            stack += [(child, shift) for child in reversed(node)]
        else:
            yield node, shift


def _blocks(layer: Element, root: Element) -> Iterator[tuple[Element, Element, Box]]:
    """A layer's `<data>`, with each element that holds gids and the cells that it covers."""
    data = layer.find("data")
    if data is None:
        data = Element("data")
    chunks = data.findall("chunk")
    for chunk in chunks:
        width, height = whole(chunk, "width", least=1), whole(chunk, "height", least=1)
        yield data, chunk, Box(whole(chunk, "x"), whole(chunk, "y"), width, height)
    # An empty layer of an infinite map has no chunks.
    if not chunks and (extent(root) or len(data) or (data.text or "").strip()):
        width = whole(layer, "width", whole(root, "width", 0), least=1)
        height = whole(layer, "height", whole(root, "height", 0), least=1)
        yield data, data, Box(0, 0, width, height)


def _limit_parts(root: Element) -> None:
    """Each costs far more time than a cell, and 16 MiB has room for half a million."""
    tags = ("layer", "objectgroup", "group", "chunk", "object")
    if sum(node.tag in tags for node in root.iter()) > _MOST_PARTS:
        raise MapError(
            f"It has over {_MOST_PARTS:,} layers, chunks and objects. "
            "In Tiled, copy the room into a new map."
        )


def _limit_cells(whole_map: Box | None, boxes: list[Box]) -> None:
    cells = sum(box.width * box.height for box in boxes)
    cells = max(cells, whole_map.width * whole_map.height if whole_map else 0)
    if cells > _MOST_CELLS:
        raise MapError(
            f"It has {cells:,} cells, and the limit is four million. "
            "In Tiled, copy the room into a new map."
        )


def _nearest(cells: float) -> int:
    """An offset of exactly half a cell leaves a tile in its own."""
    return int(math.copysign(math.ceil(abs(cells) - 0.5), cells))
