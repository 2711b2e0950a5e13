"""What it takes to beat a room: each entrance that is used, with each way on from it."""

from typing import NamedTuple

from game.core.cells import Cell
from game.dungeon.world import Visit, World
from game.level.campaign import Campaign
from game.level.files import Level
from game.level.reachability import choose_entrance, exits_from, ways_in
from game.level.room import Room

_BEYOND = Visit(Room.empty(), generated=True)


class Crossing(NamedTuple):
    start_cell: Cell
    target: int


class Course(NamedTuple):
    """All that a room's verdict depends on, so that a verdict can never be stale."""

    number: int
    room: Room
    crossings: tuple[Crossing, ...]
    """None at all if walls cut every entrance off from every way on."""
    difficulty: str

    def start(self, crossing: Crossing, seed: int) -> World:
        # What lies past the exit plays no part, so it need not be built.
        known = dict.fromkeys(self.room.exits.values(), _BEYOND) | {self.number: Visit(self.room)}
        return World(Campaign(), seed, self.difficulty, self.number, crossing.start_cell, known)


def courses(campaign: Campaign, difficulty: str) -> dict[int, Course]:
    """One for each valid room."""
    used: dict[int, list[tuple[Cell, int | None]]] = {}
    for number, passage in campaign.arrivals:
        level = campaign.levels.get(number)
        if level and level.valid and (way := choose_entrance(level.room, number, passage)):
            used.setdefault(number, []).append((way.start_cell, passage.level if passage else None))
    valid = (level for level in campaign.levels.values() if level.valid)
    return {level.number: course(level, difficulty, used.get(level.number)) for level in valid}


def course(
    level: Level, difficulty: str, arrivals: list[tuple[Cell, int | None]] | None = None
) -> Course:
    """A room that no campaign leads to is tried from every entrance."""
    room = level.room
    if not arrivals:
        ways = ways_in(room, level.number)
        arrivals = [(way.start_cell, int(room[way.exit]) if way.exit else None) for way in ways]
        # Guess that it is first entered from the lowest level.
        arrivals.sort(key=lambda arrival: -1 if arrival[1] is None else arrival[1])
    crossings = []
    leads_on = meant_to = False
    for start_cell, came_from in arrivals:
        back = {came_from, level.number}
        targets = set(exits_from(room, start_cell).values())
        leads_on |= bool(targets - back) and came_from != level.number
        meant_to |= not back.issuperset(room.exits.values())
        # Going back out counts only in a dead end.
        crossings += [Crossing(start_cell, target) for target in sorted(targets - back or targets)]
    walled_off = meant_to and not leads_on
    return Course(
        level.number, room, () if walled_off else tuple(dict.fromkeys(crossings)), difficulty
    )
