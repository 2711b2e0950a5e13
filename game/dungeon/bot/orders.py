"""What a run through a whole campaign needs of one room, besides leaving it."""

from typing import NamedTuple

from game.content.tiles import Opener
from game.core.cells import Cell
from game.dungeon.rules.room_state import RoomState


class Orders(NamedTuple):
    doors: tuple[Cell, ...]
    """The exits that will do."""
    deeds: tuple[tuple[Cell, ...], ...] = ()
    """In order, each key or pair of boots to take, and each set of locks or barriers to open."""
    may_unlock: bool = False
    """Whether keys may be spent on locks that are not among the deeds."""

    def undone(self, state: RoomState) -> list[tuple[Cell, ...]]:
        """Blocks are never gone, so they are left to the way out."""
        lasting = (cells for cells in self.deeds if cells[0] not in state.blocks.cells)
        return [cells for cells in lasting if state.things.gone.isdisjoint(cells)]

    def spared(self, state: RoomState) -> frozenset[Cell]:
        """The locks that must stay shut, as their keys are needed elsewhere."""
        locks = () if self.may_unlock else state.things.left(Opener.KEY)
        return frozenset(locks).difference(*self.deeds)

    def are_met(self, before: RoomState, after: RoomState) -> bool:
        is_done = after.player.cell in self.doors and not self.undone(after)
        return is_done and not self.are_broken(before, after)

    def are_broken(self, before: RoomState, after: RoomState) -> bool:
        return after.plan is not before.plan and not after.things.gone.isdisjoint(
            self.spared(before)
        )


def doors_to(state: RoomState, target: int, orders: Orders | None) -> tuple[Cell, ...]:
    return orders.doors if orders else state.plan.find(str(target))
