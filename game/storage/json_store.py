"""A JSON file in the data folder. Errors are reported to a callback, and never stop play."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from game.core.words import mark, tr
from game.storage.atomic import remove
from game.storage.lock import locked
from game.storage.paths import numbered, real
from game.storage.reasons import reason
from game.storage.schema import InvalidDataError, LaterReleaseError, Record, dump, load
from game.storage.text import UnreadableError, decode, read_limited

T = TypeVar("T")
Report = Callable[[str], object]
_LOCK_SECONDS = 2  # Short, because the game freezes while it waits.


class _LeftAloneError(Exception):
    """The file may be valid, so it is neither used nor changed."""


@dataclass(frozen=True)
class JsonStore(Generic[T]):
    path: Path
    kind: type[Record]
    from_record: Callable[[Any], T]
    """Converts a validated `kind` record. Raises `InvalidDataError` if its fields disagree."""
    to_record: Callable[[T], Record]
    report: Report

    @property
    def was_set_aside(self) -> bool:
        return self.path.with_name(f"{self.path.name}.damaged").exists()

    def read(self) -> T | None:
        """The stored value, or None. A damaged file is set aside and reported."""
        try:
            return self._read()
        except _LeftAloneError as error:
            self.report(str(error))
            return None

    def change(self, change: Callable[[T | None], T | None]) -> T | None:
        """Replace the stored value with `change(value)`, under a lock. None removes the file.

        Returns the value that is now stored, or None if that failed.
        """
        try:
            with locked(self.path, _LOCK_SECONDS):
                if (value := change(old := self._read())) is None:
                    remove(self.path)
                elif value is not old:
                    # Links are followed, since only the user can have made one in this folder.
                    dump(self.to_record(value), self.path, through=real(self.path))
                return value
        except _LeftAloneError as error:
            self.report(str(error))
        except OSError as error:
            self.report(not_saved(self.path, error))
        return None

    def _read(self) -> T | None:
        try:
            if not self.path.exists():
                return None
            data = read_limited(self.path)
        except (OSError, UnreadableError) as error:
            left = tr("{path} is left as it is.", path=self.path)
            raise _LeftAloneError(f"{left} {error}") from error
        try:
            return self.from_record(load(decode(data), self.kind))
        except LaterReleaseError as error:
            message = tr(
                "{path} is from a later release, and is left as it is. Update Infame to use it.",
                path=self.path,
            )
            raise _LeftAloneError(message) from error
        except (InvalidDataError, UnreadableError) as error:
            is_text = isinstance(error, InvalidDataError)
            self._set_aside(str(error) if is_text else tr("it is not text"))
            return None

    def _set_aside(self, cause: str) -> None:
        names = numbered(f"{self.path.name}.damaged")
        aside = next(path for path in map(self.path.with_name, names) if not path.exists())
        try:
            self.path.rename(aside)
        except OSError as error:
            message = tr(
                "{path} is damaged ({cause}), and is left as it is. Move it away.",
                path=self.path,
                cause=cause,
            )
            raise _LeftAloneError(message) from error
        message = mark(
            "{path} is damaged ({cause}), so it was set aside as {name}. "
            "To use it, mend it and give it its name back."
        )
        self.report(tr(message, path=self.path, cause=cause, name=aside.name))


def not_saved(path: Path, error: OSError) -> str:
    return tr(
        "{path} was not saved ({reason}). Check its permissions and the free space.",
        path=path,
        reason=reason(error),
    )
