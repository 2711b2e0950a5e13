"""Reads a campaign from a folder or a pack."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from game.content.content import BUILT_IN, Content
from game.content.own.settings import without_unknown_keys
from game.core.words import tr
from game.level.campaign.campaign import Campaign
from game.level.formats.campaign_id import Source, read_id
from game.level.formats.csv_text import format_room
from game.level.formats.level_file import Level, file_name, level_number, parse_level, read_level
from game.level.formats.manifest_file import find_manifest, format_manifest, read_manifest
from game.level.formats.misnamed import misnamed_files
from game.level.formats.packs import is_pack, read_pack
from game.level.formats.picture_files import find_pictures, read_pictures
from game.level.manifest import MANIFEST, Manifest
from game.level.problems import Problem
from game.storage.atomic import clear_drafts, leaves_folder
from game.storage.journal import finish_changes
from game.storage.reading import MEBIBYTE, read_if_present
from game.storage.reasons import reason
from game.storage.text import UnreadableError

_MAX_FILES = 100_000
_MAX_MEBIBYTES = 256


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
        own = manifest.own
        pictures = (
            read_pictures(own, found.parent) if packed is None else find_pictures(own, packed)
        )
        manifest = manifest.with_own(own.with_pictures(pictures))
    if known:  # Assume that `has_boots` is unchanged, so that its levels can be used again.
        manifest = replace(manifest, content=manifest.content.with_boots(known.content.has_boots))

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
    campaign = Campaign(dict(sorted(levels.items())), manifest, tuple(duplicates), tuple(notes))
    return campaign.with_boots_noted()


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
    # The user named one file, so the names of the others do not matter.
    notes = tuple(note for note in campaign.notes if note.code != "misnamed-file")
    return replace(campaign, notes=notes).with_level(level), level.number


def content_to_copy(path: Path) -> bytes | None:
    """The bytes of a level file or a manifest, or None if there is none. Raises `OSError`.

    A link out of the folder may lead to a private file, so only a room or settings are taken.
    """
    if not leaves_folder(path):
        return read_if_present(path)
    if path.name.lower() == MANIFEST:
        manifest = read_manifest(path)[0]
        manifest = manifest.with_own(without_unknown_keys(manifest.own))
        return format_manifest(manifest, "").encode() or None
    level = read_level(path)
    return (
        format_room(level.room).encode()
        if path.suffix.lower() == ".csv" and not level.fault
        else None
    )
