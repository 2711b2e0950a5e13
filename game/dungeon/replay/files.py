"""Replay files, and the recent ones kept in the user's data folder."""

import hashlib
import json
import time
from pathlib import Path
from typing import Any

from game.core.cells import Cell
from game.core.ticks import seconds
from game.dungeon.controls import format_steps, parse_steps
from game.dungeon.replay.records import (
    decode_checkpoint,
    decode_rooms,
    encode_checkpoint,
    encode_rooms,
)
from game.dungeon.replay.replay import Mark, Outcome, Replay
from game.dungeon.tuning import FULL_HEALTH
from game.level.manifest import Manifest
from game.level.reachability import open_cells
from game.level.room import HEIGHT, WIDTH
from game.level.tokens import LAST_LEVEL
from game.storage.atomic import write_atomically
from game.storage.home import Record, home

_FORMAT, _VERSION = "infame-replay", 1
_MOST_BYTES = 64 << 20
_MOST_TICKS = seconds(24 * 3600)
_KEPT = 30


class ReplayError(Exception):
    """The message names the file, the cause and the remedy."""


def write_replay(replay: Replay, path: Path) -> None:
    record = {
        "format": _FORMAT,
        "version": _VERSION,
        "rules": replay.rules,
        "seed": replay.seed,
        "difficulty": replay.difficulty,
        "start": [replay.number, *replay.start_cell],
        "title": replay.manifest.title,
        "final": replay.manifest.final,
        "rooms": encode_rooms(replay.rooms, replay.manifest.names),
        "inputs": format_steps(replay.steps),
        "outcome": replay.outcome._asdict(),
        "trail": replay.trail,
        "hurts": replay.hurts,
    }
    if replay.resumed:
        record["resumed"] = encode_checkpoint(replay.resumed)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, _dump({**record, "checksum": _checksum(record)}) + b"\n")


def read_replay(path: Path) -> Replay:
    try:
        if path.exists() and (not path.is_file() or path.stat().st_size > _MOST_BYTES):
            raise ReplayError(f"{path} is not a replay file. Choose one that ends in .replay.")
        data = path.read_bytes()
    except OSError as error:
        raise ReplayError(f"{path} cannot be opened ({error.strerror}). Check the path.") from error
    try:
        record = json.loads(data)
        if record["format"] != _FORMAT:
            raise ValueError("it is another kind of file")
        if record["version"] > _VERSION:
            raise ReplayError(f"{path} is from a later release. Update Infame to open it.")
        if record.pop("checksum") != _checksum(record):
            raise ValueError("its checksum does not match")
        return _decode(record)
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
        OverflowError,
    ) as error:
        cause = error if type(error) is ValueError else "it does not have a replay's form"
        raise ReplayError(
            f"{path} is damaged, or is not a replay: {cause}. Get a fresh copy, or record it again."
        ) from error


def recent_path(kind: str) -> Path:
    """A new name in the data folder for a "run" or a "playtest"."""
    stamp = time.strftime("%Y%m%d-%H%M%S") + f"-{time.time_ns() // 1000 % 1_000_000:06}"
    return home() / "replays" / f"{kind}-{stamp}.replay"


def keep_recent(replay: Replay, path: Path) -> None:
    """Write it, and drop the oldest of its kind. Files that the user has renamed are spared."""
    write_replay(replay, path)
    pattern = path.name.partition("-")[0] + "-????????-??????-??????.replay"
    for old in sorted(other for other in path.parent.glob(pattern) if other != path)[: 1 - _KEPT]:
        old.unlink(missing_ok=True)


def _dump(record: Record, sort_keys: bool = False) -> bytes:
    return json.dumps(record, separators=(",", ":"), sort_keys=sort_keys).encode()


def _checksum(record: Record) -> str:
    return hashlib.sha256(_dump(record, sort_keys=True)).hexdigest()[:16]


def _decode(record: Record) -> Replay:
    rooms = decode_rooms(record["rooms"])
    names = {int(room["number"]): str(room["name"]) for room in record["rooms"] if room["name"]}
    number, x, y = map(int, record["start"])
    told = record["outcome"]
    replay = Replay(
        rules=int(record["rules"]),
        seed=int(record["seed"]),
        difficulty=record["difficulty"],
        number=number,
        start_cell=Cell(x, y),
        manifest=Manifest(record["title"] and str(record["title"]), record["final"], names),
        rooms=rooms,
        steps=parse_steps(record["inputs"]),
        outcome=Outcome(str(told["result"]), *(int(told[name]) for name in Outcome._fields[1:])),
        trail=list(map(_mark, record["trail"])),
        hurts=list(map(_mark, record["hurts"])),
        resumed=decode_checkpoint(record["resumed"], rooms) if "resumed" in record else None,
    )
    sound = {
        "difficulty": replay.difficulty in FULL_HEALTH,
        "final room": replay.manifest.final in (None, *range(LAST_LEVEL + 1)),
        "start": number in rooms and replay.start_cell in open_cells(rooms[number].room),
        "length": sum(ticks for _, ticks in replay.steps) <= _MOST_TICKS,
        "trail": bool(replay.trail)
        and all(m.room in rooms and 0 <= m.x <= WIDTH and 0 <= m.y <= HEIGHT for m in replay.trail),
    }
    for part, holds in sound.items():
        if not holds:
            raise ValueError(f"its {part} makes no sense")
    return replay


def _mark(values: list[Any]) -> Mark:
    tick, room, x, y = values
    return Mark(int(tick), int(room), float(x), float(y))
