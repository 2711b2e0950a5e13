"""Writes a room as a Tiled map, with its tileset and image beside it."""

import errno
import os
import re
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from game.art.sheets import TILE
from game.content.content import Content
from game.content.tiles import FLOOR
from game.level.room import HEIGHT, WIDTH, Room
from game.level.tokens import is_exit, is_known
from game.storage.atomic import remove, write_atomically
from game.storage.paths import numbered
from game.storage.reading import read_file
from game.tiled import NOT_IN_XML, TOKEN_PROPERTY, VERBATIM_PROPERTY
from game.tiled.tileset_image import COLUMNS, draw_sheet, sheet_size

_EXIT_TILES = 100
_FORMAT = {"version": "1.8"}
_TILE_SIZE = {"tilewidth": str(TILE), "tileheight": str(TILE)}


def write_map(room: Room, path: Path, *, force: bool = False) -> None:
    """Save `room` as a TMX file. On an `OSError` the folder is as it was.

    Raises `FileExistsError` if `path` exists, unless `force`.
    """
    if not force and os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
    values = _palette(room)
    tileset, files = _tileset_files(path, values, room.content)
    made = []
    try:
        for file, data in files.items():
            if not file.exists():
                write_atomically(file, data)
                made.append(file)
        # Last, so that a map never refers to files that are not there.
        write_atomically(path, _map(room, values, tileset.name))
    except BaseException:
        for file in made:
            remove(file)
        raise


def _palette(room: Room) -> list[str]:
    """Each tile's value, in gid order. Unusual values go last, so the usual gids never vary."""
    rows = room.content.tokens
    usual = [*rows, *map(str, range(_EXIT_TILES))]
    usual.sort(key=lambda value: rows[value].since if value in rows else 1)
    others = {value for _, value in room}.difference(usual)
    return usual + sorted(others, key=lambda value: (not is_exit(value), len(value), value))


def _tileset_files(
    path: Path, values: list[str], content: Content
) -> tuple[Path, dict[Path, bytes]]:
    """The tileset's path, and what it and its image must hold.

    A file that holds anything else is never replaced, even by force: someone may have edited it,
    and a copy of the map may still use it. The next free name is taken instead.
    """
    picture = draw_sheet(values, content)
    for name in numbered(re.sub(r"[^\w .-]", "_", path.stem) + "-tiles"):
        tileset, image = path.with_name(f"{name}.tsx"), path.with_name(f"{name}.png")
        files = {image: picture, tileset: _tileset(values, image.name, content)}
        if all(_is_free_or_same(file, data) for file, data in files.items()):
            break
    return tileset, files


def _is_free_or_same(path: Path, data: bytes) -> bool:
    if not os.path.lexists(path):
        return True
    return path.is_file() and path.stat().st_size == len(data) and read_file(path) == data


def _tileset(values: list[str], image: str, content: Content) -> bytes:
    layout = {"tilecount": str(len(values)), "columns": str(COLUMNS)}
    root = Element("tileset", _FORMAT | {"name": "Infame"} | _TILE_SIZE | layout)  # Not translated
    width, height = sheet_size(len(values))
    SubElement(root, "image", source=image, width=str(width), height=str(height))
    for index, value in enumerate(values):
        # A blank name would look like no name at all.
        name = "." if value == FLOOR else NOT_IN_XML.sub("\ufffd", value)
        properties = SubElement(SubElement(root, "tile", id=str(index), type=name), "properties")
        SubElement(properties, "property", name=TOKEN_PROPERTY, value=name)
        if not is_known(value, content.bare):
            SubElement(properties, "property", name=VERBATIM_PROPERTY, type="bool", value="true")
    return _serialise(root)


def _map(room: Room, values: list[str], tileset: str) -> bytes:
    size = {"width": str(WIDTH), "height": str(HEIGHT)}
    kind = {"orientation": "orthogonal", "renderorder": "right-down"}
    root = Element(
        "map", _FORMAT | kind | size | _TILE_SIZE, infinite="0", nextlayerid="2", nextobjectid="1"
    )
    SubElement(root, "tileset", firstgid="1", source=tileset)
    layer = SubElement(root, "layer", {"id": "1", "name": "Room"} | size)  # Not translated
    gids = {value: str(gid) for gid, value in enumerate(values, 1)}
    lines = (",".join(gids[value] for value in row) for row in room.rows)
    SubElement(layer, "data", encoding="csv").text = "\n" + ",\n".join(lines) + "\n"
    return _serialise(root)


def _serialise(root: Element) -> bytes:
    indent(root, " ")
    # Not translated
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'.encode()
