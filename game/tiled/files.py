"""Opens a map, its tilesets and its templates as XML elements, within one limit on their size."""

import re
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from game.core.words import mark, tr
from game.level.tokens import quote
from game.storage.reading import TooLongError
from game.storage.text import UnreadableError, decode, read_limited
from game.tiled import LONGEST_VALUE, json_form
from game.tiled.errors import COPY_THE_ROOM, CORRECT_IT, SAVE_AGAIN, TiledError, refusal

_NAMES = {
    "map": mark("a map"),
    "tileset": mark("a tileset"),
    "template": mark("a template"),
    ".world": mark("a Tiled world"),
    ".project": mark("a Tiled project"),
    ".ldtk": mark("an LDtk file"),
    ".replay": mark("an Infame replay"),
    ".json": mark("some other JSON"),
}
_FOREIGN = {
    "map": mark("It is not a Tiled map."),
    "tileset": mark("It is not a Tiled tileset."),
    "template": mark("It is not a Tiled template."),
}
_CHOOSE = mark("Choose a {xml} or {json} file saved by Tiled.")
_FORMATS = {"map": ("TMX", "TMJ"), "tileset": ("TSX", "TSJ"), "template": ("TX", "TJ")}
_INSTEAD_OF_A_MAP = {
    "tileset": mark("Choose the map that uses it."),
    "template": mark("Choose the map that uses it."),
    ".world": mark("Choose one of its maps."),
    ".project": mark("Choose one of its maps."),
    ".ldtk": mark("In LDtk, turn on the Tiled export in the project's settings, and choose a map."),
    ".replay": mark("Watch it with infame replay."),
}
_MISSING = {
    "tileset": mark('The tileset "{name}" is missing.'),
    "template": mark('The template "{name}" is missing.'),
}
_UNUSABLE = {
    "tileset": mark('The tileset "{name}" cannot be used. {cause}'),
    "template": mark('The template "{name}" cannot be used. {cause}'),
}
_MAX_ATTRIBUTES = 100
_MAX_DEPTH = 10_000
_NETWORK_PATH = re.compile(r"[/\\]{2}")

# expat gives its reasons in English. One that is not listed stays so.
mark("duplicate attribute")
mark("junk after document element")
mark("mismatched tag")
mark("no element found")
mark("not well-formed (invalid token)")
mark("syntax error")
mark("unclosed token")
mark("undefined entity")


class Files:
    def __init__(self) -> None:
        self._bytes_left = 16 << 20
        self._tags_left = self._attributes_left = 1_000_000

    def open(self, path: Path, kind: str) -> Element:
        """The root of a "map", "tileset" or "template", whether it is XML or JSON."""
        try:
            data = read_limited(path, self._bytes_left)
        except UnreadableError as error:
            if isinstance(error.__cause__, TooLongError):
                raise _too_large(
                    kind, mark("It is over 16 MiB."), mark("With it, the map is over 16 MiB.")
                ) from error
            raise TiledError(error) from error
        self._bytes_left -= len(data)
        text = ""
        with suppress(UnreadableError):
            text = decode(data)
        if text.lstrip().startswith("{"):
            self._count(kind, text.count("{") + text.count("["), text.count(":"))
            root: Element | None = json_form.parse(text)
        else:
            tags = data.count(b"<") - data.count(b"</")
            self._count(kind, tags, sum(map(data.count, (b'"', b"'"))) // 2)
            root = _parse_xml(data, text.lstrip(), kind)
        if root is None or root.tag != kind:
            raise _wrong_kind("" if root is None else root.tag, kind)
        return root

    def _count(self, kind: str, tags: int, attributes: int) -> None:
        """Check the limits before parsing, as a tag costs far more memory than its bytes."""
        self._tags_left -= tags
        self._attributes_left -= attributes
        if self._tags_left < 0:
            raise _too_large(
                kind,
                mark("It has over a million XML tags or JSON objects and lists."),
                mark("With it, the map has over a million XML tags or JSON objects and lists."),
            )
        if self._attributes_left < 0:
            raise _too_large(
                kind,
                mark("It has over a million XML attributes or JSON fields."),
                mark("With it, the map has over a million XML attributes or JSON fields."),
            )

    def follow(self, origin: Path, source: str, kind: str) -> tuple[Path, Element]:
        """The path and root of the file that `origin` refers to as `source`."""
        name = "".join(letter if letter.isprintable() else "?" for letter in source[:300])
        if (path := locate(origin.parent, source)) is None:
            remedy = mark(
                "Put it back at that path, counted from {file}, "
                "or open the map in Tiled and locate it."
            )
            raise refusal(_MISSING[kind], remedy, name=name, file=origin.name)
        try:
            return path, self.open(path, kind)
        except TiledError as error:
            raise refusal(_UNUSABLE[kind], name=name, cause=error) from error


def _wrong_kind(found: str, kind: str) -> TiledError:
    cause = mark("It is {found}, not {wanted}.") if found in _NAMES else _FOREIGN[kind]
    remedy = _INSTEAD_OF_A_MAP.get(found, _CHOOSE) if kind == "map" else _CHOOSE
    names = {"found": tr(_NAMES.get(found, _NAMES[kind])), "wanted": tr(_NAMES[kind])}
    return refusal(cause, remedy, xml=_FORMATS[kind][0], json=_FORMATS[kind][1], **names)


def _too_large(kind: str, of_the_map: str, of_a_part: str) -> TiledError:
    return refusal(of_the_map if kind == "map" else of_a_part, COPY_THE_ROOM)


def locate(folder: Path, source: str) -> Path | None:
    """Find a file, allowing for the backslashes and letter case of a map made on Windows."""
    if _NETWORK_PATH.match(source) and (folder / source).drive != folder.absolute().drive:
        return None  # Just looking would make Windows send the user's login to that computer.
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


def _parse_xml(data: bytes, text: str, kind: str) -> Element | None:
    # XML may declare an encoding that `decode` does not read, such as Windows-1251.
    with suppress(expat.ExpatError, ValueError, LookupError):
        return _parse(data)
    # A text editor changes the encoding without changing the line that declares it.
    try:
        return _parse(text)
    except expat.ExpatError as error:
        if f"<{kind}" not in text:
            return None
        cause = mark("Its XML is damaged at line {line} ({reason}).")
        reason = tr(expat.ErrorString(error.code))
        raise refusal(cause, CORRECT_IT, line=error.lineno, reason=reason) from error


def _parse(document: bytes | str) -> Element:
    def check_doctype(_name: str, _system: str | None, _public: str | None, inline: int) -> None:
        if inline:  # Entities can make a small file swell without limit. Tiled writes none.
            raise refusal(
                mark("Its DOCTYPE holds definitions. Remove it, or save it again from Tiled.")
            )

    def start(tag: str, attributes: dict[str, str]) -> None:
        # A map's attributes are inherited by each of its layers, and a template's by each object.
        if len(attributes) > _MAX_ATTRIBUTES:
            cause = mark("A tag {tag} has over {most} attributes.")
            raise refusal(cause, SAVE_AGAIN, tag=quote(tag), most=_MAX_ATTRIBUTES)
        for name, value in attributes.items():
            attributes[name] = value[:LONGEST_VALUE]
        nesting.append(builder.start(tag, attributes))
        if len(nesting) > _MAX_DEPTH:
            raise refusal(
                mark("It is nested more than {most:,} deep."), SAVE_AGAIN, most=_MAX_DEPTH
            )

    def end(tag: str) -> None:
        nesting.pop()
        builder.end(tag)

    builder, parser, nesting = TreeBuilder(), expat.ParserCreate(), list[Element]()
    parser.buffer_text, parser.StartDoctypeDeclHandler = True, check_doctype
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = builder.data
    parser.Parse(document, True)
    return builder.close()
