"""The pause screen's layout: the menu and the run's figures beside its map."""

from collections.abc import Sequence

from game.art import colours
from game.ui import hud
from game.ui.menu import SMALL, MenuScreen
from game.ui.page import HEADING
from game.ui.run_map import RunMap
from game.ui.stage import STAGE


def paint_pause(
    screen: MenuScreen, run_map: RunMap, figures: Sequence[tuple[str, str]], keys: str
) -> None:
    canvas = screen.canvas
    canvas.box(STAGE, colours.faded(colours.NIGHT, 0.6))
    left, right = STAGE.inset(4, 3).cut_top(-11)[0].cut_left(104)
    left = left.cut_left(-3)[0]
    hud.paint_panel(canvas, left)
    hud.paint_panel(canvas, right)
    middle = left.centre[0]
    canvas.text("Paused", (middle, left.y + 12), HEADING, colours.GOLD, "centre")
    screen.paint_menu(left.y + 22, left.width - 10, middle, row=12)
    hud.paint_figures(canvas, left.inset(5).cut_top(-44)[1], figures)
    chart, line = right.inset(3).cut_top(-11)
    run_map.paint(canvas, chart)
    canvas.text(keys, line.centre, SMALL, colours.MUTED, "centre", line.width)
