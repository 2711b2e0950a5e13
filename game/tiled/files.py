"""Opens a map, its tilesets and its templates as XML, within one limit on their size."""

import re
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from game.level.tokens import quote
from game.storage.text import UnreadableError, decode, read_limited
from game.tiled.errors import TiledError

_FORMATS = {"map": "TMX", "tileset": "TSX", "template": "TX"}
LONGEST_VALUE = 1000
"""Only what a room never needs, such as a polygon's points, is longer. The rest is not read."""
_MAX_ATTRIBUTES = 100
_MAX_DEPTH = 10_000
_NETWORK_PATH = re.compile(r"[/\\]{2}")


class Files:
    def __init__(self) -> None:
        self._bytes_left = 16 << 20
        self._tags_left = self._attributes_left = 1_000_000

    def open(self, path: Path, kind: str) -> Element:
        """The root of a "map", "tileset" or "template"."""
        try:
            data = read_limited(path, self._bytes_left)
        except UnreadableError as error:
            if error.cause == "too long":
                raise _too_large(kind, "is over 16 MiB") from error
            raise TiledError(error) from error
        self._bytes_left -= len(data)
        # Counted before parsing, as each takes far more time and memory than its few bytes.
        self._tags_left -= data.count(b"<") - data.count(b"</")
        self._attributes_left -= sum(map(data.count, (b'"', b"'"))) // 2
        if self._tags_left < 0:
            raise _too_large(kind, "has over a million XML tags")
        if self._attributes_left < 0:
            raise _too_large(kind, "has over a million XML attributes")
        root = _parse_document(data, kind)
        if root is not None and root.tag == kind:
            return root
        remedy = f"Choose a {_FORMATS[kind]} file"
        if root is not None and root.tag in _FORMATS:
            raise TiledError(f"It is a {root.tag}, not a {kind}. {remedy}.")
        raise TiledError(f"It is not a Tiled {kind}. {remedy} saved by Tiled.")

    def follow(self, origin: Path, source: str, kind: str) -> tuple[Path, Element]:
        """The path and root of the file that `origin` refers to as `source`."""
        name = "".join(letter if letter.isprintable() else "?" for letter in source[:300])
        if (path := locate(origin.parent, source)) is None:
            raise TiledError(
                f'The {kind} "{name}" is missing. Put it back at that path, '
                f"counted from {origin.name}, or open the map in Tiled and locate it."
            )
        try:
            return path, self.open(path, kind)
        except TiledError as error:
            raise TiledError(f'The {kind} "{name}" cannot be used. {error}') from error


def _too_large(kind: str, fault: str) -> TiledError:
    subject = "It" if kind == "map" else "With it, the map"
    return TiledError(f"{subject} {fault}. In Tiled, copy the room into a new map.")


def locate(folder: Path, source: str) -> Path | None:
    """Find a file, allowing for the backslashes and letter case of a map made on Windows."""
    if _NETWORK_PATH.match(source) and (folder / source).drive != folder.absolute().drive:
        return None  # Even to look there, Windows would send the user's login to that computer.
    with suppress(OSError, ValueError):
        if (folder / source).exists():
            return folder / source
        for part in Path(source.replace("\\", "/")).parts:
            if (folder / part).exists():
                folder /= part
            else:  # Unpacking fails unless exactly one name matches.
                (folder,) = (p for p in folder.iterdir() if p.name.lower() == part.lower())
        return folder
    return None


def _parse_document(data: bytes, kind: str) -> Element | None:
    # XML may declare an encoding that `decode` does not read, such as Windows-1251.
    with suppress(expat.ExpatError, ValueError, LookupError):
        return _parse(data)
    # A text editor changes the encoding without changing the line that declares it.
    try:
        text = decode(data).lstrip()
        if text.startswith("{"):
            remedy = f"In Tiled, use File > Save As and choose the {_FORMATS[kind]} format."
            raise TiledError(f"It is JSON. {remedy}")
        return _parse(text)
    except UnreadableError:
        return None
    except expat.ExpatError as error:
        if f"<{kind}" not in text:
            return None
        raise TiledError(
            f"Its XML is damaged at line {error.lineno} ({expat.ErrorString(error.code)}). "
            "Correct it, or save it again from Tiled."
        ) from error


def _parse(content: bytes | str) -> Element:
    def check_doctype(_name: str, _system: str | None, _public: str | None, inline: int) -> None:
        if inline:  # Entities can make a small file swell without limit. Tiled writes none.
            remedy = "Remove it, or save it again from Tiled."
            raise TiledError(f"Its DOCTYPE holds definitions. {remedy}")

    def start(tag: str, attributes: dict[str, str]) -> None:
        # A map's attributes are inherited by each of its layers, and a template's by each object.
        if len(attributes) > _MAX_ATTRIBUTES:
            cause = f"A tag {quote(tag)} has over {_MAX_ATTRIBUTES} attributes."
            raise TiledError(f"{cause} Save it again from Tiled.")
        for name, value in attributes.items():
            attributes[name] = value[:LONGEST_VALUE]
        nesting.append(builder.start(tag, attributes))
        if len(nesting) > _MAX_DEPTH:
            raise TiledError(
                f"It is nested more than {_MAX_DEPTH:,} deep. Save it again from Tiled."
            )

    def end(tag: str) -> None:
        nesting.pop()
        builder.end(tag)

    builder, parser, nesting = TreeBuilder(), expat.ParserCreate(), list[Element]()
    parser.buffer_text, parser.StartDoctypeDeclHandler = True, check_doctype
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = builder.data
    parser.Parse(content, True)
    return builder.close()
