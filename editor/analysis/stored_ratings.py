"""Ratings kept in the data folder, so that a figure is not worked out twice.

Any of them can be worked out again, so one that cannot be read or written is passed over.
"""

import os
import sys
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path

import game
from game.content.content import Content
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.rating import PlayerRating, Rating
from game.dungeon.analysis.trials import Trial
from game.level.fingerprints import as_played, short_digest
from game.storage.atomic import remove
from game.storage.paths import home
from game.storage.reading import read_file
from game.storage.schema import InvalidDataError, LaterReleaseError, Record, dump, load

_MOST_FILES = 2000
_PACKAGES_THAT_PLAY = ("core", "content", "level", "dungeon")


class StoredRating(Record, frozen=True):
    hearts: float
    players: dict[str, tuple[Trial, ...]]
    checksum: str


def rating_path(course: Course) -> Path:
    """Named after all that the rating depends on, so that it can never be stale."""
    room = as_played(course.room)
    basis = (course, room.own, room.boots, _content_digest(room.base), code_digest())
    return home() / "ratings" / f"{short_digest(basis)}.json"


def read_rating(path: Path) -> Rating | None:
    with suppress(OSError, InvalidDataError, LaterReleaseError):
        stored = load(read_file(path), StoredRating)
        rating = Rating({n: PlayerRating(t) for n, t in stored.players.items()}, stored.hearts)
        if stored.checksum == short_digest((path.name, rating)):
            os.utime(path)  # Those that were used longest ago are the first to go.
            return rating
    return None


def write_rating(path: Path, rating: Rating) -> None:
    players = {name: each.trials for name, each in rating.players.items()}
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        dump(StoredRating(rating.hearts, players, short_digest((path.name, rating))), path)
        keep_latest(path.parent)


def keep_latest(folder: Path) -> None:
    if len(files := list(folder.iterdir())) > _MOST_FILES:
        for old in sorted(files, key=os.path.getmtime)[: -_MOST_FILES * 9 // 10]:
            remove(old)


@lru_cache(maxsize=8)
def _content_digest(content: Content) -> str:
    return short_digest(content.rows)


@cache
def code_digest() -> str:
    """Of the rules and the bot. A built folder has them in its executable, and not as source."""
    root, program = Path(game.__file__).parent, Path(sys.executable).stat()
    files = sorted(file for name in _PACKAGES_THAT_PLAY for file in (root / name).rglob("*.py"))
    source = sha256(b"".join(map(Path.read_bytes, files))).hexdigest()
    return short_digest((source, program.st_size, program.st_mtime))
