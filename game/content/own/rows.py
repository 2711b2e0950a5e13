"""Makes an own row from the row that it is like, and its checked settings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from game.content.declarations import Declaration, Kind
from game.content.enemies import EnemyType
from game.content.own.layouts import sheet_layout
from game.content.own.settings import SETTINGS, Type
from game.content.tiles import Drawn, Origin, Tile
from game.core.sheets import Animation, Look, Sheet, recoloured
from game.core.themes import Theme, with_shades
from game.core.words import Verbatim, mark

AnyRow = Tile | EnemyType | Theme
Values = Mapping[str, Any]
_FIRST_RULES = 3
_ABOUT = mark("One of this campaign's own.")


def own_row(entry: Declaration, parent: AnyRow, values: Values) -> AnyRow:
    if isinstance(parent, Theme):
        return _theme(entry, parent, values)
    if isinstance(parent, EnemyType):
        return _enemy(entry, parent, values)
    if entry.kind is Kind.PLAYER:
        return replace(parent, icon=_sheet(parent.icon.sheet / "", parent, values) / "down")
    return _tile(entry, parent, values)


def _enemy(entry: Declaration, parent: EnemyType, values: Values) -> EnemyType:
    sheet = _sheet(parent.sheet / "", parent, values)
    fields: dict[str, Any] = _token_fields(entry, parent, values) | {"sheet": sheet}
    if "name" in fields:
        fields["some"] = None
    if "picture" in values:
        fields |= {"hud_icon": sheet / "small", "seal": None}
    fields["debris"] = parent.debris.tinted(values.get("colour"))
    if values.get("boss"):
        fields["elite"] = True
    return replace(parent, **fields)


def _tile(entry: Declaration, parent: Tile, values: Values) -> Tile:
    fields: dict[str, Any] = _token_fields(entry, parent, values) | {"guess": ""}
    sheet, colour = _sheet(parent.icon, parent, values), values.get("colour")
    if "picture" in values:
        small = parent.hud_icon and sheet / "small"
        fields |= {"icon": sheet / "tile", "hud_icon": small, "drawn": Drawn.AS_SPRITE}
    elif colour:
        small = parent.hud_icon and recoloured(parent.hud_icon, colour)
        fields |= {"icon": sheet / "tile", "hud_icon": small, "tint": colour}
    fields["map_colour"] = colour or parent.map_colour
    return replace(parent, **fields)


def _theme(entry: Declaration, parent: Theme, values: Values) -> Theme:
    art = _sheet(parent.art, parent, values) / parent.art.name
    palette = with_shades(parent.palette, *map(values.get, ("rock", "wall", "floor")))
    fields: dict[str, Any] = {"label": _name(entry)} | _fields(entry.kind, values)
    return parent._replace(name=entry.code, palette=palette, by_number=False, art=art, **fields)


def _token_fields(entry: Declaration, parent: Tile | EnemyType, values: Values) -> dict[str, Any]:
    """A row keeps its parent's name and hint only if it overrides it, and only in looks."""
    above = parent.origin or Origin(parent.code)
    given = [each for each in SETTINGS[entry.kind] if each.figure and each.key in values]
    figures = dict(above.figures) | {each.key: values[each.key] for each in given}
    fields = above.fields | {each.field for each in given}
    words = {"name": _name(entry), "the": "", "hint": "", "about": _ABOUT}
    same = entry.code == parent.code and not given and "name" not in values
    return {
        **({} if same else words),
        "code": entry.code,
        "first_depth": None,
        "since": max(_FIRST_RULES, parent.since),
        "origin": Origin(above.like, tuple(sorted(figures.items())), fields),
    } | _fields(entry.kind, values)


def _fields(kind: Kind, values: Values) -> dict[str, Any]:
    return {
        each.field: each.unit.to_field(value) if each.type is Type.NUMBER else value
        for each in SETTINGS[kind]
        if each.field and (value := values.get(each.key, "")) != ""
    }


def _name(entry: Declaration) -> str:
    return Verbatim(entry.code.replace("_", " ").strip().capitalize() or entry.code)


def _sheet(inherited: Animation, parent: AnyRow, values: Values) -> Sheet:
    if "colour" not in values and "picture" not in values:
        return inherited.sheet
    look = Look(inherited, sheet_layout(parent), values.get("picture", b""), values.get("colour"))
    return Sheet("", look=look)
