"""The XML files that make up a map: the map itself, its tilesets and its templates."""

import math
import os
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from game.level.tokens import quote
from game.storage.text import UnreadableError, decode, read_bytes
from game.tiled.errors import MapError

_MOST_BYTES = 16 << 20
_LARGEST_NUMBER = 1 << 32
_FORMATS = {"map": "TMX", "tileset": "TSX", "template": "TX"}


class Files:
    """Reads each file once, and no more than 16 MiB in all."""

    def __init__(self) -> None:
        self._left = _MOST_BYTES
        self._roots: dict[tuple[str, str], Element] = {}
        self._followed: dict[tuple[Path, str, str], tuple[Path, Element]] = {}

    def open(self, path: Path, kind: str) -> Element:
        """The root of a "map", "tileset" or "template". One file always gives the same object."""
        key = (os.path.realpath(path), kind)
        if key not in self._roots:
            try:
                data = read_bytes(path, self._left + 1)
            except UnreadableError as error:
                raise MapError(str(error)) from error
            self._left -= len(data)
            if self._left < 0:
                whole = "It is" if kind == "map" else "With it, the map is"
                raise MapError(f"{whole} over 16 MiB. In Tiled, copy the room into a new map.")
            self._roots[key] = _document(data, kind)
        return self._roots[key]

    def follow(self, origin: Path, source: str, kind: str) -> tuple[Path, Element]:
        """The path and root of the file that `origin` refers to as `source`."""
        key = (origin, source, kind)
        if key not in self._followed:
            path = _locate(origin.parent, source)
            if path is None:
                raise MapError(
                    f"The {kind} {_shown(source)} is missing. Put it back at that path, "
                    f"counted from {origin.name}, or open the map in Tiled and locate it."
                )
            try:
                self._followed[key] = path, self.open(path, kind)
            except MapError as error:
                raise MapError(f"The {kind} {_shown(source)} cannot be used. {error}") from error
        return self._followed[key]


def number(node: Element, name: str, default: float | None = None) -> float:
    """A numeric attribute. With no default, it must be there."""
    text = node.get(name)
    if text is None and default is not None:
        return default
    with suppress(ValueError):
        if math.isfinite(value := float(text or "")) and abs(value) < _LARGEST_NUMBER:
            return value
    raise _damaged(node, name)


def whole(node: Element, name: str, default: int | None = None, least: float = -math.inf) -> int:
    value = number(node, name, default)
    if value != int(value) or value < least:
        raise _damaged(node, name)
    return int(value)


def custom(node: Element, name: str) -> str | None:
    """The value of a custom property, unless it is blank."""
    for entry in node.iterfind("properties/property"):
        if entry.get("name", "").strip().lower() == name:
            return (entry.get("value") or entry.text or "").strip() or None
    return None


def _damaged(node: Element, name: str) -> MapError:
    found = f"{name}={quote(node.attrib[name])}" if name in node.attrib else f"no {name}"
    return MapError(
        f"It is damaged: a <{node.tag}> has {found}. Correct it, or save it again from Tiled."
    )


def _shown(source: str) -> str:
    return f'"{source}"' if len(source) < 300 and source.isprintable() else quote(source)


def _locate(folder: Path, source: str) -> Path | None:
    """A map made on Windows may differ from the disk in its slashes and its letter case."""
    with suppress(OSError, ValueError):
        if (folder / source).exists():
            return folder / source
        for part in Path(source.replace("\\", "/")).parts:
            if (folder / part).exists():
                folder /= part
            else:
                # Unpacking fails unless exactly one name matches.
                (folder,) = (p for p in folder.iterdir() if p.name.lower() == part.lower())
        return folder
    return None


def _document(data: bytes, kind: str) -> Element:
    try:
        root = _parse(data)
    except (expat.ExpatError, ValueError, LookupError):
        root = _parse_resaved(data, kind)
    if root.tag == kind:
        return root
    if root.tag in _FORMATS:
        raise MapError(f"It is a {root.tag}, not a {kind}. Choose a {_FORMATS[kind]} file.")
    raise _foreign(kind)


def _parse_resaved(data: bytes, kind: str) -> Element:
    """A text editor changes the encoding without changing the line that declares it."""
    try:
        text = decode(data).lstrip()
    except UnreadableError as error:
        raise _foreign(kind) from error
    if text.startswith("{"):
        raise MapError(
            f"It is JSON. In Tiled, use File > Save As and choose the {_FORMATS[kind]} format."
        )
    try:
        return _parse(text)
    except expat.ExpatError as error:
        if f"<{kind}" not in text:
            raise _foreign(kind) from error
        raise MapError(
            f"Its XML is damaged at line {error.lineno} ({expat.ErrorString(error.code)}). "
            "Correct it, or save it again from Tiled."
        ) from error


def _parse(content: bytes | str) -> Element:
    def check_doctype(_name: str, _system: str | None, _public: str | None, inline: int) -> None:
        # Entities can make a small file swell without limit. Tiled writes none.
        if inline:
            raise MapError("Its DOCTYPE holds definitions. Remove it, or save it again from Tiled.")

    builder = TreeBuilder()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = check_doctype
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    parser.Parse(content, True)
    return builder.close()


def _foreign(kind: str) -> MapError:
    return MapError(f"It is not a Tiled {kind}. Choose a {_FORMATS[kind]} file saved by Tiled.")
