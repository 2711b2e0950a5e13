"""What is known of a room before it is changed: where the players go, and what may be touched."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from game.content.enemies import EnemyType
from game.content.tiles import FLOOR, PLAYER, Opener, Tile
from game.core.cells import Cell, steps_from
from game.core.words import tr
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.rating import Rating
from game.level.barriers import find_opened_by
from game.level.checks import check_room
from game.level.reachability import find_buttons, flood, steps_in, walkable_from, ways_in
from game.level.room import INNER, NEIGHBOURS, Room, find_tiles
from game.level.switches import find_switches
from game.level.tokens import is_extension

MOST_CELLS = 8
_STEPS_FROM_ENEMIES = 4
_STEPS_FROM_TRAPS = 2
_DIFFICULTY_FOR_A_BOSS = 3


class Idea(NamedTuple):
    """A proposed change to a room."""

    summary: str
    cells: Mapping[Cell, str]
    """What each cell becomes."""


def distance(a: Cell, b: Cell) -> int:
    return abs(a.x - b.x) + abs(a.y - b.y)


def outranks(enemy: EnemyType, other: EnemyType) -> bool:
    def rank(each: EnemyType) -> tuple[bool, bool, int]:
        return each.elite, each.hunts, each.touch_damage

    if rank(enemy) == rank(other) and enemy.mind == other.mind:  # One is a campaign's own.
        gains = (enemy.health - other.health, enemy.speed - other.speed)
        return min(gains) >= 0 and any(gains)
    return rank(enemy) > rank(other)


def noun(tile: Tile) -> str:
    return tr(tile.name).lower()


def _is_only_ground(tile: Tile) -> bool:
    return not (tile.stops or tile.changes or tile.swaps or tile.opens_exits)


def _is_used_from_beside(tile: Tile) -> bool:
    return tile.says or tile.heals or tile.throws or tile.opened_by is Opener.SWORD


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
            self.harm_by.update(harm.cause for trial in player.trials for harm in trial.dangers)
            self.harm_at.update(player.hurts())

        doorsteps = [cell for door in room.exits for cell in NEIGHBOURS[door]]
        fixed = {*kept, *room.exits, *doorsteps, *self._starts, *room.find(PLAYER)}
        fixed |= self._secrets()
        fixed.update(find_tiles(room, lambda tile: tile.changes or tile.swaps))
        for cell in find_tiles(room, _is_used_from_beside):
            fixed.update((cell, *NEIGHBOURS[cell]))
        self.free = set(INNER) - fixed
        self.enemies = {cell: enemy for cell, enemy in room.enemies.items() if cell in self.free}
        """Those that may be changed."""
        self.remote = self._clear_of(self._starts, _STEPS_FROM_ENEMIES)
        """Far enough from the entrances that a player has time to see an enemy there."""
        bare = {cell for cell in self.ground if room[cell] == FLOOR}
        self.bare = bare & self._clear_of(self._starts, _STEPS_FROM_TRAPS)
        """Where a trap or a wall may be added."""
        self.posts = bare & self.remote & self._clear_of(list(room.exits), _STEPS_FROM_ENEMIES)
        """Where an enemy may be added."""
        buttons = find_buttons(room)
        self._has_a_puzzle = bool(find_tiles(room, lambda tile: tile.opened_by or tile.swaps))
        self._has_a_puzzle |= not self.ground.issubset(flood(self._starts, self.ground))  # A dash.
        self.loose_button = buttons[0] if len(buttons) == 1 and not self._has_a_puzzle else None
        """The button, unless moving it could spoil a puzzle."""
        self._has_word_tokens = any(is_extension(value, room.content) for _, value in room)
        self._problems = self._problems_of(room)
        layable = [t for t in room.content.tiles.values() if _is_only_ground(t)]
        self.fires = [tile for tile in layable if tile.ignites]
        self.spikes = [t for t in layable if t.spiked and not t.lag and self.allows(t.code)]
        self.slow_ground = [tile for tile in layable if tile.pace < 1 and not tile.harm]
        self._unburnt = self._reached_unburnt(room)

    def allows(self, token: str) -> bool:
        content = self.room.content
        if content.tile_of(token).ignites and self._has_a_puzzle:  # New fire could bypass it.
            return False
        is_own = token in content.tokens and bool(content.tokens[token].origin)
        return self._has_word_tokens or is_own or not is_extension(token, content)

    def recruits(self) -> list[EnemyType]:
        """The enemies that a change may bring in. A boss is too much for an easy room."""
        rows = self.room.content.enemies.values()
        known = [e for e in rows if self.allows(e.code) and not e.boss]
        if find_switches(self.room):  # A new archer's arrows could throw them.
            known = [e for e in known if not e.shoots]
        return [e for e in known if not e.elite or self._difficulty >= _DIFFICULTY_FOR_A_BOSS]

    def to_route(self, cell: Cell) -> int:
        return min(distance(cell, step) for step in self.route)

    def nooks(self) -> list[Cell]:
        """The cells off the route where an enemy may be added, the longest detour first."""
        detours = steps_from(self.route, steps_in(self.room), self.ground)
        return [cell for cell in detours if cell in self.posts and detours[cell] > 1][::-1]

    def changed(self, idea: Idea) -> Room | None:
        """The room with the idea applied, or None if it breaks a rule in docs/suggestions.md."""
        room, cells = self.room, idea.cells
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

    def _secrets(self) -> set[Cell]:
        """What only a crack leads to, if the players' way does not go there."""
        rest = self.ground.difference(find_opened_by(self.room, Opener.SWORD))
        return self.ground.difference(
            steps_from([*self._starts, *self.route], steps_in(self.room), rest)
        )

    def _clear_of(self, places: list[Cell], steps: int) -> set[Cell]:
        return {cell for cell in self.free if all(distance(cell, at) >= steps for at in places)}

    def _reached_unburnt(self, room: Room) -> set[Cell]:
        ground = walkable_from(room, self._starts)
        unlit = {cell for cell in ground if not room.tile_at(cell).ignites}
        return set(steps_from([self.start], steps_in(room), unlit))

    def _problems_of(self, room: Room) -> set[tuple[str, Cell | None]]:
        return {(problem.code, problem.cell) for problem in check_room(room, self._number)}
