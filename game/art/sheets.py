"""The frames of each animation, cut from the sheets that assets/build_sheets.py writes."""

import json
from functools import cache

from PIL import Image

from game.storage.paths import bundled

TILE = 16


@cache
def frames(name: str) -> tuple[Image.Image, ...]:
    """The RGBA frames of "sheet/animation". They are shared, so copy one before drawing on it."""
    boxes = _index()[name]
    sheet = _sheet(name.partition("/")[0])
    return tuple(sheet.crop((left, top, right, bottom)) for left, top, right, bottom in boxes)


def names() -> tuple[str, ...]:
    """Every name that `frames` takes."""
    return tuple(_index())


@cache
def _index() -> dict[str, list[list[int]]]:
    path = bundled("assets") / "sheets" / "index.json"
    index: dict[str, list[list[int]]] = json.loads(path.read_text(encoding="utf-8"))
    return index


@cache
def _sheet(stem: str) -> Image.Image:
    with Image.open(bundled("assets") / "sheets" / f"{stem}.png") as image:
        sheet: Image.Image = image.convert("RGBA")
    return sheet
