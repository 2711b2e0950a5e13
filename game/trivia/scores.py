"""Reading and adding to `punti.txt`."""

import unicodedata
from pathlib import Path
from typing import NamedTuple

from game.core.words import tr
from game.storage.atomic import destination, write_atomically
from game.storage.lock import locked
from game.storage.paths import real
from game.storage.reading import LONGEST_FILE
from game.storage.reasons import reason
from game.trivia.files import MAX_DIGITS, MAX_LINES, TriviaError, excerpt, read_lines, whole_number

# Whatever is written must be readable next time.
_MAX_POINTS = 10**MAX_DIGITS - 1
_DOCUMENT_MARKS = (b"{\\rtf", b"<?xml")


class Row(NamedTuple):
    nickname: str
    points: int


def read_scores(path: Path) -> list[Row]:
    """Highest first, and none if the file is missing. Raises `TriviaError`."""
    return _ranked(_read(path))


def add_points(path: Path, nickname: str, points: int) -> list[Row]:
    """Store a game's points and return the new table. After a `TriviaError` nothing has changed."""
    try:
        # A link may be someone else's, so it may leave its folder only for a file of scores.
        target = destination(path, real(path) if path.is_symlink() and _read(path) else None)
        with locked(target):
            rows = _read(path)
            _add(rows, nickname, points)
            table = _ranked(rows)
            _write(target, table)
    except OSError as error:
        fault = tr(
            "It cannot be written ({reason}). Check its permissions and the free space, or choose "
            "another file with --scores.",
            reason=reason(error),
        )
        raise TriviaError(path, fault) from error
    return table


def place_of(nickname: str, table: list[Row]) -> int | None:
    """The index of that player's row."""
    player = _player_key(nickname)
    return next((at for at, row in enumerate(table) if _player_key(row.nickname) == player), None)


def _player_key(nickname: str) -> str:
    """A nickname with its case, spacing and Unicode form normalised, for comparing."""
    return " ".join(unicodedata.normalize("NFD", nickname).casefold().split())


def _read(path: Path) -> dict[str, Row]:
    rows: dict[str, Row] = {}
    for number, line in enumerate(read_lines(path, missing_ok=True), 1):
        if not line:
            continue
        *nickname, last = line.rsplit(maxsplit=1)
        points = whole_number(last)
        if not nickname or points is None:
            fault = tr(
                '"{text}" is not a nickname, a space and a whole number, as in "Ada 3". Mend the '
                "row or delete it.",
                text=excerpt(line),
            )
            raise TriviaError(path, fault, number)
        _add(rows, nickname[0], points)
    return rows


def _add(rows: dict[str, Row], nickname: str, points: int) -> None:
    player = _player_key(nickname)
    if known := rows.get(player):
        nickname, points = known.nickname, min(known.points + points, _MAX_POINTS)
    rows[player] = Row(nickname, points)


def _ranked(rows: dict[str, Row]) -> list[Row]:
    return sorted(rows.values(), key=lambda row: -row.points)


def _write(path: Path, table: list[Row]) -> None:
    data = "".join(f"{nickname} {points}\n" for nickname, points in table).encode()
    # The leader's nickname could make it look like RTF or XML.
    if data.startswith(_DOCUMENT_MARKS):
        data = b"\n" + data
    if len(data) > LONGEST_FILE or data.count(b"\n") > MAX_LINES:
        fault = tr(
            "It would grow past 32 MiB or two million rows. Delete some rows, or choose another "
            "file with --scores."
        )
        raise TriviaError(path, fault)
    write_atomically(path, data)
