"""Reads and writes `campaign.toml`."""

import re
from collections import defaultdict
from collections.abc import Iterable, MutableMapping
from functools import lru_cache
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from game.content.content import BUILT_IN, Content
from game.core.words import mark, tr
from game.level.formats.manifest_declarations import TABLES, with_declarations
from game.level.formats.manifest_settings import SETTINGS, SettingsReader
from game.level.formats.manifest_syntax import TEXT_OR_COMMENT, as_typed, explain_error
from game.level.manifest import MANIFEST, Manifest
from game.level.problems import Problem
from game.level.tokens import exit_number
from game.storage.file_kinds import kind_of
from game.storage.preferences.languages import language
from game.storage.reading import MEBIBYTE
from game.storage.text import UnreadableError, decode, read_limited

_MAX_LINES = 40_000
_MAX_TABLES = 500  # tomlkit's time grows with their square.
_HARMLESS_DOT = re.compile(rf"=[ \t]*+[0-9]++\.|(?<=\[)(?:{'|'.join(TABLES)})\.")
"""A decimal point, or the dot in the heading of a declaration, which already counts as a table."""


def find_manifest(paths: Iterable[Path]) -> Path | None:
    """Of names that differ only in letter case, the lower-case one is used."""
    return max((path for path in paths if path.name.lower() == MANIFEST), default=None)


def read_manifest(
    path: Path, data: bytes | None = None, content: Content = BUILT_IN
) -> tuple[Manifest, list[Problem]]:
    """Every setting that can be used, and a problem for each that cannot.

    Pass `data` for a file that has already been read. No picture is read.
    """
    content = content.undeclared
    try:
        data = read_limited(path, MEBIBYTE) if data is None else data
        if kind := kind_of(data):
            remedy = tr('Write the settings as plain text, as in: title = "My dungeon"')
            raise UnreadableError(f"{tr(kind.name)} {remedy}")
        return parse_manifest(decode(data), path.name, content)
    except UnreadableError as error:
        return Manifest(content=content), [Problem("bad-campaign", f"{path.name}: {error}")]


def parse_manifest(
    text: str, name: str = MANIFEST, content: Content = BUILT_IN
) -> tuple[Manifest, list[Problem]]:
    """What is wrong with a declaration is in the manifest's own `problems`."""
    manifest, faults, warnings = _parse(text, content.undeclared, language())
    problems = [Problem("bad-campaign", f"{name}: {fault}") for fault in faults]
    problems += [Problem("unknown-setting", f"{name}: {each}") for each in warnings]
    return manifest, problems


@lru_cache(maxsize=1)  # The editor reads it again at every save.
def _parse(text: str, content: Content, _language: str) -> tuple[Manifest, list[str], list[str]]:
    """The settings, the faults and the warnings. The language is only a part of the cache's key."""
    reader = SettingsReader(content)
    try:
        return reader.read(_load_toml(as_typed(text))), reader.faults, reader.warnings
    except UnreadableError as error:
        return Manifest(content=content), [str(error)], []


def _load_toml(text: str) -> dict[str, object]:
    structure = TEXT_OR_COMMENT.sub("", text)
    if sum(map(structure.count, "\n,")) > _MAX_LINES:
        fault = mark("It has over {most:,} lines and items. Check that it is the right file.")
        raise UnreadableError(tr(fault, most=_MAX_LINES))
    if sum(map(_HARMLESS_DOT.sub("", structure).count, ".[{")) > _MAX_TABLES:
        fault = mark(
            "It has over {most} tables, lists and dotted keys. "
            "Put the rooms' names under one line [names]."
        )
        raise UnreadableError(tr(fault, most=_MAX_TABLES))
    try:
        return tomlkit.parse(text).unwrap()
    except RecursionError:
        fault = tr("It is nested more than 100 deep. Check that it is the right file.")
    except TOMLKitError as error:
        fault = explain_error(text, error)
    raise UnreadableError(fault)


def format_manifest(manifest: Manifest, old_text: str) -> str:
    """`old_text` with the values that differ in `manifest`. Comments and all else are kept."""
    old, document = parse_manifest(old_text)[0], tomlkit.parse(as_typed(old_text))
    for key in sorted(SETTINGS, key=lambda key: SETTINGS[key].kind is dict):  # Tables come last.
        before, after = getattr(old, key), getattr(manifest, key)
        if before == after:
            continue
        if SETTINGS[key].read is not SettingsReader.by_room:
            _assign(document, key, after)
            continue
        if not isinstance(document.get(key, {}), dict):
            document[f"old_{key}"] = document.pop(key)
        table = document.setdefault(key, tomlkit.table())
        spellings = defaultdict(list)  # 3 and 03 are one room.
        for spelling in table:
            spellings[exit_number(spelling)].append(spelling)
        for number in sorted({*before, *after}):
            if before.get(number) != after.get(number):
                for spelling in spellings[number] or [str(number)]:
                    _assign(table, spelling, after.get(number))
    return with_declarations(document, old.own, manifest.own)


def _assign(table: MutableMapping[str, object], key: str, value: object) -> None:
    if value is None:
        table.pop(key, None)
    else:
        table[key] = value
