"""Carves a maze's passages: a tree, then loops, then the shortcuts that obstacles stand on."""

from collections.abc import Iterable
from typing import TypeVar

from game.core.cells import DIRECTIONS, Cell
from game.core.dice import Dice
from game.labyrinth.maze import distances, toward
from game.labyrinth.tuning import Size

T = TypeVar("T")
_WINDING = 0.8  # How often digging goes on from the newest cell. Less gives more dead ends.
_MIN_LOOP = 8  # In steps. A shorter loop offers no real choice of route.
_MIN_DISTANCE = 3  # From an obstacle to the start, the exit or another one, ignoring walls.


def shuffled(dice: Dice, items: Iterable[T]) -> list[T]:
    return sorted(items, key=lambda _: dice.random())


class MazeCarver:
    def __init__(self, size: Size, dice: Dice) -> None:
        self._dice = dice
        self.passages: dict[Cell, list[Cell]] = {
            Cell(x, y): [] for y in range(size.rows) for x in range(size.columns)
        }
        self.start = Cell(0, dice.between(0, size.rows - 1))
        self.exit = Cell(size.columns - 1, dice.between(0, size.rows - 1))
        self.shortcuts: list[Cell] = []
        self._grow_tree()
        self._open_loops(size.loops)

    def dig_shortcut(self, saving: int) -> Cell | None:
        """Open a dead end into a shortcut for an obstacle, and return its cell. None if none fits.

        So the obstacle blocks no existing route. Going round takes at least `saving` more steps.
        """
        taken = (self.start, self.exit, *self.shortcuts)
        dead_ends = [cell for cell, ways in self.passages.items() if len(ways) == 1]
        for cell in shuffled(self._dice, dead_ends):
            if all(abs(cell.x - x) + abs(cell.y - y) >= _MIN_DISTANCE for x, y in taken):
                steps = distances(self.passages, self.passages[cell], self.shortcuts)
                if ends := [end for end in self._walled_off(cell) if steps[end] - 2 >= saving]:
                    self._join(cell, self._dice.pick(ends))
                    self.shortcuts.append(cell)
                    return cell
        return None

    def _grow_tree(self) -> None:
        growing = [self.start]
        while growing:
            cell = growing[-1] if self._dice.chance(_WINDING) else self._dice.pick(growing)
            if fresh := [other for other in self._walled_off(cell) if not self.passages[other]]:
                growing.append(self._dice.pick(fresh))
                self._join(cell, growing[-1])
            else:
                growing.remove(cell)
        # Reaching the exit ends a run, so nothing may lie beyond it.
        self._join(self.exit, toward(self.exit, "left"))

    def _open_loops(self, count: int) -> None:
        for cell in shuffled(self._dice, self.passages):
            if not count:
                return
            if cell == self.exit:
                continue
            steps = distances(self.passages, [cell])
            if far := [other for other in self._walled_off(cell) if steps[other] >= _MIN_LOOP]:
                self._join(cell, self._dice.pick(far))
                count -= 1

    def _walled_off(self, cell: Cell) -> list[Cell]:
        neighbours = (toward(cell, way) for way in DIRECTIONS)
        excluded = (self.exit, *self.passages[cell])
        return [other for other in neighbours if other in self.passages and other not in excluded]

    def _join(self, one: Cell, other: Cell) -> None:
        self.passages[one].append(other)
        self.passages[other].append(one)
