"""From a size and a seed to a maze with everything in it."""

from collections import deque
from collections.abc import Iterable

from game.core.cells import Cell
from game.core.dice import Dice
from game.labyrinth.carving import MazeCarver, shuffled
from game.labyrinth.maze import HAZARDS, WORTH, Maze, Thing, distances
from game.labyrinth.tuning import BOMB_COINS, IMMUNE_STEPS, SIZES

_HAZARD_SPACING = 2  # No hazard is this few steps from the start, or from another hazard.
_THINNING = 0.3  # For each step off the safe way. With none, the prize would never pay.


def generate_maze(size: str, seed: int) -> Maze:
    dice = Dice.seeded("labyrinth", size, seed)
    wanted = SIZES[size]
    while len((carver := MazeCarver(wanted, dice)).guards) < wanted.guards:
        pass
    things = dict.fromkeys(carver.guards, Thing.GUARD)
    maze = Maze(size, seed, carver.passages, carver.start, carver.exit, things)
    placer = _ThingPlacer(maze, things, dice)
    placer.hide_treasure(wanted.chests, wanted.coins)
    placer.lay_traps(Thing.BOMB, wanted.bombs)
    placer.lay_traps(Thing.BANANA, wanted.bananas)
    placer.leave_spells(wanted.spells)
    return maze


class _ThingPlacer:
    """Fills `things`, which is the maze's own table."""

    def __init__(self, maze: Maze, things: dict[Cell, Thing], dice: Dice) -> None:
        self._maze, self._things, self._dice = maze, things, dice
        self._guards = list(things)
        self._from_start = self._distances([maze.start])
        to_exit = self._distances([maze.exit])
        length = to_exit[maze.start]
        self._off_route = self._distances(
            cell for cell, steps in self._from_start.items() if steps + to_exit[cell] == length
        )

    def hide_treasure(self, chests: int, coins: int) -> None:
        cells = self._mostly_near_the_route()
        dead_ends_first = sorted(cells, key=lambda cell: len(self._maze.passages[cell]) > 1)
        self._things.update(dict.fromkeys(dead_ends_first[:chests], Thing.CHEST))
        self._things.update(dict.fromkeys(self._mostly_near_the_route()[:coins], Thing.COIN))

    def lay_traps(self, trap: Thing, count: int) -> None:
        for cell in self._mostly_near_the_route():
            if not count:
                return
            if len(self._maze.passages[cell]) == 1 or self._is_crowded(cell):
                continue
            self._things[cell] = trap
            if trap is Thing.BOMB and self._sure_coins() < self._maze.prize_coins:
                del self._things[cell]
            else:
                count -= 1

    def leave_spells(self, count: int) -> None:
        """Each is on the near side of a hazard, close enough to be of use against it."""
        hazards = [cell for cell, thing in self._things.items() if thing in HAZARDS]
        for hazard in shuffled(self._dice, hazards):
            if not count:
                return
            approach = min(self._maze.passages[hazard], key=self._from_start.__getitem__)
            steps = distances(self._maze.passages, [approach], hazards)
            if near := [cell for cell in self._free() if 0 < steps.get(cell, 0) < IMMUNE_STEPS - 1]:
                self._things[self._dice.pick(near)] = Thing.SPELL
                count -= 1

    def _sure_coins(self) -> int:
        """What is left after fetching all the treasure, past no guard and few bombs."""
        maze, things = self._maze, self._things
        came_from = {maze.start: maze.start}
        queue = deque([maze.start])
        while queue:
            cell = queue.popleft()
            for other in maze.passages[cell]:
                if other not in came_from and things.get(other) is not Thing.GUARD:
                    came_from[other] = cell
                    (queue.append if things.get(other) is Thing.BOMB else queue.appendleft)(other)
        walked = set()
        for cell in (maze.exit, *(cell for cell, thing in things.items() if thing in WORTH)):
            while cell not in walked:
                walked.add(cell)
                cell = came_from[cell]
        return maze.coins - BOMB_COINS * sum(things.get(cell) is Thing.BOMB for cell in walked)

    def _is_crowded(self, cell: Cell) -> bool:
        near = {cell}
        for _ in range(_HAZARD_SPACING):
            near |= {other for each in near for other in self._maze.passages[each]}
        return self._maze.start in near or any(self._things.get(each) in HAZARDS for each in near)

    def _mostly_near_the_route(self) -> list[Cell]:
        def remoteness(cell: Cell) -> float:
            return self._dice.random() * (1 + _THINNING * self._off_route[cell])

        return sorted(self._free(), key=remoteness)

    def _free(self) -> list[Cell]:
        ends = (self._maze.start, self._maze.exit)
        return [c for c in self._maze.passages if c not in self._things and c not in ends]

    def _distances(self, sources: Iterable[Cell]) -> dict[Cell, int]:
        return distances(self._maze.passages, sources, self._guards)
