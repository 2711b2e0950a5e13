"""When spikes rise. They follow the room's tick, so they need no state."""

from game.content.tiles import Tile
from game.dungeon.rules.tuning import SPIKES_TURN, SPIKES_UP


def ticks_until_up(tile: Tile, tick: int) -> int:
    """Ticks until they rise, or while they are up, zero less the ticks since they rose."""
    return SPIKES_TURN - SPIKES_UP - (tick - round(tile.lag * SPIKES_TURN)) % SPIKES_TURN


def rose_at(tile: Tile, tick: int) -> int | None:
    """The tick on which the spikes rose, or None if the tile has none that are up."""
    if not tile.spiked or (wait := ticks_until_up(tile, tick)) > 0:
        return None
    return tick + wait
