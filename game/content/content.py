"""`Content`: the tiles, enemies and themes that a campaign is made of, as one value."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from game.content import enemies, tiles
from game.content.declarations import NOTHING_DECLARED, Declarations, Kind
from game.content.enemies import EnemyType
from game.content.faults import Fault
from game.content.tiles import FLOOR, PLAYER, Opener, Pickup, Tile
from game.core import themes
from game.core.sheets import Sheet
from game.core.themes import Theme

Row = Tile | EnemyType
_LEVELS_TO_A_THEME = 4


@dataclass(frozen=True, repr=False)
class Content:
    """Every room carries one, so whatever is keyed by a room or sent to a worker has it too."""

    rows: tuple[Row, ...]
    theme_rows: tuple[Theme, ...]
    own: Declarations = NOTHING_DECLARED
    """What the campaign declares. `declare` makes rows of it, and sets the fields below."""
    faults: tuple[Fault, ...] = ()
    base: "Content | None" = None
    has_boots: bool = False
    """Whether some room of the campaign holds boots, so that narrow pits can be crossed."""

    @cached_property
    def broken(self) -> dict[str, Fault]:
        """The codes that are declared, but so wrongly that they have no row."""
        made = {row.code for row in self.rows if row.origin or row.since == 1}
        fatal = (f for f in reversed(self.faults) if f.fatal and f.entry.kind is not Kind.THEME)
        return {fault.entry.code: fault for fault in fatal if fault.entry.code not in made}

    @cached_property
    def tokens(self) -> dict[str, Row]:
        """Each row by its code. Of two with one code, the later wins."""
        return {row.code: row for row in self.rows if row.code not in self.broken}

    @cached_property
    def tiles(self) -> dict[str, Tile]:
        return {code: row for code, row in self.tokens.items() if isinstance(row, Tile)}

    @cached_property
    def enemies(self) -> dict[str, EnemyType]:
        return {code: row for code, row in self.tokens.items() if isinstance(row, EnemyType)}

    @cached_property
    def themes(self) -> dict[str, Theme]:
        return {theme.name: theme for theme in self.theme_rows}

    @cached_property
    def player_sheet(self) -> Sheet:
        return self.tiles[PLAYER].icon.sheet

    def first_tile(self, test: Callable[[Tile], object]) -> Tile:
        """The first that passes `test`. Failing that, one that a campaign has overridden."""
        rows = (*self.tiles.values(), *self.rows)
        return next(row for row in rows if isinstance(row, Tile) and test(row))

    def tile_giving(self, pickup: Pickup) -> Tile:
        return self.first_tile(lambda tile: tile.pickup is pickup)

    def tile_opened_by(self, opener: Opener) -> Tile:
        return self.first_tile(lambda tile: tile.opened_by is opener)

    def tile_of(self, value: str) -> Tile:
        """The row for a cell's value. An enemy, an exit or an unknown value stands on floor."""
        return self.tiles.get(value) or self.tiles[FLOOR]

    def theme_by_number(self, number: int) -> str:
        """The name of the theme of a room that has been given none."""
        usual = [name for name, theme in self.themes.items() if theme.by_number]
        return usual[number // _LEVELS_TO_A_THEME % len(usual)]

    def plus(self, *rows: Row | Theme) -> "Content":
        return replace(
            self,
            rows=(*self.rows, *(row for row in rows if not isinstance(row, Theme))),
            theme_rows=(*self.theme_rows, *(row for row in rows if isinstance(row, Theme))),
        )

    @property
    def undeclared(self) -> "Content":
        """Without what the campaign declares."""
        return (self.base or self).with_boots(self.has_boots)

    @property
    def bare(self) -> "Content":
        """Without all that a campaign adds: its declarations and its boots."""
        return (self.base or self).with_boots(False)

    def with_boots(self, has_boots: bool) -> "Content":
        if has_boots == self.has_boots:
            return self
        changed = replace(self, has_boots=has_boots)
        return BUILT_IN if changed == BUILT_IN else changed

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.rows, self.theme_rows))

    def __reduce__(self) -> tuple[Any, ...] | str:
        """Equal contents arrive in a worker as one object, which makes comparing them quick."""
        parts = self.rows, self.theme_rows, self.own, self.faults, self.base, self.has_boots
        return "BUILT_IN" if self is BUILT_IN else (_shared, parts)


@lru_cache(maxsize=8)
def _shared(*parts: Any) -> Content:
    return Content(*parts)


BUILT_IN = Content((*tiles.ROWS, *enemies.ROWS), themes.ROWS)
"""What comes with the game. Only code that begins a room or a campaign should name it."""
