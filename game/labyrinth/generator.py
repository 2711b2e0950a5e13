"""Generates a maze and places its treasure, traps and spells, from a size and a seed."""

from collections import deque

from game.core.cells import Cell
from game.core.dice import Dice
from game.labyrinth.carving import MazeCarver, shuffled
from game.labyrinth.maze import HAZARDS, WORTH, Maze, Thing, distances
from game.labyrinth.tuning import BOMB_COINS, IMMUNE_STEPS, SIZES

_HAZARD_SPACING = 2  # No hazard is this few steps from the start, or from another hazard.
_THINNING = 0.3  # How much rarer things get per step off the safe route, so the prize can pay.


def generate_maze(size: str, seed: int) -> Maze:
    dice = Dice.seeded("labyrinth", size, seed)
    wanted = SIZES[size]
    while len((carver := MazeCarver(wanted, dice)).guards) < wanted.guards:
        pass
    things = dict.fromkeys(carver.guards, Thing.GUARD)
    maze = Maze(size, seed, carver.passages, carver.start, carver.exit, things)
    placer = _ThingPlacer(maze, things, dice)
    placer.place_treasure(wanted.chests, wanted.coins)
    placer.place_traps(Thing.BOMB, wanted.bombs)
    placer.place_traps(Thing.BANANA, wanted.bananas)
    placer.place_spells(wanted.spells)
    return maze


class _ThingPlacer:
    """Adds treasure, traps and spells to `things`, which is the same dict as `maze.things`."""

    def __init__(self, maze: Maze, things: dict[Cell, Thing], dice: Dice) -> None:
        self._maze, self._things, self._dice = maze, things, dice
        guards = list(things)
        self._from_start = from_start = distances(maze.passages, [maze.start], guards)
        to_exit = distances(maze.passages, [maze.exit], guards)
        length = to_exit[maze.start]
        route = [cell for cell in from_start if from_start[cell] + to_exit[cell] == length]
        self._off_route = distances(maze.passages, route, guards)

    def place_treasure(self, chests: int, coins: int) -> None:
        cells = self._mostly_near_the_route()
        dead_ends_first = sorted(cells, key=lambda cell: len(self._maze.passages[cell]) > 1)
        self._things.update(dict.fromkeys(dead_ends_first[:chests], Thing.CHEST))
        self._things.update(dict.fromkeys(self._mostly_near_the_route()[:coins], Thing.COIN))

    def place_traps(self, trap: Thing, count: int) -> None:
        for cell in self._mostly_near_the_route():
            if not count:
                return
            if len(self._maze.passages[cell]) == 1 or self._is_crowded(cell):
                continue
            self._things[cell] = trap
            if trap is Thing.BOMB and self._guaranteed_coins() < self._maze.prize_coins:
                del self._things[cell]
            else:
                count -= 1

    def place_spells(self, count: int) -> None:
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

    def _guaranteed_coins(self) -> int:
        """The coins left after fetching all the treasure, past no guard and the fewest bombs."""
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
