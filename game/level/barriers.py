"""From which side of a room its crates, gates, bars and raised blocks can be opened."""

from collections.abc import Collection
from typing import NamedTuple

from game.content.tiles import Mover, Opener
from game.core.cells import Cell
from game.level.reachability import (
    exits_beside,
    exits_from,
    flood,
    has_narrow_pit,
    open_cells,
    regions,
)
from game.level.room import NEIGHBOURS, Room, find_tiles
from game.level.switches import find_switches, has_shooter

BARRIERS = (Opener.FIRE, Opener.BRAZIERS, Opener.VICTORY, Opener.SWITCH)
"""What opens without a key, but not from every side."""
_MOST_TRIED = 40


class Hindrance(NamedTuple):
    """Some of what opens a kind of barrier is out of reach."""

    lifted_by: tuple[frozenset[Cell], ...]
    """Each set of locks and crates that would bring it within reach, by their first cells."""
    by_an_enemy: bool
    """Whether an enemy that is out of reach might be lured into doing the work."""
    by_a_dash: bool = False


def is_hopeless(how: Hindrance | None) -> bool:
    return how is not None and not any(how)


def find_opened_by(room: Room, opener: Opener) -> list[Cell]:
    return find_tiles(room, lambda tile: tile.opened_by is opener)


def hindrance(room: Room, start: Cell, opener: Opener) -> Hindrance | None:
    """None if all that it takes can be reached from `start`, or is not in the room at all."""
    passable = _passable(room, opener)
    found = _hindrance_within(room, start, opener, passable)
    # Fire may be carried over a pit by whatever flies, but a switch must be stood beside.
    if found or opener is not Opener.SWITCH or not has_narrow_pit(room):
        return found
    pits = find_tiles(room, lambda tile: tile.bottomless)
    on_foot = _hindrance_within(room, start, opener, passable.difference(pits))
    return on_foot and on_foot._replace(by_a_dash=True)


def _hindrance_within(
    room: Room, start: Cell, opener: Opener, passable: set[Cell]
) -> Hindrance | None:
    doors = regions(find_opened_by(room, Opener.KEY))
    doors |= regions(find_opened_by(room, opener) if opener is Opener.FIRE else ())
    passable = passable.difference(doors).union(doors.get(start, ()))
    first = set(flood([start], passable))
    if _is_within(room, first, opener):
        return None
    lifted_by: list[frozenset[Cell]] = []
    tried = [(frozenset[Cell](), first)]
    for opened, near in tried:
        met = {doors[c] for cell in near for c in NEIGHBOURS[cell] if c in doors and c not in near}
        for door in sorted(met):
            wider, more = set(flood([*near, *door], passable)), opened | {door[0]}
            leads_on = len(wider) > len(near) + len(door) or _touches_more(door, near, doors)
            if any(each <= more for each in lifted_by):
                continue
            if _is_within(room, wider, opener):
                lifted_by.append(more)
            elif leads_on and len(tried) < _MOST_TRIED and (more, wider) not in tried:
                tried.append((more, wider))
    return Hindrance(tuple(lifted_by), _might_be_helped(room, first, opener))


def _touches_more(door: Collection[Cell], near: set[Cell], doors: Collection[Cell]) -> bool:
    around = {c for cell in door for c in NEIGHBOURS[cell]}.difference(door, near)
    return not around.isdisjoint(doors)


def exits_opened_from_behind(room: Room, start: Cell, *openers: Opener) -> set[int]:
    """The levels whose exits are cut off from `start` by barriers that open from the far side."""
    found = set()
    for opener in (each for each in openers if find_opened_by(room, each)):
        if not _is_within(room, near := set(flood([start], _passable(room, opener))), opener):
            found |= {*exits_from(room, start).values()} - {*exits_beside(room, near).values()}
    return found


def _passable(room: Room, shut: Opener) -> set[Cell]:
    """Where a walker or an arrow can go, if all but one kind of barrier is open."""
    others = find_tiles(room, lambda tile: tile.opened_by and tile.opened_by is not shut)
    return {*open_cells(room, Mover.FLYER), *others}


def _is_within(room: Room, near: set[Cell], opener: Opener) -> bool:
    """Whether `near` has all that opens that kind of barrier."""
    if opener is Opener.VICTORY:
        return near.issuperset(room.enemies)
    if opener is Opener.SWITCH:
        switches = find_switches(room)
        return any(has_shooter(room) or not near.isdisjoint(NEIGHBOURS[c]) for c in switches)
    fires = find_tiles(room, lambda tile: tile.ignites)
    braziers = find_tiles(room, lambda tile: tile.stays_lit) if opener is Opener.BRAZIERS else []
    has_fire = not (fires and near.isdisjoint(fires))
    return has_fire and not any(near.isdisjoint(NEIGHBOURS[cell]) for cell in braziers)


def _might_be_helped(room: Room, near: set[Cell], opener: Opener) -> bool:
    if opener is Opener.SWITCH:
        return False
    beyond = [enemy for cell, enemy in room.enemies.items() if cell not in near]
    if opener is Opener.VICTORY:
        return bool(find_tiles(room, lambda tile: tile.harm)) or any(e.shoots for e in beyond)
    return any(e.shoots or (e.chases and Mover.CAUTIOUS not in e.mover) for e in beyond)
