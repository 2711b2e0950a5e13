"""The blocks that switches raise and lower, as an immutable value."""

from collections.abc import Iterable
from typing import NamedTuple

from game.content.tiles import FLOOR, WALL
from game.core.cells import Cell
from game.dungeon.rules.bodies import Enemy, Player, Stance
from game.dungeon.rules.movement import cells_under
from game.level.room import Room, find_tiles


class Blocks(NamedTuple):
    cells: frozenset[Cell]
    up: frozenset[Cell]
    waiting: frozenset[Cell] = frozenset()
    """Those that rise as soon as nobody is on them."""
    thrown: bool = False

    @classmethod
    def as_painted(cls, room: Room) -> "Blocks":
        cells = frozenset(find_tiles(room, lambda tile: tile.swaps))
        return cls(cells, frozenset(cell for cell in cells if room.tile_at(cell).stops))

    def swapped(self) -> "Blocks":
        rising = self.cells - self.up - self.waiting
        return Blocks(self.cells, frozenset(), rising, not self.thrown)

    def risen(self, held: Iterable[Cell] = ()) -> "Blocks":
        waiting = self.waiting.intersection(held)
        return self._replace(up=self.up | (self.waiting - waiting), waiting=waiting)

    def applied_to(self, room: Room) -> Room:
        """The room with a wall for each block that is up, and floor for the others."""
        return room.with_values({cell: WALL if cell in self.up else FLOOR for cell in self.cells})


def held_cells(player: Player, enemies: list[Enemy]) -> set[Cell]:
    """Where someone is, or is bound to come down."""
    spots = [player.at, *(enemy.at for enemy in enemies)]
    spots += [e.signal.at for e in enemies if e.signal and e.stance is Stance.LEAPING]
    if player.dash and player.dash.landing:
        spots.append(player.dash.landing)
    return set().union(*map(cells_under, spots))
