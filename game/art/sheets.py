"""The frames of each animation, cut from its sheet."""

import json
from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache

from game.art.own.sheet import OwnSheet
from game.art.picture import Picture
from game.core.png_files import decode
from game.core.sheets import Look, Sheet, Sprite, animation_of
from game.storage.paths import bundled

TILE = 16
ANIMATIONS_KEPT = 2048
"""Far more than the game has. It is a limit because a campaign's own sheets can keep changing."""


@lru_cache(maxsize=ANIMATIONS_KEPT)
def frames(sprite: Sprite) -> tuple[Picture, ...]:
    sheet, name = animation_of(sprite)
    if sheet.look:
        return _own(sheet.look).frames(name)
    return tuple(_pixels(sheet).crop((x, y, r, b)) for x, y, r, b in _boxes(sheet)[name])


def animations(sheet: Sheet) -> Collection[str]:
    """The names of a sheet's animations."""
    return _own(sheet.look).names if sheet.look else _boxes(sheet)


@lru_cache(maxsize=256)
def _own(look: Look) -> OwnSheet:
    return OwnSheet(look, animations(look.inherited.sheet), frames)


@lru_cache(maxsize=64)
def _boxes(sheet: Sheet) -> Mapping[str, Sequence[Sequence[int]]]:
    """The boxes of the frames of each of a sheet's animations, by its name."""
    start = f"{sheet.name}/"
    return {key.removeprefix(start): at for key, at in _index().items() if key.startswith(start)}


@cache
def _index() -> dict[str, list[list[int]]]:
    """assets/build_sheets.py writes it, with the game's own sheets."""
    path = bundled("assets") / "sheets" / "index.json"
    index: dict[str, list[list[int]]] = json.loads(path.read_text(encoding="utf-8"))
    return index


@lru_cache(maxsize=64)
def _pixels(sheet: Sheet) -> Picture:
    data = (bundled("assets") / "sheets" / f"{sheet.name}.png").read_bytes()
    return Picture(*decode(data))
