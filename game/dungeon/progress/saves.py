"""One save for each campaign: the run as it stood at the last room's entrance."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from msgspec import UNSET, UnsetType

from game.core.words import tr
from game.dungeon.replay import records
from game.dungeon.rules import CURRENT, DIFFICULTIES
from game.dungeon.world import Checkpoint
from game.level.campaign import Campaign
from game.storage.json_store import JsonStore, Report
from game.storage.paths import bundled, home, real
from game.storage.schema import Count, InvalidDataError, Record
from game.storage.settings import Difficulty

_BUNDLED = "bundled"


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
    identity: str | None = None
    """The campaign's, if `folder` is a pack."""


class _SaveRecord(Record, frozen=True, kw_only=True):
    rules: object = 1  # Only ever compared with the current version, so any value will do.
    campaign: str
    seed: int
    difficulty: Difficulty
    ticks: Count
    deaths: Count
    entrance: records.CheckpointRecord
    rooms: list[records.RoomRecord]
    pack: str | UnsetType = UNSET


def campaign_key(folder: Path, identity: str | None = None) -> str:
    """A campaign's key in stored files: a pack's identity, a folder's path, or "bundled"."""
    if identity:
        return f"pack:{identity}"
    return _BUNDLED if is_bundled(folder) else str(real(folder))


def is_bundled(folder: Path) -> bool:
    return real(folder) == real(bundled("levels"))


def stored_name(folder: Path, identity: str | None = None) -> str:
    """What a campaign's own files in the data folder are called."""
    key = campaign_key(folder, identity)
    return key if key == _BUNDLED else hashlib.sha256(os.fsencode(key)).hexdigest()[:16]


def stored_save(folder: Path, report: Report, identity: str | None = None) -> JsonStore[Save]:
    return _stored(home() / "saves" / f"{stored_name(folder, identity)}.json", report)


def save_of(folder: Path, campaign: Campaign, report: Report) -> Save | None:
    """The save of the campaign at `folder`, which for a pack may have been made elsewhere."""
    save = stored_save(folder, report, campaign.identity).read()
    return replace(save, folder=folder) if save and campaign.identity else save


def latest_save(report: Report) -> Save | None:
    """The most recent save whose folder or pack still exists."""
    with suppress(OSError):
        paths = (home() / "saves").glob("*.json")
        for path in sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True):
            save = _stored(path, report).read()
            if save and (os.path.isfile if save.identity else os.path.isdir)(save.folder):
                return save
    return None


def _stored(path: Path, report: Report) -> JsonStore[Save]:
    return JsonStore(path, _SaveRecord, _decode, _encode, report)


def _encode(save: Save) -> _SaveRecord:
    return _SaveRecord(
        rules=save.rules,
        campaign=campaign_key(save.folder),
        seed=save.seed,
        difficulty=cast(Difficulty, save.difficulty),
        ticks=save.ticks,
        deaths=save.deaths,
        entrance=records.encode_checkpoint(save.checkpoint),
        rooms=records.encode_rooms(save.checkpoint.visits, {}),
        pack=save.identity or UNSET,
    )


def _decode(record: _SaveRecord) -> Save:
    folder = bundled("levels") if record.campaign == _BUNDLED else Path(record.campaign)
    if not folder.is_absolute():
        raise InvalidDataError(tr('"campaign" must be a full path, or "{word}"', word=_BUNDLED))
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
        record.pack or None,
    )
