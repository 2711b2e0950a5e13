"""A room as keys and locks divide it: a few zones, and which of them touch."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from game.content.tiles import Opener, Pickup
from game.core.cells import Cell
from game.level.reachability import exits_beside, find_buttons, flood, regions, walkable_from
from game.level.room import NEIGHBOURS, Room, find_tiles


@dataclass
class Zone:
    """Open ground, a set of joined locks, or a key that cannot be walked round."""

    lock: Cell | None = None
    key: Cell | None = None
    loose_keys: list[Cell] = field(default_factory=list)
    """Keys that a player here can take or leave."""
    has_button: bool = False
    starts: set[Cell] = field(default_factory=set)
    exits: dict[Cell, int] = field(default_factory=dict)
    beside: set[int] = field(default_factory=set)


def find_keys(room: Room) -> list[Cell]:
    return find_tiles(room, lambda tile: tile.pickup is Pickup.KEY)


def find_locks(room: Room) -> list[Cell]:
    return find_tiles(room, lambda tile: tile.opened_by is Opener.KEY)


def joined_locks(room: Room, lock: Cell) -> tuple[Cell, ...]:
    """All the locks that a key opens when it is used on this one, nearest first."""
    return tuple(flood([lock], set(find_locks(room))))


def lock_sets(room: Room) -> list[tuple[Cell, ...]]:
    """Each set of joined locks, in reading order."""
    sets: list[tuple[Cell, ...]] = []
    for lock in find_locks(room):
        if not any(lock in joined for joined in sets):
            sets.append(joined_locks(room, lock))
    return sets


def zones_of(room: Room, start_cells: Iterable[Cell]) -> dict[int, Zone]:
    """The zones by number. Whatever else can be opened counts as open ground."""
    starts, buttons = set(start_cells), find_buttons(room)
    ground = walkable_from(room, starts)
    keys = [key for key in find_keys(room) if key in ground]
    locks = {lock: joined for joined in lock_sets(room) for lock in joined if lock in ground}
    floor = sorted(ground.difference(keys, locks))
    parts = regions(floor) | locks | {key: (key,) for key in keys}
    firsts = dict.fromkeys(part[0] for part in parts.values())
    number_at = {cell: number for number, first in enumerate(firsts) for cell in parts[first]}
    zones = {}
    for number, first in enumerate(firsts):
        cells = set(parts[first])
        around = {number_at.get(near, number) for cell in cells for near in NEIGHBOURS[cell]}
        zones[number] = Zone(
            lock=first if first in locks else None,
            key=first if first in keys else None,
            has_button=not cells.isdisjoint(buttons),
            starts=starts & cells,
            exits=exits_beside(room, cells),
            beside=around - {number},
        )
    while [number for number in list(zones) if number in zones and _merge_from(zones, number)]:
        pass
    return zones


def _merge_from(zones: dict[int, Zone], number: int) -> bool:
    """Merge this zone into a neighbour, or else the touching keys that it is one of."""
    group = [number]
    for each in group:
        if zones[each].key:
            group += [n for n in sorted(zones[each].beside) if zones[n].key and n not in group]
    return _merge(zones, [number]) or _merge(zones, group)


def _merge(zones: dict[int, Zone], numbers: list[int]) -> bool:
    """Make zones part of a neighbour, if they lead nowhere that the neighbour does not."""
    parts = [zones[number] for number in numbers]
    if any(part.lock or part.has_button or part.starts for part in parts):
        return False
    around = {other for part in parts for other in part.beside}.difference(numbers)
    exits = {door for part in parts for door in part.exits}
    for other in sorted(around):
        host, rest = zones[other], around - {other}
        if (
            not (rest and (host.lock or host.key))
            and rest <= host.beside
            and exits <= {*host.exits}
        ):
            host.loose_keys += [
                key for part in parts for key in (part.key, *part.loose_keys) if key
            ]
            for number in numbers:
                del zones[number]
            for neighbour in around:
                zones[neighbour].beside.difference_update(numbers)
            return True
    return False
