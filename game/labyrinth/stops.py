"""What a route through a maze can be made of: treasure to fetch and obstacles to cross."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.core.cells import Cell, steps_from
from game.labyrinth import tuning
from game.labyrinth.maze import OBSTACLES, WORTH, Maze, Thing, distances


class Stop(NamedTuple):
    """A part of a route, with the time and the coins that it adds."""

    cells: Sequence[Cell]
    """Visited in this order."""
    ticks: int
    coins: int
    spends: frozenset[Cell | str]
    """The cells, or the sword, that it uses up. No two stops on a route may share one."""


class StopMap:
    """A maze's stops, of which the first two are its start and its exit."""

    def __init__(self, maze: Maze, runner: str) -> None:
        self.maze, self.runner = maze, tuning.RUNNERS[runner]
        self._obstacles = maze.cells_of(*OBSTACLES)
        self._steps: dict[Cell, dict[Cell, int]] = {}
        ends = [Stop([cell], 0, 0, frozenset([cell])) for cell in (maze.start, maze.exit)]
        self.stops = [*ends, *self._treasure(), *self._crossings()]

    def steps_to(self, goal: Cell) -> dict[Cell, int]:
        """The distance from every cell to `goal`, without passing through an obstacle."""
        if goal not in self._steps:
            passages = self.maze.passages
            steps = self._steps[goal] = distances(passages, [goal], self._obstacles)
            for cell in self._obstacles:
                steps.setdefault(cell, 1 + min(steps[side] for side in passages[cell]))
        return self._steps[goal]

    def _treasure(self) -> Iterator[Stop]:
        """Treasure in a row along a corridor is one stop, which can be made from either end."""
        maze, left = self.maze, self.maze.cells_of(*WORTH)
        corridors = {cell for cell in left if len(maze.passages[cell]) <= 2}
        while left:
            within = corridors if left[0] in corridors else ()
            *_, end = steps_from(left[:1], maze.passages, within)
            row = list(steps_from([end], maze.passages, within))
            left = [cell for cell in left if cell not in row]
            ticks = self.runner.step_ticks * (len(row) - 1)
            coins = sum(WORTH[maze.things[cell]] for cell in row)
            for cells in [row, row[::-1]] if len(row) > 1 else [row]:
                yield Stop(cells, ticks, coins, frozenset(row))

    def _crossings(self) -> Iterator[Stop]:
        things, pace = self.maze.things, self.runner.step_ticks
        for cell in self._obstacles:
            if things[cell] is Thing.BANANA:
                ticks = tuning.SLIDE_CELLS * (tuning.SLIDE_TICKS + pace)
                yield Stop([cell], ticks, 0, frozenset([cell]))
            elif things[cell] is Thing.BOMB:
                yield Stop([cell], 0, -tuning.BOMB_COINS, frozenset([cell]))
            elif self.runner.swordsman:
                yield Stop([cell], tuning.DUEL_TICKS, 0, frozenset([cell, "sword"]))
            for spell in self.maze.cells_of(Thing.SPELL):
                if (steps := self.steps_to(cell)[spell]) <= tuning.IMMUNE_STEPS:
                    yield Stop([spell, cell], pace * steps, 0, frozenset([cell, spell]))
