"""What playing a file's tries gave, so that opening the campaign does not play them again.

It is kept in the data folder, as whatever lies in a campaign's folder may come from anyone.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from editor.analysis.cache_files import cache_path, keep_latest
from game.dungeon.runs.playing import Results
from game.level.fingerprints import short_digest
from game.storage.reading import read_file
from game.storage.schema import InvalidDataError, LaterReleaseError, Record, dump, load


class _StoredResults(Record, frozen=True):
    results: Results
    checksum: str


def read_results(keys: Iterable[str]) -> Results:
    """Of all these tries, or of none."""
    path = _path(keys)
    with suppress(OSError, InvalidDataError, LaterReleaseError):
        stored = load(read_file(path), _StoredResults)
        if stored.checksum == short_digest((path.name, stored.results)):
            os.utime(path)
            return stored.results
    return {}


def write_results(results: Results) -> None:
    path = _path(results)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        dump(_StoredResults(results, short_digest((path.name, results))), path)
        keep_latest(path.parent)


def _path(keys: Iterable[str]) -> Path:
    return cache_path("played", sorted(set(keys)))
