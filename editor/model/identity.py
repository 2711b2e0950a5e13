"""Recognises a campaign whose folder has moved, so that it keeps what the data folder has for it.

The game's `progress_key` will not do: it gives a new key to a campaign whose rooms have all been
repainted or deleted. So the editor records the folder itself, whenever the folder changes.
"""

import hashlib
import os
from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import count, islice
from pathlib import Path

from msgspec import structs

from game.dungeon.progress.stores import sightings
from game.dungeon.progress.stores.sightings import Sighting
from game.level import Room
from game.level.campaign.campaign import Campaign
from game.level.formats.level_file import Level, level_number
from game.storage.paths import home
from game.storage.reading import read_file
from game.storage.schema import InvalidDataError, LaterReleaseError, Record, dump, load

_ROOMS_COMPARED = 30


class _Seen(Record, frozen=True):
    sighting: Sighting
    by_place: bool = False
    """Whether it is recognised by its path alone, as all its known rooms are about to change."""


class Identity:
    def __init__(self) -> None:
        self.key = ""
        """What its deleted rooms and unsaved work are stored under. The first `note` sets it."""
        self._seen: _Seen | None = None

    def note(
        self, folder: Path, stored: Campaign, levels: Iterable[Level], changing: Container[str]
    ) -> None:
        """Record the folder as it is. `changing` names the files that are about to change."""
        played = (level for level in levels if level_number(level.path) is not None)
        compared = list(islice(played, _ROOMS_COMPARED))
        now = sightings.sighting_of(folder, replace(stored, levels={}))
        now = structs.replace(now, rooms=tuple(_checksums(level.room) for level in compared))
        self.key = self.key or _recognise(now)
        if self._seen and not os.path.lexists(folder):  # It may have been moved while open.
            now = self._seen.sighting
        seen = _Seen(now, by_place=all(level.path.name in changing for level in compared))
        if seen != self._seen and _store(self.key, seen):
            self._seen = seen


def path_key(folder: Path) -> str:
    """The key of the first campaign in a folder. Earlier releases had no other."""
    return hashlib.sha256(bytes(folder)).hexdigest()[:16]


def _recognise(now: Sighting) -> str:
    known = {}
    for path in (home() / "edited").glob("*.json"):
        with suppress(OSError, InvalidDataError, LaterReleaseError):
            known[path.stem] = load(read_file(path), _Seen)

    def likeness(key: str) -> tuple[int, bool]:
        old = known[key].sighting
        return len(set(old.rooms).intersection(now.rooms)), old.place == now.place

    found = max((key for key in known if _is_same(known[key], now)), key=likeness, default=None)
    for key, seen in known.items():
        if key != found and seen.sighting.place == now.place:
            # Another campaign was at this path. Forget that, or new rooms would pass for its own.
            _store(key, _Seen(structs.replace(seen.sighting, place=str(home() / "edited"))))
    first = path_key(Path(now.place))
    keys = (f"{first}-{n}" if n else first for n in count())
    return found or next(key for key in keys if key not in known)


def _is_same(seen: _Seen, now: Sighting) -> bool:
    old = seen.sighting
    if old.place == now.place and (seen.by_place or old.rooms == now.rooms):
        return True
    if sightings.ids_differ(old, now) or not (old.rooms or old.id):
        return False
    return sightings.is_same(old, now) or sightings.is_earlier_version(old, now)


def _store(key: str, seen: _Seen) -> bool:
    """A data folder that cannot be written must not stop a save. The next `note` tries again."""
    with suppress(OSError):
        (home() / "edited").mkdir(parents=True, exist_ok=True)
        dump(seen, home() / "edited" / f"{key}.json")
        return True
    return False


@lru_cache(maxsize=2 * _ROOMS_COMPARED)
def _checksums(room: Room) -> str:
    return sightings.row_checksums([room])[0]
