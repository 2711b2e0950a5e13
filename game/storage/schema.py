"""Reads and writes stored JSON as typed records, and says in plain words what is wrong with it.

msgspec only validates. Its own parser and writer refuse lone surrogates, which stand for the bytes
of a file name that is not UTF-8, so the standard `json` does both.
"""

import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, TypeVar, Union, get_args, get_origin

from msgspec import Meta, Struct, ValidationError, convert, structs, to_builtins

from game.storage.atomic import write_atomically
from game.storage.reading import LONGEST_FILE, TooLongError

NOT_AN_OBJECT = "it is not one whole JSON object"
_MAX_LISTS = 2_000_000
_MAX_DEPTH = 32
_TOO_DEEP = f"it is nested more than {_MAX_DEPTH} deep"
_WORDS = {int: "a whole number", bool: "true or false", str: "text", NoneType: "null"}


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
    return Meta(ge=least, le=most, description=f"a whole number from {least} to {most}")


def one_of(names: Collection[str]) -> Meta:
    return Meta(pattern=rf"\A({'|'.join(names)})\Z", description=" or ".join(names))


Count = Annotated[int, between(0)]


class _Header(Struct):
    version: Annotated[int, between(1)]
    format: object = None


def dump(record: Record, path: Path, through: Path | None = None) -> None:
    """Write a record atomically, unless it is too long to read back. Raises `OSError`."""
    data = json.dumps({"version": record.VERSION, **to_builtins(record)}).encode()
    if len(data) > LONGEST_FILE:
        raise TooLongError(path, LONGEST_FILE)
    write_atomically(path, data, through)


def load(data: bytes | str, kind: type[R]) -> R:
    """Raises `InvalidDataError` or `LaterReleaseError`."""
    check_version(value := parse(data), kind.VERSION)
    return validate(value, kind)


def parse(data: bytes | str) -> Any:
    # Counted first, since an empty list takes thirty times its two bytes of memory.
    if len(data) > _MAX_LISTS and _openings(data) > _MAX_LISTS:
        raise InvalidDataError("it has over two million lists and objects")
    try:
        value = json.loads(data)
    except RecursionError as error:
        raise InvalidDataError(_TOO_DEEP) from error
    except ValueError as error:
        has_place = isinstance(error, json.JSONDecodeError)
        raise InvalidDataError(error if has_place else NOT_AN_OBJECT) from error
    holders: list[Any] = [[value]]
    for _ in range(_MAX_DEPTH + 1):
        contents = (each.values() if type(each) is dict else each for each in holders)
        holders = [item for items in contents for item in items if type(item) in (list, dict)]
        if not holders:
            return value
    raise InvalidDataError(_TOO_DEEP)


def _openings(data: bytes | str) -> int:
    return sum(map(data.count, "[{")) if isinstance(data, str) else sum(map(data.count, b"[{"))


def check_version(value: object, version: int, format_name: str | None = None) -> None:
    header = validate(value, _Header)
    if format_name and header.format != format_name:
        raise InvalidDataError("it is another kind of file")
    if header.version > version:
        raise LaterReleaseError(f"format version {header.version}, from a later release")


def validate(value: object, kind: type[S]) -> S:
    try:
        return convert(value, kind)
    except ValidationError as error:
        raise InvalidDataError(_explain(str(error), kind)) from error
    except UnicodeEncodeError as error:  # msgspec met a lone surrogate in a key, a name or base64.
        raise InvalidDataError("it holds a broken character") from error


def _explain(message: str, hint: Any) -> str:
    """Reword a message such as "Expected `int` >= 0 - at `$.rooms[2].number`"."""
    if missing := re.match(r"Object missing required field `(\w+)`", message):
        return f'"{missing[1]}" is missing'
    keys = re.findall(r"\.(\w+)", message.rpartition("`$")[2])
    for key in keys:
        fields = structs.fields(next(_structs_in(hint)))
        hint = next(field.type for field in fields if field.encode_name == key)
    return f'"{keys[-1]}" must be {_describe(hint)}' if keys else NOT_AN_OBJECT


def _structs_in(hint: Any) -> Iterator[type[Struct]]:
    if isinstance(hint, type) and issubclass(hint, Struct):
        yield hint
    for part in get_args(hint):
        yield from _structs_in(part)


def _describe(hint: Any) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return str(parts[-1].description)
    if origin in (Literal, Union, UnionType):
        return " or ".join(parts if origin is Literal else map(_describe, parts))
    if origin is list:
        return f"a list, with each item {_describe(parts[0])}"
    return _WORDS.get(hint, "an object")
