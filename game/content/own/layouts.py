"""Where each animation lies in a whole sheet.

Designers' files are painted to these layouts, so they never follow the game's own art.
"""

from game.content.enemies import EnemyType
from game.content.tiles import PLAYER, Opener, Tile
from game.core.sheets import SheetLayout
from game.core.themes import Theme

_SIDES = ("down", "up", "right", "left")


def _sided(name: str) -> tuple[str, ...]:
    return tuple(f"{name}_{side}" for side in _SIDES)


_ACTOR = (*_SIDES, *_sided("attack"))
_ENEMY = (*_ACTOR, "hurt", "death")
# Not translated: they are the names of minds.
_SIGNALS = {"Infame": ("windup",), "Bat": ("windup", "dive"), "Archer": _sided("windup")}


def sheet_layout(row: Tile | EnemyType | Theme) -> SheetLayout:
    if isinstance(row, Theme):
        pieces = ("floor", "floor_decoration", "rock", "wall_face", "wall_decoration")
        return SheetLayout("terrain", pieces, 8, 16, 16)
    if isinstance(row, EnemyType):
        if row.phases:
            return SheetLayout("actor", (*_ENEMY, "windup", "swell", "leap"), 13, 40, 40)
        return SheetLayout("actor", (*_ENEMY, *_SIGNALS.get(row.mind, ())), 12, 24, 24)
    if row.code == PLAYER:
        return SheetLayout(
            "actor", (*_ACTOR, *_sided("hurt"), *_sided("idle"), "death"), 12, 24, 24
        )
    if row.swaps:
        lines = ("up", "down", "waiting", "moving")
        return SheetLayout("tile", lines, 12, 16, 16, "up" if row.stops else "down")
    return SheetLayout("tile", ("", *_states(row)), 12, 16, 32 if row.takes_fire else 16)


def _states(tile: Tile) -> tuple[str, ...]:
    if tile.opens_exits:
        return "pressing", "pressed"
    if tile.throws:
        return "moving", "thrown"
    if tile.spiked:
        return "down", "warning", "moving"
    if tile.stays_lit:
        return ("lit",)
    if tile.opened_by is Opener.FIRE:
        return "burning", "open"
    if tile.changes and tile.opened_by:
        return "opening", "open"
    return ()
