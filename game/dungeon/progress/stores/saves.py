"""One save for each campaign: the run as it stood at the last room's entrance."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from msgspec import UNSET, UnsetType

from game.core.words import tr
from game.dungeon.replay import records
from game.dungeon.rules.versions import CURRENT, DIFFICULTIES
from game.dungeon.rules.world import Checkpoint
from game.storage.json_store import JsonStore, Report
from game.storage.paths import bundled, home, real
from game.storage.preferences.settings import Difficulty
from game.storage.schema import Count, InvalidDataError, Record

BUNDLED = "bundled"
"""The key of the campaign that comes with the game."""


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


class _SaveRecord(Record, frozen=True, kw_only=True):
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


def is_bundled(folder: Path) -> bool:
    return real(folder) == real(bundled("levels"))


def stored_name(key: str) -> str:
    """What a campaign's own files in the data folder are called."""
    return key if key == BUNDLED else hashlib.sha256(os.fsencode(key)).hexdigest()[:16]


def stored_save(key: str, report: Report) -> JsonStore[Save]:
    return _stored(home() / "saves" / f"{stored_name(key)}.json", report)


def recent_saves(report: Report) -> Iterator[Save]:
    """Every campaign's save, the latest first."""
    paths = []
    with suppress(OSError):
        paths = sorted((home() / "saves").glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)
    return filter(None, (_stored(path, report).read() for path in paths))


def copy_save(old: str, new: str, report: Report) -> None:
    """From one key to another that has none."""
    if save := stored_save(old, report).read():
        stored_save(new, report).change(lambda own: own or replace(save, key=new))


def _stored(path: Path, report: Report) -> JsonStore[Save]:
    return JsonStore(path, _SaveRecord, _decode, _encode, report)


def _encode(save: Save) -> _SaveRecord:
    return _SaveRecord(
        rules=save.rules,
        campaign=BUNDLED if save.key == BUNDLED else str(real(save.folder)),
        seed=save.seed,
        difficulty=cast(Difficulty, save.difficulty),
        ticks=save.ticks,
        deaths=save.deaths,
        entrance=records.encode_checkpoint(save.checkpoint),
        rooms=records.encode_rooms(save.checkpoint.visits, {}),
        key=save.key,
    )


def _decode(record: _SaveRecord) -> Save:
    folder = bundled("levels") if record.campaign == BUNDLED else Path(record.campaign)
    if not folder.is_absolute():
        raise InvalidDataError(tr('"campaign" must be a full path, or "{word}"', word=BUNDLED))
    if record.entrance.health > (full := DIFFICULTIES[record.difficulty].full_health):
        raise InvalidDataError(tr('"health" must be from 1 to {most}', most=full))
    checkpoint = records.decode_checkpoint(record.entrance, records.decode_rooms(record.rooms))
    return Save(
        folder,
        record.seed,
        record.difficulty,
        record.ticks,
        record.deaths,
        checkpoint,
        record.rules,
        record.key or (f"pack:{record.pack}" if record.pack else record.campaign),
    )
