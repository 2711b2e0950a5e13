"""Paints what is written or held up over the bodies: prices, finds, and what the player lacks."""

from game.art.rooms.scenery import prices
from game.content.tiles import Opener, Pickup, Tile
from game.core import colours
from game.core.cells import Point, beside
from game.core.colours import WHITE, Colour, faded
from game.core.words import tr
from game.dungeon.rules.bodies import Player
from game.dungeon.rules.geometry import centre
from game.dungeon.rules.room_state import RoomState
from game.level.room import in_room
from game.ui.dungeon.effects.painter import RoomPainter
from game.ui.dungeon.effects.room_effects import RoomEffects
from game.ui.render.rect import Rect
from game.ui.widgets.styles import PLAY_AREA, SMALL

_SHOWN_OFF_TICKS = 36
_GEM_WIDTH = 7


def paint_prices(painter: RoomPainter, state: RoomState) -> None:
    """A tag under each pickup that is for sale. It is red while the player has too few gems."""
    for cell, price in prices(state.room):
        if cell not in state.things.gone:
            x, y = centre(cell)
            colour = colours.RED if price > state.player.inventory.purse else colours.TEXT
            tag = _paint_tag(painter, str(price), (x, y + 0.6), colour, _GEM_WIDTH)
            gem = state.room.content.tile_giving(Pickup.GEM).small_icon
            painter.canvas.sprite(gem, (tag.x + 5, tag.centre[1] + 0.5), zoom=0.75)


def paint_overhead(painter: RoomPainter, effects: RoomEffects) -> None:
    """Over the player: what they have just taken, or what they lack."""
    player, things = effects.state.player, effects.state.things
    token, taken = effects.taken
    faced, under = beside(player.cell, player.facing), things.tile_at(player.cell)
    at_a_lock = in_room(faced) and things.tile_at(faced).opened_by is Opener.KEY
    if (age := painter.clock - taken) < _SHOWN_OFF_TICKS:
        sprite = things.room.content.tile_of(token).small_icon
        tint = faded(WHITE, (_SHOWN_OFF_TICKS - age) / 8)
        painter.put(sprite, player.at, lift=8 + min(age, 7), tint=tint)
    elif player.health <= 0:
        return
    elif under.pickup and under.price and (reason := _why_not_bought(under, player)):
        painter.canvas.large.lines.append(reason)
        _paint_tag(painter, reason, (player.x, player.y - 0.9), colours.GOLD)
    elif at_a_lock and not player.inventory[Pickup.KEY]:
        painter.put("effects/no_key", player.at, lift=15)


def _why_not_bought(tile: Tile, player: Player) -> str:
    if (count := tile.price - player.inventory.purse) > 0:
        return tr("You need {count} more", count=count)
    is_full = tile.pickup is Pickup.HEART and player.health >= player.full_health
    return tr("Your hearts are full") if is_full else ""


def _paint_tag(
    painter: RoomPainter, text: str, at: Point, colour: Colour, indent: float = 0
) -> Rect:
    canvas, (x, y) = painter.canvas, painter.place(at)
    style = canvas.grown(SMALL, PLAY_AREA.width, text)
    width, left = canvas.measure(text, style) + indent + 5, painter.corner[0]
    tag = Rect(max(left, min(x - width / 2, left + PLAY_AREA.width - width)), y - 4, width, 8)
    canvas.bordered_box(tag, colours.NIGHT, colour)
    canvas.text(text, (tag.x + indent + 2.5, y), style, colour)
    return tag
