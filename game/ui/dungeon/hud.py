"""What is written over a room in play."""

from game.art.rooms.scenery import icon
from game.core import colours
from game.core.ticks import TICKS_PER_SECOND
from game.dungeon.world import World
from game.ui.render.canvas import Canvas
from game.ui.widgets.panels import paint_strip
from game.ui.widgets.styles import MEDIUM, PICTURE, PLAY_AREA, SMALL

_MIDDLE = PLAY_AREA.y / 2


def paint_hud(canvas: Canvas, world: World, title: str, goal: bool = True) -> None:
    player = world.player
    for heart in range(player.full_health // 2):
        halves = min(2, max(0, int(player.health) - 2 * heart))
        canvas.sprite(f"hud/heart_{('empty', 'half', 'full')[halves]}", (11 + 13 * heart, _MIDDLE))
    middle = (PICTURE.centre[0], _MIDDLE)
    canvas.text(title, middle, MEDIUM, align="centre", max_width=164)
    if goal:
        _paint_goal(canvas, world.room_state.opened)


def _paint_goal(canvas: Canvas, opened: bool) -> None:
    canvas.sprite("hud/lock_open" if opened else "hud/lock_closed", (309, _MIDDLE))
    goal, colour = ("Exits open", colours.GREEN) if opened else ("Find the button", colours.MUTED)
    canvas.text(goal, (300, _MIDDLE), SMALL, colour, "right")


def room_title(world: World) -> str:
    if world.generated:
        return f"Level {world.number} (generated)"
    return world.campaign.name_of(world.number) or f"Level {world.number}"


def clock_time(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"


def paint_hint(canvas: Canvas, world: World, text: str, token: str | None = None) -> None:
    inset = 20 if token else 5
    width = canvas.measure(text, SMALL) + inset + 5
    strip = paint_strip(canvas, width, 12, world.room_state.plan.exits)
    if token:
        canvas.sprite(icon(token), (strip.x + 10, strip.centre[1]), zoom=0.75)
    canvas.text(text, (strip.x + inset, strip.centre[1]), SMALL)
