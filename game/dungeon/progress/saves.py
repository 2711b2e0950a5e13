"""One save for each campaign: the run as it stood at the last room's entrance."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.dungeon.replay.records import (
    decode_checkpoint,
    decode_rooms,
    encode_checkpoint,
    encode_rooms,
)
from game.dungeon.tuning import FULL_HEALTH, RULES_VERSION
from game.dungeon.world import Checkpoint
from game.storage.bundle import bundled
from game.storage.home import Record, home
from game.storage.json_store import JsonStore, Report, typed, whole
from game.storage.paths import real

_BUNDLED = "bundled"


@dataclass(frozen=True)
class Save:
    folder: Path
    seed: int
    difficulty: str
    ticks: int
    deaths: int
    checkpoint: Checkpoint


def campaign_key(folder: Path) -> str:
    """What a campaign is stored under. The bundled one's survives a move of the game."""
    folder = real(folder)
    return _BUNDLED if folder == real(bundled("levels")) else str(folder)


def stored_save(folder: Path, report: Report) -> JsonStore[Save]:
    key = campaign_key(folder)
    name = key if key == _BUNDLED else hashlib.sha256(os.fsencode(key)).hexdigest()[:16]
    return _stored(home() / "saves" / f"{name}.json", report)


def latest_save(report: Report) -> Save | None:
    """The last one written, of those whose campaign is still there."""
    with suppress(OSError):
        paths = (home() / "saves").glob("*.json")
        for path in sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True):
            save = _stored(path, report).read()
            if save and os.path.isdir(save.folder):
                return save
    return None


def _stored(path: Path, report: Report) -> JsonStore[Save]:
    return JsonStore(path, 1, _decode, _encode, report)


def _encode(save: Save) -> Record:
    return {
        "rules": RULES_VERSION,
        "campaign": campaign_key(save.folder),
        "seed": save.seed,
        "difficulty": save.difficulty,
        "ticks": save.ticks,
        "deaths": save.deaths,
        "entrance": encode_checkpoint(save.checkpoint),
        "rooms": encode_rooms(save.checkpoint.visits, {}),
    }


def _decode(record: Record) -> Save:
    key = typed(record, "campaign", str)
    save = Save(
        bundled("levels") if key == _BUNDLED else Path(key),
        typed(record, "seed", int),
        record["difficulty"],
        whole(record, "ticks"),
        whole(record, "deaths"),
        decode_checkpoint(record["entrance"], decode_rooms(record["rooms"])),
    )
    whole(record["entrance"], "health", 1, FULL_HEALTH[save.difficulty])
    if not save.folder.is_absolute():
        raise ValueError(f'"campaign" must be a full path, or "{_BUNDLED}"')
    return save
