"""One save for each campaign: the run as it stood at the last room's entrance."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import ClassVar, cast

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from game.content.content import Content
from game.core.words import tr
from game.dungeon.replay import records
from game.dungeon.replay.carried import ContentRecord, Detail, decode_content, encode_content
from game.dungeon.rules.tuning import HEART_HEALTH
from game.dungeon.rules.versions import CURRENT, DIFFICULTIES
from game.dungeon.rules.world import Checkpoint
from game.storage.json_store import JsonStore, Report
from game.storage.paths import bundled_campaigns, home, real
from game.storage.preferences.settings import Difficulty
from game.storage.schema import Count, InvalidDataError, Record

BUNDLED = "bundled"
"""The key of the campaign that comes with the game."""
_KINDS_OF_PATH = (PurePosixPath, PureWindowsPath)


@dataclass(frozen=True)
class Save:
    folder: Path
    seed: int
    difficulty: str
    ticks: int
    deaths: int
    checkpoint: Checkpoint
    rules: object = CURRENT.version
    """The version under which the run began. It goes on under the current one."""
    key: str = BUNDLED
    """The campaign's `progress_key`."""
    eased: bool = False

    @property
    def distance(self) -> tuple[int, int]:
        """How far the run has got, to compare with another."""
        return len(self.checkpoint.visits), self.checkpoint.rooms_entered


class SaveRecord(Record, frozen=True, kw_only=True):
    VERSION: ClassVar[int] = 2

    rules: object = 1  # Only ever compared with the current version, so any value will do.
    campaign: str
    seed: int
    difficulty: Difficulty
    ticks: Count
    deaths: Count
    entrance: records.CheckpointRecord
    rooms: list[records.RoomRecord]
    pack: str | UnsetType = UNSET  # Release 0.2 had this in place of `key`.
    key: str | UnsetType = UNSET
    content: ContentRecord | None = None
    """Its own tokens as they were, which tells what has been changed since."""
    eased: bool | UnsetType = UNSET

    @property
    def folder(self) -> Path:
        """A bundled campaign is found by its key, as the game may have been moved since."""
        places = {key: folder for folder, key in bundled_keys().items()}
        return places.get(self.progress_key, Path(self.campaign))

    @property
    def progress_key(self) -> str:
        return self.key or (f"pack:{self.pack}" if self.pack else self.campaign)


def is_bundled(folder: Path) -> bool:
    return bundled_keys().get(real(folder)) == BUNDLED


def bundled_keys() -> dict[Path, str]:
    """Each bundled campaign's key, by its real folder. It is the same wherever that is."""
    first, *others = map(real, bundled_campaigns())
    return {first: BUNDLED} | {each: f"{BUNDLED}_{each.name.replace('-', '_')}" for each in others}


def stored_name(key: str) -> str:
    """What a campaign's own files in the data folder are called."""
    return key if key == BUNDLED else hashlib.sha256(os.fsencode(key)).hexdigest()[:16]


def stored_save(key: str, content: Content, report: Report) -> JsonStore[Save]:
    return JsonStore(_path(key), SaveRecord, partial(_decode, content=content), _encode, report)


def recent_saves(report: Report) -> Iterator[SaveRecord]:
    """Every campaign's save, the latest first."""
    paths = []
    with suppress(OSError):
        paths = sorted((home() / "saves").glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)
    return filter(None, (_stored_record(path, report).read() for path in paths))


def copy_save(old: str, new: str, report: Report) -> None:
    """Copy the save under the key `old` to the key `new`, unless that has a save of its own."""
    if save := _stored_record(_path(old), report).read():
        _stored_record(_path(new), report).change(lambda own: own or replace(save, key=new))


def _path(key: str) -> Path:
    return home() / "saves" / f"{stored_name(key)}.json"


def _stored_record(path: Path, report: Report) -> JsonStore[SaveRecord]:
    return JsonStore(path, SaveRecord, _checked, lambda same: same, report)


def _encode(save: Save) -> SaveRecord:
    visits = save.checkpoint.visits
    content = visits[save.checkpoint.number].room.content
    return SaveRecord(
        rules=save.rules,
        campaign=BUNDLED if save.key == BUNDLED else str(real(save.folder)),
        seed=save.seed,
        difficulty=cast(Difficulty, save.difficulty),
        ticks=save.ticks,
        deaths=save.deaths,
        entrance=records.encode_checkpoint(save.checkpoint),
        rooms=records.encode_rooms(visits, {}),
        key=save.key,
        content=encode_content(content, (each.room for each in visits.values()), Detail.FIGURES),
        eased=save.eased or UNSET,
    )


def _checked(record: SaveRecord) -> SaveRecord:
    # A data folder may have been copied from another system.
    if not any(kind(record.folder.as_posix()).is_absolute() for kind in _KINDS_OF_PATH):
        raise InvalidDataError(tr('"campaign" must be a full path, or "{word}"', word=BUNDLED))
    full = DIFFICULTIES[record.difficulty].full_health + HEART_HEALTH * record.entrance.vessels
    if record.entrance.health > full:
        raise InvalidDataError(tr('"health" must be from 1 to {most}', most=full))
    return record


def _decode(record: SaveRecord, content: Content) -> Save:
    rooms = records.decode_rooms(_checked(record).rooms, decode_content(record.content, content))
    return Save(
        record.folder,
        record.seed,
        record.difficulty,
        record.ticks,
        record.deaths,
        records.decode_checkpoint(record.entrance, rooms),
        record.rules,
        record.progress_key,
        record.eased is True,
    )
