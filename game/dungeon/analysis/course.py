"""The pairs of entrance and exit that the bot must get between to prove a room."""

from dataclasses import replace
from typing import NamedTuple

from game.content.tiles import Pickup
from game.core.cells import Cell
from game.dungeon.rules.inventory import NOTHING, Inventory
from game.dungeon.rules.room_state import Visit
from game.dungeon.rules.world import Checkpoint, World
from game.level.campaign.campaign import Campaign
from game.level.campaign.graph import RoomContext
from game.level.formats.level_file import Level
from game.level.reachability import exits_from, ways_in
from game.level.room import Room

_PLACEHOLDER = Visit(Room.empty(), generated=True)


class Crossing(NamedTuple):
    start_cell: Cell
    target: int
    came_from: int | None = None


class Course(NamedTuple):
    """All that a room's verdict depends on, so that a verdict can never be stale."""

    number: int
    room: Room
    crossings: tuple[Crossing, ...]
    """Empty if walls cut every entrance off from every exit that leads on."""
    difficulty: str
    inventory: Inventory = NOTHING
    """What the player is lent, because other rooms of the campaign hold it."""

    @property
    def first_crossings(self) -> list[Crossing]:
        """Those of a first visit, which is what a designer balances."""
        return [way for way in self.crossings if way.start_cell == self.crossings[0].start_cell]

    @property
    def rated_crossings(self) -> list[Crossing]:
        return self.first_crossings

    def start(self, crossing: Crossing, seed: int, before: Checkpoint | None = None) -> World:
        """`before` is the run just after an earlier visit, whose puzzles are then still solved."""
        # What lies past the exit plays no part, so it need not be built.
        known = dict.fromkeys(self.room.exits.values(), _PLACEHOLDER) | {
            self.number: Visit(self.room)
        }
        world = World(Campaign(), seed, self.difficulty, self.number, crossing.start_cell, known)
        if before:
            left = {self.number: replace(before.visits[self.number], slain=frozenset())}
            world.enter(
                replace(world.checkpoint, visits=left, inventory=before.inventory.only(Pickup.KEY))
            )
        elif self.inventory:
            world.enter(replace(world.checkpoint, inventory=self.inventory))
        return world


def courses(campaign: Campaign, difficulty: str) -> dict[int, Course]:
    """The course of each valid room, by level number."""
    return {
        number: course_in(level, campaign.graph.context(level), difficulty)
        for number, level in campaign.levels.items()
        if level.valid
    }


def course_in(level: Level, context: RoomContext, difficulty: str) -> Course:
    """A room's course in a campaign. A shortcut is proved only from the side that opens it."""
    starts = ((level.start_cell(way), way.level if way else None) for way in context.passages)
    found = course(level, difficulty, [(start, came_from) for start, came_from in starts if start])
    onward = tuple(way for way in found.crossings if way.target not in context.shortcuts)
    lent = NOTHING.plus(Pickup.KEY, context.keys)
    return found._replace(inventory=lent, crossings=onward or found.crossings)


def course(
    level: Level, difficulty: str, arrivals: list[tuple[Cell, int | None]] | None = None
) -> Course:
    """A room's course. Without `arrivals` from a campaign, every entrance is tried."""
    room = level.room
    if not arrivals:
        ways = ways_in(room, level.number)
        arrivals = [(way.start_cell, int(room[way.exit]) if way.exit else None) for way in ways]
        # Guess that it is first entered from the lowest level.
        arrivals.sort(key=lambda arrival: -1 if arrival[1] is None else arrival[1])
    crossings: dict[tuple[Cell, int], Crossing] = {}
    leads_on = has_onward_exit = False
    for start, came_from in arrivals:
        back = {came_from, level.number}
        targets = set(exits_from(room, start).values())
        leads_on |= bool(targets - back) and came_from != level.number
        has_onward_exit |= not back.issuperset(room.exits.values())
        # Going back out counts only in a dead end.
        for target in sorted(targets - back or targets):
            crossings.setdefault((start, target), Crossing(start, target, came_from))
    if has_onward_exit and not leads_on:
        crossings = {}
    return Course(level.number, room, tuple(crossings.values()), difficulty)
