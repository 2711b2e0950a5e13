"""Reads and writes the tables of `campaign.toml` that declare a campaign's own content."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import tomlkit
from tomlkit import TOMLDocument
from tomlkit.items import Comment, InlineTable, Table, Whitespace

from game.content.declarations import Declaration, Declarations, Kind, Unusable, Value

TABLES = {kind.value: kind for kind in Kind}
_HUGE = 1e18
_REMOVED = "\0"
_REMOVED_HEADING = re.compile(r"[ \t]*\[\0\][^\n]*\n?(\r?\n)?")
_SPELLINGS = {"color": "colour"}


def read_declarations(written: dict[str, object]) -> tuple[Declarations, list[str]]:
    """The declarations, and the keys that are ignored because they are not tables."""
    entries, strays = [], []
    for kind, keys, table in _tables(written):
        if isinstance(table, dict):
            settings = {_setting_key(key): _value(value) for key, value in table.items()}
            entries.append(Declaration(kind, "".join(keys[1:]), tuple(settings.items())))
        else:
            strays.append(".".join(keys))
    return Declarations(tuple(entries)), strays


def with_declarations(document: TOMLDocument, old: Declarations, new: Declarations) -> str:
    """The document's text, in which only what differs is changed, so that comments are kept."""
    before, after = ({(e.kind, e.key): e for e in each.entries} for each in (old, new))
    gone = [entry for place, entry in before.items() if place not in after]
    added = []
    for place, entry in after.items():
        was = before.get(place) or next((e for e in gone if _is_renamed(e, entry)), None)
        if was is None:
            added.append(entry)
        elif was != entry:
            holder, key = _find(document, was)
            _update(holder[key], was, entry)
            if was in gone and _rename(holder, key, entry):
                gone.remove(was)
            elif was in gone:
                added.append(entry)
    for entry in gone:
        _remove(*_find(document, entry))
    tables = [_add(document, entry) for entry in added]
    text = _REMOVED_HEADING.sub("", tomlkit.dumps(document))
    return "\n\n".join(filter(None, [text.rstrip(), *tables])) + "\n" if any(tables) else text


def _is_renamed(old: Declaration, new: Declaration) -> bool:
    return (old.kind, old.like) == (new.kind, new.like)


def _find(document: Any, entry: Declaration) -> tuple[Any, str]:
    """The table that holds a declaration's table, and its key there."""
    places = [
        (document, name) if entry.kind is Kind.PLAYER else (document[name], entry.key)
        for name in document
        if name.lower() == entry.kind.value and isinstance(document[name], dict)
    ]
    return next((holder, key) for holder, key in reversed(places) if key in holder)


def _update(table: Any, old: Declaration | None, new: Declaration) -> None:
    for key in [key for key in table if new.get(_setting_key(key)) is None]:
        del table[key]
    spellings = {_setting_key(key): key for key in table}
    with _last_comments_aside(table):
        for key, value in new.settings:
            if old is None or repr(old.get(key)) != repr(value):
                item = tomlkit.value(value.toml) if isinstance(value, Unusable) else value
                table[spellings.get(key, key)] = item


@contextmanager
def _last_comments_aside(table: Any) -> Iterator[None]:
    """tomlkit counts the comments above a heading as the end of the table before it."""
    body, aside = table.value.body if _has_heading(table) else [], []
    while body and isinstance(body[-1][1], Comment | Whitespace):
        aside.append(body.pop())
    yield
    body.extend(reversed(aside))


def _has_heading(table: Any) -> bool:
    return isinstance(table, Table) and not table.is_super_table()


def _rename(holder: Any, key: str, entry: Declaration) -> bool:
    """False for dotted keys, which cannot be renamed where they stand."""
    if _has_heading(holder[key]):
        holder[key].display_name = _heading(entry)
    elif isinstance(holder[key], InlineTable):
        holder[entry.key] = holder.pop(key)
    else:
        return False
    return True


def _remove(holder: Any, key: str) -> None:
    table = holder[key]
    if not _has_heading(table):
        del holder[key]
        return
    table.clear()  # Removing the table itself would take the comments above the next heading.
    table.display_name = _REMOVED


def _add(document: TOMLDocument, entry: Declaration) -> str:
    """The text of its table, for the end of the file. A group in braces takes it at once."""
    name = entry.kind.value
    if not isinstance(document.get(name, {}), dict):
        document[f"old_{name}"] = document.pop(name)
    group = document.get(name)
    if group and not isinstance(group.get(entry.key, {}), dict):
        group[f"old_{entry.key}"] = group.pop(entry.key)
    table = tomlkit.inline_table() if isinstance(group, InlineTable) else tomlkit.table()
    _update(table, None, entry)
    if isinstance(group, InlineTable):
        group[entry.key] = table
        return ""
    return f"[{_heading(entry)}]\n{table.as_string()}".rstrip()


def _heading(entry: Declaration) -> str:
    keys = [entry.kind.value] if entry.kind is Kind.PLAYER else [entry.kind.value, entry.key]
    return ".".join(tomlkit.key(key).as_string() for key in keys)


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
