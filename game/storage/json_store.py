"""A small record in the data folder, kept so that no trouble with it ever stops play."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

from game.storage.home import Record, write_record
from game.storage.lock import locked
from game.storage.text import UnreadableError, decode, read_limited

T = TypeVar("T")
Report = Callable[[str], object]
_DAMAGE = (
    UnreadableError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    OverflowError,
    RecursionError,
)
_KINDS: dict[type, str] = {
    int: "a whole number",
    bool: "true or false",
    str: "text",
    list: "a list",
    dict: "an object",
}
_PATIENCE = 2  # Someone is playing.


class _OutOfBoundsError(Exception):
    """The file may be sound, so it is neither used nor touched."""


@dataclass(frozen=True)
class JsonStore(Generic[T]):
    path: Path
    version: int
    decode_record: Callable[[Record], T]
    """Raises `ValueError`, or whatever a wrong shape causes, for a record that makes no sense."""
    encode: Callable[[T], Record]
    report: Report

    def read(self) -> T | None:
        """None if there is nothing to use. A damaged file is set aside and reported."""
        try:
            return self._read()
        except _OutOfBoundsError as error:
            self.report(str(error))
            return None

    def change(self, change: Callable[[T | None], T | None]) -> None:
        """Store what `change` makes of the stored value. None removes the file."""
        try:
            with locked(self.path, _PATIENCE):
                if (value := change(self._read())) is None:
                    self.path.unlink(missing_ok=True)
                else:
                    write_record(self.path, self.version, self.encode(value))
        except _OutOfBoundsError as error:
            self.report(str(error))
        except OSError as error:
            self.report(not_saved(self.path, error))

    def _read(self) -> T | None:
        try:
            if not self.path.exists():
                return None
            data = read_limited(self.path)
        except (OSError, UnreadableError) as error:
            raise _OutOfBoundsError(f"{self.path} is left as it is. {error}") from error
        try:
            record = json.loads(decode(data))
            if whole(record, "version", 1) > self.version:
                raise _OutOfBoundsError(
                    f"{self.path} is from a later release, and is left as it is. "
                    "Update Infame to use it."
                )
            return self.decode_record(record)
        except _DAMAGE as error:
            self._set_aside(error)
            return None

    def _set_aside(self, damage: Exception) -> None:
        names = (f"{self.path.name}.damaged{f'-{n}' if n > 1 else ''}" for n in count(1))
        aside = next(path for path in map(self.path.with_name, names) if not path.exists())
        cause = str(damage) if isinstance(damage, ValueError) else "a part is missing or wrong"
        try:
            self.path.rename(aside)
        except OSError as error:
            raise _OutOfBoundsError(
                f"{self.path} is damaged ({cause}), and is left as it is. Move it away."
            ) from error
        self.report(
            f"{self.path} is damaged ({cause}), so it was set aside as {aside.name}. "
            "To use it, mend it and give it its name back."
        )


def not_saved(path: Path, error: OSError) -> str:
    return f"{path} was not saved ({error.strerror}). Check its permissions and the free space."


def whole(record: Record, key: str, least: int = 0, most: int = 10**15) -> int:
    value = typed(record, key, int)
    if not least <= value <= most:
        raise ValueError(f'"{key}" must be from {least} to {most}')
    return value


def typed(record: Record, key: str, kind: type[T]) -> T:
    value: Any = record.get(key)
    if type(value) is not kind:
        raise ValueError(f'"{key}" must be {_KINDS[kind]}')
    return value
