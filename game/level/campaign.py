"""Loads a folder of levels, and works out which can be reached from level 0."""

from bisect import bisect
from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from pathlib import Path

from game.core.cells import Cell
from game.level.files import Level, file_name, level_number, read_level
from game.level.manifest import MANIFEST, Manifest, read_manifest
from game.level.problems import Problem
from game.level.reachability import Passage, choose_entrance, exits_from
from game.storage.journal import finish_changes

_OTHER_FORMATS = (".xlsx", ".xls", ".ods", ".txt", ".tsv", ".tmx")


@dataclass(frozen=True)
class Campaign:
    levels: Mapping[int, Level] = field(default_factory=dict)
    manifest: Manifest = field(default_factory=Manifest)
    duplicates: tuple[Level, ...] = ()
    """Files that are not played because another has the same number."""
    notes: tuple[Problem, ...] = ()
    """Problems met while reading the folder."""

    @cached_property
    def arrivals(self) -> list[tuple[int, Passage | None]]:
        """Each reachable level file or final room, once per passage into it, nearest first."""
        stops = sorted({0, *self.levels, self.manifest.final or 0})
        arrivals: list[tuple[int, Passage | None]] = [(0, None)]
        seen = set(arrivals)
        explored: set[tuple[int, Cell]] = set()
        for number, passage in arrivals:
            level = self.levels.get(number)
            onward: list[tuple[int, Passage | None]] = []
            if level is None or not level.valid:
                # Generated rooms each lead to the next, so skip to the end of the stretch.
                stop = stops[bisect(stops, number) % len(stops)]
                onward = [(stop, Passage(stop - 1, None))] if stop else []
            elif entrance := choose_entrance(level.room, number, passage):
                if (number, entrance.start_cell) in explored:
                    continue
                explored.add((number, entrance.start_cell))
                exits = exits_from(level.room, entrance.start_cell)
                onward = [(target, Passage(number, cell)) for cell, target in exits.items()]
            arrivals += [arrival for arrival in onward if arrival not in seen]
            seen.update(onward)
        return arrivals

    @cached_property
    def reached(self) -> set[int]:
        return {number for number, _ in self.arrivals}

    @cached_property
    def final(self) -> int | None:
        """The room that wins the campaign. None if there are no files at all."""
        if self.manifest.final is not None:
            return self.manifest.final
        return max(self.reached.intersection(self.levels), default=None)

    def with_level(self, level: Level) -> "Campaign":
        return replace(self, levels=dict(sorted({**self.levels, level.number: level}.items())))

    def name_of(self, number: int) -> str | None:
        return self.manifest.names.get(number)


def load_campaign(folder: Path) -> Campaign:
    """Read every level in `folder`. What is wrong is in the result, never raised."""
    unfinished = finish_changes(folder)
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        message = f"The folder cannot be opened ({error.strerror}). Check its name and permissions."
        return Campaign(notes=(Problem("unreadable", message),))
    levels: dict[int, Level] = {}
    duplicates: list[Level] = []
    notes = [Problem("unfinished-change", unfinished)] if unfinished else []
    manifest = Manifest()
    # Of files with the same number, the one with the canonical name is played.
    for path in sorted(paths, key=lambda path: path.name != file_name(level_number(path) or 0)):
        if level_number(path) is not None:
            level = read_level(path)
            played = levels.setdefault(level.number, level)
            if played is not level:
                duplicates.append(level)
                cause = f"{path.name} and {played.path.name} are both level {level.number}"
                message = f"{cause}, and only {played.path.name} is played. Rename or remove one."
                notes.append(Problem("duplicate-number", message))
        elif path.name.lower() == MANIFEST:
            manifest, faults = read_manifest(path)
            notes += faults
    notes += [
        Problem("misnamed-file", why) for path in paths if (why := _why_not_played(path, levels))
    ]
    return Campaign(dict(sorted(levels.items())), manifest, tuple(duplicates), tuple(notes))


def _why_not_played(path: Path, taken: Container[int]) -> str | None:
    """Why a file that looks meant as a level is not played."""
    suffix, number = path.suffix.lower(), level_number(path.with_suffix(".csv"))
    if suffix in _OTHER_FORMATS and number is not None and number not in taken:
        remedy = "Use infame convert to make" if suffix == ".tmx" else "Save it as CSV in"
        return f"{path.name} is not played in that format. {remedy} {file_name(number)}."
    if suffix != ".csv" or number is not None or path.name.startswith((".", "~$")):
        return None
    meant = read_level(path).number
    free = next(number for number in count(meant) if number not in taken)
    instead = f", as there is already a {file_name(meant)}" if free != meant else ""
    return f"{path.name} is not played under that name. Rename it {file_name(free)}{instead}."


def load_around(path: Path) -> tuple[Campaign, int]:
    """The campaign in a file's folder, with that file in its number's place whatever its name."""
    campaign, level = load_campaign(path.parent), read_level(path)
    return campaign.with_level(level), level.number
