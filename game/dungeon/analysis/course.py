"""The pairs of entrance and exit that the bot must get between to prove a room."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from game.content.tiles import Pickup
from game.core.cells import Cell
from game.dungeon.bot.errands import lacks_keys
from game.dungeon.bot.orders import doors_to
from game.dungeon.bot.switching import Aim, fewest_throws
from game.dungeon.rules.inventory import NOTHING, Inventory
from game.dungeon.rules.room_state import Visit
from game.dungeon.rules.world import Checkpoint, World
from game.level.bosses import bosses_to_reach
from game.level.campaign.campaign import Campaign
from game.level.campaign.routes import RoomContext, Routes
from game.level.formats.level_file import Level
from game.level.manifest import Manifest
from game.level.reachability import (
    exits_beside,
    exits_from,
    find_boots,
    find_buttons,
    has_narrow_pit,
    needs_no_button,
    on_foot_from,
    walkable_from,
    ways_in,
)
from game.level.room import Room, find_tiles
from game.level.switches import exits_shut_by_blocks
from game.level.zones import find_keys, find_locks

_PLACEHOLDER = Visit(Room.empty(), generated=True)
LENT = (Pickup.KEY, Pickup.BOOTS)
"""What other rooms can give that opens ways in this one."""


def lending(keys: int, boots: int) -> Inventory:
    return NOTHING.plus(Pickup.KEY, keys).plus(Pickup.BOOTS, min(1, boots))


class Crossing(NamedTuple):
    start_cell: Cell
    target: int
    came_from: int | None = None
    inventory: Inventory = NOTHING
    """What the player is lent, because they could bring it this way from other rooms."""

    def with_boots(self, boots: bool) -> "Crossing":
        return self._replace(inventory=lending(self.inventory[Pickup.KEY], boots))


class Course(NamedTuple):
    """All that a room's verdict depends on, so that a verdict can never be stale."""

    number: int
    room: Room
    crossings: tuple[Crossing, ...]
    """Empty if walls cut every entrance off from every exit that leads on."""
    difficulty: str
    way_on: int | None = None
    """The level that a player who means to win goes to, if that is known."""
    counted_pickups: tuple[Cell, ...] = ()
    """The room's keys and boots that the campaign's checks count on."""
    booted_starts: frozenset[Cell] = frozenset()
    """Where a player may come in with boots, if there is a pit to cross with them."""

    @property
    def first_crossings(self) -> list[Crossing]:
        """Those of a first visit."""
        return [way for way in self.crossings if way.start_cell == self.crossings[0].start_cell]

    @property
    def rated_crossings(self) -> list[Crossing]:
        """The first visit's way on, which is what a designer balances."""
        first = self.first_crossings
        return [way for way in first if way.target == self.way_on] or first

    def pickups_from(self, start_cell: Cell) -> list[Cell]:
        """The counted pickups that no wall cuts off from there."""
        found = (*find_keys(self.room), *find_boots(self.room))
        counted = [cell for cell in found if cell in self.counted_pickups]
        ground = walkable_from(self.room, [start_cell]) if counted else ()
        return [cell for cell in counted if cell in ground]

    def lent_at(self, start_cell: Cell) -> Inventory:
        """For a start that is no entrance, the most that any is lent."""
        ways = [way for way in self.crossings if way.start_cell == start_cell] or self.crossings
        return lending(*(max((way.inventory[what] for way in ways), default=0) for what in LENT))

    def start(self, crossing: Crossing, seed: int, before: Checkpoint | None = None) -> World:
        """`before` is the run just after an earlier visit, whose puzzles are then still solved.

        Its inventory is what that visit gained, which is negative if it spent lent keys.
        """
        # What lies past the exit plays no part, so it need not be built.
        known = dict.fromkeys(self.room.exits.values(), _PLACEHOLDER) | {
            self.number: Visit(self.room)
        }
        campaign = Campaign(manifest=Manifest(content=self.room.content))
        world = World(campaign, seed, self.difficulty, self.number, crossing.start_cell, known)
        here = replace(world.checkpoint, inventory=crossing.inventory)
        if before:
            left = {self.number: replace(before.visits[self.number], slain=frozenset())}
            held = (max(0, before.inventory[what] + crossing.inventory[what]) for what in LENT)
            here = replace(here, visits=left, inventory=lending(*held))
        if before or crossing.inventory:
            world.enter(here)
        return world


def courses(campaign: Campaign, difficulty: str, levels: Iterable[Level] = ()) -> dict[int, Course]:
    """The course of each valid room, or of each of `levels`, by level number."""
    routes = Routes.of(campaign)
    valid = (level for level in levels or campaign.levels.values() if level.valid)
    return {level.number: course_in(level, routes.context(level), difficulty) for level in valid}


def course_in(level: Level, context: RoomContext, difficulty: str) -> Course:
    """A room's course in a campaign."""
    found = course(level, difficulty, [(way.start_cell, way.came_from) for way in context.ways_in])
    found = found._replace(booted_starts=_booted_starts(found, context))

    def lent(crossing: Crossing) -> Crossing:
        ways = [way for way in context.ways_in if way.start_cell == crossing.start_cell]
        keys = max((way.keys for way in ways), default=context.keys)
        is_sure = bool(ways) and all(way.boots == {True} for way in ways)
        return crossing._replace(inventory=lending(keys, is_sure))

    every = list(map(lent, found.crossings))
    if every:  # The way on may be back, as from a room that holds a key.
        every += [way for way in _turned(level, every[0], context.way_on) if way not in every]
    every = _with_needed_boots(found, every)
    due, crossings = _due(found._replace(crossings=tuple(every)), context), []
    for start in dict.fromkeys(way.start_cell for way in every):
        own = [way for way in every if way.start_cell == start]
        # Every entrance must be shown to have some way out.
        back = _with_needed_boots(found, _turned(level, own[0], own[0].came_from))
        crossings += [way for way in own if way in due] or back or own
    counted = (*context.counted_keys, *_counted_boots(level.room, context))
    return found._replace(
        crossings=tuple(crossings), way_on=context.way_on, counted_pickups=counted
    )


def _booted_starts(whole: Course, context: RoomContext) -> frozenset[Cell]:
    if not (whole.room.content.has_boots and has_narrow_pit(whole.room)):
        return frozenset()
    if not context.ways_in:
        return frozenset(way.start_cell for way in whole.crossings)
    return frozenset(way.start_cell for way in context.ways_in if True in way.boots)


def _counted_boots(room: Room, context: RoomContext) -> list[Cell]:
    """One pair, unless every player has some already."""
    starts = [way.start_cell for way in context.ways_in if False in way.boots]
    pairs = find_boots(room)
    return [cell for cell in pairs if any(cell in on_foot_from(room, s) for s in starts)][:1]


def _with_needed_boots(whole: Course, ways: list[Crossing]) -> list[Crossing]:
    return [way.with_boots(True) if _needs_boots(whole, way) else way for way in ways]


def _needs_boots(whole: Course, way: Crossing) -> bool:
    """Whether boots from elsewhere may be brought this way, and it cannot be done without."""
    if way.start_cell not in whole.booted_starts or way.inventory[Pickup.BOOTS]:
        return False
    if _is_across_a_pit(whole.room, way):
        return True
    if not find_tiles(whole.room, lambda tile: tile.opened_by or tile.swaps):
        return False
    walker, dasher = (whole.start(way.with_boots(boots), 0).room_state for boots in (False, True))
    aim = Aim(doors_to(walker, way.target, None))
    return fewest_throws(walker, aim) is None and fewest_throws(dasher, aim) is not None


def _is_across_a_pit(room: Room, way: Crossing) -> bool:
    ground = on_foot_from(room, way.start_cell)
    is_pressed = needs_no_button(room) or any(cell in ground for cell in find_buttons(room))
    is_open = is_pressed and all(boss in ground for boss in bosses_to_reach(room))
    return not (is_open and way.target in exits_beside(room, ground).values())


def _turned(level: Level, crossing: Crossing, target: int | None) -> list[Crossing]:
    """The crossing from the same entrance to `target`, if there is one."""
    targets = set(exits_from(level.room, crossing.start_cell).values())
    return [crossing._replace(target=to) for to in targets if to == target]


def _due(whole: Course, context: RoomContext) -> list[Crossing]:
    """All but a shortcut from the wrong side, and an exit whose keys come by another entrance.

    The campaign's checks tell of any room that is lost because blocks or a pit cut a way off.
    """
    blocked = {(way.start_cell, target) for way in context.ways_in for target in way.blocked}
    shortcuts = {(way.start_cell, target) for way in context.ways_in for target in way.shortcuts}
    direct: list[Crossing] = []
    for way in whole.crossings:
        is_barefoot = whole.room.content.has_boots and not way.inventory[Pickup.BOOTS]
        if (way.start_cell, way.target) in blocked or (
            is_barefoot and way.target != context.way_on and _is_across_a_pit(whole.room, way)
        ):
            continue
        # Someone who comes back the way that they first went has opened it.
        out = next((each for each in direct if each.target == way.came_from), None)
        if (way.start_cell, way.target) not in shortcuts or (out and out.came_from == way.target):
            direct.append(way)
    if not find_locks(whole.room):
        return direct
    keyless = [way for way in direct if lacks_keys(whole.start(way, 0).room_state, way.target)]
    unlocked = {way.target for way in direct if way not in keyless}
    return [way for way in direct if not (way in keyless and way.target in unlocked)]


def course(
    level: Level, difficulty: str, arrivals: list[tuple[Cell, int | None]] | None = None
) -> Course:
    """A room's course. Without `arrivals` from a campaign, every entrance is tried."""
    room, is_alone = level.room, not arrivals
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
        if is_alone and crossings:  # Blocks may be meant to be passed one way only.
            targets -= exits_shut_by_blocks(room, start)
        if came_from != level.number:  # After a loop, the way back would pass for a way on.
            leads_on |= bool(targets - back)
            has_onward_exit |= not back.issuperset(room.exits.values())
        # Going back out counts only in a dead end.
        for target in sorted(targets - back or targets):
            crossings.setdefault((start, target), Crossing(start, target, came_from))
    if has_onward_exit and not leads_on:
        crossings = {}
    return Course(level.number, room, tuple(crossings.values()), difficulty)
