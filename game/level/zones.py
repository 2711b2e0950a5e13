"""A room as keys, locks, barriers and pits divide it: a few zones, and which of them touch."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field

from game.content.tiles import Opener, Pickup, Tile
from game.core.cells import Cell
from game.level.barriers import BARRIERS, Hindrance, find_opened_by, hindrance, is_hopeless
from game.level.bosses import bosses_to_reach
from game.level.reachability import (
    exits_beside,
    find_boots,
    find_buttons,
    flood,
    needs_no_button,
    regions,
    steps_in,
    walkable_from,
)
from game.level.room import NEIGHBOURS, Room, find_tiles
from game.level.switches import find_blocks, past_the_blocks


@dataclass
class Zone:
    """Open ground, joined locks or barriers, boots, or a key that cannot be walked round."""

    opener: Opener | None = None
    shut: tuple[Cell, ...] = ()
    """The locks or the barriers, if it is a set of them."""
    key: Cell | None = None
    boots: Cell | None = None
    loose_keys: list[Cell] = field(default_factory=list)
    """Keys that a player here can take or leave."""
    has_button: bool = False
    bosses: tuple[Cell, ...] = ()
    """Those that can be slain only by a player who gets here."""
    starts: set[Cell] = field(default_factory=set)
    exits: dict[Cell, int] = field(default_factory=dict)
    beside: set[int] = field(default_factory=set)
    slips: dict[int, bool] = field(default_factory=dict)
    """The zones at a corner that must be open to be entered so, and whether the exits must be."""
    dashes: dict[int, Cell] = field(default_factory=dict)
    """The zones that are only a dash away, each with a pit that it crosses."""
    blocked_at: Cell | None = None
    """A block that keeps a player who starts here from something that they may need."""
    repeated: bool = False
    """Whether its cells are in other zones too, because blocks treat the entrances differently."""
    hindered: dict[Opener, Hindrance] = field(default_factory=dict)
    """The kinds of barrier that cannot simply be opened from here."""

    @property
    def lock(self) -> Cell | None:
        return self.shut[0] if self.opener is Opener.KEY else None

    @property
    def must_stay_apart(self) -> bool:
        is_wanted = self.shut or self.boots or self.has_button or self.bosses
        return bool(is_wanted or self.starts or self.slips or self.dashes)


def find_keys(room: Room) -> list[Cell]:
    return find_tiles(room, lambda tile: tile.pickup is Pickup.KEY)


def find_locks(room: Room) -> list[Cell]:
    return find_opened_by(room, Opener.KEY)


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


def is_divided(room: Room) -> bool:
    """Whether it has anything that could split a part of it into zones."""
    has_boots, kept = room.content.has_boots, (Pickup.KEY, Pickup.BOOTS)

    def divides(tile: Tile) -> object:
        return (
            tile.opened_by or tile.swaps or tile.pickup in kept or (has_boots and tile.bottomless)
        )

    return bool(find_tiles(room, divides) or bosses_to_reach(room))


def zones_of(room: Room, start_cells: Iterable[Cell], blocks_down: bool = False) -> dict[int, Zone]:
    """The zones by number. Barriers that can be opened from every start count as open ground."""
    starts = set(start_cells)
    if blocks_down or not find_blocks(room):
        return _merged(_divide(room, starts, walkable_from(room, starts), 0))
    sharing: dict[frozenset[Cell], set[Cell]] = {}
    for start in sorted(starts):
        sharing.setdefault(past_the_blocks(room, start), set()).add(start)
    zones: dict[int, Zone] = {}
    for ground, alike in sharing.items():
        for number, zone in _divide(room, alike, ground, len(zones)).items():
            zone.repeated = len(sharing) > 1
            zone.blocked_at = _first_block(room, alike, ground) if zone.starts else None
            zones[number] = zone
    # Merging could make a key loose for one entrance and leave it a zone for another.
    return zones if len(sharing) > 1 else _merged(zones)


def _divide(room: Room, starts: set[Cell], ground: Set[Cell], lowest: int) -> dict[int, Zone]:
    buttons = starts if needs_no_button(room) else find_buttons(room)
    bosses = bosses_to_reach(room)
    keys, boots = ({c: (c,) for c in find(room) if c in ground} for find in (find_keys, find_boots))
    one_sided = [opener for opener in BARRIERS if _is_one_sided(room, starts, opener)]
    shut: dict[Cell, tuple[Cell, ...]] = {}
    for opener in (Opener.KEY, *one_sided):
        shut |= regions(cell for cell in find_opened_by(room, opener) if cell in ground)
    parts = regions(sorted(ground - {*keys, *boots, *shut})) | shut | keys | boots
    firsts = dict(enumerate(dict.fromkeys(part[0] for part in parts.values()), lowest))
    number_at = {cell: number for number, first in firsts.items() for cell in parts[first]}
    zones = {}
    for number, first in firsts.items():
        cells = set(parts[first])
        around = {number_at.get(near, number) for cell in cells for near in NEIGHBOURS[cell]}
        found = {way: hindrance(room, first, way) for way in one_sided}
        zones[number] = Zone(
            opener=room.tile_at(first).opened_by if first in shut else None,
            shut=shut.get(first, ()),
            key=first if first in keys else None,
            boots=first if first in boots else None,
            has_button=not cells.isdisjoint(buttons),
            bosses=tuple(boss for boss in bosses if boss in cells),
            starts=starts & cells,
            exits=exits_beside(room, cells),
            beside=around - {number},
            hindered={opener: how for opener, how in found.items() if how},
        )
    _add_slips(room.exits, zones, number_at)
    _add_dashes(room, zones, number_at)
    return zones


def _first_block(room: Room, starts: set[Cell], ground: Set[Cell]) -> Cell | None:
    """A block at the edge of `ground`, if something that matters lies past the blocks."""
    whole = walkable_from(room, starts)
    things = {*find_buttons(room), *find_keys(room), *find_boots(room), *bosses_to_reach(room)}
    if things & whole <= ground and exits_beside(room, whole) == exits_beside(room, ground):
        return None
    edge = {near for cell in ground for near in steps_in(room)[cell]}
    return next((c for c in find_blocks(room) if c in edge and c not in ground), None)


def _add_dashes(room: Room, zones: dict[int, Zone], number_at: Mapping[Cell, int]) -> None:
    if (steps := steps_in(room)) is NEIGHBOURS:
        return
    for cell, number in number_at.items():
        for far in steps[cell][len(NEIGHBOURS[cell]) :]:
            other = number_at.get(far, number)
            if other != number and other not in zones[number].beside:
                pit = Cell((cell.x + far.x) // 2, (cell.y + far.y) // 2)
                zones[number].dashes.setdefault(other, pit)


def _merged(zones: dict[int, Zone]) -> dict[int, Zone]:
    while [number for number in list(zones) if number in zones and _merge_from(zones, number)]:
        pass
    return zones


def _is_one_sided(room: Room, starts: set[Cell], opener: Opener) -> bool:
    """Whether some start cannot simply open that kind of barrier.

    Gates and bars count as open if they are worked only from a part that they do not touch.
    """
    if not (barriers := find_opened_by(room, opener)):
        return False
    hindrances = [hindrance(room, start, opener) for start in starts]
    if not any(hindrances) or opener is Opener.FIRE or all(map(is_hopeless, hindrances)):
        return any(hindrances)
    sides = regions(sorted(walkable_from(room, starts).difference(barriers)))
    beside = {sides[near][0] for cell in barriers for near in NEIGHBOURS[cell] if near in sides}
    return not all(is_hopeless(hindrance(room, cell, opener)) for cell in beside)


def _add_slips(
    exits: Mapping[Cell, int], zones: dict[int, Zone], number_at: Mapping[Cell, int]
) -> None:
    """A diagonal step between two pickups or open exits that meet at a corner takes neither."""
    taken = {*exits, *filter(None, (zone.key or zone.boots for zone in zones.values()))}
    pairs = ((a, Cell(a.x + dx, a.y + 1)) for a in sorted(taken) for dx in (-1, 1))
    for a, b in (pair for pair in pairs if pair[1] in taken):
        corners, past_exits = (Cell(a.x, b.y), Cell(b.x, a.y)), (a in exits) + (b in exits)
        for near, far in (each for each in (corners, corners[::-1]) if each[0] in number_at):
            zone, other = zones[number_at[near]], number_at.get(far)
            if far in exits and past_exits < 2:
                zone.exits[far] = exits[far]
            elif other is None or other == number_at[near] or other in zone.beside:
                continue
            elif past_exits or zone.shut or zones[other].shut:
                zone.slips[other] = zone.slips.get(other, True) and bool(past_exits)
            else:
                zone.beside.add(other)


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
    if any(part.must_stay_apart for part in parts):
        return False
    around = {other for part in parts for other in part.beside}.difference(numbers)
    exits = {door for part in parts for door in part.exits}
    for other in sorted(around):
        host, rest = zones[other], around - {other}
        if (
            not (rest and (host.shut or host.key or host.boots))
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
