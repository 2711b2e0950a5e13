"""Generates a maze and places its obstacles, spells and treasure, from a size and a seed."""

from game.core.cells import Cell
from game.core.dice import Dice
from game.labyrinth.carving import MazeCarver, shuffled
from game.labyrinth.maze import Maze, Thing, distances
from game.labyrinth.tuning import IMMUNE_STEPS, LEAST_SAVING, ROW_COINS, SIZES, Size

_CHEST_DETOUR = 3  # A chest's least distance from the shortest obstacle-free route.


class _NoRoomError(Exception):
    """The things do not all fit in these passages, so the maze must be carved again."""


def generate_maze(size: str, seed: int) -> Maze:
    dice = Dice.seeded("labyrinth", size, seed)
    while True:
        carver = MazeCarver(SIZES[size], dice)
        try:
            things = _ThingPlacer(carver, SIZES[size], dice).things
        except _NoRoomError:
            continue
        return Maze(size, seed, carver.passages, carver.start, carver.exit, things)


class _ThingPlacer:
    def __init__(self, carver: MazeCarver, size: Size, dice: Dice) -> None:
        self._carver, self._passages, self._dice = carver, carver.passages, dice
        self.things: dict[Cell, Thing] = {}
        self._place_obstacles(Thing.BOMB, size.bombs)
        self._place_obstacles(Thing.GUARD, size.guards)
        self._place_obstacles(Thing.BANANA, size.bananas)
        from_start, from_exit = self._clean_steps(carver.start), self._clean_steps(carver.exit)
        length = from_start[carver.exit]
        straight = [cell for cell in from_start if from_start[cell] + from_exit[cell] == length]
        self._detours = self._clean_steps(*straight)
        self._place_spells(size.spells)
        self._place_chests(size.chests)
        self._place_coins(size.coins)

    def _place_obstacles(self, obstacle: Thing, count: int) -> None:
        for _ in range(count):
            cell = self._carver.dig_shortcut(LEAST_SAVING[obstacle.value])
            if cell is None:
                raise _NoRoomError
            self.things[cell] = obstacle

    def _place_spells(self, count: int) -> None:
        """Each goes near a guard or a bomb, in a dead end so that it is not taken by accident."""
        spells: list[Cell] = []
        for obstacle in shuffled(self._dice, self._carver.shortcuts):
            if self.things[obstacle] is not Thing.BANANA and len(spells) < count:
                steps = self._clean_steps(obstacle)
                near = [
                    c for c in self._dead_ends() if steps[c] <= IMMUNE_STEPS and c not in spells
                ]
                spells += shuffled(self._dice, near)[:1]
        self._put(Thing.SPELL, spells, count)

    def _place_chests(self, count: int) -> None:
        """Half go just past an obstacle, as seen from the main route. Half go in dead ends."""
        behind = [
            max(self._passages[obstacle], key=self._detours.__getitem__)
            for obstacle in self._carver.shortcuts
        ]
        self._put(Thing.CHEST, self._out_of_the_way(behind), count - count // 2)
        dead_ends = shuffled(self._dice, self._dead_ends())
        self._put(Thing.CHEST, self._out_of_the_way(dead_ends), count // 2)

    def _out_of_the_way(self, cells: list[Cell]) -> list[Cell]:
        return [c for c in cells if self._is_free(c) and self._detours[c] >= _CHEST_DETOUR]

    def _place_coins(self, count: int) -> None:
        """Coins go in short rows along corridors, which are worth a detour and easy to plan for."""
        for first in shuffled(self._dice, self._passages):
            row = [first] if self._suits_a_coin(first) else []
            while row and len(row) < ROW_COINS:
                onward = [c for c in self._passages[row[-1]] if c not in row]
                row = [*row, onward[0]] if onward and self._suits_a_coin(onward[0]) else []
            self.things.update(dict.fromkeys(row, Thing.COIN))
            if not (count := count - len(row)):
                return
        raise _NoRoomError

    def _suits_a_coin(self, cell: Cell) -> bool:
        return self._is_free(cell) and len(self._passages[cell]) <= 2

    def _put(self, thing: Thing, cells: list[Cell], count: int) -> None:
        if len(cells) < count:
            raise _NoRoomError
        self.things.update(dict.fromkeys(cells[:count], thing))

    def _dead_ends(self) -> list[Cell]:
        return [c for c, ways in self._passages.items() if len(ways) == 1 and self._is_free(c)]

    def _is_free(self, cell: Cell) -> bool:
        return cell not in self.things and cell not in (self._carver.start, self._carver.exit)

    def _clean_steps(self, *sources: Cell) -> dict[Cell, int]:
        return distances(self._passages, sources, self._carver.shortcuts)
