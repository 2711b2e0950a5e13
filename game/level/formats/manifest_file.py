"""Reads and writes `campaign.toml`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, MutableMapping
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from pathlib import Path

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from game.content.content import BUILT_IN, Content
from game.core.words import mark, tr
from game.level.formats.manifest_syntax import TEXT_OR_COMMENT, as_typed, usual_mistake
from game.level.manifest import LONGEST_NAME, LONGEST_ROOM_TEXT, LONGEST_STORY, MANIFEST, Manifest
from game.level.problems import Problem
from game.level.tokens import LAST_LEVEL, exit_number, quote
from game.storage.file_kinds import kind_of
from game.storage.preferences.languages import language
from game.storage.reading import MEBIBYTE
from game.storage.syntax import syntax_fault
from game.storage.text import UnreadableError, decode, read_limited

_TEXTS = {
    "author": LONGEST_NAME,
    "remix_of": LONGEST_NAME,
    "intro": LONGEST_STORY,
    "ending": LONGEST_STORY,
}
_TABLES = {"themes": '3 = "forge"', "texts": mark('3 = "It smells of smoke."')}
_KEYS = ("title", "final", "names", *_TEXTS, *_TABLES)
_CUT_SHORT = mark("{key} is cut short at {most:,} characters. Shorten it.")
_MAX_WARNINGS = 20
_MAX_LINES = 40_000
_MAX_TABLES = 500  # tomlkit's time grows with their square.


def find_manifest(paths: Iterable[Path]) -> Path | None:
    """Of names that differ only in letter case, the lower-case one is used."""
    return max((path for path in paths if path.name.lower() == MANIFEST), default=None)


def read_manifest(
    path: Path, data: bytes | None = None, content: Content = BUILT_IN
) -> tuple[Manifest, list[Problem]]:
    """Every setting that can be used, and a problem for each that cannot.

    Pass `data` for a file that has already been read.
    """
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
    manifest, faults, warnings = _parse(text, content, language())
    problems = [Problem("bad-campaign", f"{name}: {fault}") for fault in faults]
    problems += [Problem("unknown-setting", f"{name}: {each}") for each in warnings]
    return replace(manifest, content=content), problems


@lru_cache(maxsize=1)  # The editor reads it again at every save.
def _parse(text: str, content: Content, _language: str) -> tuple[Manifest, list[str], list[str]]:
    """The settings, the faults and the warnings. The language is only a part of the cache's key."""
    text = as_typed(text)
    structure = TEXT_OR_COMMENT.sub("", text)
    if sum(map(structure.count, "\n,")) > _MAX_LINES:
        fault = tr(
            "It has over {most:,} lines and items. Check that it is the right file.",
            most=_MAX_LINES,
        )
        return Manifest(), [fault], []
    if sum(map(structure.count, ".[{")) > _MAX_TABLES:
        fault = tr(
            "It has over {most} tables, lists and dotted keys. "
            "Put the rooms' names under one line [names].",
            most=_MAX_TABLES,
        )
        return Manifest(), [fault], []
    faults: list[str] = []
    try:
        settings = tomlkit.parse(text).unwrap()
        warnings = list(islice(_warnings(settings, content), _MAX_WARNINGS))
        return _decode(settings, faults), faults, warnings
    except RecursionError:
        fault = tr("It is nested more than 100 deep. Check that it is the right file.")
    except TOMLKitError as error:
        if isinstance(error, ParseError) and (mistake := usual_mistake(text, error)):
            return Manifest(), [mistake], []
        # The library quotes a key whole, however long it is.
        cause = str(error) if len(str(error)) < 200 else f"{str(error)[:100]}...{str(error)[-100:]}"
        if isinstance(error, ParseError):
            cause = syntax_fault(cause, error.line, error.col)
        fault = tr('{cause}. Write settings as in: title = "My dungeon"', cause=cause)
    return Manifest(), [fault], []


def _decode(settings: dict[str, object], faults: list[str]) -> Manifest:
    title = settings.pop("title", None)
    if not isinstance(title, str | None):
        faults.append(tr('title must be text in quotes, as in: title = "My dungeon"'))
        title = None
    final = settings.pop("final", None)
    if not (final is None or (type(final) is int and 0 <= final <= LAST_LEVEL)):
        faults.append(
            tr("final must be a level number from 0 to {last}, as in: final = 4", last=LAST_LEVEL)
        )
        final = None
    table = settings.pop("names", {})
    if not isinstance(table, dict):
        faults.append(
            tr('names must be a table: a line [names], then lines such as 0 = "The gate"')
        )
        table = {}
    names = {}
    for key, name in table.items():
        if (number := exit_number(key)) is not None and isinstance(name, str):
            names[number] = name
        else:
            fault = mark(
                '{key} under [names] must be a level number and a name, as in 0 = "The gate". '
                "Put title and final above [names]."
            )
            faults.append(tr(fault, key=quote(key)))
    for key in settings:
        # Other keys are left for other tools, but a miscased one would be ignored unnoticed.
        if key.lower() in ("title", "final", "names"):
            faults.append(
                tr("{key} must be in lower case: {lower}", key=quote(key), lower=key.lower())
            )
    if any(len(text) > LONGEST_NAME for text in (title or "", *names.values())):
        faults.append(
            tr("A title or a name is over {most:,} characters. Shorten it.", most=LONGEST_NAME)
        )
        title, names = title and title[:LONGEST_NAME], {n: names[n][:LONGEST_NAME] for n in names}
    author, remix_of, intro, ending = (
        text if isinstance(text := settings.get(key), str) else None for key in _TEXTS
    )
    themes, texts = (_by_room(settings.get(key)) for key in _TABLES)
    return Manifest(title, final, names, author, intro, ending, themes, texts, remix_of)


def _by_room(table: object) -> dict[int, str]:
    entries = table.items() if isinstance(table, dict) else ()
    return {n: v for k, v in entries if (n := exit_number(k)) is not None and isinstance(v, str)}


def _warnings(settings: dict[str, object], content: Content) -> Iterator[str]:
    """What is ignored. It is no error, as files that other tools have added to must still pass."""
    for key, value in settings.items():
        if key in _TEXTS:
            if not isinstance(value, str):
                yield tr(
                    '{key} is ignored. It must be text in quotes, as in: {key} = "Some words"',
                    key=key,
                )
            elif len(value) > _TEXTS[key]:
                yield tr(_CUT_SHORT, key=key, most=_TEXTS[key])
        elif key in _TABLES:
            if isinstance(value, dict):
                yield from filter(
                    None, (_entry_warning(key, *entry, content) for entry in value.items())
                )
            else:
                yield tr(
                    "{key} is ignored. Write a line [{key}], then lines such as {example}",
                    key=key,
                    example=tr(_TABLES[key]),
                )
        elif key.lower() not in ("title", "final", "names"):
            cause = tr("{key} is not a setting, and is ignored.", key=quote(key))
            yield f"{cause} {_nearest(key, _KEYS)}"


def _entry_warning(table: str, key: str, value: object, content: Content) -> str | None:
    place = tr("{key} under [{table}]", key=quote(key), table=table)
    if key in _KEYS:
        return tr("{key} is ignored. Move it to the top of the file.", key=place)
    if exit_number(key) is None or not isinstance(value, str):
        return tr(
            "{key} is ignored. It must be a level number and text, as in {example}",
            key=place,
            example=tr(_TABLES[table]),
        )
    if table == "themes" and value.strip().lower() not in content.themes:
        cause = tr("{key} is {value}, which is no theme.", key=place, value=quote(value))
        return f"{cause} {_nearest(value, tuple(content.themes))}"
    if len(value) > LONGEST_ROOM_TEXT:
        return tr(_CUT_SHORT, key=place, most=LONGEST_ROOM_TEXT)
    return None


def _nearest(word: str, known: tuple[str, ...]) -> str:
    near = get_close_matches(word[:40].lower(), known, n=1, cutoff=0.55)
    if near:
        return tr("Did you mean {word}?", word=near[0])
    return tr("Use one of: {words}.", words=", ".join(known))


def format_manifest(manifest: Manifest, old_text: str) -> str:
    """`old_text` with the values that differ in `manifest`. Comments and all else are kept."""
    old, document = parse_manifest(old_text)[0], tomlkit.parse(as_typed(old_text))
    for key in ("title", "author", "remix_of", "final", "intro", "ending"):
        if getattr(manifest, key) != getattr(old, key):
            _assign(document, key, getattr(manifest, key))
    for key in ("names", *_TABLES):
        before, after = getattr(old, key), getattr(manifest, key)
        if before == after:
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
    return tomlkit.dumps(document)


def _assign(table: MutableMapping[str, object], key: str, value: object) -> None:
    if value is None:
        table.pop(key, None)
    else:
        table[key] = value
