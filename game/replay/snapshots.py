"""A run's rooms and its state at a room's entrance, as the plain data of replays and saves."""

import csv
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from game.dungeon.tuning import BURN, FULL_HEALTH
from game.dungeon.world import Threshold, Visit
from game.level._csv import format_room
from game.level._room import SIDE_NAMES, Cell, Room
from game.level._tokens import LAST_LEVEL
from game.level._walks import open_cells
from game.storage.home import Record
from game.storage.keepsake import typed, whole

_SIDES = {name: side for side, name in SIDE_NAMES.items()}


def express_rooms(visits: Mapping[int, Visit], names: Mapping[int, str]) -> list[Record]:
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


def interpret_rooms(records: list[Record]) -> dict[int, Visit]:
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


def express_threshold(threshold: Threshold) -> Record:
    return {
        "room": threshold.number,
        "stand": threshold.stand,
        "health": int(threshold.health),
        "facing": SIDE_NAMES[threshold.facing],
        "burn": threshold.burn,
        "dose": threshold.dose,
        "previous": threshold.previous,
        "rooms_entered": threshold.rooms_entered,
        "kills": threshold.kills,
        "visits": [
            {"room": number, "opened": visit.opened, "slain": sorted(visit.slain)}
            for number, visit in threshold.visits.items()
        ],
    }


def interpret_threshold(record: Record, rooms: Mapping[int, Visit]) -> Threshold:
    visits = {
        whole(told, "room"): replace(
            rooms[told["room"]],
            opened=typed(told, "opened", bool),
            slain=frozenset(_cell(*cell) for cell in told["slain"]),
        )
        for told in record["visits"]
    }
    threshold = Threshold(
        number=whole(record, "room"),
        stand=_cell(*record["stand"]),
        health=whole(record, "health", 1, max(FULL_HEALTH.values())),
        facing=_SIDES[record["facing"]],
        burn=whole(record, "burn", 0, BURN),
        dose=whole(record, "dose", 0, BURN),
        previous=None if record["previous"] is None else whole(record, "previous", 0, LAST_LEVEL),
        visits=visits,
        rooms_entered=whole(record, "rooms_entered", 1),
        kills=whole(record, "kills"),
    )
    if threshold.stand not in open_cells(visits[threshold.number].room):
        raise ValueError("the player is in a wall")
    return threshold


def _cell(x: object, y: object) -> Cell:
    if type(x) is not int or type(y) is not int:
        raise ValueError("a cell must be a column and a row")
    return Cell(x, y)
