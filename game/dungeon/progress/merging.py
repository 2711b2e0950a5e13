"""Adds progress that was made somewhere else. Of two results the better is kept."""

import re
from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from game.content.content import BUILT_IN
from game.core.words import tr
from game.dungeon.progress.hints import stored_hints
from game.dungeon.progress.stores.bests import BestTable, better_in, stored_bests
from game.dungeon.progress.stores.ghosts import BestTrail, stored_ghost
from game.dungeon.progress.stores.medal_file import Standing, StoredMedals, stored_medals
from game.dungeon.progress.stores.saves import SaveRecord, bundled_keys, stored_name, stored_save
from game.dungeon.progress.stores.sightings import ids_differ, is_same, stored_sightings
from game.storage.json_store import JsonStore, Report
from game.storage.schema import InvalidDataError, load

T = TypeVar("T")
FILES = (
    "campaigns.json",
    "saves/*.json",
    "medals/*.json",
    "ghosts/*/*.json",
    "bests.json",
    "hints.json",
)
"""The files that can be merged, of which the first must come first."""
# These keep the time in step with a file's size, as merging a part reads all of its stored file.
_MOST_CAMPAIGNS, _MOST_KEYS_OF_ONE = 1000, 10
_KEY = re.compile(r"\w{1,32}", re.ASCII)
_MEDALS = re.compile(r"medals/(\w{1,32})\.json", re.ASCII)
_GHOST = re.compile(r"ghosts/(\w{1,32})/([\w-]{1,150})\.json", re.ASCII)


class Merger:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._keys: dict[str, str] = {}
        """The key here of each campaign that had another one there."""
        self.names: dict[str, str] = {}
        """The same, as names of files."""

    def add(self, name: str, text: str) -> None:
        """Merge one file, by its path from the data folder.

        Raises `InvalidDataError` or `LaterReleaseError`, and has then changed nothing.
        """
        report = self._report
        if name == "campaigns.json":
            self._add_sightings(text)
        elif name.startswith("saves/"):
            self._add_save(name, text)
        elif match := _MEDALS.fullmatch(name):
            _merge(stored_medals(self.names.get(match[1], match[1]), report), text, _both_medals)
        elif match := _GHOST.fullmatch(name):
            ghost = f"{self.names.get(match[1], match[1])}/{match[2]}"
            _merge(stored_ghost(ghost, report), text, _quicker)
        elif name == "bests.json":
            self._add_bests(text)
        elif name == "hints.json":
            _merge(stored_hints(report), text, frozenset.union)
        else:
            raise InvalidDataError(tr("it is another kind of file"))

    def _add_sightings(self, text: str) -> None:
        stored = stored_sightings(self._report)
        own, new = stored.read() or [], []
        taken = {*bundled_keys().values(), *(each.key for each in own)}
        for theirs in _parsed(stored, text)[-_MOST_CAMPAIGNS:]:
            if not theirs.is_pack or not _KEY.fullmatch(theirs.key):
                continue  # A folder would be looked for, at a path that the file has chosen.
            same = (each for each in own if not ids_differ(each, theirs) and is_same(each, theirs))
            if known := next(same, None):
                if [*self._keys.values()].count(known.key) >= _MOST_KEYS_OF_ONE:
                    continue
                self._keys[theirs.key] = known.key
                self.names[stored_name(theirs.key)] = stored_name(known.key)
            elif theirs.key not in taken:  # Or two campaigns would write over each other.
                new.append(theirs)
        if new:
            stored.change(lambda now: [*(now or []), *new])

    def _add_save(self, name: str, text: str) -> None:
        record = load(text, SaveRecord)
        key = self._keys.get(record.progress_key, record.progress_key)
        if not _KEY.fullmatch(key):
            raise InvalidDataError(tr('"{key}" is missing', key="key"))
        if name != f"saves/{stored_name(record.progress_key)}.json":
            raise InvalidDataError(tr("it is another kind of file"))
        stored = stored_save(key, BUILT_IN, self._report)
        theirs = stored.from_record(replace(record, key=key))
        stored.change(lambda own: max(own or theirs, theirs, key=lambda s: (s.distance, s.ticks)))

    def _add_bests(self, text: str) -> None:
        stored = stored_bests(self._report)
        theirs = _parsed(stored, text)

        def both(own: BestTable | None) -> BestTable:
            table = dict(own or {})
            for (contest, difficulty, rules), best in theirs.items():
                row = self._keys.get(contest, contest), difficulty, rules
                table[row] = better_in(contest)(table.get(row, best), best)
            return table

        stored.change(both)


def _parsed(stored: JsonStore[T], text: str) -> T:
    return stored.from_record(load(text, stored.kind))


def _merge(stored: JsonStore[T], text: str, both: Callable[[T, T], T]) -> None:
    theirs = _parsed(stored, text)
    stored.change(lambda own: theirs if own is None else both(own, theirs))


def _quicker(own: BestTrail, theirs: BestTrail) -> BestTrail:
    return theirs if theirs.ticks < own.ticks else own


def _both_medals(own: StoredMedals, theirs: StoredMedals) -> StoredMedals:
    standings = dict(theirs.standings)
    for key, (best, par) in own.standings.items():
        other = standings.get(key, Standing())
        standings[key] = Standing(best and best.best_of(other.best), par or other.par)
    reached = {**theirs.reached, **own.reached}
    return StoredMedals(reached, standings, max(own.gems, theirs.gems), own.golden or theirs.golden)
