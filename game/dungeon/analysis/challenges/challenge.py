"""What a room asks of someone who plays it alone."""

import hashlib
from dataclasses import dataclass
from functools import cached_property, lru_cache

from game.content.tiles import Pickup
from game.core.cells import Cell
from game.dungeon.analysis.course import course, keys_for
from game.level.campaign.campaign import Campaign
from game.level.reachability import exits_from, flood, walkable_from
from game.level.room import NEIGHBOURS, Room, find_tiles
from game.level.tokens import is_exit
from game.level.zones import find_keys, find_locks


@dataclass(frozen=True)
class Challenge:
    """Come in as the campaign first does, press the button, take the prizes and leave by a goal."""

    number: int
    room: Room
    start_cell: Cell
    goals: tuple[Cell, ...]
    """The exits that lead on. Only in a dead end is the way back among them."""
    prizes: tuple[Cell, ...]
    """The room's keys, or the gems of a dead end that has no key: what one goes there for."""
    keys: int
    """Those brought from other rooms."""

    @cached_property
    def fingerprint(self) -> tuple[str, str]:
        """Of the room's shape, and of the way through it. Neither depends on any room's number."""
        cells = [tuple(cell) for cell in (self.start_cell, *self.goals)]
        return shape_digest(self.room), _digest((cells, self.keys))


def shape(room: Room) -> tuple[str, ...]:
    """The room's values without its exit numbers, which renumbering changes."""
    return tuple("0" if is_exit(value) else value for _, value in room)


@lru_cache(maxsize=2048)
def shape_digest(room: Room) -> str:
    return _digest(shape(room))


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


class Challenges:
    """The challenge of each valid room of a campaign, worked out when it is asked for."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._passages = dict(reversed(campaign.arrivals))
        self._known: dict[int, Challenge] = {}

    def __getitem__(self, number: int) -> Challenge:
        if number not in self._known:
            self._known[number] = self._work_out(number)
        return self._known[number]

    def _work_out(self, number: int) -> Challenge:
        level = self._campaign.levels[number]
        room, passage = level.room, self._passages.get(number)
        start = level.start_cell(passage)
        assert start, "a valid room has somewhere to stand"
        ways = course(level, "normal", [(start, passage.level if passage else None)]).crossings
        doors, onward = exits_from(room, start), {way.target for way in ways}
        goals = tuple(door for door, to in doors.items() if to in onward or not ways)
        keys, ground = _unlock_all(room, start, keys_for(self._campaign, level))
        prizes = [cell for cell in find_keys(room) if cell in ground]
        if not prizes and (not ways or onward <= {ways[0].came_from, number}):
            gems = find_tiles(room, lambda tile: tile.pickup is Pickup.GEM)
            prizes = [cell for cell in gems if cell in ground]
        return Challenge(number, room, start, goals, tuple(prizes), keys)


def _unlock_all(room: Room, start: Cell, most: int) -> tuple[int, set[Cell]]:
    """The keys to bring, up to `most`, to open every lock, and the ground that they open up.

    The room's own keys are spent first, or a key from elsewhere would let a puzzle be skipped.
    """
    walkable = walkable_from(room, [start])
    shut = walkable.intersection(find_locks(room))
    brought = spent = 0
    while True:
        ground = set(flood([start], walkable - shut))
        found = len(ground.intersection(find_keys(room)))
        near = sorted(lock for lock in shut if not ground.isdisjoint(NEIGHBOURS[lock]))
        if not near or spent == found + most:
            return brought, ground
        spent += 1
        brought = max(brought, spent - found)
        shut.difference_update(list(flood(near[:1], shut)))
