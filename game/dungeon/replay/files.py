"""Replay files, and the recent ones kept in the user's data folder."""

import hashlib
import json
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, cast

from msgspec import Meta, Struct, structs, to_builtins

from game.content.content import BUILT_IN, Content
from game.core.cells import Cell
from game.core.ticks import seconds
from game.core.words import mark, tr
from game.dungeon.replay import records
from game.dungeon.replay.carried import ContentRecord, Detail, decode_content, encode_content
from game.dungeon.replay.replay import Mark, Outcome, Replay
from game.dungeon.rules.controls import format_steps, parse_steps
from game.dungeon.rules.versions import RULES
from game.level.formats.packs import CLEARS
from game.level.formats.picture_files import read_pictures
from game.level.manifest import LONGEST_NAME, Manifest
from game.level.reachability import open_cells
from game.level.room import HEIGHT, WIDTH
from game.level.tokens import LAST_LEVEL
from game.storage.atomic import clear_drafts, remove, write_atomically
from game.storage.paths import home, real
from game.storage.preferences.settings import Difficulty
from game.storage.reading import NotOrdinaryError, TooLongError, read_file
from game.storage.reasons import reason
from game.storage.schema import (
    Count,
    InvalidDataError,
    LaterReleaseError,
    check_version,
    parse,
    validate,
)

_FORMAT, _VERSION = "infame-replay", 2
_MAX_BYTES = 64 << 20
_MAX_TICKS = seconds(24 * 3600)
_KEPT = 30
_Marks = Annotated[list[Mark], Meta(description=mark("a list of [tick, room, x, y]"))]
_Rooms = Annotated[
    list[records.RoomRecord],
    Meta(max_length=LAST_LEVEL + 1, description=mark("up to 10,000 rooms")),
]
_LARGEST = 10**15


class ReplayError(Exception):
    """The message names the file, the cause and the remedy."""


class _ReplayRecord(Struct, omit_defaults=True):
    """What a replay file holds between its format and version, and its checksum."""

    rules: Count
    seed: int
    difficulty: Difficulty
    start: Annotated[tuple[int, int, int], Meta(description=mark("a level, a column and a row"))]
    title: str | None
    final: records.LevelNumber | None
    rooms: _Rooms
    inputs: str
    outcome: Outcome
    trail: _Marks
    hurts: _Marks
    resumed: records.CheckpointRecord | None = None
    themes: tuple[tuple[records.LevelNumber, str], ...] = ()
    content: ContentRecord | None = None


def write_replay(replay: Replay, path: Path, detail: Detail = Detail.PICTURES) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, format_replay(replay, detail))


def format_replay(replay: Replay, detail: Detail = Detail.PICTURES) -> bytes:
    manifest, rooms = replay.manifest, (visit.room for visit in replay.rooms.values())
    # Own themes can change which one a room gets by its number.
    themes = {n: manifest.theme_of(n) for n in replay.rooms} if manifest.own else manifest.themes
    record = _ReplayRecord(
        rules=replay.rules,
        seed=replay.seed,
        difficulty=cast(Difficulty, replay.difficulty),
        start=(replay.number, *replay.start_cell),
        title=manifest.title,
        final=manifest.final,
        rooms=records.encode_rooms(replay.rooms, manifest.names),
        inputs=format_steps(replay.steps),
        outcome=replay.outcome,
        trail=replay.trail,
        hurts=replay.hurts,
        resumed=records.encode_checkpoint(replay.resumed) if replay.resumed else None,
        themes=tuple(themes.items()),
        content=encode_content(manifest.content, rooms, detail, themes.values()),
    )
    fields = {"format": _FORMAT, "version": _VERSION, **to_builtins(record)}
    return _dump({**fields, "checksum": _checksum(fields)}) + b"\n"


def read_replay(path: Path, content: Content = BUILT_IN) -> Replay:
    try:
        data = read_file(path, _MAX_BYTES)
    except (NotOrdinaryError, TooLongError) as error:
        message = tr("{path}: {reason}. Choose a .replay file.", path=path, reason=reason(error))
        raise ReplayError(message) from error
    except OSError as error:
        message = mark("{path} cannot be opened ({reason}). Check the path.")
        raise ReplayError(tr(message, path=path, reason=reason(error))) from error
    replay = parse_replay(data, path, content)
    if (folder := real(path).parent).name != CLEARS or not (own := replay.manifest.own):
        return replay
    # A clear holds no pictures, as its campaign has them.
    pictures = read_pictures(own, folder.parent) | own.files
    return replay.with_content(replay.manifest.with_own(own.with_pictures(pictures)).content)


def parse_replay(data: bytes, path: Path, content: Content) -> Replay:
    """Its own declarations take the place of `content`'s. `path` is only for error messages."""
    try:
        check_version(fields := parse(data), _VERSION, _FORMAT)
        if fields.pop("checksum", None) != _checksum(fields):
            raise InvalidDataError(tr("its checksum does not match"))
        return _decode(validate(fields, _ReplayRecord), content)
    except LaterReleaseError as error:
        message = tr("{path} is from a later release. Update Infame to open it.", path=path)
        raise ReplayError(message) from error
    except InvalidDataError as error:
        message = mark(
            "{path} is damaged, or is not a replay: {cause}. Get a fresh copy, or record it again."
        )
        raise ReplayError(tr(message, path=path, cause=error)) from error


def recent_path(kind: str) -> Path:
    """A new name in the data folder for a "run" or a "playtest"."""
    timestamp = time.strftime("%Y%m%d-%H%M%S") + f"-{time.time_ns() // 1000 % 1_000_000:06}"
    return home() / "replays" / f"{kind}-{timestamp}.replay"


def keep_recent(replay: Replay, path: Path) -> None:
    """Write a replay, and delete the oldest of its kind. Files that were renamed are kept."""
    write_replay(replay, path)
    pattern = path.name.partition("-")[0] + "-????????-??????-??????.replay"
    for old in sorted(other for other in path.parent.glob(pattern) if other != path)[: 1 - _KEPT]:
        remove(old)
    clear_drafts(path.parent.glob(".*"))


def _dump(fields: dict[str, Any], sort_keys: bool = False) -> bytes:
    return json.dumps(fields, separators=(",", ":"), sort_keys=sort_keys).encode()


def _checksum(fields: dict[str, Any]) -> str:
    return hashlib.sha256(_dump(fields, sort_keys=True)).hexdigest()[:16]


def _in_range(numbers: Iterable[float]) -> bool:
    """Rejects NaN, infinity and integers too large for a float, all of which the parser accepts."""
    return all(abs(number) <= _LARGEST for number in numbers)


def _decode(record: _ReplayRecord, content: Content) -> Replay:
    content = decode_content(record.content, content)
    rooms = records.decode_rooms(record.rooms, content)
    names = {room.number: room.name[:LONGEST_NAME] for room in record.rooms if room.name}
    title = record.title and record.title[:LONGEST_NAME]
    number, x, y = record.start
    try:
        steps = parse_steps(record.inputs)
    except ValueError as error:
        raise InvalidDataError(error) from error
    if max(sum(ticks for _, ticks in steps), record.outcome.ticks) > _MAX_TICKS:
        raise InvalidDataError(tr("it lasts over 24 hours"))
    in_rooms = (m.room in rooms and 0 <= m.x <= WIDTH and 0 <= m.y <= HEIGHT for m in record.trail)
    rules = RULES.get(record.rules)
    first = rooms[number].room if number in rooms else None
    if first and rules:
        first = rules.without_later_tiles(first)
    known = not rules or record.difficulty in rules.difficulties
    traced = bool(record.trail) and all(in_rooms) and all(map(_in_range, record.trail))
    hurts = (_in_range(hurt) and max(map(abs, hurt[2:])) < 2 * WIDTH for hurt in record.hurts)
    valid = {
        mark("its difficulty makes no sense"): known,
        mark("its start makes no sense"): first and Cell(x, y) in open_cells(first),
        mark("its trail makes no sense"): traced,
        mark("its list of hurts makes no sense"): all(hurts),
        mark("its outcome makes no sense"): _in_range(structs.astuple(record.outcome)[1:]),
    }
    for fault, holds in valid.items():
        if not holds:
            raise InvalidDataError(tr(fault))
    return Replay(
        rules=record.rules,
        seed=record.seed,
        difficulty=record.difficulty,
        number=number,
        start_cell=Cell(x, y),
        manifest=Manifest(title, record.final, names, themes=dict(record.themes), content=content),
        rooms=rooms,
        steps=steps,
        outcome=record.outcome,
        trail=record.trail,
        hurts=record.hurts,
        resumed=records.decode_checkpoint(record.resumed, rooms) if record.resumed else None,
    )
