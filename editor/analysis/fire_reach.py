"""How far a player can carry the fire that the designer is pointing at, or about to place."""

from game.content.tiles import FLOOR
from game.dungeon.bot.fire_range import fire_range
from game.level import Cell, Room
from game.level.reachability import open_cells
from game.level.room import INNER, find_tiles

_DELAY = 0.12  # Seconds for which the pointer must rest, as the search takes a frame or two.


def fires_in_question(room: Room, brush: str, pointed: Cell | None) -> tuple[Cell, ...]:
    if pointed and room.tile_at(pointed).ignites:
        return (pointed,)
    if not room.content.tile_of(brush).ignites:
        return ()
    if pointed in INNER and pointed in open_cells(room):
        return (pointed,)
    return tuple(find_tiles(room, lambda tile: tile.ignites))


class FireReach:
    def __init__(self) -> None:
        self._asked: tuple[Room, tuple[Cell, ...]] | None = None
        self._wait = 0.0
        self.shown: dict[Cell, float] | None = None
        """The ticks to each cell in reach, once they are worked out."""

    def ask(self, room: Room, fires: tuple[Cell, ...]) -> None:
        if (asked := (room, fires) if fires else None) != self._asked:
            self._asked, self._wait, self.shown = asked, _DELAY, None

    def advance(self, delta_time: float) -> bool:
        """Says whether there is more to show."""
        self._wait -= delta_time
        if not self._asked or self.shown is not None or self._wait > 0:
            return False
        room, fires = self._asked
        for cell in fires:  # A flame that is painted takes the place of any sludge.
            room = room if room.tile_at(cell).ignites else room.put(cell, FLOOR)
        self.shown = fire_range(room, fires)
        return True
