"""Loads a map with pytmx, within the limits on its size.

pytmx is given one element at a time. Given the file, it would lose the order of the layers,
refuse an infinite map, and open tilesets of any size.
"""

import math
import struct
import zlib
from functools import cache
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element

import zstandard
from pytmx import TiledMap, TiledObjectGroup, TiledTileLayer, TiledTileset

from game.content.content import Content
from game.core.words import mark, tr
from game.level.tokens import quote
from game.storage.paths import real
from game.tiled import GID_BITS, rewriting
from game.tiled.errors import COPY_THE_ROOM, SAVE_AGAIN, refusal
from game.tiled.files import Files, locate
from game.tiled.limits import PART_TAGS, check_parts, check_tiles
from game.tiled.rewriting import get_float, get_int

_MAX_CELLS = 4_000_000
_Chunk = tuple[Element, Element, tuple[int, int], tuple[int, int]]
"""A layer's <data>, the element that holds the gids, and its corner and size in cells."""


class Map(TiledMap):  # type: ignore[misc]
    """Its `layers` are the visible ones, lowest first, with one for each chunk.

    Each has an `offset`: in cells for tiles, and in pixels for objects.
    """

    def __init__(self, path: Path, content: Content) -> None:
        super().__init__(allow_duplicate_names=True)  # Allows a property called `name`.
        self._path, self._files, self.content = path, Files(), content
        self._template = cache(self._read_template)
        root = self._files.open(path, "map")
        if (orientation := root.get("orientation", "orthogonal")) != "orthogonal":
            fault = mark(
                "The map is {orientation}, and a room is a square grid. "
                "In Tiled, set Map Properties > Orientation to Orthogonal."
            )
            raise refusal(fault, orientation=quote(orientation))
        check_parts(sum(node.tag in PART_TAGS for node in root.iter()))
        self._read_tilesets(root)
        self.tilewidth, self.tileheight = _size(root, "tile")
        self.size = None if get_float(root, "infinite", 0) else _size(root)
        self._read_layers(root)

    def register_gid(self, gid: int) -> int:
        """Keep the gid. pytmx would renumber it, which takes gigabytes in a large map."""
        if not 0 <= gid < 1 << 32:
            raise ValueError(gid)
        return gid & GID_BITS

    register_gid_check_flags = register_gid

    def _read_tilesets(self, root: Element) -> None:
        nodes, self._first_gids = {0: Element("tileset")}, dict[Path, int]()
        tiles = 0
        for node in root.iterfind("tileset"):
            first = get_int(node, "firstgid", least=1)
            if source := node.get("source"):
                path, node = self._files.follow(self._path, source, "tileset")
                self._first_gids[real(path)] = first
            nodes[first] = node
            check_tiles(tiles := tiles + len(node.findall("tile")))
        for first, end in pairwise([*sorted(nodes), GID_BITS + 1]):
            gids = range(first, min(end, GID_BITS + 1))
            self.add_tileset(TiledTileset(self, rewriting.tileset(nodes[first], gids, root)))

    def _read_layers(self, root: Element) -> None:
        layers = list(rewriting.visible_layers(root))
        chunks = {node: self._chunks(node, root) for node, _, _ in layers if node.tag == "layer"}
        cells = sum(math.prod(size) for found in chunks.values() for *_, size in found)
        if (cells := max(cells, math.prod(self.size or [0]))) > _MAX_CELLS:
            cause = mark("It has {cells:,} cells, and the limit is four million.")
            raise refusal(cause, COPY_THE_ROOM, cells=cells)
        if not layers:
            raise refusal(mark("It has no visible layer of tiles. In Tiled, add one or show one."))
        for node, x, y in layers:
            if node.tag == "objectgroup":
                objects = list(map(self._with_template, node.iterfind("object")))
                group = rewriting.object_group(objects, node.get("draworder"))
                self.add_layer(TiledObjectGroup(self, group, None))
                self.layers[-1].offset = (x, y)
                continue
            left = get_int(node, "x", 0) + _nearest(x / self.tilewidth)
            top = get_int(node, "y", 0) + _nearest(y / self.tileheight)
            for data, chunk, (dx, dy), size in chunks[node]:
                name = quote(node.get("name", ""))
                if chunk is not data:
                    name = tr("{layer} at {corner}", layer=name, corner=f"{dx},{dy}")
                self._read_tiles(data, chunk, *size, name)
                self.layers[-1].offset = (left + dx, top + dy)

    def _chunks(self, layer: Element, root: Element) -> list[_Chunk]:
        data = next(layer.iterfind("data"), Element("data"))
        chunks = [
            (data, chunk, (get_int(chunk, "x"), get_int(chunk, "y")), _size(chunk))
            for chunk in data.iterfind("chunk")
        ]
        # An empty layer of an infinite map has no chunks.
        if not chunks and (self.size or len(data) or (data.text or "").strip()):
            return [(data, data, (0, 0), _size(Element("layer", root.attrib | layer.attrib)))]
        return chunks

    def _read_tiles(
        self, data: Element, chunk: Element, width: int, height: int, name: str
    ) -> None:
        try:
            layer = TiledTileLayer(self, rewriting.tile_layer(data, chunk, width, height, name))
        except (ValueError, struct.error, zlib.error, zstandard.ZstdError) as error:
            cause = mark("The data of layer {layer} is damaged.")
            raise refusal(cause, SAVE_AGAIN, layer=name) from error
        if (cells := sum(map(len, layer.data))) != width * height:  # pytmx accepts any number.
            if cells < width * height:
                cause = mark("The data of layer {layer} is short: {cells} of {wanted} cells.")
            else:
                cause = mark("The data of layer {layer} is too long: more than {wanted} cells.")
            raise refusal(cause, SAVE_AGAIN, layer=name, cells=cells, wanted=width * height)
        self.add_layer(layer)

    def _with_template(self, node: Element) -> Element:
        """An object merged with its template, which pytmx would ignore."""
        if not (source := node.get("template")):
            return node
        name, model, link, first = self._template(source)
        # As in Tiled, an empty value overrides nothing. Class and type are one field.
        own = {key: value for key, value in node.items() if value}
        blank = {"class": "", "type": ""} if own.keys() & {"class", "type"} else {}
        merged = Element("object", model.attrib | blank | own)
        merged.extend([*node.findall("properties")[:1], *model.findall("properties")[:1]])
        if "gid" in model.attrib and "gid" not in own:
            if first is None:
                fault = mark(
                    "The template {name} uses a tileset that the map lacks. "
                    "In Tiled, add that tileset to the map, or detach the object."
                )
                raise refusal(fault, name=name)
            merged.set("gid", str(get_int(model, "gid") - get_int(link, "firstgid", 1) + first))
        return merged

    def _read_template(self, source: str) -> tuple[str, Element, Element, int | None]:
        """A template's file name, <object> and <tileset>, and that tileset's first gid here."""
        path, root = self._files.follow(self._path, source, "template")
        model, link = (next(root.iterfind(tag), Element(tag)) for tag in ("object", "tileset"))
        tileset = locate(path.parent, link.get("source", ""))
        first = self._first_gids.get(real(tileset)) if tileset else None
        return path.name, rewriting.template_object(model), link, first


def _size(node: Element, prefix: str = "") -> tuple[int, int]:
    return get_int(node, f"{prefix}width", least=1), get_int(node, f"{prefix}height", least=1)


def _nearest(cells: float) -> int:
    """Round to whole cells. An offset of exactly half a cell leaves a tile in its own cell."""
    return int(math.copysign(math.ceil(abs(cells) - 0.5), cells))
