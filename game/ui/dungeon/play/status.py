"""What the status bar shows both in play and in a replay: the player's state, and a boss's bar."""

from math import ceil

from game.content.content import Content
from game.content.enemies import EnemyType
from game.content.tiles import Pickup
from game.core import colours
from game.dungeon.rules.bodies import Enemy
from game.dungeon.rules.inventory import Inventory
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.tuning import DASH_REST
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.render.repeated import repeated
from game.ui.widgets.styles import MEDIUM, PLAY_AREA, SMALL

_MIDDLE = PLAY_AREA.y / 2
_HEARTS_END = 78
_HEARTS_IN_A_ROW = 6
_RESTING: colours.Colour = (110, 110, 130, 255)


def paint_player_status(canvas: Canvas, state: RoomState) -> float:
    """Paint the hearts and what is carried, and return the x just after them."""
    player, content = state.player, state.room.content
    _paint_hearts(canvas, int(player.health), player.full_health // 2)
    x: float = _HEARTS_END
    if player.inventory[Pickup.BOOTS]:
        _paint_boots(canvas, content, DASH_REST if player.dash else player.dash_rest, x + 4)
        x += 15
    return _paint_purse(canvas, content, player.inventory, x)


@repeated
def _paint_hearts(canvas: Canvas, health: int, count: int) -> None:
    """More than fit in a row go in two, and more than fit in those are small."""
    across = count if count <= _HEARTS_IN_A_ROW else ceil(count / 2)
    is_small = across > _HEARTS_IN_A_ROW
    left, pitch = (7, 7) if is_small else (11, 13) if across < _HEARTS_IN_A_ROW else (9, 12)
    top, drop = (_MIDDLE, 0) if across == count else (7, 8) if is_small else (5, 10)
    for heart in range(count):
        halves = min(2, max(0, health - 2 * heart))
        sprite = f"hud/heart_{('empty', 'half', 'full')[halves]}{'_small' * is_small}"
        row, column = divmod(heart, across)
        canvas.sprite(sprite, (left + pitch * column, top + drop * row))


@repeated
def _paint_boots(canvas: Canvas, content: Content, rest: int, x: float) -> None:
    """They are dim, over a bar that fills, until the next dash can begin."""
    boots = content.tile_giving(Pickup.BOOTS).small_icon
    canvas.sprite(boots, (x, _MIDDLE - 1), tint=_RESTING if rest else colours.WHITE)
    bar = Rect(x - 5, _MIDDLE + 5, 11, 1)
    canvas.box(bar, colours.RAISED)
    canvas.box(bar._replace(width=bar.width * (1 - rest / DASH_REST)), colours.BLUE)


@repeated
def _paint_purse(canvas: Canvas, content: Content, inventory: Inventory, x: float) -> float:
    """The keys, and the gems that are left to spend. With both, one goes above the other."""
    counts = {Pickup.KEY: inventory[Pickup.KEY], Pickup.GEM: inventory.purse}
    shown = [pickup for pickup in counts if inventory[pickup]]
    heights, zoom, style = ((5, 15), 0.75, SMALL) if len(shown) > 1 else ((_MIDDLE,), 1, MEDIUM)
    end = x
    for pickup, y in zip(shown, heights, strict=False):
        canvas.sprite(content.tile_giving(pickup).small_icon, (x + 2, y), zoom=zoom)
        end = max(end, x + 12 + canvas.growing_text(str(counts[pickup]), (x + 8.5, y), style))
    return end


def paint_boss_bar(canvas: Canvas, boss: Enemy, space: Rect) -> None:
    _paint_bar(canvas, boss.type, boss.health, boss.phase, bool(boss.burn), space)


@repeated
def _paint_bar(
    canvas: Canvas, row: EnemyType, health: float, phase: int, burns: bool, space: Rect
) -> None:
    """It has a piece for each phase."""
    pieces, y = len(row.phases) or 1, space.centre[1]
    canvas.sprite(row.hud_icon, (space.x + 5, y - 0.5))
    if burns or row.warded:
        canvas.sprite("effects/flare" if burns else "hud/ward", (space.right - 5, y - 1))
    pitch = (space.width - 22) // pieces
    fill = colours.GOLD if burns else colours.VIOLET
    for piece in range(pieces):
        frame = space._replace(x=round(space.x + 12 + piece * pitch), width=pitch - 1)
        canvas.box(frame, colours.PANEL)
        canvas.outline(frame, colours.TEXT if piece == pieces - 1 - phase else colours.HOVER)
        if (share := min(1, health * pieces / row.health - piece)) > 0:
            bar = frame.inset(1)._replace(width=max(1, round((frame.width - 2) * share)))
            canvas.box(bar, fill)
            canvas.box(bar._replace(y=bar.bottom - 1, height=1), colours.faded(colours.NIGHT, 0.35))
