"""Turns a map, tileset or template in Tiled's JSON into the elements of its XML form.

As in `rewriting`, only what a room needs is read. What the values mean is checked later, by the
code that both forms share.
"""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from game.core.words import mark, tr
from game.level.tokens import quote
from game.tiled import LONGEST_VALUE, NOT_IN_XML, TOKEN_PROPERTY, VERBATIM_PROPERTY
from game.tiled.errors import COPY_THE_ROOM, CORRECT_IT, TiledError, refusal
from game.tiled.limits import PART_TAGS, check_parts, check_tiles

_MAX_GROUP_DEPTH = 200  # Python's parser recurses, and gives up at about twice this.
_TOO_DEEP = mark("Its JSON is nested more than {most} deep.")
_LAYER_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "group": "group"}
_SIZE = ("width", "height")
_TILE_SIZE = ("tilewidth", "tileheight")
_CLASS = ("class", "type")  # Only Tiled 1.9 writes the first.
_LIST = mark("a list in brackets")
_OBJECT = mark("an object in braces")
_TEXT = mark("text in quotes")


class _Value(NamedTuple):
    """A part of a JSON document. As in Tiled, null is the same as absent."""

    raw: Any
    place: str
    """Its path in the document, such as layers[0].data."""
    made: Counter[str]
    """How many tiles and parts the whole document has made so far, to stop early at a limit."""

    def wrong(self, wanted: str) -> TiledError:
        cause = mark("It is damaged: {place} must be {wanted}.")
        place = self.place.removeprefix(".")
        place = place if len(place) < 100 else f"...{place[-100:]}"
        return refusal(cause, CORRECT_IT, place=place, wanted=tr(wanted))

    def field(self, name: str) -> "_Value":
        if not isinstance(self.raw, dict | None):
            raise self.wrong(_OBJECT)
        return _Value((self.raw or {}).get(name), f"{self.place}.{name}", self.made)

    def items(self) -> Iterator["_Value"]:
        if not isinstance(self.raw, list | None):
            raise self.wrong(_LIST)
        for index, item in enumerate(self.raw or []):
            value = _Value(item, f"{self.place}[{index}]", self.made)
            if not isinstance(item, dict):
                raise value.wrong(_OBJECT)
            yield value

    def keyed(self, key: str) -> Iterator[tuple[str, "_Value"]]:
        """Each item with its `key` field. Before Tiled 1.2, such a list was an object by key."""
        if isinstance(self.raw, dict):
            for name, item in self.raw.items():
                yield _text(name), _Value(item, f"{self.place}[{quote(name)}]", self.made)
        else:
            yield from ((item.field(key).text(), item) for item in self.items())

    def text(self) -> str:
        if isinstance(self.raw, list | dict):
            raise self.wrong(_TEXT)
        return _text(self.raw)

    def number(self) -> str:
        """Tiled takes a number in quotes too."""
        with suppress(ValueError):
            float(text := _text(self.raw))
            return text
        raise self.wrong(mark("a number"))

    def flag(self) -> str:
        if self.raw not in (True, False):
            raise self.wrong(mark("true or false"))
        return str(int(self.raw))

    def element(
        self,
        tag: str,
        numbers: tuple[str, ...] = (),
        texts: tuple[str, ...] = (),
        flags: tuple[str, ...] = (),
    ) -> Element:
        """An element with those of the named fields that are present as its attributes."""
        self.made["part" if tag in PART_TAGS else tag] += 1
        check_parts(self.made["part"])
        check_tiles(self.made["tile"])
        node = Element(tag)
        for names, read in ((numbers, _Value.number), (texts, _Value.text), (flags, _Value.flag)):
            for name in names:
                if (value := self.field(name)).raw is not None:
                    node.set(name, read(value))
        return node


def parse(text: str) -> Element:
    """The root of a text that starts with a brace. Its tag says what kind of file it is."""
    try:
        document = _Value(json.loads(text), "", Counter())
        kind = _kind(document.raw)
        build = {"map": _map, "tileset": _tileset, "template": _template}.get(kind)
        return build(document) if build else Element(kind)
    except json.JSONDecodeError as error:
        cause = mark("Its JSON is damaged at line {line}, column {column}.")
        raise refusal(cause, CORRECT_IT, line=error.lineno, column=error.colno) from error
    except ValueError as error:  # Python converts no number of over 4,300 digits.
        raise refusal(mark("It has a number that is far too long."), CORRECT_IT) from error
    except RecursionError as error:
        raise refusal(_TOO_DEEP, COPY_THE_ROOM, most=_MAX_GROUP_DEPTH) from error


def _kind(fields: dict[str, Any]) -> str:
    """The root's tag. For other kinds of file it starts with a dot, which no XML tag can."""
    if fields.get("type") in ("map", "tileset", "template"):
        return str(fields["type"])
    if fields.get("type") == "world":
        return ".world"
    if fields.get("format") == "infame-replay":
        return ".replay"
    if "__header__" in fields or {"jsonVersion", "defs"} <= fields.keys():
        return ".ldtk"
    if {"folders", "extensionsPath"} <= fields.keys():
        return ".project"
    # Before Tiled 1.0, a file did not give its type.
    if "tilewidth" in fields:
        return "map" if "layers" in fields else "tileset"
    return ".json"


def _text(raw: object) -> str:
    """A value as an XML attribute would hold it. A list or an object gives the empty string."""
    if isinstance(raw, str):
        return NOT_IN_XML.sub("\ufffd", raw[:LONGEST_VALUE])
    if isinstance(raw, int | float):
        return str(raw).lower().removesuffix(".0")[:LONGEST_VALUE]
    return ""


def _map(source: _Value) -> Element:
    root = source.element("map", _SIZE + _TILE_SIZE, ("orientation",), ("infinite",))
    root.extend([_tileset(each) for each in source.field("tilesets").items()])
    _add_layers(root, source, 0)
    return root


def _template(source: _Value) -> Element:
    root = Element("template")
    link = source.field("tileset").element("tileset", ("firstgid",), ("source",))
    root.extend([link, _object(source.field("object"))])
    return root


def _tileset(source: _Value) -> Element:
    node = source.element("tileset", ("firstgid", *_TILE_SIZE), ("source", "objectalignment"))
    tiles = {}
    for tile_id, each in source.field("tiles").keyed("id"):
        tile = tiles[tile_id] = each.element("tile", texts=_CLASS)
        _add_properties(tile, each.field("properties"))
        if each.field("image").text():
            size = {name: _text(each.field(f"image{name}").raw) for name in _SIZE}
            SubElement(tile, "image", size)
    for tile_id, properties in source.field("tileproperties").keyed("id"):  # Before Tiled 1.2.
        if tile_id not in tiles:
            tiles[tile_id] = properties.element("tile")
        _add_properties(tiles[tile_id], properties)
    for tile_id, tile in tiles.items():
        tile.attrib |= {"id": tile_id} if tile_id else {}
        node.append(tile)
    return node


def _add_properties(node: Element, source: _Value) -> None:
    properties, listed = SubElement(node, "properties"), isinstance(source.raw, list)
    for name, entry in source.keyed("name"):
        if name.strip().lower() in (TOKEN_PROPERTY, VERBATIM_PROPERTY):
            value = entry.field("value") if listed else entry
            SubElement(properties, "property", name=name, value=_text(value.raw))


def _add_layers(parent: Element, source: _Value, depth: int) -> None:
    if depth > _MAX_GROUP_DEPTH:
        raise refusal(_TOO_DEEP, COPY_THE_ROOM, most=_MAX_GROUP_DEPTH)
    for layer in source.field("layers").items():
        if (kind := layer.field("type").text()) == "imagelayer":
            continue
        if kind not in _LAYER_TAGS:
            raise layer.field("type").wrong(mark("tilelayer, objectgroup, imagelayer or group"))
        numbers = ("x", "y", "offsetx", "offsety", "opacity", *_SIZE)
        node = layer.element(_LAYER_TAGS[kind], numbers, ("name", "draworder"), ("visible",))
        parent.append(node)
        if kind == "group":
            _add_layers(node, layer, depth + 1)
        elif kind == "objectgroup":
            node.extend([_object(each) for each in layer.field("objects").items()])
        else:
            node.append(_data(layer))


def _object(source: _Value) -> Element:
    numbers = ("gid", "x", "y", "rotation", "opacity", *_SIZE)
    node = source.element("object", numbers, ("name", "template", *_CLASS), ("visible",))
    _add_properties(node, source.field("properties"))
    return node


def _data(layer: _Value) -> Element:
    data = layer.element("data", texts=("compression",))
    data.set("encoding", encoding := layer.field("encoding").text() or "csv")
    start = layer.element("start", ("startx", "starty"))
    x, y = start.get("startx", "0"), start.get("starty", "0")
    if layer.field("data").raw is None:
        for chunk in layer.field("chunks").items():
            data.append(chunk.element("chunk", ("x", "y", *_SIZE)))
            data[-1].text = _gids(chunk.field("data"), encoding)
    elif (x, y) == ("0", "0"):
        data.text = _gids(layer.field("data"), encoding)
    else:  # An infinite layer in one piece.
        chunk_node = SubElement(data, "chunk", layer.element("size", _SIZE).attrib, x=x, y=y)
        chunk_node.text = _gids(layer.field("data"), encoding)
    return data


def _gids(data: _Value, encoding: str) -> str:
    if encoding == "base64" and not isinstance(data.raw, str):
        raise data.wrong(_TEXT)
    if encoding != "csv":
        return data.raw if isinstance(data.raw, str) else ""
    if not isinstance(data.raw, list):
        raise data.wrong(_LIST)
    gids = data.raw
    if set(map(type, gids)) - {int}:  # Tiled reads 1.0 and "1" too. Anything else is damage.
        gids = [text if (text := _text(gid)).isdecimal() else "?" for gid in gids]
    return ",".join(map(str, gids))
