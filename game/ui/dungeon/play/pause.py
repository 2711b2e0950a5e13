"""The pause screen: its menu, the run's figures and the map."""

from collections.abc import Sequence

from game.core import colours
from game.core.words import tr
from game.ui.dungeon.play.run_map import RunMap
from game.ui.render.canvas import LargePrint
from game.ui.widgets.menu import MenuScreen
from game.ui.widgets.panels import FIGURE_ROW, SHADE, paint_figures, paint_panel
from game.ui.widgets.styles import HEADING, PLAY_AREA, SMALL

_ROOMY_ROWS = 6
"""With a longer pause menu, the figures under it are small."""


def paint_pause(
    screen: MenuScreen, run_map: RunMap, figures: Sequence[tuple[str, str]], keys: str
) -> None:
    canvas = screen.canvas
    canvas.box(PLAY_AREA, SHADE)
    left, right = PLAY_AREA.inset(4, 3).cut_top(-11)[0].cut_left(104)
    left = left.cut_left(-3)[0]
    paint_panel(canvas, left)
    paint_panel(canvas, right)
    middle, canvas.large = left.centre[0], LargePrint(tr("Paused"), [keys])
    canvas.text(tr("Paused"), (middle, left.y + 12), HEADING, colours.GOLD, "centre")
    rows = len(screen.choices())
    pitch = FIGURE_ROW if rows <= _ROOMY_ROWS else 7
    menu, table = left.inset(5, 4).cut_top(17)[1].cut_top(-4 * pitch)
    screen.paint_menu(menu.y, menu.width, middle, row=min(12, (menu.height - 1) / rows))
    paint_figures(canvas, table, figures, pitch)
    map_area, line = right.inset(3).cut_top(-11)
    screen.hotspots += run_map.paint(canvas, map_area)
    canvas.text(keys, line.centre, SMALL, colours.MUTED, "centre", line.width)
