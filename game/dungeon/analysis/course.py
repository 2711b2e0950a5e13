"""The pairs of entrance and exit that the bot must get between to prove a room."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from game.content.tiles import Pickup
from game.core.cells import Cell
from game.dungeon.rules.inventory import NOTHING, Inventory
from game.dungeon.rules.room_state import Visit
from game.dungeon.rules.world import Checkpoint, World
from game.level.campaign.campaign import Campaign
from game.level.formats.level_file import Level
from game.level.reachability import Passage, exits_from, ways_in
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
    """What the player may bring, as the rest of the campaign holds it."""

    @property
    def first_crossings(self) -> list[Crossing]:
        """Those of a first visit, which is what a designer balances."""
        return [way for way in self.crossings if way.start_cell == self.crossings[0].start_cell]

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
    passages = passages_of(campaign)
    return {
        number: course_in(
            level,
            passages.get(number, []),
            difficulty,
            keys_for(campaign, level),
            shortcuts_of(level, passages),
        )
        for number, level in campaign.levels.items()
        if level.valid
    }


def passages_of(campaign: Campaign) -> dict[int, list[Passage | None]]:
    passages: dict[int, list[Passage | None]] = {}
    for number, passage in campaign.arrivals:
        passages.setdefault(number, []).append(passage)
    return passages


def shortcuts_of(level: Level, passages: Mapping[int, list[Passage | None]]) -> set[int]:
    """The levels that it has a shortcut to, and that are first come to by a longer way."""
    firsts = (
        (target, first) for target in level.shortcuts for first in passages.get(target, [])[:1]
    )
    return {target for target, first in firsts if not first or first.level != level.number}


def keys_for(campaign: Campaign, level: Level) -> int:
    """The keys that a player might bring: those in other rooms, up to one for each lock."""
    others = (each for n, each in campaign.levels.items() if n != level.number and each.valid)
    return len(list(islice((key for each in others for key in each.keys), len(level.locks))))


def course_in(
    level: Level, passages: list[Passage | None], difficulty: str, keys: int, shortcuts: set[int]
) -> Course:
    """A room's course in a campaign where these passages lead into it.

    A shortcut is proved only from behind, by the crossings that open it.
    """
    starts = ((level.start_cell(way), way.level if way else None) for way in passages)
    found = course(level, difficulty, [(start, came_from) for start, came_from in starts if start])
    onward = tuple(way for way in found.crossings if way.target not in shortcuts)
    return found._replace(
        inventory=NOTHING.plus(Pickup.KEY, keys), crossings=onward or found.crossings
    )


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
