"""Loads a folder or a pack of levels, and works out which can be reached from level 0."""

import os
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from game.content.content import BUILT_IN, Content
from game.core.cells import Cell
from game.core.words import tr
from game.level.formats.campaign_id import Source, read_id
from game.level.formats.csv_text import format_room
from game.level.formats.level_file import Level, file_name, level_number, parse_level, read_level
from game.level.formats.manifest_file import find_manifest, format_manifest, read_manifest
from game.level.formats.misnamed import misnamed_files
from game.level.formats.packs import is_pack, read_pack
from game.level.manifest import MANIFEST, Manifest
from game.level.problems import Problem
from game.level.reachability import Passage
from game.storage.atomic import clear_drafts, leaves_folder
from game.storage.journal import finish_changes
from game.storage.reading import MEBIBYTE, read_if_present
from game.storage.reasons import reason
from game.storage.text import UnreadableError

_MAX_FILES = 100_000
_MAX_MEBIBYTES = 256


@dataclass(frozen=True)
class Campaign:
    levels: Mapping[int, Level] = field(default_factory=dict)
    manifest: Manifest = field(default_factory=Manifest)
    duplicates: tuple[Level, ...] = ()
    """Files that are not played because another has the same number."""
    notes: tuple[Problem, ...] = ()
    """Problems met while reading the folder."""
    source: Source = field(default_factory=Source)

    @property
    def content(self) -> Content:
        return self.manifest.content

    @cached_property
    def arrivals(self) -> list[tuple[int, Passage | None]]:
        """Each reachable level file or final room, once per passage into it, nearest first.

        Shortcuts come last, as a player first goes the long way round.
        """
        return list(self.walk())

    def walk(self) -> Iterator[tuple[int, Passage | None]]:
        """`arrivals`, one at a time. A walk that is finished is kept as their value."""
        stops = sorted({0, *self.levels, self.manifest.final or 0})
        arrivals: list[tuple[int, Passage | None]] = [(0, None)]
        seen = set(arrivals)
        explored: set[tuple[int, Cell]] = set()
        shortcuts: list[tuple[int, Passage | None]] = []
        for done, (number, passage) in enumerate(arrivals, 1):
            yield number, passage
            level = self.levels.get(number)
            onward: Sequence[tuple[int, Passage | None]] = []
            if level is None or not level.valid:
                # Generated rooms each lead to the next, so skip to the end of the stretch.
                stop = stops[bisect(stops, number) % len(stops)]
                onward = [(stop, Passage(stop - 1, None))] if stop else []
            elif (start := level.start_cell(passage)) and (number, start) not in explored:
                explored.add((number, start))
                onward = [way for way in level.onward[start] if way[0] not in level.shortcuts]
                shortcuts += [way for way in level.onward[start] if way[0] in level.shortcuts]
            arrivals += [arrival for arrival in onward if arrival not in seen]
            seen.update(onward)
            if done == len(arrivals):
                arrivals += [way for way in dict.fromkeys(shortcuts) if way not in seen]
                seen.update(shortcuts)
                shortcuts.clear()
        vars(self)["arrivals"] = arrivals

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


def load_campaign(
    folder: Path, known: Campaign | None = None, content: Content = BUILT_IN
) -> Campaign:
    """Read every level in a folder or a pack. What is wrong is in the result, never raised.

    The levels of `known` are used again where their files are unchanged.
    """
    try:
        if is_pack(folder):
            return _load_pack(folder, content)
        unfinished = finish_changes(folder)
        paths = _list_folder(folder)
    except UnreadableError as error:
        return Campaign(
            manifest=Manifest(content=content), notes=(Problem("unreadable", str(error)),)
        )
    clear_drafts(paths)
    notes = [Problem("unfinished-change", unfinished)] if unfinished else []
    campaign = _assemble(paths, None, content, notes, known)
    return replace(campaign, source=Source(read_id(folder)))


def _load_pack(source: Path, content: Content) -> Campaign:
    pack = read_pack(source)
    names = sorted(name for name in (*pack.files, *pack.others) if Path(name).name == name)
    campaign = _assemble([source / name for name in names], pack.files, content, notes=[])
    return replace(campaign, source=pack.source)


def _assemble(
    paths: list[Path],
    packed: Mapping[str, bytes] | None,
    content: Content,
    notes: list[Problem],
    known: Campaign | None = None,
) -> Campaign:
    """`packed` has the files' bytes, if they are not on disk."""
    manifest, faults = Manifest(content=content), list[Problem]()
    if found := find_manifest(paths):
        manifest, faults = read_manifest(found, packed[found.name] if packed else None, content)

    def level_at(path: Path, old: Level | None) -> Level:
        if packed is None:
            return read_level(path, manifest.content, old)
        return parse_level(path, packed.get(path.name, b""), manifest.content)

    levels: dict[int, Level] = {}
    duplicates: list[Level] = []
    numbered = [(number, path) for path in paths if (number := level_number(path)) is not None]
    # Of files with the same number, the one with the canonical name is played.
    for number, path in sorted(numbered, key=lambda each: each[1].name != file_name(each[0])):
        level = level_at(path, known.levels.get(number) if known else None)
        played = levels.setdefault(number, level)
        if played is not level:
            duplicates.append(level)
            message = tr(
                "{name} and {played} are both level {number}, and only {played} is played. "
                "Rename or remove one.",
                name=path.name,
                played=played.path.name,
                number=number,
            )
            notes.append(Problem("duplicate-number", message))
    notes += faults
    notes += misnamed_files(paths, levels, lambda path: level_at(path, None).number)
    return Campaign(dict(sorted(levels.items())), manifest, tuple(duplicates), tuple(notes))


def _list_folder(folder: Path) -> list[Path]:
    remedy = tr("Keep the campaign in a folder of its own.")
    names, size = [], 0
    try:
        with os.scandir(folder) as entries:
            for entry in islice(entries, _MAX_FILES + 1):
                names.append(entry.name)
                if entry.name.lower().endswith(".csv"):
                    with suppress(OSError):  # Reading it will say why.
                        length = entry.stat().st_size
                        size += length if length <= MEBIBYTE else 0  # A longer one is not read.
    except OSError as error:
        message = tr(
            "The folder cannot be opened ({reason}). Check its name and permissions.",
            reason=reason(error),
        )
        raise UnreadableError(message) from error
    if len(names) > _MAX_FILES:
        cause = tr("The folder holds over {most:,} files.", most=_MAX_FILES)
        raise UnreadableError(f"{cause} {remedy}")
    if size > _MAX_MEBIBYTES * MEBIBYTE:
        cause = tr("The folder holds over {most} MiB of CSV files.", most=_MAX_MEBIBYTES)
        raise UnreadableError(f"{cause} {remedy}")
    return [folder / name for name in sorted(names)]


def load_around(path: Path) -> tuple[Campaign, int]:
    """The campaign in a file's folder, with that file in its number's place whatever its name."""
    campaign = load_campaign(path.parent)
    level = read_level(path, campaign.content)
    # Whoever names one file has not asked about the names in its folder.
    notes = tuple(note for note in campaign.notes if note.code != "misnamed-file")
    return replace(campaign, notes=notes).with_level(level), level.number


def content_to_copy(path: Path) -> bytes | None:
    """The bytes of a level file or a manifest, or None if there is none. Raises `OSError`.

    A link out of the folder gives only the room or the settings there: the rest may be private.
    """
    if not leaves_folder(path):
        return read_if_present(path)
    if path.name.lower() == MANIFEST:
        return format_manifest(read_manifest(path)[0], "").encode() or None
    level = read_level(path)
    return (
        format_room(level.room).encode()
        if path.suffix.lower() == ".csv" and not level.fault
        else None
    )
