"""Paints the tiles that have a state: pickups, whatever opens or burns, and spikes."""

from functools import lru_cache

from game.art.sheets import frames
from game.content.tiles import Opener, Pickup, Tile
from game.core.cells import Cell, beside
from game.core.colours import WHITE, faded
from game.core.sheets import Animation
from game.dungeon.rules import tuning
from game.dungeon.rules.geometry import centre
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.spikes import ticks_until_up
from game.level.room import Room, find_tiles, in_room
from game.ui.dungeon.effects.fixtures import BEAT, has_state
from game.ui.dungeon.effects.painter import RoomPainter
from game.ui.dungeon.effects.room_effects import LONG_AGO, RoomEffects
from game.ui.render import textures

_OPENING_TICKS = 4
_SPIKES_TRAVEL = 3
_SHOWN_OFF_TICKS = 36
_MOST_GLOWS = 6
_GLOW_REACH = 30


def paint_light(painter: RoomPainter, state: RoomState) -> None:
    """The glow of lit tiles. It is drawn on top, as a new backdrop would stall a frame."""
    for cell in [*sorted(state.things.lit), *state.things.burning][:_MOST_GLOWS]:
        painter.draw(textures.glow(_GLOW_REACH), centre(cell))


def paint_things(painter: RoomPainter, effects: RoomEffects) -> None:
    things, beat = effects.state.things, painter.clock // BEAT
    for cell, tile in _things(things.room):
        animation, frame = tile.icon, beat + cell.x + cell.y
        if tile.spiked:
            animation = spikes_animation(tile, effects.state.tick)
            frame = effects.state.tick // 4 if painter.flashes else 0
        elif cell in things.lit:
            animation = tile.icon.variant("lit")
        elif cell in things.burning:
            animation = tile.icon.variant("burning")
            burnt = tuning.CRATE_BURN - things.burning[cell]
            frame = burnt * len(frames(animation)) // tuning.CRATE_BURN
        elif cell in things.gone:
            if tile.pickup:
                continue
            frame = (painter.clock - effects.changed.get(cell, LONG_AGO)) // _OPENING_TICKS
            animation = tile.icon.variant("opening")
            if tile.opened_by is Opener.FIRE or frame >= len(frames(animation)):
                animation = tile.icon.variant("open")
        painter.put(animation, centre(cell), frame)


def paint_overhead(painter: RoomPainter, effects: RoomEffects) -> None:
    """Over the player: what they have just taken, or the key that they lack."""
    player, things = effects.state.player, effects.state.things
    token, taken = effects.taken
    faced = beside(player.cell, player.facing)
    at_a_lock = in_room(faced) and things.tile_at(faced).opened_by is Opener.KEY
    if (age := painter.clock - taken) < _SHOWN_OFF_TICKS:
        sprite = things.room.content.tile_of(token).small_icon
        tint = faded(WHITE, (_SHOWN_OFF_TICKS - age) / 8)
        painter.put(sprite, player.at, lift=8 + min(age, 7), tint=tint)
    elif at_a_lock and not player.inventory[Pickup.KEY] and player.health > 0:
        painter.put("effects/no_key", player.at, lift=15)


def spikes_animation(tile: Tile, tick: int) -> Animation:
    wait = ticks_until_up(tile, tick)
    if wait <= 0:
        return tile.icon
    if not _SPIKES_TRAVEL < wait <= tuning.SPIKES_TURN - tuning.SPIKES_UP - _SPIKES_TRAVEL:
        return tile.icon.variant("moving")
    return tile.icon.variant("warning" if wait <= tuning.SPIKES_WARNING else "down")


@lru_cache(maxsize=8)
def _things(room: Room) -> list[tuple[Cell, Tile]]:
    return [(cell, room.tile_at(cell)) for cell in find_tiles(room, has_state)]
