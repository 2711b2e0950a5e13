"""The file that Send my runs writes. Anyone may have made one, so all of it is checked."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated, cast

from msgspec import Meta, Struct, structs

from game.content.content import BUILT_IN
from game.core.ticks import seconds
from game.core.words import mark, tr
from game.dungeon.replay import records
from game.dungeon.replay.carried import ContentRecord, Detail, decode_content, encode_content
from game.dungeon.replay.files import ReplayError, read_replay
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.room_state import Visit
from game.dungeon.rules.versions import RULES
from game.dungeon.runs.playing import Results, tries_in
from game.dungeon.runs.tries import Runs, Try
from game.level.fingerprints import as_played
from game.level.manifest import LONGEST_NAME
from game.storage import schema
from game.storage.file_kinds import JSON, REPLAY, RUNS, kind_at
from game.storage.preferences.nickname import LONGEST as LONGEST_PLAYER_NAME
from game.storage.preferences.settings import Difficulty
from game.storage.reading import MEBIBYTE
from game.storage.schema import Count, InvalidDataError, LaterReleaseError, Record
from game.storage.text import UnreadableError, read_limited

SUFFIX = ".runs"
LONGEST_NOTE = 500
MOST_BYTES, MOST_TRIES, MOST_TICKS = 16 * MEBIBYTE, 20_000, seconds(24 * 3600)
_MOST_ROOMS, _MOST_CONTENTS, _MOST_EDITIONS = 10_000, 1000, 100
_FORMAT = "infame-runs"
_HOLDS = (  # Not translated, as no stored file changes with the language.
    "One player's tries at one campaign of the game Infame: the rooms, the keys pressed in them, "
    "a random number for this player in this campaign, and any name and note that they gave."
)
_KEY = f"(?:{'|'.join(Controls._fields)})"
_STEP = rf"(?:wait|{_KEY}(?:\+{_KEY})*+):[1-9][0-9]{{0,8}}"
_INPUTS = re.compile(rf"{_STEP}(?: {_STEP})*+")
_Hex = Annotated[
    str,
    Meta(
        pattern=r"\A[0-9a-f]{0,32}\Z", description=mark("up to 32 of the digits 0 to 9 and a to f")
    ),
]
_JOINERS = "\u200c\u200d"  # Persian words and emoji need them.
_LATER = mark("It is from a later release. Update Infame to open it.")


class _RoomRecord(records.RoomRecord, kw_only=True, omit_defaults=True):
    content: ContentRecord | None = None
    """The figures of the campaign's own tokens, as they were when this room was played."""


class _TryRecord(Struct, omit_defaults=True):
    rules: Count
    seed: int
    difficulty: Difficulty
    room: Count
    """Its place in the file's rooms."""
    entrance: records.CheckpointRecord
    edition: _Hex
    inputs: str
    final: bool = False
    can_retreat: bool = False
    alone: bool = False


class _RunsRecord(Record, frozen=True, kw_only=True):
    format: str = _FORMAT
    holds: str = _HOLDS
    title: str = ""
    campaign: _Hex = ""
    player: _Hex = ""
    name: str = ""
    note: str = ""
    rooms: Annotated[
        list[_RoomRecord],
        Meta(max_length=_MOST_ROOMS, description=mark("up to 10,000 rooms")),
    ]
    tries: Annotated[
        list[_TryRecord],
        Meta(min_length=1, max_length=MOST_TRIES, description=mark("from 1 to 20,000 tries")),
    ]


def format_runs(runs: Runs) -> bytes:
    rooms: dict[tuple[object, ...], tuple[int, _RoomRecord]] = {}
    tries = []
    for each in runs.tries:
        room = each.number, each.visit.generated, as_played(each.visit.room)
        if room not in rooms:
            rooms[room] = len(rooms), _encode_room(each.number, each.visit)
        record = _TryRecord(
            rules=each.rules,
            seed=each.seed,
            difficulty=cast(Difficulty, each.difficulty),
            room=rooms[room][0],
            entrance=records.encode_checkpoint(each.start),
            edition=each.edition,
            inputs=each.inputs,
            final=each.is_final,
            can_retreat=each.can_retreat,
            alone=each.alone,
        )
        tries.append(record)
    whole = _RunsRecord(
        title=runs.title,
        campaign=runs.campaign_id,
        player=runs.player_id,
        name=runs.name,
        note=runs.note,
        rooms=[record for _, record in rooms.values()],
        tries=tries,
    )
    return schema.encode(whole) + b"\n"


def parse_runs(data: bytes) -> Runs:
    """Raises `UnreadableError`. Nothing is played, so any refusal is quick."""
    try:
        schema.check_version(value := schema.parse(data), _RunsRecord.VERSION, _FORMAT)
        runs = _decode(schema.validate(value, _RunsRecord))
    except LaterReleaseError as error:
        raise UnreadableError(tr(_LATER)) from error
    except InvalidDataError as error:
        message = mark("It is damaged, or holds no runs: {cause}. Ask for a fresh copy.")
        raise UnreadableError(tr(message, cause=error)) from error
    _require_within_limits(runs.tries)
    return runs


def read_runs(path: Path) -> tuple[Runs, Results]:
    """From Send my runs or a replay, with any results that reading it gave.

    Raises `UnreadableError`, whose message names the file.
    """
    try:
        if (kind := kind_at(path)) is REPLAY or (not kind and path.suffix.lower() == ".replay"):
            return _from_replay(path)
        if kind not in (None, JSON, RUNS):
            remedy = tr("Choose a replay, or a file that Send my runs wrote.")
            raise UnreadableError(f"{tr(kind.name)} {remedy}")
        return parse_runs(read_limited(path, MOST_BYTES)), {}
    except ReplayError as error:
        raise UnreadableError(str(error)) from error
    except UnreadableError as error:
        raise UnreadableError(f"{path}: {error}") from error


def latest_that_fit(tries: Iterable[Try]) -> tuple[Try, ...]:
    """The last of `tries`, as many as one file may hold."""
    kept: list[Try] = []
    editions, ticks = set(), 0
    for each in reversed([*tries][-MOST_TRIES:]):
        editions.add(each.edition)
        if (ticks := ticks + each.ticks) > MOST_TICKS or len(editions) > _MOST_EDITIONS:
            break
        kept.append(each)
    return tuple(reversed(kept))


def _require_within_limits(tries: tuple[Try, ...]) -> None:
    if len(latest_that_fit(tries)) < len(tries):
        message = mark(
            "It holds over 24 hours of play, {tries:,} tries or {editions} editions of the "
            "campaign. Ask for a file that Send my runs wrote."
        )
        raise UnreadableError(tr(message, tries=MOST_TRIES, editions=_MOST_EDITIONS))


def _from_replay(path: Path) -> tuple[Runs, Results]:
    replay = read_replay(path)
    if not replay.playable:
        raise UnreadableError(tr(_LATER))
    played = list(islice(tries_in(replay), MOST_TRIES + 1))
    if not played:
        raise UnreadableError(tr("Nothing was played in it. Choose another replay."))
    runs = Runs(
        tuple(each for each, _ in played), _plain(replay.manifest.title or "", LONGEST_NAME)
    )
    _require_within_limits(runs.tries)
    return runs, {each.key: result for each, result in played}


def _encode_room(number: int, visit: Visit) -> _RoomRecord:
    (record,) = records.encode_rooms({number: visit}, {})
    content = encode_content(visit.room.content, [visit.room], Detail.FIGURES)
    return _RoomRecord(**structs.asdict(record), content=content)


def _decode(record: _RunsRecord) -> Runs:
    if any(each.rules not in RULES for each in record.tries):
        raise LaterReleaseError
    declared = {repr(room.content): room.content or ContentRecord() for room in record.rooms}
    if len(declared) > _MOST_CONTENTS:
        raise InvalidDataError(
            tr("its rooms use over {most:,} sets of declarations", most=_MOST_CONTENTS)
        )
    contents = {
        key: decode_content(structs.replace(each, pictures={}), BUILT_IN)
        for key, each in declared.items()
    }
    rooms = [records.decode_rooms([room], contents[repr(room.content)]) for room in record.rooms]
    return Runs(
        tries=tuple(_decode_try(each, rooms) for each in record.tries),
        title=_plain(record.title, LONGEST_NAME),
        campaign_id=record.campaign,
        player_id=record.player,
        name=_plain(record.name, LONGEST_PLAYER_NAME),
        note=_plain(record.note, LONGEST_NOTE),
    )


def _decode_try(record: _TryRecord, rooms: list[dict[int, Visit]]) -> Try:
    rules = RULES[record.rules]
    if record.room >= len(rooms):
        raise InvalidDataError(tr("one of its rooms is missing"))
    if record.difficulty not in rules.difficulties:
        raise InvalidDataError(tr("its difficulty makes no sense"))
    if not _INPUTS.fullmatch(record.inputs):
        raise InvalidDataError(tr("the inputs of a try make no sense"))
    room = {
        number: replace(visit, room=rules.without_later_tiles(visit.room))
        for number, visit in rooms[record.room].items()
    }
    start = records.decode_checkpoint(structs.replace(record.entrance, kills=0), room)
    if start.health > rules.difficulties[record.difficulty].full_health + start.bonus_health:
        raise InvalidDataError(tr("the player has more health than hearts"))
    run = record.rules, record.seed, record.difficulty
    return Try(
        *run, start, record.final, record.can_retreat, record.inputs, record.edition, record.alone
    )


def _plain(text: str, longest: int) -> str:
    """One line with no control codes, and no marks that reverse the direction of text."""
    kept = (c if c.isprintable() or c in _JOINERS else " " for c in text[:longest])
    return " ".join("".join(kept).split())
