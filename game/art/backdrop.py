"""A room's background image: its terrain, the torches on its far wall, and their light."""

from collections.abc import Container, Iterable

from game.art import terrain
from game.art.light import Lamp, lit
from game.art.picture import Picture
from game.art.sheets import TILE, frames
from game.core.cells import Cell
from game.core.themes import Theme

FLICKERS = 4
"""How many images a backdrop has. They differ only round its lamps."""
_TORCH_REACH = 28
_REACH_CHANGES = (0, -3, -1, -4)


class Backdrop:
    def __init__(
        self,
        rows: tuple[str, ...],
        theme: Theme,
        lights: Iterable[tuple[Cell, int]] = (),
        bare: Container[Cell] = (),
        tints: terrain.Tints = (),
    ) -> None:
        """`rows` hold the characters of `terrain`. A light is a cell and its reach in pixels.

        No torch hangs on a `bare` cell.
        """
        self.rows, self.theme, self._tints = rows, theme, tints
        columns = map("".join, zip(*rows, strict=True))
        depths = (len(column) - len(column.lstrip(terrain.WALL)) for column in columns)
        # Only on the far wall, where none can be taken for fire on the floor.
        tops = (Cell(x, depth - 1) for x, depth in enumerate(depths) if 0 < depth < len(rows) - 1)
        places = filter(terrain.is_torch_place, tops)
        self._torches = [top for top in places if theme.torches and top not in bare]
        self.lamps = tuple(
            Lamp(x * TILE + TILE // 2, y * TILE + 3 * TILE // 4, reach)
            for (x, y), reach in [*lights, *((cell, _TORCH_REACH) for cell in self._torches)]
        )

    def image(self, flicker: int = 0) -> Picture:
        lamps = (_flickering(lamp, flicker) for lamp in self.lamps)
        flames = frames("tiles/torch")
        ground = terrain.terrain_image(self.rows, self.theme, self._tints)
        return lit(ground, lamps, dim=self.theme.torches).covered(
            (flames[(flicker + x) % len(flames)], x * TILE, y * TILE) for x, y in self._torches
        )


def _flickering(lamp: Lamp, flicker: int) -> Lamp:
    """The phase depends on its position, so adding a lamp does not change the others."""
    turn = flicker + lamp.x // TILE + 2 * (lamp.y // TILE)
    return lamp._replace(reach=lamp.reach + _REACH_CHANGES[turn % FLICKERS])
