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
from editor.analysis.known_runs import KnownRuns
from game.content.content import Content
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.trials import Trial
from game.level.fingerprints import as_played, short_digest
from game.storage.atomic import remove, write_atomically
from game.storage.paths import home
from game.storage.reading import read_file
from game.storage.schema import InvalidDataError, LaterReleaseError, Record, encode, load

_MOST_FILES = 2000
_PACKAGES_THAT_PLAY = ("core", "content", "level", "dungeon")


class StoredRating(Record, frozen=True):
    hearts: float
    players: dict[str, tuple[Trial | None, ...]]
    checksum: str


@lru_cache(maxsize=256)
def rating_key(course: Course) -> str:
    """A digest of all that the rated players meet. Renumbering levels does not change it."""
    room, exits = as_played(course.room), course.room.exits
    places: dict[int | None, int] = {n: i for i, n in enumerate(dict.fromkeys(exits.values()))}
    values = [places[exits[cell]] if cell in exits else value for cell, value in course.room]
    ways = [
        (places[way.target], way.target == way.came_from, way.start_cell, way.inventory)
        for way in sorted(course.rated_crossings, key=lambda way: places[way.target])
    ]
    given = (places.get(course.number), ways, course.counted_keys, course.difficulty)
    return short_digest((values, given, room.own, room.boots, _content_digest(room.base)))


def read_runs(key: str) -> KnownRuns:
    path = rating_path(key)
    with suppress(OSError, InvalidDataError, LaterReleaseError):
        stored = load(read_file(path), StoredRating)
        runs = KnownRuns(stored.hearts, stored.players)
        if stored.checksum == short_digest((path.name, runs)):
            os.utime(path)  # Those that were used longest ago are the first to go.
            return runs
    return KnownRuns()


def write_runs(key: str, runs: KnownRuns) -> None:
    """The window cannot wait for the disk. The checksum tells of a file that a power cut tore."""
    path = rating_path(key)
    stored = StoredRating(runs.hearts, dict(runs.players), short_digest((path.name, runs)))
    with suppress(OSError):
        is_new = not path.exists()
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, encode(stored), wait=False)
        if is_new:
            keep_latest(path.parent)


def rating_path(key: str) -> Path:
    """Named after the code too, so that it can never be stale."""
    return home() / "ratings" / f"{short_digest((key, code_digest()))}.json"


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
