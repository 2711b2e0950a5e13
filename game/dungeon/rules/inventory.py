"""What the player carries from room to room."""

from dataclasses import dataclass

from game.content.tiles import Pickup


@dataclass(frozen=True)
class Inventory:
    _counts: frozenset[tuple[Pickup, int]] = frozenset()

    def __getitem__(self, pickup: Pickup) -> int:
        return dict(self._counts).get(pickup, 0)

    def __bool__(self) -> bool:
        return bool(self._counts)

    def plus(self, pickup: Pickup, count: int = 1) -> "Inventory":
        counts = dict(self._counts) | {pickup: self[pickup] + count}
        return Inventory(frozenset(item for item in counts.items() if item[1]))


NOTHING = Inventory()
