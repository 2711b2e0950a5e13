"""Reads and writes stored JSON as typed records, and says in plain words what is wrong with it.

msgspec only validates. Its own parser and writer refuse lone surrogates, which stand for the bytes
of a file name that is not UTF-8, so the standard `json` does both.

A field's `Meta.description` completes the error '"field" must be ...', and is passed to `tr` with
`Meta.extra` as its placeholders.
"""

import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, TypeVar, Union, get_args, get_origin

from msgspec import Meta, Struct, ValidationError, convert, structs, to_builtins

from game.core.words import mark, or_list, tr
from game.storage.atomic import write_atomically
from game.storage.reading import LONGEST_FILE, TooLongError
from game.storage.reasons import syntax_fault

NOT_AN_OBJECT = mark("it is not one whole JSON object")
_MAX_LISTS = 2_000_000
_MAX_DEPTH = 32
_TOO_DEEP = mark("it is nested more than {most} deep")
_WORDS = {
    int: mark("a whole number"),
    bool: mark("true or false"),
    str: mark("text"),
    NoneType: "null",
}


class InvalidDataError(ValueError):
    """Data breaks a rule of its format. The message says which, for a player."""


class LaterReleaseError(Exception):
    """A file has a format version that this release does not know."""


class Record(Struct, frozen=True):
    """Base class for the top-level object of a stored JSON file.

    Check one field against another after reading, and not in `__post_init__`: msgspec would
    report a bug there as invalid data.
    """

    VERSION: ClassVar[int] = 1


R = TypeVar("R", bound=Record)
S = TypeVar("S", bound=Struct)


def between(least: int, most: int = 10**15) -> Meta:
    description = mark("a whole number from {least} to {most}")
    return Meta(ge=least, le=most, description=description, extra={"least": least, "most": most})


def one_of(names: Collection[str]) -> Meta:
    return Meta(pattern=rf"\A({'|'.join(names)})\Z", examples=list(names))


Count = Annotated[int, between(0)]


class _Header(Struct):
    version: Annotated[int, between(1)]
    format: object = None


def encode(record: Record) -> bytes:
    return json.dumps({"version": record.VERSION, **to_builtins(record)}).encode()


def dump(record: Record, path: Path, through: Path | None = None) -> None:
    """Write a record atomically, unless it is too long to read back. Raises `OSError`."""
    if len(data := encode(record)) > LONGEST_FILE:
        raise TooLongError(path, LONGEST_FILE)
    write_atomically(path, data, through)


def load(data: bytes | str, kind: type[R]) -> R:
    """Raises `InvalidDataError` or `LaterReleaseError`."""
    check_version(value := parse(data), kind.VERSION)
    return validate(value, kind)


def parse(data: bytes | str) -> Any:
    # Counted first, since an empty list takes thirty times its two bytes of memory.
    if len(data) > _MAX_LISTS and _openings(data) > _MAX_LISTS:
        raise InvalidDataError(tr("it has over two million lists and objects"))
    try:
        value = json.loads(data)
    except RecursionError as error:
        raise InvalidDataError(tr(_TOO_DEEP, most=_MAX_DEPTH)) from error
    except json.JSONDecodeError as error:
        raise InvalidDataError(syntax_fault(str(error), error.lineno, error.colno)) from error
    except ValueError as error:
        raise InvalidDataError(tr(NOT_AN_OBJECT)) from error
    holders: list[Any] = [[value]]
    for _ in range(_MAX_DEPTH + 1):
        contents = (each.values() if type(each) is dict else each for each in holders)
        holders = [item for items in contents for item in items if type(item) in (list, dict)]
        if not holders:
            return value
    raise InvalidDataError(tr(_TOO_DEEP, most=_MAX_DEPTH))


def _openings(data: bytes | str) -> int:
    return sum(map(data.count, "[{")) if isinstance(data, str) else sum(map(data.count, b"[{"))


def check_version(value: object, version: int, format_name: str | None = None) -> None:
    header = validate(value, _Header)
    if format_name and header.format != format_name:
        raise InvalidDataError(tr("it is another kind of file"))
    if header.version > version:
        raise LaterReleaseError(
            tr("format version {version}, from a later release", version=header.version)
        )


def validate(value: object, kind: type[S]) -> S:
    try:
        return convert(value, kind)
    except ValidationError as error:
        raise InvalidDataError(_explain(str(error), kind)) from error
    except UnicodeEncodeError as error:  # msgspec met a lone surrogate in a key, a name or base64.
        raise InvalidDataError(tr("it holds a broken character")) from error


def _explain(message: str, hint: Any) -> str:
    """Reword a message such as "Expected `int` >= 0 - at `$.rooms[2].number`"."""
    if missing := re.match(r"Object missing required field `(\w+)`", message):  # Not translated
        return tr('"{key}" is missing', key=missing[1])
    keys = re.findall(r"\.(\w+)", message.rpartition("`$")[2])
    if not keys:
        return tr(NOT_AN_OBJECT)
    for key in keys:
        fields = structs.fields(next(_structs_in(hint)))
        hint = next(field.type for field in fields if field.encode_name == key)
    return tr('"{key}" must be {kind}', key=keys[-1], kind=_describe(hint))


def _structs_in(hint: Any) -> Iterator[type[Struct]]:
    if isinstance(hint, type) and issubclass(hint, Struct):
        yield hint
    for part in get_args(hint):
        yield from _structs_in(part)


def _describe(hint: Any) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        meta = parts[-1]
        return or_list(meta.examples) if meta.examples else tr(meta.description, **meta.extra or {})
    if origin in (Literal, Union, UnionType):
        return or_list(parts if origin is Literal else map(_describe, parts))
    if origin is list:
        return tr("a list, with each item {kind}", kind=_describe(parts[0]))
    return tr(_WORDS.get(hint, mark("an object")))
