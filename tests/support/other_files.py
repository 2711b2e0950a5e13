"""Files that people give in place of a room or a pack, each with words that must describe it."""

import io
import json
import tarfile
import zipfile

from PIL import Image

from game.level.formats.csv_text import format_room
from tests.support.rooms import valid

ROOMS = {f"level_{n}.csv": format_room(valid(n)).encode() for n in range(3)}


def zip_of(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def _tar(compression):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=f"w:{compression}") as archive:
        archive.addfile(tarfile.TarInfo("mill/level_0.csv"))
    return data.getvalue()


def _picture(form):
    data = io.BytesIO()
    Image.new("RGB", (8, 8)).save(data, form)
    return data.getvalue()


def _json(**fields):
    return json.dumps(fields, indent=1).encode()


_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_OFFICE = {"[Content_Types].xml": "", "_rels/.rels": ""}
_OPEN_DOCUMENT = "application/vnd.oasis.opendocument."
OTHER_FILES = {
    "a.tmx": (f'{_XML}<!-- mine -->\n<map version="1.10"/>'.encode(), "a Tiled map"),
    "wide.tmx": (f'{_XML}<map version="1.10"/>'.encode("utf-16"), "a Tiled map"),
    "a.tmj": (_json(height=10, layers=[], tilesets=[{"columns": 4}], type="map"), "a Tiled map"),
    "long.tmj": (_json(height=999, layers=[{"data": [0] * 200_000}]), "a Tiled map"),
    "a.tsx": (f'{_XML}<tileset name="a"/>'.encode(), "a Tiled tileset"),
    "a.tsj": (_json(columns=4, tilecount=8, type="tileset"), "a Tiled tileset"),
    "a.tj": (_json(object={"gid": 1}, type="template"), "or template"),
    "world.ldtk": (_json(__header__={"app": "LDtk"}, defs={"layers": []}), "an LDtk file"),
    "a.7z": (b"7z\xbc\xaf\x27\x1c\0\4", "Extract it"),
    "a.rar": (b"Rar!\x1a\x07\x01\0", "Extract it"),
    **{f"a.tar{form}": (_tar(form), "Extract it") for form in ("", "gz", "bz2", "xz")},
    **{f"a.{form}": (_picture(form), "a picture") for form in ("png", "jpeg", "gif", "bmp")},
    "a.pdf": (b"%PDF-1.4\n1 0 obj\n", "a PDF"),
    "a.replay": (_json(format="infame-replay", version=1), "infame replay"),
    "a.html": (b"\n\n<!doctype html>\n<html><body>Sign in</body></html>", "a web page"),
    "page.infame": (b'<html lang="en">\n<head></head></html>', "a web page"),
    "a.xlsx": (zip_of(_OFFICE | {"xl/workbook.xml": ""}), "a workbook"),
    "online.xlsx": (zip_of({"xl/drawings/drawing1.xml": ""} | _OFFICE), "a workbook"),
    "book.zip": (zip_of(_OFFICE | {"xl/workbook.xml": ""}), "a workbook"),
    "a.ods": (zip_of({"mimetype": _OPEN_DOCUMENT + "spreadsheet"}), "a workbook"),
    "a.docx": (zip_of(_OFFICE | {"word/document.xml": ""}), "word processor"),
    "a.odt": (zip_of({"mimetype": _OPEN_DOCUMENT + "text"}), "word processor"),
    "a.json": (_json(name="mine"), "a JSON file"),
}
