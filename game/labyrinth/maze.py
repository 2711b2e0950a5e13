"""A maze's layout and starting contents."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from game.core.cells import DIRECTIONS, Cell, beside, steps_from
from game.labyrinth.tuning import CHEST_COINS

Passages = Mapping[Cell, Sequence[Cell]]
"""For each cell, the neighbours that it is open to."""


class Thing(Enum):
    COIN = "coin"
    CHEST = "chest"
    SPELL = "spell"
    BANANA = "banana"
    BOMB = "bomb"
    GUARD = "guard"


WORTH = {Thing.COIN: 1, Thing.CHEST: CHEST_COINS}
OBSTACLES = (Thing.BANANA, Thing.BOMB, Thing.GUARD)


@dataclass(frozen=True)
class Maze:
    size: str
    seed: int
    passages: Passages
    start: Cell
    exit: Cell
    things: Mapping[Cell, Thing]

    @property
    def coins(self) -> int:
        """The number of coins in the maze, loose or in chests."""
        return sum(WORTH.get(thing, 0) for thing in self.things.values())

    @property
    def prize_coins(self) -> int:
        """The coins needed for the prize: three quarters of all, rounded up."""
        return (3 * self.coins + 3) // 4

    def cells_of(self, *things: Thing) -> list[Cell]:
        return [cell for cell, thing in self.things.items() if thing in things]

    def is_open(self, cell: Cell, way: str) -> bool:
        return toward(cell, way) in self.passages[cell]


def toward(cell: Cell, way: str) -> Cell:
    return beside(cell, DIRECTIONS[way])


def distances(
    passages: Passages, sources: Iterable[Cell], shut: Collection[Cell] = ()
) -> dict[Cell, int]:
    """The distance from the nearest source to each cell reachable without entering a `shut` one."""
    return steps_from(sources, passages, passages.keys() - shut if shut else passages)
