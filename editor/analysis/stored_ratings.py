"""Ratings kept in the data folder, so that a figure is not worked out twice.

Any of them can be worked out again, so one that cannot be read or written is passed over.
"""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from editor.analysis.cache_files import cache_path, keep_latest
from editor.analysis.known_trials import KnownTrials
from game.content.content import Content
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.trials import Trial
from game.level.fingerprints import as_played, short_digest
from game.storage.atomic import write_atomically
from game.storage.reading import read_file
from game.storage.schema import InvalidDataError, LaterReleaseError, Record, encode, load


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
    given = (places.get(course.number), ways, course.counted_pickups, course.difficulty)
    return short_digest((values, given, room.own, room.boots, _content_digest(room.base)))


def read_trials(key: str) -> KnownTrials:
    path = rating_path(key)
    with suppress(OSError, InvalidDataError, LaterReleaseError):
        stored = load(read_file(path), StoredRating)
        known = KnownTrials(stored.hearts, stored.players)
        if stored.checksum == short_digest((path.name, known)):
            os.utime(path)  # Those that were used longest ago are the first to go.
            return known
    return KnownTrials()


def write_trials(key: str, known: KnownTrials) -> None:
    """The window cannot wait for the disk. A file torn by a power cut fails its checksum."""
    path = rating_path(key)
    stored = StoredRating(known.hearts, dict(known.players), short_digest((path.name, known)))
    with suppress(OSError):
        is_new = not path.exists()
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, encode(stored), wait=False)
        if is_new:
            keep_latest(path.parent)


def rating_path(key: str) -> Path:
    return cache_path("ratings", key)


@lru_cache(maxsize=8)
def _content_digest(content: Content) -> str:
    return short_digest(content.rows)
