"""The records that replays and saves share: a run's rooms, and its checkpoint."""

import csv
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from game.content.content import Content
from game.content.tiles import Pickup
from game.core.cells import DIRECTIONS, SIDE_NAMES, Cell
from game.core.words import mark, tr
from game.dungeon.rules.inventory import NOTHING
from game.dungeon.rules.room_state import Visit
from game.dungeon.rules.tuning import BURN, HEART_HEALTH, MOST_VESSELS
from game.dungeon.rules.versions import DIFFICULTIES
from game.dungeon.rules.world import Checkpoint
from game.level.formats.csv_text import format_room
from game.level.reachability import open_cells
from game.level.room import HEIGHT, WIDTH, Room, find_tiles
from game.level.tokens import LAST_LEVEL
from game.storage.schema import Count, InvalidDataError, between, one_of

_Cell = Annotated[Cell, Meta(description=mark("a column and a row"))]
LevelNumber = Annotated[int, between(0, LAST_LEVEL)]
_MOST_HEALTH = max(each.full_health for each in DIFFICULTIES.values())


class RoomRecord(Struct, kw_only=True):
    number: LevelNumber
    name: str | None = None
    generated: bool
    grid: Annotated[tuple[str, ...], Meta(description=mark("a list of CSV lines"))]


class _VisitRecord(Struct, omit_defaults=True):
    room: LevelNumber
    opened: bool
    slain: list[_Cell]
    gone: list[_Cell] = []
    lit: list[_Cell] = []


class CheckpointRecord(Struct, omit_defaults=True):
    room: LevelNumber
    stand: _Cell
    health: Annotated[int, between(1)]
    facing: Annotated[str, one_of(DIRECTIONS)]
    burn: Annotated[int, between(0, BURN)]
    dose: Annotated[int, between(0, BURN)]
    previous: LevelNumber | None
    rooms_entered: Annotated[int, between(1)]
    kills: Count
    visits: list[_VisitRecord]
    keys: Count = 0
    gems: Count = 0
    spent: Count = 0
    boots: Count = 0
    vessels: Annotated[int, between(0, MOST_VESSELS)] = 0
    one_life: bool = False


def encode_rooms(visits: Mapping[int, Visit], names: Mapping[int, str]) -> list[RoomRecord]:
    return [
        RoomRecord(number=n, name=names.get(n), generated=visit.generated, grid=_grid(visit.room))
        for n, visit in visits.items()
    ]


@lru_cache(maxsize=256)
def _grid(room: Room) -> tuple[str, ...]:
    return tuple(format_room(room).split("\n")[:-1])


def decode_rooms(records: list[RoomRecord], content: Content) -> dict[int, Visit]:
    return {each.number: Visit(_room(each.grid, content), each.generated) for each in records}


def _room(grid: tuple[str, ...], content: Content) -> Room:
    try:
        rows = list(csv.reader(grid))
    except csv.Error as error:
        raise InvalidDataError(tr("one of its rooms is not a grid")) from error
    if list(map(len, rows)) != [WIDTH] * HEIGHT:
        raise InvalidDataError(
            tr("a room has {rows} rows of {columns} values", rows=HEIGHT, columns=WIDTH)
        )
    if not open_cells(room := Room.from_rows(rows, content)):
        raise InvalidDataError(tr("one of its rooms has nowhere to stand"))
    return room


def encode_checkpoint(checkpoint: Checkpoint) -> CheckpointRecord:
    return CheckpointRecord(
        room=checkpoint.number,
        stand=checkpoint.start_cell,
        health=int(checkpoint.health),
        facing=SIDE_NAMES[checkpoint.facing],
        burn=checkpoint.burn,
        dose=checkpoint.dose,
        previous=checkpoint.previous,
        rooms_entered=checkpoint.rooms_entered,
        kills=checkpoint.kills,
        visits=[
            _VisitRecord(n, v.opened, *map(sorted, (v.slain, v.gone, v.lit)))
            for n, v in checkpoint.visits.items()
        ],
        keys=checkpoint.inventory[Pickup.KEY],
        gems=checkpoint.inventory[Pickup.GEM],
        spent=checkpoint.inventory.spent,
        boots=checkpoint.inventory[Pickup.BOOTS],
        vessels=checkpoint.inventory[Pickup.VESSEL],
        one_life=checkpoint.one_life,
    )


def decode_checkpoint(record: CheckpointRecord, rooms: Mapping[int, Visit]) -> Checkpoint:
    visited = {visit.room for visit in record.visits}
    if record.room not in visited or not visited.issubset(rooms):
        raise InvalidDataError(tr("one of its rooms is missing"))
    if record.stand not in open_cells(rooms[record.room].room):
        raise InvalidDataError(tr("the player is in a wall"))
    if record.health > _MOST_HEALTH + HEART_HEALTH * record.vessels:
        raise InvalidDataError(tr("the player has more health than hearts"))
    held = NOTHING.plus(Pickup.KEY, record.keys).plus(Pickup.GEM, record.gems).paying(record.spent)
    return Checkpoint(
        number=record.room,
        start_cell=record.stand,
        health=record.health,
        facing=DIRECTIONS[record.facing],
        burn=record.burn,
        dose=record.dose,
        previous=record.previous,
        visits={visit.room: _decode_visit(visit, rooms[visit.room]) for visit in record.visits},
        rooms_entered=record.rooms_entered,
        kills=record.kills,
        inventory=held.plus(Pickup.BOOTS, record.boots).plus(Pickup.VESSEL, record.vessels),
        one_life=record.one_life,
    )


def _decode_visit(record: _VisitRecord, visit: Visit) -> Visit:
    slain, gone, lit = map(frozenset, (record.slain, record.gone, record.lit))
    if not (gone | lit).issubset(find_tiles(visit.room, lambda tile: tile.changes)):
        raise InvalidDataError(tr("a cell that cannot change is taken, opened or lit"))
    return replace(visit, opened=record.opened, slain=slain, gone=gone, lit=lit)
