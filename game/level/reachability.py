"""Where one can walk in a room, and where the player comes in."""

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from game.content.tiles import FLOOR, PLAYER, Mover, Pickup
from game.core.cells import SIDES, Cell, Side, beside, opposite, steps_from
from game.level.room import HEIGHT, INNER, NEIGHBOURS, WIDTH, Room, border_side, find_tiles
from game.level.tokens import is_exit

_INNER = frozenset(INNER)


class Entrance(NamedTuple):
    exit: Cell | None
    """None for a start that is not at an exit."""
    start_cell: Cell


class Passage(NamedTuple):
    """The level that the player came from, and the exit that they took there."""

    level: int
    exit: Cell | None


class Arrival(NamedTuple):
    """A level, and how the player comes into it. The run's start has no passage."""

    number: int
    passage: Passage | None

    @property
    def came_from(self) -> int | None:
        return self.passage.level if self.passage else None


def flood(starts: Iterable[Cell], within: Container[Cell]) -> dict[Cell, int]:
    """The steps to each cell of `within` that can be walked to, nearest first."""
    return steps_from(starts, NEIGHBOURS, within)


def regions(
    cells: Iterable[Cell], neighbours: Mapping[Cell, Iterable[Cell]] = NEIGHBOURS
) -> dict[Cell, tuple[Cell, ...]]:
    """For each of `cells`, the connected region that it belongs to."""
    within = dict.fromkeys(cells)
    found: dict[Cell, tuple[Cell, ...]] = {}
    for cell in within:
        if cell not in found:
            region = tuple(steps_from([cell], neighbours, within))
            found.update(dict.fromkeys(region, region))
    return found


def open_cells(room: Room, mover: Mover = Mover.WALKER) -> list[Cell]:
    """Where a body can stand. A walk ends at an exit, so exits are not among them."""
    shut = {*find_tiles(room, lambda tile: mover & tile.stops), *room.exits}
    return [cell for cell in INNER if cell not in shut]


def line_of_fire(room: Room, start: Cell, side: Side) -> list[Cell]:
    """The cells that an arrow from `start` would fly over, nearest first."""
    cells = []
    while (start := beside(start, side)) in _INNER and not _stops(room, start, Mover.FLYER):
        cells.append(start)
    return cells


def _stops(room: Room, cell: Cell, mover: Mover) -> bool:
    return bool(mover & room.tile_at(cell).stops) or is_exit(room[cell])


def find_boots(room: Room) -> list[Cell]:
    return find_tiles(room, lambda tile: tile.pickup is Pickup.BOOTS)


def ground_of(room: Room) -> list[Cell]:
    """Where the player can stand, once all that can be opened is."""
    return [*open_cells(room), *find_tiles(room, lambda tile: tile.opened_by)]


@lru_cache(maxsize=256)
def dash_steps(room: Room) -> Mapping[Cell, tuple[Cell, ...]]:
    """`NEIGHBOURS`, with the cell across each pit that is one cell wide."""
    if not (pits := find_tiles(room, lambda tile: tile.bottomless)):
        return NEIGHBOURS
    ground, steps = set(ground_of(room)), dict(NEIGHBOURS)
    for pit, side in product(pits, SIDES):
        if {near := beside(pit, opposite(side)), far := beside(pit, side)} <= ground:
            steps[near] += (far,)
    return steps


def has_narrow_pit(room: Room) -> bool:
    """Whether a dash could cross one."""
    return dash_steps(room) != NEIGHBOURS


def steps_in(room: Room) -> Mapping[Cell, tuple[Cell, ...]]:
    """Where the player can go from each cell in one step, or one dash if boots are to be had."""
    return dash_steps(room) if room.content.has_boots or find_boots(room) else NEIGHBOURS


@lru_cache(maxsize=256)
def _regions_of(room: Room) -> dict[Cell, tuple[Cell, ...]]:
    return regions(ground_of(room), steps_in(room))


def on_foot_from(room: Room, start_cell: Cell) -> Collection[Cell]:
    """As `walkable_from`, for a player who comes with no boots, but takes any that are here."""
    ground = flood([start_cell], set(ground_of(room)))
    return _regions_of(room)[start_cell] if ground.keys() & find_boots(room) else ground


def walkable_from(room: Room, start_cells: Iterable[Cell]) -> set[Cell]:
    return set().union(*(_regions_of(room)[start_cell] for start_cell in start_cells))


def exits_beside(room: Room, ground: Container[Cell]) -> dict[Cell, int]:
    return {
        cell: number
        for cell, number in room.exits.items()
        if any(neighbour in ground for neighbour in NEIGHBOURS[cell])
    }


@lru_cache(maxsize=256)
def exits_from(room: Room, start_cell: Cell) -> Mapping[Cell, int]:
    """The exits that can be walked to from `start_cell`."""
    return exits_beside(room, set(_regions_of(room)[start_cell]))


def entrances_onto(room: Room, ground: Container[Cell]) -> list[Entrance]:
    """Each exit with the first cell beside it that is in `ground`.

    If that is a lock or the like, the player comes in just past it, and it stays shut behind them.
    """
    found = []
    for door in exits_beside(room, ground):
        cells: Iterable[Cell] = [near for near in NEIGHBOURS[door] if near in ground]
        if all(_stops(room, cell, Mover.WALKER) for cell in cells):
            cells = flood(cells, ground)
        start_cells = (cell for cell in cells if not _stops(room, cell, Mover.WALKER))
        found += [Entrance(door, cell) for cell in islice(start_cells, 1)]
    return found


def find_buttons(room: Room) -> list[Cell]:
    return find_tiles(room, lambda tile: tile.opens_exits)


def has_hearth(room: Room) -> bool:
    return bool(find_tiles(room, lambda tile: tile.heals))


def needs_no_button(room: Room) -> bool:
    """Whether its exits are open from the start."""
    return has_hearth(room) and not find_buttons(room)


@lru_cache(maxsize=256)
def entrances(room: Room) -> Sequence[Entrance]:
    """The exits from which a button can be reached, in reading order."""
    if needs_no_button(room):
        return entrances_onto(room, _regions_of(room))
    return entrances_onto(room, walkable_from(room, find_buttons(room)))


def player_starts(room: Room, number: int) -> list[Entrance]:
    return [Entrance(None, cell) for cell in room.find(PLAYER)] if number == 0 else []


def player_ground(room: Room, number: int) -> set[Cell]:
    """Every cell that the player can come to."""
    starts = player_starts(room, number) if number == 0 else entrances(room)
    return walkable_from(room, (start.start_cell for start in starts))


@lru_cache(maxsize=256)
def ways_in(room: Room, number: int) -> Sequence[Entrance]:
    """Every place where a run can start, the usual one first.

    Only an invalid room, in a playtest, ever needs the fallbacks.
    """
    ground = open_cells(room)
    doors = entrances(room) or entrances_onto(room, set(ground))
    if found := [*player_starts(room, number), *doors]:
        return found
    bare = room.find(PLAYER) or room.find(FLOOR) or ground
    middle = sorted(bare, key=lambda cell: abs(cell.x - WIDTH // 2) + abs(cell.y - HEIGHT // 2))
    return [Entrance(None, cell) for cell in middle[:1]]


def choose_entrance(room: Room, number: int, passage: Passage | None) -> Entrance | None:
    """Where the player arrives. None if there is nowhere to stand."""
    return best_entrance(room, ways_in(room, number), passage)


def start_cell_in(room: Room, arrival: Arrival) -> Cell:
    entrance = choose_entrance(room, *arrival)
    assert entrance is not None, "only rooms with somewhere to stand are entered"
    return entrance.start_cell


def best_entrance(room: Room, ways: Sequence[Entrance], passage: Passage | None) -> Entrance | None:
    doors = {way.exit: way for way in ways if way.exit}
    if passage is None or not doors:
        return next(iter(ways), None)
    return doors[min(doors, key=lambda door: _door_rank(room, door, passage))]


def _door_rank(room: Room, door: Cell, passage: Passage) -> tuple[bool, bool, int]:
    """Lowest for a door that leads back, then for one facing the exit taken, then the nearest."""
    elsewhere = room[door] != str(passage.level)
    if passage.exit is None:
        return elsewhere, False, 0
    across, down = abs(door.x - passage.exit.x), abs(door.y - passage.exit.y)
    side = border_side(passage.exit)
    if side is None:
        return elsewhere, False, across + down
    return elsewhere, border_side(door) != opposite(side), down if side[0] else across
