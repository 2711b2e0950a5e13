"""What stands on the backdrop and moves: fire, bubbles, the button and the exits."""

from functools import lru_cache

from game.art.scenery import fixture
from game.art.sheets import frames
from game.dungeon.chamber import Chamber
from game.dungeon.geometry import ahead, centre
from game.level._room import DOWN, SIDE_NAMES, SIDES, Cell, Room, beside, in_room, opposite
from game.level._tokens import BUTTON, FIRE, FLOOR, PLAYER, SLUDGE, is_exit
from game.ui.effects.brush import Brush
from game.ui.effects.scene import LONG_AGO

BEAT = 7
"""Ticks to a frame. All scenery moves on the same tick, which leaves the others cheap to draw."""
_CHANGE_TICKS = 4
_SLAM_TICKS = 2
_LOCK_FRAMES = 2  # An opening begins with its lock springing, which a slam leaves out.
_MOST_STIRRED = 10
_BUBBLE_BEATS = 19


def paint_fittings(
    brush: Brush,
    room: Room,
    opened: bool,
    since: int = LONG_AGO,
    came_by: Cell | None = None,
    stay: int = 0,
) -> None:
    """The exits opened at `since`. The one the player `came_by` shuts as their `stay` begins."""
    beat = brush.clock // BEAT
    for turn, cell in enumerate(_some(room, SLUDGE)):
        swell, frame = divmod(beat + 7 * turn, _BUBBLE_BEATS)
        if frame < len(frames("tiles/bubble")):
            at = ahead(centre(cell), SIDES[(swell + turn) % len(SIDES)], 1 / 8)
            brush.put("tiles/bubble", at, frame)
    for cell, animation in _fixtures(room, opened):
        frame, value = beat + cell.x + cell.y, room[cell]
        if value == BUTTON or is_exit(value):
            change = _change(animation)
            step, count = (brush.clock - since) // _CHANGE_TICKS, len(frames(change))
            if opened and step < count:
                animation, frame = change, step
            elif not opened and cell == came_by and count - stay // _SLAM_TICKS > _LOCK_FRAMES:
                animation, frame = change, count - 1 - stay // _SLAM_TICKS
        brush.put(animation, centre(cell), frame)
    for cell in _some(room, FIRE):
        brush.put("effects/embers", centre(cell), beat + 5 * cell.x + 3 * cell.y, lift=12)


def way_in(chamber: Chamber) -> Cell | None:
    """The exit beside which the player arrived."""
    if chamber.plan.room[chamber.entry] == PLAYER:
        return None
    near = (beside(chamber.entry, side) for side in SIDES)
    return next((cell for cell in near if in_room(cell) and cell in chamber.plan.exits), None)


def paint_prints(brush: Brush, chamber: Chamber) -> None:
    """Footprints that lead in from where the player arrived."""
    entry, door = chamber.entry, way_in(chamber)
    side = opposite((door.x - entry.x, door.y - entry.y)) if door else DOWN
    if door or chamber.plan.room[entry] in (FLOOR, PLAYER):
        brush.put(f"effects/prints_{SIDE_NAMES[side]}", centre(entry))


@lru_cache(maxsize=8)
def _fixtures(room: Room, opened: bool) -> list[tuple[Cell, str]]:
    return [(cell, name) for cell, value in room if (name := fixture(cell, value, opened))]


@lru_cache(maxsize=8)
def _some(room: Room, value: str) -> list[Cell]:
    """A few of the cells that hold a value, spread over them all."""
    cells = room.find(value)
    return cells[:: len(cells) // _MOST_STIRRED + 1]


def _change(animation: str) -> str:
    if animation.startswith("tiles/button"):
        return "tiles/button_pressing"
    return f"{animation.rpartition('_')[0]}_opening"
