"""The pause screen's layout: the menu and the run's figures beside its map."""

from collections.abc import Sequence

from game.core import colours
from game.ui.dungeon.run_map import RunMap
from game.ui.widgets.menu import MenuScreen
from game.ui.widgets.panels import paint_figures, paint_panel
from game.ui.widgets.styles import HEADING, PLAY_AREA, SMALL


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
