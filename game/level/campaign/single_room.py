"""Reads one room's file with what its folder's campaign gives it, and without the other rooms."""

import os
from contextlib import suppress
from functools import lru_cache
from os import PathLike
from pathlib import Path

from game.level.campaign.campaign import Campaign
from game.level.campaign.loading import load_around, load_campaign
from game.level.formats.level_file import Level, level_number, read_level
from game.level.formats.manifest_file import find_manifest, read_manifest
from game.level.formats.picture_files import read_pictures
from game.level.manifest import MANIFEST, Manifest
from game.level.problems import LevelError
from game.level.reachability import has_narrow_pit
from game.level.room import Room


def read_room(path: str | PathLike[str]) -> Room:
    """The room in a CSV file, valid or not. Raises `LevelError` if there is no 20 by 10 grid.

    It has the tokens that a `campaign.toml` beside it declares.
    """
    level = read_in_folder(Path(path))
    if level.fault:
        raise LevelError(str(path), level.fault)
    return level.room


def read_in_folder(path: Path) -> Level:
    content = manifest_in(path.parent).content
    level = read_level(path, content)
    if not has_narrow_pit(level.room):
        return level
    # Only if boots would change its problems are the other rooms read, to look for some.
    booted = read_level(path, content.with_boots(True))
    matters = booted.problems != level.problems
    return booted if matters and load_campaign(path.parent).content.has_boots else level


def load_as_named(path: Path) -> tuple[Campaign, Level]:
    """A file's room and its campaign, which has other rooms only if the file is a level_N.csv."""
    if level_number(path) is None:
        level = read_in_folder(path)
        return Campaign(manifest=Manifest(content=level.room.content)), level
    campaign, number = load_around(path)
    return campaign, campaign.levels[number]


def manifest_in(folder: Path) -> Manifest:
    """As much as can be used of its settings, with their pictures."""
    found: Path | None = folder / MANIFEST
    if not os.path.lexists(folder / MANIFEST):
        found = None
        with suppress(OSError, ValueError):
            found = _in_any_case(folder.absolute(), folder.stat().st_mtime_ns)
    manifest = read_manifest(found)[0] if found else Manifest()
    return manifest.with_own(manifest.own.with_pictures(read_pictures(manifest.own, folder)))


@lru_cache(maxsize=1)
def _in_any_case(folder: Path, _changed_at: int) -> Path | None:
    """Cached, so that reading each of a folder's rooms does not list the folder each time."""
    return find_manifest(folder.iterdir())
