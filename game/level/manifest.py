"""`campaign.toml`: a campaign's title, final room and room names."""

import re
from collections.abc import Iterable, Mapping, MutableMapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from game.level.problems import Problem
from game.level.tokens import LAST_LEVEL, is_exit, normalise, quote
from game.storage.text import UnreadableError, read_text

MANIFEST = "campaign.toml"
LONGEST_NAME = 1000
_MAX_LINES = 30_000
_MAX_TABLES = 500  # tomlkit's time grows with their square.
_TEXT_OR_COMMENT = re.compile(
    r'#[^\n]*|"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\])*+"?'
    r"|'{3}.*?(?:'{3,5}|\Z)|'[^']*'?",
    re.DOTALL,
)


@dataclass(frozen=True)
class Manifest:
    title: str | None = None
    final: int | None = None
    names: Mapping[int, str] = field(default_factory=dict)


def find_manifest(paths: Iterable[Path]) -> Path | None:
    """Of names that differ only in letter case, the lower-case one is used."""
    return max((path for path in paths if path.name.lower() == MANIFEST), default=None)


def read_manifest(path: Path) -> tuple[Manifest, list[Problem]]:
    """Every setting that can be used, and a problem for each that cannot."""
    try:
        manifest, faults = _parse(read_text(path))
    except UnreadableError as error:
        manifest, faults = Manifest(), [str(error)]
    return manifest, [Problem("bad-campaign", f"{path.name}: {fault}") for fault in faults]


@lru_cache(maxsize=1)  # The editor reads it again at every save.
def _parse(text: str) -> tuple[Manifest, list[str]]:
    structure = _TEXT_OR_COMMENT.sub("", text)
    if sum(map(structure.count, "\n,")) > _MAX_LINES:
        cause = f"It has over {_MAX_LINES:,} lines and items."
        return Manifest(), [f"{cause} Check that it is the right file."]
    if sum(map(structure.count, ".[{")) > _MAX_TABLES:
        cause = f"It has over {_MAX_TABLES} tables, lists and dotted keys."
        return Manifest(), [f"{cause} Put the rooms' names under one line [names]."]
    faults: list[str] = []
    try:
        return _decode(tomlkit.parse(text).unwrap(), faults), faults
    except RecursionError:
        return Manifest(), ["It is nested more than 100 deep. Check that it is the right file."]
    except TOMLKitError as error:
        # The library quotes a key whole, however long it is.
        cause = str(error) if len(str(error)) < 200 else f"{str(error)[:100]}...{str(error)[-100:]}"
        return Manifest(), [f'{cause}. Write settings as in: title = "My dungeon"']


def _decode(settings: dict[str, object], faults: list[str]) -> Manifest:
    title = settings.pop("title", None)
    if not isinstance(title, str | None):
        faults.append('title must be text in quotes, as in: title = "My dungeon"')
        title = None
    final = settings.pop("final", None)
    if not (final is None or (type(final) is int and 0 <= final <= LAST_LEVEL)):
        faults.append(f"final must be a level number from 0 to {LAST_LEVEL}, as in: final = 4")
        final = None
    table = settings.pop("names", {})
    if not isinstance(table, dict):
        faults.append('names must be a table: a line [names], then lines such as 0 = "The gate"')
        table = {}
    names = {}
    for key, name in table.items():
        if is_exit(normalise(key)) and isinstance(name, str):
            names[int(normalise(key))] = name
        else:
            rule = 'must be a level number and a name, as in 0 = "The gate"'
            faults.append(f"{quote(key)} under [names] {rule}. Put title and final above [names].")
    for key in settings:
        # Other keys are left for other tools, but a miscased one would be ignored unnoticed.
        if key.lower() in ("title", "final", "names"):
            faults.append(f"{quote(key)} must be in lower case: {key.lower()}")
    if any(len(text) > LONGEST_NAME for text in (title or "", *names.values())):
        faults.append(f"A title or a name is over {LONGEST_NAME:,} characters. Shorten it.")
        title, names = title and title[:LONGEST_NAME], {n: names[n][:LONGEST_NAME] for n in names}
    return Manifest(title, final, names)


def format_manifest(manifest: Manifest, old_text: str) -> str:
    """`old_text` updated with the values of `manifest`, keeping its comments and any other keys."""
    document = tomlkit.parse(old_text)
    _assign(document, "title", manifest.title)
    _assign(document, "final", manifest.final)
    if manifest.names and "names" not in document:
        document["names"] = tomlkit.table()
    names = document.get("names", {})
    keys = {number: str(number) for number in manifest.names}
    keys |= {int(normalise(key)): key for key in names}
    for number, key in sorted(keys.items()):
        _assign(names, key, manifest.names.get(number))
    return tomlkit.dumps(document)


def _assign(table: MutableMapping[str, object], key: str, value: object) -> None:
    if value is None:
        table.pop(key, None)
    elif table.get(key) != value:
        table[key] = value
