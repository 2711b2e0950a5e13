"""A room as keys and locks divide it: a few zones, and which of them touch."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from game.content.tiles import Opener, Pickup
from game.core.cells import Cell
from game.level.reachability import exits_beside, find_buttons, regions, walkable_from
from game.level.room import NEIGHBOURS, Room, find_tiles


@dataclass
class Zone:
    """Open ground, a set of joined locks, or a key that cannot be walked round."""

    lock: Cell | None = None
    key: Cell | None = None
    loose_keys: list[Cell] = field(default_factory=list)
    """Those that a player here can take or leave."""
    has_button: bool = False
    starts: set[Cell] = field(default_factory=set)
    exits: dict[Cell, int] = field(default_factory=dict)
    beside: set[int] = field(default_factory=set)


def find_keys(room: Room) -> list[Cell]:
    return find_tiles(room, lambda tile: tile.pickup is Pickup.KEY)


def find_locks(room: Room) -> list[Cell]:
    return find_tiles(room, lambda tile: tile.opened_by is Opener.KEY)


def zones_of(room: Room, start_cells: Iterable[Cell]) -> dict[int, Zone]:
    """The zones by number. Whatever else can be opened counts as open ground."""
    starts, buttons = set(start_cells), find_buttons(room)
    ground = walkable_from(room, starts)
    keys, locks = ([c for c in find(room) if c in ground] for find in (find_keys, find_locks))
    floor = sorted(ground.difference(keys, locks))
    parts = regions(floor) | regions(locks) | {key: (key,) for key in keys}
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
    while [number for number in list(zones) if _fold(zones, number)]:
        pass
    return zones


def _fold(zones: dict[int, Zone], number: int) -> bool:
    """Make a zone part of a neighbour, if it leads nowhere that the neighbour does not."""
    zone = zones[number]
    if zone.lock or zone.has_button or zone.starts:
        return False
    for other in sorted(zone.beside):
        host, rest = zones[other], zone.beside - {other}
        stays_open = not (rest and (host.lock or host.key))
        if stays_open and rest <= host.beside and zone.exits.keys() <= host.exits.keys():
            host.loose_keys += [*filter(None, [zone.key]), *zone.loose_keys]
            for neighbour in zones.pop(number).beside:
                zones[neighbour].beside.remove(number)
            return True
    return False
