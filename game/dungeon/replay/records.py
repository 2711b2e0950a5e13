"""A run's rooms and its state at a room's entrance, as the plain data of replays and saves."""

import csv
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from game.core.cells import SIDE_NAMES, Cell
from game.dungeon.tuning import BURN, FULL_HEALTH
from game.dungeon.world import Checkpoint, Visit
from game.level.csv_text import format_room
from game.level.reachability import open_cells
from game.level.room import Room
from game.level.tokens import LAST_LEVEL
from game.storage.home import Record
from game.storage.json_store import typed, whole

_SIDES = {name: side for side, name in SIDE_NAMES.items()}


def encode_rooms(visits: Mapping[int, Visit], names: Mapping[int, str]) -> list[Record]:
    return [
        {
            "number": number,
            "name": names.get(number),
            "generated": visit.generated,
            "grid": _grid(visit.room),
        }
        for number, visit in visits.items()
    ]


@lru_cache(maxsize=256)
def _grid(room: Room) -> tuple[str, ...]:
    return tuple(format_room(room).split("\n")[:-1])


def decode_rooms(records: list[Record]) -> dict[int, Visit]:
    try:
        rooms = {
            whole(record, "number", 0, LAST_LEVEL): Visit(
                Room.from_rows(csv.reader(record["grid"])), typed(record, "generated", bool)
            )
            for record in records
        }
    except csv.Error as error:
        raise ValueError("one of its rooms is not a grid") from error
    if not all(open_cells(visit.room) for visit in rooms.values()):
        raise ValueError("one of its rooms has nowhere to stand")
    return rooms


def encode_checkpoint(checkpoint: Checkpoint) -> Record:
    return {
        "room": checkpoint.number,
        "stand": checkpoint.start_cell,
        "health": int(checkpoint.health),
        "facing": SIDE_NAMES[checkpoint.facing],
        "burn": checkpoint.burn,
        "dose": checkpoint.dose,
        "previous": checkpoint.previous,
        "rooms_entered": checkpoint.rooms_entered,
        "kills": checkpoint.kills,
        "visits": [
            {"room": number, "opened": visit.opened, "slain": sorted(visit.slain)}
            for number, visit in checkpoint.visits.items()
        ],
    }


def decode_checkpoint(record: Record, rooms: Mapping[int, Visit]) -> Checkpoint:
    visits = {
        whole(told, "room"): replace(
            rooms[told["room"]],
            opened=typed(told, "opened", bool),
            slain=frozenset(_cell(*cell) for cell in told["slain"]),
        )
        for told in record["visits"]
    }
    checkpoint = Checkpoint(
        number=whole(record, "room"),
        start_cell=_cell(*record["stand"]),
        health=whole(record, "health", 1, max(FULL_HEALTH.values())),
        facing=_SIDES[record["facing"]],
        burn=whole(record, "burn", 0, BURN),
        dose=whole(record, "dose", 0, BURN),
        previous=None if record["previous"] is None else whole(record, "previous", 0, LAST_LEVEL),
        visits=visits,
        rooms_entered=whole(record, "rooms_entered", 1),
        kills=whole(record, "kills"),
    )
    if checkpoint.start_cell not in open_cells(visits[checkpoint.number].room):
        raise ValueError("the player is in a wall")
    return checkpoint


def _cell(x: object, y: object) -> Cell:
    if type(x) is not int or type(y) is not int:
        raise ValueError("a cell must be a column and a row")
    return Cell(x, y)
