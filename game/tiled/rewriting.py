"""Rewrites a map's elements into the forms that pytmx takes.

Only what a room needs is copied, so that a fault in the rest cannot stop pytmx.
"""

import base64
import zlib
from collections.abc import Iterator
from contextlib import suppress
from math import inf
from xml.etree.ElementTree import Element, SubElement

import zstandard

from game.core.words import mark
from game.level.tokens import quote
from game.tiled import LONGEST_VALUE, TOKEN_PROPERTY, VERBATIM_PROPERTY
from game.tiled.errors import CORRECT_IT, TiledError, refusal

_LAYER_TAGS = ("group", "layer", "objectgroup")
_GEOMETRY = ("x", "y", "width", "height", "rotation")


def get_float(node: Element, name: str, default: float | None = None) -> float:
    """A numeric attribute. pytmx would accept "nan", and would not say which one is damaged."""
    with suppress(ValueError):
        if abs(value := float(node.get(name, "" if default is None else default))) < 1 << 32:
            return value
    raise _damaged(node, name)


def get_int(node: Element, name: str, default: int | None = None, least: float = -inf) -> int:
    if (value := get_float(node, name, default)) % 1 or value < least:
        raise _damaged(node, name)
    return int(value)


def _damaged(node: Element, name: str) -> TiledError:
    if name in node.attrib:
        cause = mark("It is damaged: a <{tag}> has {name}={value}.")
    else:
        cause = mark("It is damaged: a <{tag}> has no {name}.")
    return refusal(cause, CORRECT_IT, tag=node.tag, name=name, value=quote(node.get(name, "")))


def _shows(node: Element) -> bool:
    return bool(get_float(node, "visible", 1) and get_float(node, "opacity", 1))


def visible_layers(root: Element) -> Iterator[tuple[Element, float, float]]:
    """Lowest first, with their offsets in pixels. pytmx forgets what is inside a group."""
    stack = [(node, 0.0, 0.0) for node in reversed(root)]  # Groups may nest too deep to recurse.
    while stack:
        node, x, y = stack.pop()
        if node.tag in _LAYER_TAGS and _shows(node):
            x, y = x + get_float(node, "offsetx", 0), y + get_float(node, "offsety", 0)
            if node.tag == "group":
                stack += [(child, x, y) for child in reversed(node)]
            else:
                yield node, x, y


def tile_layer(data: Element, chunk: Element, width: int, height: int, name: str) -> Element:
    """A chunk, or all of `data`, as a CSV or plain base64 layer. Surplus data is not unpacked."""
    encoding, compression = data.get("encoding", ""), data.get("compression", "")
    text, most = (chunk.text or "").strip(), width * height + 1  # One extra, to detect a surplus.
    if not encoding:
        text = ",".join(str(int(tile.get("gid", "0"))) for tile in chunk.iterfind("tile"))
    elif encoding == "csv":
        text = ",".join(text.removesuffix(",").split(",", most)[:most])
    elif encoding == "base64" and compression in ("", "zlib", "gzip", "zstd"):
        packed = base64.b64decode("".join(text.split()), validate=True)
        text = base64.b64encode(_decompress(packed, compression, 4 * most)).decode()
    else:
        fault = mark(
            "The data of layer {layer} is stored as {format}. "
            "In Tiled, set Map Properties > Tile Layer Format to CSV."
        )
        raise refusal(fault, layer=name, format=quote(f"{encoding} {compression}".strip()))
    layer = Element("layer", width=str(width), height=str(height))
    # pytmx accepts empty data only if the encoding is base64.
    SubElement(layer, "data", encoding=(encoding or "csv") if text else "base64").text = text
    return layer


def _decompress(packed: bytes, compression: str, most: int) -> bytes:
    if not compression:
        return packed[:most]
    if compression == "zstd":
        return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)  # It tells zlib from gzip by itself.
    data = inflater.decompress(packed, most)
    if len(data) < most and not inflater.eof:
        raise ValueError("the stream ends before its checksum")  # Not translated
    return data


def tileset(node: Element, gids: range, root: Element) -> Element:
    """A copy with only the tiles in `gids`. Those past it belong to the next tileset."""
    copy = Element("tileset", _sizes(root, "tile") | _sizes(node, "tile"), firstgid=str(gids.start))
    copy.set("objectalignment", node.get("objectalignment", "unspecified"))
    for source in node.iterfind("tile"):
        if gids.start + (tile_id := get_int(source, "id")) in gids:
            tile = _with_token(source, SubElement(copy, "tile", id=str(tile_id)))
            tile.extend(Element("image", _sizes(image)) for image in source.findall("image")[:1])
    return copy


def object_group(nodes: list[Element], draworder: str | None) -> Element:
    """The visible objects, lowest first. A shape or a text has gid 0."""
    group = Element("objectgroup")
    if draworder != "index":
        nodes = sorted(nodes, key=lambda node: get_float(node, "y", 0))
    for node in nodes:
        if _shows(node):
            gid = get_int(node, "gid", 0, least=0)
            place = {name: str(get_float(node, name, 0)) for name in _GEOMETRY}
            copy = SubElement(group, "object", place, gid=str(gid), name=node.get("name", ""))
            _with_token(node, copy)
    return group


def _sizes(node: Element, prefix: str = "") -> dict[str, str]:
    """The width and height. Only objects need them, so a damaged one is just left out."""
    sizes = {}
    for name in (f"{prefix}width", f"{prefix}height"):
        with suppress(TiledError):
            sizes[name] = str(int(get_float(node, name)))
    return sizes


def template_object(node: Element) -> Element:
    """A copy with only the token's properties, since it is searched again for every object."""
    copy = _with_token(node, Element("object"))
    copy.attrib = node.attrib
    return copy


def _with_token(source: Element, copy: Element) -> Element:
    """Copy the class and the token's properties, as text: pytmx fails on some property types."""
    copy.attrib |= {name: source.get(name, "") for name in ("class", "type")}
    properties, entries = SubElement(copy, "properties"), source.findall("properties/property")
    for name in (TOKEN_PROPERTY, VERBATIM_PROPERTY):
        for entry in [e for e in entries if e.get("name", "").strip().lower() == name][:1]:
            value = (entry.get("value") or entry.text or "")[:LONGEST_VALUE].strip()
            SubElement(properties, "property", name=name, value=value)
    return copy
