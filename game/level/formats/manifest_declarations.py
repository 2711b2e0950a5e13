"""Reads and writes the tables of `campaign.toml` that declare a campaign's own content."""

from collections.abc import Iterator, MutableMapping
from typing import Any

import tomlkit
from tomlkit.items import Table

from game.content.declarations import Declaration, Declarations, Kind, Unusable, Value

TABLES = {kind.value: kind for kind in Kind}
_HUGE = 1e18
_SPELLINGS = {"color": "colour"}


def read_declarations(written: dict[str, object]) -> tuple[Declarations, list[str]]:
    """Also the keys that should have been tables, and declare nothing."""
    entries, strays = [], []
    for kind, keys, table in _tables(written):
        if isinstance(table, dict):
            settings = {_setting_key(key): _value(value) for key, value in table.items()}
            entries.append(Declaration(kind, "".join(keys[1:]), tuple(settings.items())))
        else:
            strays.append(".".join(keys))
    return Declarations(tuple(entries)), strays


def write_declarations(
    document: tomlkit.TOMLDocument, old: Declarations, new: Declarations
) -> None:
    """Change only what differs, so that comments and spellings are kept."""
    before, after = ({(e.kind, e.key): e for e in each.entries} for each in (old, new))
    gone = [entry for place, entry in before.items() if place not in after]
    for place, entry in after.items():
        was = before.get(place) or next((e for e in gone if _is_renamed(e, entry)), None)
        if was == entry:
            continue
        holder, key = _place(document, entry)
        if was in gone:
            gone.remove(was)
            holder[key] = _renamed(holder.pop(was.key))
        elif not was:
            _make_table(holder, key, tomlkit.table())
        _update(holder[key], was, entry)
    for entry in gone:
        holder, key = _place(document, entry)
        holder.pop(key, None)


def _is_renamed(old: Declaration, new: Declaration) -> bool:
    return (old.kind, old.like) == (new.kind, new.like)


def _renamed(table: Any) -> Any:
    if isinstance(table, Table):
        table.invalidate_display_name()
    return table


def _place(document: Any, entry: Declaration) -> tuple[Any, str]:
    """The table that holds a declaration's table, and its key there."""
    name = next((name for name in document if name.lower() == entry.kind.value), entry.kind.value)
    if entry.kind is Kind.PLAYER:
        return document, name
    _make_table(document, name, tomlkit.table(is_super_table=True))
    return document[name], entry.key


def _make_table(holder: MutableMapping[str, Any], key: str, empty: Table) -> None:
    if not isinstance(holder.get(key, {}), dict):
        holder[f"old_{key}"] = holder.pop(key)
    holder.setdefault(key, empty)


def _update(table: MutableMapping[str, Any], old: Declaration | None, new: Declaration) -> None:
    for key in [key for key in table if new.get(_setting_key(key)) is None]:
        del table[key]
    spellings = {_setting_key(key): key for key in table}
    for key, value in new.settings:
        if old is None or repr(old.get(key)) != repr(value):
            table[spellings.get(key, key)] = (
                tomlkit.value(value.toml) if isinstance(value, Unusable) else value
            )


def _tables(written: dict[str, object]) -> Iterator[tuple[Kind, tuple[str, ...], object]]:
    for name, group in written.items():
        if (kind := TABLES.get(name.lower())) is None:
            continue
        if kind is Kind.PLAYER or not isinstance(group, dict):
            yield kind, (name,), group
        else:
            yield from ((kind, (name, key), table) for key, table in group.items())


def _setting_key(key: str) -> str:
    key = key.lower().replace("-", "_")
    return _SPELLINGS.get(key, key)


def _value(value: Any) -> Value:
    if isinstance(value, str) or (isinstance(value, int | float) and abs(value) < _HUGE):
        return value
    holder = tomlkit.array()  # In a list, a table is written on one line.
    try:
        holder.append(value)
    except ValueError:  # Python refuses to write a number of thousands of digits.
        return Unusable("inf")
    return Unusable(holder.as_string()[1:-1])
