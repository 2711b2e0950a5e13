"""What is known of a room before it is changed: where the players go, and what may be touched."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from game.content.enemies import EnemyType
from game.content.tiles import FLOOR, PLAYER
from game.core.cells import Cell
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.rating import Rating
from game.level.checks import check_room
from game.level.reachability import find_buttons, flood, walkable_from, ways_in
from game.level.room import INNER, NEIGHBOURS, Room, find_tiles
from game.level.tokens import is_extension

MOST_CELLS = 8
_ROOM_FROM_ENEMIES = 4
_ROOM_FROM_TRAPS = 2
_FIT_FOR_A_BOSS = 3


class Change(NamedTuple):
    summary: str
    cells: Mapping[Cell, str]
    """What each cell becomes."""


def distance(a: Cell, b: Cell) -> int:
    return abs(a.x - b.x) + abs(a.y - b.y)


def outranks(enemy: EnemyType, other: EnemyType) -> bool:
    def rank(each: EnemyType) -> tuple[bool, bool, int]:
        return each.elite, each.hunts, each.touch_damage

    return rank(enemy) > rank(other)


class RoomFacts:
    def __init__(
        self, course: Course, rating: Rating, route: Iterable[Cell], kept: Collection[Cell]
    ) -> None:
        """`route` is where the players walk. `kept` are cells that must stay as they are."""
        self.room = room = course.room
        self._number = course.number
        self.start = course.crossings[0].start_cell
        self._starts = [self.start, *(way.start_cell for way in ways_in(room, course.number))]
        self.ground = walkable_from(room, self._starts)
        self.route = [cell for cell in dict.fromkeys(route) if cell in self.ground] or [self.start]
        self._difficulty = rating.difficulty
        self.harm_by: Counter[str] = Counter()
        self.harm_at: Counter[Cell] = Counter()
        for player in rating.players.values():
            self.harm_by.update(harm.cause for trial in player.trials for harm in trial.harms)
            self.harm_at.update(player.hurts())

        doorsteps = [cell for door in room.exits for cell in NEIGHBOURS[door]]
        fixed = {*kept, *room.exits, *doorsteps, *self._starts, *room.find(PLAYER)}
        self.free = set(INNER) - fixed
        self.enemies = {cell: enemy for cell, enemy in room.enemies.items() if cell in self.free}
        """Those that may be changed."""
        self.remote = self._clear_of(self._starts, _ROOM_FROM_ENEMIES)
        """Where an enemy gives a player who has just come in the time to see it."""
        bare = {cell for cell in self.ground if room[cell] == FLOOR}
        self.bare = bare & self._clear_of(self._starts, _ROOM_FROM_TRAPS)
        self.posts = bare & self.remote & self._clear_of(list(room.exits), _ROOM_FROM_ENEMIES)
        """Where an enemy may be added."""
        buttons = find_buttons(room)
        self._has_a_puzzle = bool(find_tiles(room, lambda tile: tile.opened_by))
        self.loose_button = buttons[0] if len(buttons) == 1 and not self._has_a_puzzle else None
        """The button, unless moving it could spoil a puzzle."""
        self._has_words = any(is_extension(value, room.content) for _, value in room)
        self._problems = self._problems_of(room)
        self._unburnt = self._reached_unburnt(room)

    def allows(self, token: str) -> bool:
        content = self.room.content
        if content.tile_of(token).ignites and self._has_a_puzzle:  # Its place may be the puzzle.
            return False
        return self._has_words or not is_extension(token, content)

    def recruits(self) -> list[EnemyType]:
        """The enemies that a change may bring in. A boss would swamp an easy room."""
        rows = self.room.content.enemies.values()
        known = (e for e in rows if self.allows(e.code) and not e.seals_exits)
        return [enemy for enemy in known if not enemy.elite or self._difficulty >= _FIT_FOR_A_BOSS]

    def to_route(self, cell: Cell) -> int:
        return min(distance(cell, step) for step in self.route)

    def nooks(self) -> list[Cell]:
        """The posts that are off the route, the longest detour first."""
        detours = flood(self.route, self.ground)
        return [cell for cell in detours if cell in self.posts and detours[cell] > 1][::-1]

    def changed(self, change: Change) -> Room | None:
        """The room with a change made, or None if that would break a promise or spoil the room."""
        room, cells = self.room, change.cells
        if not (0 < len(cells) <= MOST_CELLS and self.free.issuperset(cells)):
            return None
        for cell, value in cells.items():
            if room[cell] == value or not self.allows(value):
                return None
            room = room.put(cell, value)
        sound = (
            ways_in(room, self._number) == ways_in(self.room, self._number)
            and walkable_from(room, self._starts) >= self.ground.difference(cells)
            and self._reached_unburnt(room) >= self._unburnt.difference(cells)
            and self._problems_of(room) <= self._problems
        )
        return room if sound else None

    def _clear_of(self, places: list[Cell], steps: int) -> set[Cell]:
        return {cell for cell in self.free if all(distance(cell, at) >= steps for at in places)}

    def _reached_unburnt(self, room: Room) -> set[Cell]:
        ground = walkable_from(room, self._starts)
        return set(flood([self.start], {c for c in ground if not room.tile_at(c).ignites}))

    def _problems_of(self, room: Room) -> set[tuple[str, Cell | None]]:
        return {(problem.code, problem.cell) for problem in check_room(room, self._number)}
