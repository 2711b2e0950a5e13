"""Paints the tiles that move or change, over the backdrop: fire, exits, pickups and the like."""

from functools import lru_cache

from game.art.rooms.scenery import exit_animation, fixture
from game.art.sheets import frames
from game.content.tiles import FLOOR, PLAYER, Drawn, Opener, Tile
from game.core.cells import DOWN, SIDE_NAMES, SIDES, Cell, beside, opposite
from game.core.sheets import Animation, recoloured
from game.dungeon.rules import tuning
from game.dungeon.rules.geometry import ahead, centre
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.spikes import ticks_until_up
from game.level.room import Room, find_tiles, in_room
from game.level.tokens import is_exit
from game.ui.dungeon.effects.painter import RoomPainter
from game.ui.dungeon.effects.room_effects import LONG_AGO, RoomEffects
from game.ui.render import textures

BEAT = 7
"""Ticks to a frame. All scenery moves on the same tick, which leaves the others cheap to draw."""
_CHANGE_TICKS = 4
_SLAM_TICKS = 2
_LOCK_FRAMES = 2  # An opening begins with its lock springing, which a slam leaves out.
_MOST_ANIMATED = 10
_BUBBLE_BEATS = 19
_OPENING_TICKS = 4
_SPIKES_TRAVEL = 3
_BLOCK_TICKS = 3
_MOST_GLOWS = 6
_GLOW_REACH = 30


def paint_tiles(painter: RoomPainter, effects: RoomEffects) -> None:
    """All that lies between the backdrop and the bodies of a room in play."""
    state = effects.state
    # Lit tiles glow on top of the backdrop, as making a new one would stall a frame.
    for cell in [*sorted(state.things.lit), *state.things.burning][:_MOST_GLOWS]:
        painter.draw(textures.glow(_GLOW_REACH), centre(cell))
    _paint_prints(painter, state)
    paint_fixtures(painter, state.room, state.opened, effects)
    _paint_things(painter, effects)


def paint_fixtures(
    painter: RoomPainter, room: Room, opened: bool, effects: RoomEffects | None = None
) -> None:
    """With `effects`, exits are seen to open, and the one that the player came by to slam shut.

    The tiles that have a state are then left to `_paint_things`.
    """
    pressed = opened or bool(effects and effects.state.pressed)
    boss = effects.state.boss if effects else None
    beat, came_by = painter.clock // BEAT, way_in(effects.state) if effects else None
    pools, fires = _pools_and_fires(room)
    for turn, cell in enumerate(pools):
        swell, frame = divmod(beat + 7 * turn, _BUBBLE_BEATS)
        if frame < len(frames("tiles/bubble")):
            at = ahead(centre(cell), SIDES[(swell + turn) % len(SIDES)], 1 / 8)
            painter.put(recoloured("tiles/bubble", room.tile_at(cell).tint), at, frame)
    for cell, animation in _fixtures(room, opened, pressed, in_play=bool(effects)):
        frame, value = beat + cell.x + cell.y, room[cell]
        if effects and (room.tile_at(cell).opens_exits or is_exit(value)):
            change, since = room.tile_at(cell).icon.variant("pressing"), effects.pressed
            if is_exit(value):
                change, since = exit_animation(cell, "opening"), effects.opened
            step, count = (painter.clock - since) // _CHANGE_TICKS, len(frames(change))
            slam_frame = count - 1 - effects.state.tick // _SLAM_TICKS
            if step < count:
                animation, frame = change, step
            elif not opened and cell == came_by and slam_frame >= _LOCK_FRAMES:
                animation, frame = change, slam_frame
        painter.put(animation, centre(cell), frame)
        if boss and not opened and is_exit(value):
            painter.put(boss.type.seal or boss.type.hud_icon, centre(cell))
    for cell in fires:
        painter.put("effects/embers", centre(cell), beat + 5 * cell.x + 3 * cell.y, lift=12)


def _has_state(tile: Tile) -> bool:
    return tile.changes or tile.spiked or tile.swaps or tile.throws


def way_in(state: RoomState) -> Cell | None:
    """The exit beside which the player arrived."""
    if state.room[state.entry] == PLAYER:
        return None
    near = (beside(state.entry, side) for side in SIDES)
    return next((cell for cell in near if in_room(cell) and cell in state.plan.exits), None)


def _paint_prints(painter: RoomPainter, state: RoomState) -> None:
    """Footprints that lead in from where the player arrived."""
    entry, door = state.entry, way_in(state)
    side = opposite((door.x - entry.x, door.y - entry.y)) if door else DOWN
    if door or state.room[entry] in (FLOOR, PLAYER):
        painter.put(f"effects/prints_{SIDE_NAMES[side]}", centre(entry))


@lru_cache(maxsize=8)
def _fixtures(
    room: Room, opened: bool, pressed: bool, in_play: bool
) -> list[tuple[Cell, Animation]]:
    return [
        (cell, name)
        for cell, value in room
        if (name := fixture(cell, value, opened if is_exit(value) else pressed, room.content))
        and not (in_play and _has_state(room.tile_at(cell)))
    ]


@lru_cache(maxsize=8)
def _pools_and_fires(room: Room) -> list[list[Cell]]:
    """The pool cells that bubble and the fire cells that spark: a few of each, evenly spread."""
    pools = find_tiles(room, lambda tile: tile.drawn is Drawn.AS_POOL)
    fires = find_tiles(room, lambda tile: tile.ignites)
    return [cells[:: len(cells) // _MOST_ANIMATED + 1] for cells in (pools, fires)]


def _paint_things(painter: RoomPainter, effects: RoomEffects) -> None:
    """The tiles that have a state: pickups, what opens or burns, spikes, switches and blocks."""
    things, beat = effects.state.things, painter.clock // BEAT
    for cell, tile in _things(things.room):
        animation, frame = tile.icon, beat + cell.x + cell.y
        if tile.spiked:
            animation = spikes_animation(tile, effects.state.tick)
            frame = effects.state.tick // 4 if painter.flashes else 0
        elif tile.swaps:
            animation, frame = _block(tile, cell, effects, painter.clock)
        elif tile.throws and painter.clock - effects.thrown < _CHANGE_TICKS:
            animation = tile.icon.variant("moving")
        elif tile.throws and effects.state.blocks.thrown:
            animation = tile.icon.variant("thrown")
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
        elif tile.secret:
            animation = tile.icon.variant("faint")
        painter.put(animation, centre(cell), frame)


def _block(tile: Tile, cell: Cell, effects: RoomEffects, clock: int) -> tuple[Animation, int]:
    blocks, moving = effects.state.blocks, tile.icon.variant("moving")
    step, count = (clock - effects.changed.get(cell, LONG_AGO)) // _BLOCK_TICKS, len(frames(moving))
    if cell in blocks.waiting:
        return tile.icon.variant("waiting"), 0
    if step < count:
        return moving, step if cell in blocks.up else count - 1 - step
    return tile.icon.variant("up" if cell in blocks.up else "down"), 0


def spikes_animation(tile: Tile, tick: int) -> Animation:
    wait = ticks_until_up(tile, tick)
    if wait <= 0:
        return tile.icon
    if not _SPIKES_TRAVEL < wait <= tuning.SPIKES_TURN - tuning.SPIKES_UP - _SPIKES_TRAVEL:
        return tile.icon.variant("moving")
    return tile.icon.variant("warning" if wait <= tuning.SPIKES_WARNING else "down")


@lru_cache(maxsize=8)
def _things(room: Room) -> list[tuple[Cell, Tile]]:
    return [(cell, room.tile_at(cell)) for cell in find_tiles(room, _has_state)]
