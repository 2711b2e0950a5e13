"""The rooms of an endless run. Each is laid out so that it can be beaten.

Past the first, every depth has two rooms: a safer one with an odd number, and a richer one with
the even number after it.
"""

from collections.abc import Container

from game.content.content import BUILT_IN
from game.content.tiles import BUTTON, FIRE, FLOOR, PLAYER, SLUDGE
from game.core.cells import SIDES, Cell, beside
from game.core.dice import Dice
from game.level.generate.generator import (
    choose_enemies,
    grow_patch,
    place_enemies,
    trap_free,
    tunnel_from,
    walled_room,
)
from game.level.generate.wall_layouts import LAYOUTS, pillars
from game.level.reachability import flood, regions
from game.level.room import INNER, NEIGHBOURS, WIDTH, Room
from game.level.tokens import LAST_LEVEL

KING_EVERY = 15
_ENEMY_COSTS = (
    ("K", 1, 1),
    ("L", 1, 1),
    ("G", 2, 1),
    ("K2", 2, 2),
    ("K3", 4, 3),
    ("ARCHER", 6, 3),
    ("B2", 8, 4),
    ("KNIGHT", 10, 4),
    ("L2", 13, 7),
)
_MOST_ENEMY_COST = 22
_MOST_GEMS = 4
# The depth at which each first shows.
_TRAPS = {SLUDGE: 1, FIRE: 3, "SPIKES": 5, "PIT": 7}
_BARRIERS = {"LOCK": 3, "BARS": 5, "CRATE": 7, "GATE": 9}
_MIN_FLOOR = 80
_TRIES_FOR_A_TRAP = 4
_CLEAR_STEPS = 6
"""No enemy and no closet is nearer than this to the way in."""
_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


class _NoRoomError(Exception):
    """Something does not fit between these walls, so others must be laid."""


def depth_of(number: int) -> int:
    """Counted from 1."""
    return (number + 1) // 2 + 1


def is_richer(number: int) -> bool:
    return number > 0 and number % 2 == 0


def endless_room(number: int, seed: int, came_from: int | None = None) -> Room:
    """Only its door back depends on `came_from`, so everyone with a seed meets the same rooms."""
    dice = Dice.seeded("endless", seed, number)
    safer = min(2 * depth_of(number) - 1, LAST_LEVEL - 2)
    upper, lower = dice.pick([(safer, safer + 1), (safer + 1, safer)])
    doors = {Cell(WIDTH - 1, 2): str(upper), Cell(WIDTH - 1, 7): str(lower)}
    entry = Cell(0, dice.between(2, 7))
    while True:
        try:
            values = _Builder(dice, number, [entry, *doors]).build() | doors
        except _NoRoomError:
            continue
        if number == 0:
            return walled_room(values | {Cell(1, entry.y): PLAYER})
        return walled_room(values | {entry: str(came_from or 0)})


class _Builder:
    """One attempt at a room. All that the player needs stays joined by harmless floor."""

    def __init__(self, dice: Dice, number: int, doors: list[Cell]) -> None:
        self._dice, self._depth, self._richer = dice, depth_of(number), is_richer(number)
        self._has_king = self._depth % KING_EVERY == 0
        walls = (pillars if self._has_king else dice.pick(LAYOUTS))(dice)
        floor = max(regions(cell for cell in INNER if cell not in walls).values(), key=len)
        self._values = dict.fromkeys(floor, FLOOR)
        self._doors = doors
        self._needed = [tunnel_from(self._values, door) for door in doors]
        """Where the player must be able to stand. The first is the way in."""

    def build(self) -> dict[Cell, str]:
        dice, depth = self._dice, self._depth
        barriers = [token for token, first in _BARRIERS.items() if first <= depth]
        # A new kind of barrier is met at once, and after that two rooms in five have one.
        if depth in _BARRIERS.values():
            self._shut_in([BUTTON], barriers.pop())
        elif barriers and not self._has_king and dice.chance(0.4):
            self._shut_in([BUTTON], barriers.pop(dice.between(0, len(barriers) - 1)))
        else:
            self._put_far_away(BUTTON)
        if self._richer and barriers and not self._has_king:
            self._shut_in(["GEM", "HEART"], dice.pick(barriers))
        elif self._richer:
            self._put_far_away("HEART")
        for _ in range(self._richer * min(1 + depth // 8, _MOST_GEMS)):
            self._put_far_away("GEM")
        if len(self._values) < _MIN_FLOOR or not self._is_joined(self._ground()):
            raise _NoRoomError
        self._lay_traps()
        far = [cell for cell, steps in self._ground().items() if steps > _CLEAR_STEPS]
        if not place_enemies(dice, self._values, self._enemies(), far, self._doors):
            raise _NoRoomError
        return self._values

    def _enemies(self) -> list[str]:
        if self._has_king:
            return ["KING", *["K3"] * 2 * self._richer]
        budget = min(2 + self._depth * 2 // 3, _MOST_ENEMY_COST)
        budget += self._richer * (1 + budget // 2)
        new = [(token, cost) for token, first, cost in _ENEMY_COSTS if first == self._depth]
        budget = max(0, budget - sum(cost for _, cost in new))
        others = choose_enemies(self._dice, _ENEMY_COSTS, self._depth, budget)
        return [*(token for token, _ in new), *others]

    def _ground(self) -> dict[Cell, int]:
        """The steps from the way in to each cell that takes no harm and no opening to reach."""
        harmless = trap_free(self._values)
        walkable = {cell for cell in harmless if not BUILT_IN.tile_of(self._values[cell]).stops}
        return flood(self._needed[:1], walkable)

    def _bare(self) -> list[Cell]:
        """The ground that nothing has claimed, nearest first."""
        values = self._values
        return [c for c in self._ground() if values[c] == FLOOR and c not in self._needed]

    def _pick(self, cells: list[Cell]) -> Cell:
        if not cells:
            raise _NoRoomError
        return self._dice.pick(cells)

    def _put_far_away(self, token: str) -> None:
        """Off the straight way through, as far as the room allows."""
        steps = flood(self._needed, self._ground())
        bare = sorted(self._bare(), key=steps.__getitem__)
        self._needed.append(cell := self._pick(bare[-len(bare) // 6 :]))
        self._values[cell] = token

    def _shut_in(self, contents: list[str], barrier: str) -> None:
        """Wall in a closet, with the barrier at its mouth and the means to open it outside."""
        ground, sites = self._ground(), []
        taken = {*self._needed, *(cell for cell, value in self._values.items() if value != FLOOR)}
        for front in (cell for cell in self._bare() if ground[cell] > _CLEAR_STEPS):
            for side in SIDES:
                line = [beside(front, side)]
                for _ in contents:
                    line.append(beside(line[-1], side))
                shell = {Cell(x + dx, y + dy) for x, y in line[1:] for dx, dy in _AROUND}
                if all(cell in INNER for cell in line) and shell.isdisjoint(taken):
                    sites.append((len(shell & self._values.keys()), front, line, shell))
        # The sites that cost the least floor are those already in a wall or a corner.
        best = {front: (line, shell) for _, front, line, shell in sorted(sites)[:6]}
        line, shell = best[front := self._pick(list(best))]
        for cell in shell:
            self._values.pop(cell, None)
        self._values.update(zip(line, [barrier, *contents], strict=True))
        self._needed.append(front)
        if barrier == "LOCK":
            self._put_far_away("KEY")
        elif barrier == "CRATE":
            self._put_flame_near(front)
        elif barrier == "GATE":
            self._put_brazier()

    def _put_brazier(self) -> None:
        bare = self._bare()
        brazier = self._pick([c for c in bare if all(near in bare for near in NEIGHBOURS[c])])
        self._values[brazier] = "BRAZIER"
        self._needed.append(front := self._pick(list(NEIGHBOURS[brazier])))
        self._put_flame_near(front)

    def _put_flame_near(self, front: Cell) -> None:
        """So near that the fire is handed over before it does harm."""
        bare = self._bare()
        self._values[self._pick([near for near in NEIGHBOURS[front] if near in bare])] = FIRE

    def _lay_traps(self) -> None:
        dice, depth = self._dice, self._depth
        known = [token for token, first in _TRAPS.items() if first <= depth]
        if self._has_king:
            traps = [FIRE] * 3
        else:
            traps = [known[-1] if depth in _TRAPS.values() else dice.pick(known)]
            traps += [dice.pick(known) for _ in range(min(depth // 2, 4))]
        spared = {near for cell in self._needed for near in NEIGHBOURS[cell]}
        for trap in traps:
            for _ in range(_TRIES_FOR_A_TRAP):
                if not (free := [cell for cell in self._bare() if cell not in spared]):
                    raise _NoRoomError
                patch = grow_patch(dice, free, (0, 2) if trap == FIRE else (4, 9))
                if self._is_joined(self._ground().keys() - patch):
                    break
            else:
                raise _NoRoomError
            for cell in patch:
                self._values[cell] = "SPIKES2" if trap == "SPIKES" and cell.x % 2 else trap

    def _is_joined(self, ground: Container[Cell]) -> bool:
        return flood(self._needed[:1], ground).keys() >= set(self._needed)
