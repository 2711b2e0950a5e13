"""The ranking's format: a heading, then one JSON object a line, so a fault has a line number."""

import json
from collections.abc import Callable
from datetime import datetime
from typing import Any
from unicodedata import category

from game.labyrinth.results import Result
from game.labyrinth.tuning import RUNNERS, SIZES
from game.storage.nickname import LONGEST
from game.storage.text import UnreadableError

_FORMAT, _VERSION = "infame-labyrinth", 1
HEADING = json.dumps({"format": _FORMAT, "version": _VERSION})
_MOST = 10**9


def _is_nickname(value: Any) -> bool:
    if type(value) is not str or not 0 < len(value) <= LONGEST:
        return False
    # A character that this Python has never heard of may be printable in a later one.
    return value.isprintable() or all(c.isprintable() or category(c) == "Cn" for c in value)


_FIELDS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "nickname": (_is_nickname, f"1 to {LONGEST} printable characters"),
    "runner": (lambda value: type(value) is str and value in RUNNERS, " or ".join(RUNNERS)),
    "size": (lambda value: type(value) is str and value in SIZES, " or ".join(SIZES)),
    "seed": (lambda value: type(value) is int, "a whole number"),
    "time": (lambda value: type(value) in (int, float) and 0 <= value < _MOST, "seconds, as 21.5"),
    "coins": (lambda value: type(value) is int and 0 <= value < _MOST, "a whole number from 0"),
    "prize": (lambda value: type(value) is bool, "true or false"),
    "won": (lambda value: type(value) is bool, "true or false"),
    "date": (lambda value: type(value) is str, "like 2026-03-14T09:30:00+01:00"),
    "rules": (lambda value: type(value) is int, "a whole number"),
}


def write_line(result: Result) -> str:
    date = result.date.isoformat(timespec="seconds")
    return json.dumps(result._asdict() | {"time": result.time / 100, "date": date})


def read_lines(text: str, first: int = 1) -> list[Result]:
    """The results in a file's text from line `first` on. Raises `UnreadableError`."""
    results = []
    headed = first > 1
    for number, line in enumerate(text.split("\n"), first):
        if not line.strip():
            continue
        if not headed:
            _check_heading(line, number)
            headed = True
            continue
        try:
            results.append(_read_line(line))
        except ValueError as error:
            raise UnreadableError(f"Line {number}: {error}. Mend or delete that line.") from error
    return results


def _check_heading(line: str, number: int) -> None:
    heading = _object(line) or {}
    version = heading.get("version")
    if heading.get("format") == _FORMAT and type(version) is int:
        if version == _VERSION:
            return
        if version > _VERSION:
            raise UnreadableError(
                f"It is in format version {version}, from a later release. "
                "Update Infame, or move the file away to start a new ranking."
            )
    raise UnreadableError(
        f"Line {number} should be {HEADING}. "
        "Put that line back, or move the file away to start a new ranking."
    )


def _read_line(line: str) -> Result:
    row = _object(line)
    if row is None:
        raise ValueError("it is not one whole JSON object")
    for name, (fits, wanted) in _FIELDS.items():
        if not fits(row.get(name)):
            raise ValueError(
                f'"{name}" must be {wanted}' if name in row else f'"{name}" is missing'
            )
    try:
        row["date"] = datetime.fromisoformat(row["date"])
    except ValueError:
        raise ValueError(f'"date" must be {_FIELDS["date"][1]}') from None
    row["time"] = round(100 * row["time"])
    return Result._make(map(row.get, Result._fields))


def _object(line: str) -> dict[str, Any] | None:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
