"""Tile objects: which cell each stands in, and what it says that it is."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from game.level.tokens import LAST_LEVEL, is_exit, is_known, is_number, normalise, quote
from game.tiled._patch import GID_BITS, Box, Patch
from game.tiled._tilesets import TOKEN_PROPERTY, Tilesets
from game.tiled._xml import Files, custom, number, whole
from game.tiled.errors import MapError

_SEVERAL_CELLS = 1.5


@dataclass(frozen=True)
class Objects:
    path: Path
    files: Files
    tilesets: Tilesets
    cell: tuple[int, int]
    """A cell's width and height in pixels."""

    def patches(self, layer: Element, shift: tuple[float, float]) -> Iterator[Patch]:
        """The visible tile objects of a layer, lowest first. Shapes and text are notes."""
        nodes = [self._with_template(node) for node in layer.iterfind("object")]
        if layer.get("draworder") != "index":
            nodes.sort(key=lambda node: number(node, "y", 0))
        for node in nodes:
            if whole(node, "gid", 0, least=0) & GID_BITS and number(node, "visible", 1):
                yield self._patch(node, shift)

    def _with_template(self, node: Element) -> Element:
        source = node.get("template")
        if not source:
            return node
        path, template = self.files.follow(self.path, source, "template")
        model, used = template.find("object"), template.find("tileset")
        if model is None:
            return node
        merged = Element("object", model.attrib | node.attrib)
        merged.extend([*node.findall("properties")[:1], *model.findall("properties")[:1]])
        if "gid" in model.attrib and "gid" not in node.attrib:
            # A template counts gids in its own way.
            link = "" if used is None else used.get("source", "")
            tileset = self.files.follow(path, link, "tileset")[1] if link else None
            first = None if tileset is None else self.tilesets.first_gid(tileset)
            if used is None or first is None:
                raise MapError(
                    f"The template {path.name} uses a tileset that the map lacks. "
                    "In Tiled, add that tileset to the map, or detach the object."
                )
            merged.set("gid", str(whole(model, "gid") - whole(used, "firstgid", 1) + first))
        return merged

    def _patch(self, node: Element, shift: tuple[float, float]) -> Patch:
        gid = whole(node, "gid")
        tileset, tile = self.tilesets.find(gid & GID_BITS)
        size, stretched = [], False
        image = tile.find("image")
        for side, cell in zip(("width", "height"), self.cell, strict=True):
            drawn = number(tileset, f"tile{side}", cell)
            drawn = drawn if image is None else number(image, side, drawn)
            size.append(number(node, side, 0) or drawn)
            stretched |= size[-1] > _SEVERAL_CELLS * max(cell, drawn)
        x, y = _centre(node, size[0], size[1], tileset.get("objectalignment", "unspecified"))
        column = math.floor((x + shift[0]) / self.cell[0])
        row = math.floor((y + shift[1]) / self.cell[1])
        token = _own_token(node, tile)
        fault = None
        if stretched:
            fault = "is stretched over several cells. Resize it, or paint them on a tile layer."
        elif token is not None and not is_known(token):
            fault = f"is named {quote(token)}. Name it a token, or an exit up to {LAST_LEVEL}."
        return Patch(
            Box(column, row, 1, 1),
            [gid],
            token,
            fault and f"The tile object at {column},{row} {fault}",
        )


def _centre(node: Element, width: float, height: float, alignment: str) -> tuple[float, float]:
    """An object's x and y are those of its anchor, about which it also turns."""
    if alignment == "unspecified":
        alignment = "bottomleft"
    dx = width / 2 * (alignment.endswith("left") - alignment.endswith("right"))
    dy = height / 2 * (alignment.startswith("top") - alignment.startswith("bottom"))
    angle = math.radians(number(node, "rotation", 0))
    # Rounded, so that a quarter turn cannot nudge a centre over a grid line.
    cos, sin = round(math.cos(angle), 9), round(math.sin(angle), 9)
    return number(node, "x", 0) + dx * cos - dy * sin, number(node, "y", 0) + dx * sin + dy * cos


def _own_token(node: Element, tile: Element) -> str | None:
    """As in Tiled, an object's own `name` property and class hide those of its tile."""
    named = custom(node, TOKEN_PROPERTY)
    if named and (is_known(normalise(named)) or named[0].isdigit()):
        return normalise(named)
    inherited = normalise(custom(tile, TOKEN_PROPERTY) or tile.get("type") or tile.get("class", ""))
    # An object's Name is a free label, except that a number on an exit can only be its level.
    if is_exit(inherited) and is_number(label := normalise(node.get("name", ""))):
        return label
    kind = node.get("class") or node.get("type", "")
    # Some versions of Tiled copy the tile's class to the object, where it says nothing new.
    is_own = kind.strip() and kind not in (tile.get("type"), tile.get("class"))
    return normalise(kind) if is_own and is_known(normalise(kind)) else None
