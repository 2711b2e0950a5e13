"""Tells what a file is from its first bytes, so that a refusal can name it and say what to do."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.core.words import mark, tr
from game.storage.reading import open_ordinary

_START = 4096  # This many bytes are enough to tell what kind of file it is.


class Kind(NamedTuple):
    name: str
    remedy: str

    def __str__(self) -> str:
        return f"{tr(self.name)} {tr(self.remedy)}"


_CHOOSE = mark("Choose a level_N.csv, a campaign's folder or a pack.")
_AS_TEXT = mark("Save it again as plain text.")

ZIP = Kind(mark("It is a pack or a ZIP."), mark("Open it by itself, as a campaign."))
WORKBOOK = Kind(mark("It is a workbook."), mark("In the spreadsheet, save it as CSV."))
RICH_TEXT = Kind(mark("It is rich text (RTF)."), _AS_TEXT)
TILED_MAP = Kind(
    mark("It is a Tiled map."),
    mark("Make a room of it with infame convert, or with Import in the editor."),
)
REPLAY = Kind(mark("It is a replay."), mark("Watch it with infame replay."))
RUNS = Kind(
    mark("It holds a player's runs."),
    mark("Drop it on the editor, or give it to infame runs."),
)
JSON = Kind(mark("It is a JSON file."), _CHOOSE)
_TILED_PART = Kind(
    mark("It is a Tiled tileset or template."),
    mark("Give the map that uses it to infame convert."),
)
_LDTK = Kind(
    mark("It is an LDtk file."),
    mark("Export it from LDtk as Tiled maps, and give each to infame convert."),
)
_WEB_PAGE = Kind(
    mark("It is a web page."),
    mark("Open the link in a browser, and download the file itself from there."),
)
_ARCHIVE = Kind(
    mark("It is an archive, but not a ZIP."), mark("Extract it, and open the folder inside.")
)
_DOCUMENT = Kind(mark("It is a word processor's document."), _AS_TEXT)
_XML = Kind(mark("It is an XML file."), _CHOOSE)
XML_OR_JSON = (TILED_MAP, _TILED_PART, _LDTK, REPLAY, RUNS, JSON, _XML)

_FIRST_ENTRY = rb"PK\x03\x04.{26}"  # Office files are ZIPs, known by their first entry's name.
_OFFICE_ENTRY = rb"(\[Content_Types\]\.xml|_rels/|docProps/|customXml/)"

# In both tables, the first row that matches counts.
_BY_BYTES = {
    _FIRST_ENTRY + rb"(word/|mimetype.{0,80}opendocument\.text)": _DOCUMENT,
    _FIRST_ENTRY + _OFFICE_ENTRY + rb".*word/": _DOCUMENT,
    _FIRST_ENTRY + _OFFICE_ENTRY: WORKBOOK,
    _FIRST_ENTRY + rb"(xl/[\w/.]+\.(xml|rels)|content\.xml|Index/[\w/-]+\.iwa)": WORKBOOK,
    _FIRST_ENTRY + rb"mimetype.{0,80}opendocument\.spreadsheet": WORKBOOK,
    rb"PK(\x03\x04|\x05\x06|\x07\x08)": ZIP,
    rb"\xd0\xcf\x11\xe0": WORKBOOK,
    # 7-Zip, RAR, gzip, bzip2, xz, Zstandard and tar.
    rb"7z\xbc\xaf|Rar!\x1a|\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd": _ARCHIVE,
    rb".{257}ustar(\0|  \0)": _ARCHIVE,
    # PNG, JPEG, GIF, BMP, WebP, TIFF, HEIC and AVIF.
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0{4}|RIFF.{4}WEBP|II\*\0|MM\0\*"
    rb"|\0\0\0.ftyp(hei|avi|mif)": Kind(mark("It is a picture."), _CHOOSE),
    rb"\{\\rtf": RICH_TEXT,
    rb"(\xef\xbb\xbf)?<\?xml.{0,400}<(office:document|Workbook)\s": WORKBOOK,
    rb"%PDF-\d": Kind(mark("It is a PDF."), _CHOOSE),
}
_PROLOGUE = rb"(<\?xml[^>]*>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*+"
_OBJECT = rb'\{\s*(?=")'
_BY_TEXT = {
    _PROLOGUE + rb"<map[\s/]": TILED_MAP,
    _PROLOGUE + rb"(<tileset\s|<template>\s*<)": _TILED_PART,
    rb"(?i)<!DOCTYPE html|" + _PROLOGUE + rb"<(html|head|body|meta|script)[\s>]": _WEB_PAGE,
    rb"<\?xml": _XML,
    _OBJECT + rb'.*"format"\s*:\s*"infame-replay"': REPLAY,
    _OBJECT + rb'.*"format"\s*:\s*"infame-runs"': RUNS,
    _OBJECT + rb'.*"(__header__|defaultGridSize|layerInstances)"\s*:': _LDTK,
    _OBJECT + rb'.*"(layers|compressionlevel|infinite|tilesets)"\s*:': TILED_MAP,
    _OBJECT + rb'.*"((tilecount|tilewidth|columns)"\s*:|type"\s*:\s*"template")': _TILED_PART,
    _OBJECT + rb'"[^"]*"\s*:|\{\s*\}|\[\s*\{': JSON,
}


def kind_of(data: bytes) -> Kind | None:
    """None for plain text, such as a room, and for anything that is not in the tables."""
    start = data[:_START]
    # Without zeros and a byte order mark, the ASCII in UTF-16 looks as it does in UTF-8.
    text = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    for table, sample in ((_BY_BYTES, start), (_BY_TEXT, text)):
        for pattern, kind in table.items():
            if re.match(pattern, sample, re.DOTALL):
                return kind
    return None


def kind_at(path: Path) -> Kind | None:
    """As `kind_of`. Also None if `path` is unreadable or is not an ordinary file."""
    with suppress(OSError), open_ordinary(path) as file:
        return kind_of(file.read(_START) or b"")
    return None
