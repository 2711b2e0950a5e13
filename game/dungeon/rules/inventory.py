"""What the player carries from room to room."""

from dataclasses import dataclass, replace

from game.content.tiles import Pickup


@dataclass(frozen=True)
class Inventory:
    _counts: frozenset[tuple[Pickup, int]] = frozenset()
    spent: int = 0
    """How many of the gems that were found have been spent."""

    def __getitem__(self, pickup: Pickup) -> int:
        for held, count in self._counts:
            if held is pickup:
                return count
        return 0

    def __repr__(self) -> str:
        """In a fixed order, unlike a set's, as a stored rating is named by it."""
        counts = [self[pickup] for pickup in Pickup]
        return f"Inventory({counts}, spent={self.spent})"  # Not translated

    def __bool__(self) -> bool:
        return bool(self._counts)

    def plus(self, pickup: Pickup, count: int = 1) -> "Inventory":
        counts = dict(self._counts) | {pickup: self[pickup] + count}
        return replace(self, _counts=frozenset(item for item in counts.items() if item[1]))

    @property
    def purse(self) -> int:
        """The gems that are left to spend."""
        return max(0, self[Pickup.GEM] - self.spent)

    def paying(self, price: int) -> "Inventory":
        return replace(self, spent=self.spent + price)


NOTHING = Inventory()
