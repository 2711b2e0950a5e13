"""Chooses a generated room's tiles and enemies from a content, by depth and by what rows do."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from game.content.content import Content
from game.content.enemies import EnemyType
from game.content.tiles import Opener, Pickup, Tile
from game.core.dice import Dice

R = TypeVar("R", Tile, EnemyType)
_MOST_ENEMY_COST = 22


class Selection:
    """The rows that a room of one depth may hold. Each list ends with the last to be met."""

    def __init__(self, content: Content, depth: int) -> None:
        self.content, self.depth = content, depth
        tiles, enemies = self._met(content.tiles.values()), self._met(content.enemies.values())
        self.secrets = [tile for tile in tiles if tile.opened_by is Opener.SWORD]
        """They hide only treasure, as nobody should have to search the walls for the button."""
        self.barriers = [tile for tile in tiles if tile.opened_by and tile not in self.secrets]
        self._traps = [tile for tile in tiles if not (tile.opened_by or tile.pickup)]
        boots = [tile for tile in tiles if tile.pickup is Pickup.BOOTS]
        self.gifts = [tile for tile in boots if tile.first_depth == depth]
        """What both rooms of this depth hold."""
        self.gaps = [tile for tile in tiles if tile.bottomless and boots]
        """What only a dash crosses."""
        vessels = (tile for tile in tiles if tile.pickup is Pickup.VESSEL)
        self.prizes = [tile for tile in vessels if depth % (tile.first_depth or 1) == 0]
        """What the richer room of this depth holds."""
        self._enemies = [enemy for enemy in enemies if not enemy.boss]
        # A boss comes back at every multiple of its first depth.
        due = (row for row in enemies if row.boss and depth % (row.first_depth or 1) == 0)
        self.boss = next(due, None)

    def _met(self, rows: Iterable[R]) -> list[R]:
        met = [row for row in rows if row.first_depth and row.first_depth <= self.depth]
        return sorted(met, key=lambda row: (row.first_depth, getattr(row, "cost", 0)))

    def tile(self, wanted: Callable[[Tile], object]) -> Tile:
        """The first in the content that does what is wanted."""
        return next(filter(wanted, self.content.tiles.values()))

    def late_twin(self, trap: Tile) -> Tile:
        """The tile that does the same harm out of step with it, or else the trap itself."""
        tiles = self.content.tiles.values()
        return next((tile for tile in tiles if tile.lag and tile.harm is trap.harm), trap)

    def traps(self, dice: Dice) -> list[Tile]:
        """One for each patch. A kind that is new at this depth is always among them."""
        if self.boss and self.boss.warded:
            return [self.tile(lambda tile: tile.ignites)] * 3
        newest = self._traps[-1]
        first = newest if newest.first_depth == self.depth else dice.pick(self._traps)
        return [first, *(dice.pick(self._traps) for _ in range(min(self.depth // 2, 4)))]

    def enemies(self, dice: Dice, richer: bool) -> list[EnemyType]:
        """Those that are new at this depth, and as many others as the budget pays for."""
        if self.boss:
            # Guards that go round fire do not burn to death before they are fought.
            guard = [enemy for enemy in self._enemies if enemy.shuns_traps][:1]
            return [self.boss, *guard * 2 * richer]
        budget = min(2 + self.depth * 2 // 3, _MOST_ENEMY_COST)
        budget += richer * (1 + budget // 2)
        chosen = [enemy for enemy in self._enemies if enemy.first_depth == self.depth]
        budget -= sum(enemy.cost for enemy in chosen)
        # Weighting by cost spends a late room's budget on a few smart enemies, not many weak ones.
        weighted = [enemy for enemy in self._enemies for _ in range(min(enemy.cost, 3))]
        while affordable := [enemy for enemy in weighted if enemy.cost <= budget]:
            chosen.append(dice.pick(affordable))
            budget -= chosen[-1].cost
        return chosen
