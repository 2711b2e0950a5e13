"""The ranking's format: a heading, then one JSON object a line, so a fault has a line number."""

import json
from datetime import datetime
from typing import Annotated, Any
from unicodedata import category

from msgspec import Meta, Struct, structs, to_builtins

from game.core.words import mark, tr
from game.labyrinth.results import Result
from game.labyrinth.rules import RULES
from game.labyrinth.tuning import RUNNERS, SIZES
from game.storage import schema
from game.storage.preferences.nickname import LONGEST
from game.storage.text import UnreadableError

_FORMAT, _VERSION = "infame-labyrinth", 1
HEADING = json.dumps({"format": _FORMAT, "version": _VERSION})
_NICKNAME = mark("1 to {most} printable characters")
_UNKNOWN = "Cn"  # Not translated
_DATE = mark("like 2026-03-14T09:30:00+01:00")
_Par = Annotated[float, Meta(gt=-1e9, lt=1e9, description=mark("seconds, as -21.5"))]


class _Line(Struct, omit_defaults=True):
    """A `Result` as it is stored, with its times in seconds and its date as text."""

    nickname: Annotated[
        str, Meta(min_length=1, max_length=LONGEST, description=_NICKNAME, extra={"most": LONGEST})
    ]
    runner: Annotated[str, schema.one_of(RUNNERS)]
    size: Annotated[str, schema.one_of(SIZES)]
    seed: int
    time: Annotated[float, Meta(ge=0, lt=10**9, description=mark("seconds, as 21.5"))]
    coins: Annotated[int, Meta(ge=0, lt=10**9, description=mark("a whole number from 0"))]
    prize: bool
    won: bool
    date: Annotated[str, Meta(description=_DATE)]  # msgspec's datetime takes fewer forms.
    rules: int
    par: _Par | None = None


def write_line(result: Result) -> str:
    date = result.date.isoformat(timespec="seconds")
    times = {"time": result.time / 100, "par": None if result.par is None else result.par / 100}
    fields: dict[str, Any] = result._asdict() | times | {"date": date}
    return json.dumps(to_builtins(_Line(**fields)))


def read_lines(text: str, first: int = 1) -> list[Result]:
    """The results in a file's text from line `first` on. Raises `UnreadableError`."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), first) if line.strip()]
    if lines and first == 1:
        _check_heading(*lines.pop(0))
    results = []
    for number, line in lines:
        try:
            results.append(_read_line(line))
        except schema.InvalidDataError as error:
            message = tr(
                "Line {number}: {fault}. Mend or delete that line.", number=number, fault=error
            )
            raise UnreadableError(message) from error
    return results


def _check_heading(number: int, line: str) -> None:
    try:
        schema.check_version(schema.parse(line), _VERSION, _FORMAT)
    except schema.LaterReleaseError as error:
        message = tr(
            "It is in {format}. Update Infame, or move the file away to start a new ranking.",
            format=error,
        )
        raise UnreadableError(message) from error
    except schema.InvalidDataError as error:
        message = tr(
            "Line {number} should be {heading}. "
            "Put that line back, or move the file away to start a new ranking.",
            number=number,
            heading=HEADING,
        )
        raise UnreadableError(message) from error


def _read_line(text: str) -> Result:
    try:
        value = schema.parse(text)
    except schema.InvalidDataError as error:  # Its message would name line 1.
        raise schema.InvalidDataError(schema.NOT_AN_OBJECT) from error
    line = schema.validate(value, _Line)
    name = line.nickname
    # Unassigned characters are allowed, as a later Python may know them as printable.
    if not (name.isprintable() or all(c.isprintable() or category(c) == _UNKNOWN for c in name)):
        raise _must_be("nickname", tr(_NICKNAME, most=LONGEST))
    try:
        date = datetime.fromisoformat(line.date)
    except ValueError as error:
        raise _must_be("date", tr(_DATE)) from error
    times = {"time": round(100 * line.time), "par": _read_par(line)}
    fields: dict[str, Any] = structs.asdict(line) | times | {"date": date}
    return Result(**fields)


def _must_be(key: str, kind: str) -> schema.InvalidDataError:
    return schema.InvalidDataError(tr('"{key}" must be {kind}', key=key, kind=kind))


def _read_par(line: _Line) -> int | None:
    if line.rules not in RULES or not RULES[line.rules].counts_from_par:
        return None
    if line.par is None:
        raise schema.InvalidDataError(tr('"{key}" is missing', key="par"))
    return round(100 * line.par)
