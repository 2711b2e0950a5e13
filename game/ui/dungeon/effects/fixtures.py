"""Paints the animated tiles over the backdrop: fire, bubbles, the button and the exits."""

from functools import lru_cache

from game.art.rooms.scenery import exit_animation, fixture
from game.art.sheets import frames
from game.content.tiles import FLOOR, PLAYER, Drawn, Tile
from game.core.cells import DOWN, SIDE_NAMES, SIDES, Cell, beside, opposite
from game.core.sheets import Animation
from game.dungeon.rules.geometry import ahead, centre
from game.dungeon.rules.room_state import RoomState
from game.level.room import Room, find_tiles, in_room
from game.level.tokens import is_exit
from game.ui.dungeon.effects.painter import RoomPainter
from game.ui.dungeon.effects.room_effects import RoomEffects

BEAT = 7
"""Ticks to a frame. All scenery moves on the same tick, which leaves the others cheap to draw."""
_CHANGE_TICKS = 4
_SLAM_TICKS = 2
_LOCK_FRAMES = 2  # An opening begins with its lock springing, which a slam leaves out.
_MOST_ANIMATED = 10
_BUBBLE_BEATS = 19


def paint_fixtures(
    painter: RoomPainter, room: Room, opened: bool, effects: RoomEffects | None = None
) -> None:
    """With `effects`, exits are seen to open, and the one that the player came by to slam shut.

    The tiles that have a state are then left to `paint_things`.
    """
    pressed = opened or bool(effects and effects.state.pressed)
    boss = effects.state.boss if effects else None
    beat, came_by = painter.clock // BEAT, way_in(effects.state) if effects else None
    pools, fires = _pools_and_fires(room)
    for turn, cell in enumerate(pools):
        swell, frame = divmod(beat + 7 * turn, _BUBBLE_BEATS)
        if frame < len(frames("tiles/bubble")):
            at = ahead(centre(cell), SIDES[(swell + turn) % len(SIDES)], 1 / 8)
            painter.put("tiles/bubble", at, frame)
    for cell, animation in _fixtures(room, opened, pressed, in_play=bool(effects)):
        frame, value = beat + cell.x + cell.y, room[cell]
        if effects and (room.tile_at(cell).opens_exits or is_exit(value)):
            change = _opening(room, cell)
            since = effects.opened if is_exit(value) else effects.pressed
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


def has_state(tile: Tile) -> bool:
    return tile.changes or tile.spiked


def way_in(state: RoomState) -> Cell | None:
    """The exit beside which the player arrived."""
    if state.room[state.entry] == PLAYER:
        return None
    near = (beside(state.entry, side) for side in SIDES)
    return next((cell for cell in near if in_room(cell) and cell in state.plan.exits), None)


def paint_prints(painter: RoomPainter, state: RoomState) -> None:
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
        and not (in_play and has_state(room.tile_at(cell)))
    ]


@lru_cache(maxsize=8)
def _pools_and_fires(room: Room) -> list[list[Cell]]:
    """The pool cells that bubble and the fire cells that spark: a few of each, evenly spread."""
    pools = find_tiles(room, lambda tile: tile.drawn is Drawn.AS_POOL)
    fires = find_tiles(room, lambda tile: tile.ignites)
    return [cells[:: len(cells) // _MOST_ANIMATED + 1] for cells in (pools, fires)]


def _opening(room: Room, cell: Cell) -> Animation:
    """The animation of an exit as it opens, or of a button as it is pressed."""
    if is_exit(room[cell]):
        return exit_animation(cell, "opening")
    return room.tile_at(cell).icon.variant("pressing")
