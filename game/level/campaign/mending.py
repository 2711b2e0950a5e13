"""Guesses how invalid rooms will join the others once they are mended.

Play puts a generated room in an invalid one's place. Checks that did the same would blame the
rooms beyond it, so they use these guesses.
"""

from collections.abc import Mapping

from game.content.tiles import FLOOR, PLAYER
from game.level.formats.level_file import Level
from game.level.problems import errors
from game.level.reachability import flood, open_cells, walkable_from, ways_in
from game.level.room import CELLS, INNER, Room, border_side, in_corner

_EXITS_UNKNOWN = {"unreadable", "size", "numbers-as-floor", "few-exits"}
_WALLED_IN = {"unreachable-button", "no-way-out"}


class _Mended(Level):
    valid = True


def mend(levels: Mapping[int, Level]) -> dict[int, Level]:
    """A stand-in for each invalid level, which counts as valid."""
    invalid = [level for level in levels.values() if not level.valid]
    sources: dict[int, set[int]] = {}
    for level in levels.values() if invalid else ():
        for target, _ in level.first_exits:
            sources.setdefault(target, set()).add(level.number)
    mended: dict[int, Level] = {}
    for level in invalid:
        # Most doors go both ways, and a room that nothing leads to most likely comes next.
        following = {level.number + 1} & levels.keys() - sources.keys()
        room = _mended_room(level, sources.get(level.number, set()) | following)
        mended[level.number] = _Mended(level.path, level.number, room)
    return mended


def _mended_room(level: Level, neighbours: set[int]) -> Room:
    room, codes = level.room, {problem.code for problem in errors(level.problems)}
    if "numbers-as-floor" in codes or len(open_cells(room)) < 2:
        room, codes = Room.empty(room.content), codes | {"few-exits", "no-button"}
    missing = neighbours.difference(room.exits.values()) if codes & _EXITS_UNKNOWN else set()
    walls = (c for c in CELLS if border_side(c) and not in_corner(c) and c not in room.exits)
    for door, target in zip(walls, sorted(missing), strict=False):
        room = room.put(door, str(target))
    for cell in INNER if missing or codes & _WALLED_IN else ():
        if (tile := room.tile_at(cell)).stops and not tile.opened_by:
            room = room.put(cell, FLOOR)
    if level.number == 0 and not room.find(PLAYER):
        room = room.put(ways_in(room, 0)[0].start_cell, PLAYER)
    if level.fault or "no-button" in codes:
        button = room.content.first_tile(lambda tile: tile.opens_exits).code
        for start in [way.start_cell for way in ways_in(room, level.number)]:
            near = flood([start], walkable_from(room, [start]))
            spot = next((cell for cell in near if room[cell] in (FLOOR, button)), start)
            room = room.put(spot, button)
    return room
