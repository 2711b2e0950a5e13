"""Paints the tiles that move or change, over the backdrop: fire, exits, pickups and the like."""

from functools import lru_cache

from game.art.rooms.scenery import exit_animation, fixture
from game.art.sheets import frames
from game.content.tiles import FLOOR, PLAYER, Drawn, Opener, Tile
from game.core.cells import DOWN, SIDE_NAMES, SIDES, Cell, Point, beside, opposite
from game.core.sheets import Animation, Sprite, recoloured
from game.dungeon.rules import tuning
from game.dungeon.rules.geometry import ahead, centre
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.spikes import ticks_until_up
from game.level.room import Room, find_tiles
from game.level.tokens import is_exit
from game.ui.dungeon.effects.painter import RoomPainter
from game.ui.dungeon.effects.room_effects import LONG_AGO, RoomEffects
from game.ui.render import textures
from game.ui.render.canvas import Canvas
from game.ui.render.repeated import repeated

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

_Fixture = tuple[Cell, Point, Animation]
_Changes = dict[Cell, tuple[Animation, int]]


def paint_tiles(painter: RoomPainter, effects: RoomEffects) -> None:
    """All that lies between the backdrop and the bodies of a room in play."""
    state = effects.state
    # Lit tiles glow on top of the backdrop, as making a new one would stall a frame.
    for cell in [*sorted(state.things.lit), *state.things.burning][:_MOST_GLOWS]:
        painter.draw(textures.glow(_GLOW_REACH), centre(cell))
    if prints := _prints(state.room, state.entry):
        painter.put(prints, centre(state.entry))
    paint_fixtures(painter, state.room, state.opened, effects)
    _paint_things(painter, effects)


def paint_fixtures(
    painter: RoomPainter, room: Room, opened: bool, effects: RoomEffects | None = None
) -> None:
    """With `effects`, exits are seen to open, and the one that the player came by to slam shut.

    The tiles that have a state are then left to `_paint_things`.
    """
    pressed = opened or bool(effects and effects.state.pressed)
    boss = effects.state.boss if effects and not opened else None
    seal = (boss.type.seal or boss.type.hud_icon) if boss else None
    fixtures = _fixtures(room, opened, pressed, bool(effects))
    changes = _changes(effects, painter.clock) if effects else {}
    beat = painter.clock // BEAT
    _paint_scenery(painter.canvas, painter.corner, beat, room, fixtures, changes, seal)


@repeated
def _paint_scenery(
    canvas: Canvas,
    corner: Point,
    beat: int,
    room: Room,
    fixtures: list[_Fixture],
    changes: _Changes,
    seal: Sprite | None,
) -> None:
    painter = RoomPainter(canvas, corner, beat * BEAT, flashes=False)
    pools, fires = _pools_and_fires(room)
    for turn, cell in enumerate(pools):
        swell, frame = divmod(beat + 7 * turn, _BUBBLE_BEATS)
        if frame < len(frames("tiles/bubble")):
            at = ahead(centre(cell), SIDES[(swell + turn) % len(SIDES)], 1 / 8)
            painter.put(recoloured("tiles/bubble", room.tile_at(cell).tint), at, frame)
    for cell, at, animation in fixtures:
        animation, frame = changes.get(cell, (animation, beat + cell.x + cell.y))
        painter.put(animation, at, frame)
        if seal and is_exit(room[cell]):
            painter.put(seal, at)
    for cell in fires:
        painter.put("effects/embers", centre(cell), beat + 5 * cell.x + 3 * cell.y, lift=12)


def _changes(effects: RoomEffects, clock: int) -> _Changes:
    """What is shown of the exits that are opening or slamming, and of a button that is sinking."""
    state, changes = effects.state, {}
    for cell, animation, count, leads_out in _changing(state.room):
        step = (clock - (effects.opened if leads_out else effects.pressed)) // _CHANGE_TICKS
        slam_frame = count - 1 - state.tick // _SLAM_TICKS
        if step < count:
            changes[cell] = (animation, step)
        elif not state.opened and slam_frame >= _LOCK_FRAMES and cell == way_in(state):
            changes[cell] = (animation, slam_frame)
    return changes


def _has_state(tile: Tile) -> bool:
    return tile.changes or tile.spiked or tile.swaps or tile.throws


def way_in(state: RoomState) -> Cell | None:
    """The exit beside which the player arrived."""
    return _exit_beside(state.room, state.entry)


def _exit_beside(room: Room, entry: Cell) -> Cell | None:
    near = () if room[entry] == PLAYER else (beside(entry, side) for side in SIDES)
    return next((cell for cell in near if cell in room.exits), None)


@lru_cache(maxsize=8)
def _prints(room: Room, entry: Cell) -> str | None:
    """Footprints that lead in from where the player arrived."""
    door = _exit_beside(room, entry)
    side = opposite((door.x - entry.x, door.y - entry.y)) if door else DOWN
    return f"effects/prints_{SIDE_NAMES[side]}" if door or room[entry] in (FLOOR, PLAYER) else None


@lru_cache(maxsize=8)
def _fixtures(room: Room, opened: bool, pressed: bool, in_play: bool) -> list[_Fixture]:
    return [
        (cell, centre(cell), name)
        for cell, value in room
        if (name := fixture(cell, value, opened if is_exit(value) else pressed, room.content))
        and not (in_play and _has_state(room.tile_at(cell)))
    ]


@lru_cache(maxsize=8)
def _changing(room: Room) -> list[tuple[Cell, Animation, int, bool]]:
    """Each exit and button, how it changes and in how many frames, and whether it is an exit."""
    buttons = find_tiles(room, lambda tile: tile.opens_exits)
    names = {cell: room.tile_at(cell).icon.variant("pressing") for cell in buttons}
    names |= {cell: exit_animation(cell, "opening") for cell in room.exits}
    return [(cell, name, len(frames(name)), cell in room.exits) for cell, name in names.items()]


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
