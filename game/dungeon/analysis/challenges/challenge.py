"""What a room asks of someone who plays it alone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from game.content.tiles import Pickup
from game.core.cells import Cell, steps_from
from game.core.searches import reach
from game.dungeon.analysis.course import course, course_in
from game.dungeon.bot.errands import Greed
from game.level.campaign.campaign import Campaign
from game.level.campaign.exits import START
from game.level.campaign.routes import RoomContext
from game.level.fingerprints import shape_digest, short_digest
from game.level.formats.level_file import Level
from game.level.reachability import (
    Arrival,
    dash_steps,
    exits_beside,
    exits_from,
    find_boots,
    on_foot_from,
    walkable_from,
)
from game.level.room import NEIGHBOURS, Room, find_tiles
from game.level.zones import find_keys, find_locks, joined_locks


@dataclass(frozen=True)
class Challenge:
    """Come in as the campaign first does, press the button, take the prizes and leave by a goal."""

    number: int
    room: Room
    start_cell: Cell
    goals: tuple[Cell, ...]
    """The exits that lead on. Only in a dead end is the way back among them."""
    prizes: tuple[Cell, ...]
    """What must be picked up: the room's keys, or the gems of a dead end that has no key."""
    keys: int
    """Those brought from other rooms."""
    boots: bool = False
    """Whether they are lent. It is no part of the fingerprint, so that medals outlast new boots."""

    @property
    def greed(self) -> Greed:
        """What the bot must fetch to take the prizes."""
        wanted = {self.room.tile_at(cell).pickup for cell in self.prizes}
        return Greed.GEMS if Pickup.GEM in wanted else Greed.ALL if wanted else Greed.NONE

    @cached_property
    def fingerprint(self) -> tuple[str, str]:
        """Of the room's shape, and of the way through it. Neither depends on any room's number."""
        cells = [tuple(cell) for cell in (self.start_cell, *self.goals)]
        return shape_digest(self.room), short_digest((cells, self.keys))


class Challenges(dict[int, Challenge]):
    """The challenge of each valid room of a campaign, worked out when it is asked for."""

    def __init__(self, campaign: Campaign) -> None:
        self._graph = campaign.graph
        self._keys = sum(len(level.keys) for level in campaign.levels.values() if level.valid)

    def __missing__(self, number: int) -> Challenge:
        level, arrival = self._graph.exits.levels[number], self._graph.first_arrival(number)
        room, start = level.room, level.start_cell(arrival.passage)
        assert start, "a valid room has somewhere to stand"
        ways = course(level, "normal", [(start, arrival.came_from)]).crossings
        doors, onward = exits_from(room, start), {way.target for way in ways}
        goals = tuple(door for door, to in doors.items() if to in onward or not ways)
        # Medals are stored under the keys that are lent, so this count must not change.
        elsewhere = min(len(level.locks), self._keys - len(level.keys))
        boots = self._lends_boots(level, start)
        steps = dash_steps(room) if boots or find_boots(room) else NEIGHBOURS
        keys, ground = _unlock_all(room, start, elsewhere, steps)
        prizes = [cell for cell in find_keys(room) if cell in ground]
        if not prizes and (not ways or onward <= {ways[0].came_from, number}):
            gems = find_tiles(room, lambda tile: tile.pickup is Pickup.GEM)
            prizes = [cell for cell in gems if cell in ground]
        found = Challenge(number, room, start, goals, tuple(prizes), keys, boots)
        return self.setdefault(number, found)

    def _lends_boots(self, level: Level, start: Cell) -> bool:
        """If no way leads here without them, or if the room needs them."""
        if not level.room.content.has_boots:
            return False
        if level.number in self._graph.passages and level.number not in self._without_boots:
            return True
        ways = course_in(level, RoomContext([], None, len(level.locks)), "normal").crossings
        return any(way.inventory[Pickup.BOOTS] for way in ways if way.start_cell == start)

    @cached_property
    def _without_boots(self) -> set[int]:
        """The rooms that can be reached before any boots. `Routes` would hold up the screen."""
        exits = self._graph.exits

        def onward(arrival: Arrival) -> list[Arrival]:
            edges = self._graph.edges[arrival]
            if not (start := exits.start_cell(arrival)):
                return edges
            if find_boots(room := exits.levels[arrival.number].room):
                return []
            targets = exits_beside(room, on_foot_from(room, start)).values()
            return [to for to in edges if to.number in targets]

        return {arrival.number for arrival in reach(START, onward)}


def _unlock_all(
    room: Room, start: Cell, most: int, steps: Mapping[Cell, Iterable[Cell]]
) -> tuple[int, set[Cell]]:
    """The keys to bring, up to `most`, to open every lock, and the ground that they open up.

    The room's own keys are spent first, or a key from elsewhere would let a puzzle be skipped.
    """
    walkable = walkable_from(room, [start])
    shut = walkable.intersection(find_locks(room))
    brought = spent = 0
    while True:
        ground = set(steps_from([start], steps, walkable - shut))
        found = len(ground.intersection(find_keys(room)))
        near = sorted(lock for lock in shut if not ground.isdisjoint(NEIGHBOURS[lock]))
        if not near or spent == found + most:
            return brought, ground
        spent += 1
        brought = max(brought, spent - found)
        shut.difference_update(joined_locks(room, near[0]))
