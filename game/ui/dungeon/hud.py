"""What is painted over a room in play: the status bar, hints and the pause card."""

from collections.abc import Sequence

from game.art.rooms.scenery import icon
from game.core import colours
from game.core.ticks import TICKS_PER_SECOND
from game.dungeon.world import World
from game.ui.dungeon.run_map import RunMap
from game.ui.render.canvas import Canvas
from game.ui.widgets.menu import MenuScreen
from game.ui.widgets.panels import paint_figures, paint_panel, paint_strip
from game.ui.widgets.styles import HEADING, MEDIUM, PICTURE, PLAY_AREA, SMALL

_MIDDLE = PLAY_AREA.y / 2
_HEARTS_SPAN = 54


def paint_hud(canvas: Canvas, world: World, title: str, goal: bool = True) -> None:
    player = world.player
    hearts = player.full_health // 2
    pitch = min(13, _HEARTS_SPAN // (hearts - 1))
    for heart in reversed(range(hearts)):
        halves = min(2, max(0, int(player.health) - 2 * heart))
        sprite = f"hud/heart_{('empty', 'half', 'full')[halves]}"
        canvas.sprite(sprite, (11 + pitch * heart, _MIDDLE))
    canvas.text(title, (PICTURE.centre[0], _MIDDLE), MEDIUM, align="centre", max_width=164)
    if goal and world.room_state.opened:
        canvas.sprite("hud/lock_open", (309, _MIDDLE))
        canvas.text("Exits open", (300, _MIDDLE), SMALL, colours.GREEN, "right")
    elif goal:
        canvas.sprite("hud/lock_closed", (309, _MIDDLE))
        canvas.text("Find the button", (300, _MIDDLE), SMALL, colours.MUTED, "right")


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


def paint_pause(
    screen: MenuScreen, run_map: RunMap, figures: Sequence[tuple[str, str]], keys: str
) -> None:
    canvas = screen.canvas
    canvas.box(PLAY_AREA, colours.faded(colours.NIGHT, 0.6))
    left, right = PLAY_AREA.inset(4, 3).cut_top(-11)[0].cut_left(104)
    left = left.cut_left(-3)[0]
    paint_panel(canvas, left)
    paint_panel(canvas, right)
    middle = left.centre[0]
    canvas.text("Paused", (middle, left.y + 12), HEADING, colours.GOLD, "centre")
    screen.paint_menu(left.y + 22, left.width - 10, middle, row=12)
    paint_figures(canvas, left.inset(5).cut_top(-44)[1], figures)
    map_area, line = right.inset(3).cut_top(-11)
    run_map.paint(canvas, map_area)
    canvas.text(keys, line.centre, SMALL, colours.MUTED, "centre", line.width)
