"""The pause screen: its menu, the run's figures and the map."""

from collections.abc import Sequence

from game.core import colours
from game.core.words import tr
from game.ui.dungeon.play.run_map import RunMap
from game.ui.render.canvas import Canvas, LargePrint
from game.ui.render.rect import Rect
from game.ui.widgets.menu import MenuScreen
from game.ui.widgets.panels import FIGURE_ROW, SHADE, paint_figures, paint_panel
from game.ui.widgets.styles import HEADING, MEDIUM, PLAY_AREA, SMALL

_ROOMY_ROWS = 6
"""With a longer pause menu, the figures under it are small."""


def paint_pause(
    screen: MenuScreen, run_map: RunMap, figures: Sequence[tuple[str, str]], keys: str
) -> None:
    canvas = screen.canvas
    canvas.box(PLAY_AREA, SHADE)
    left, right = PLAY_AREA.inset(4, 3).cut_top(-11)[0].cut_left(124 if canvas.larger_text else 104)
    left = left.cut_left(-3)[0]
    paint_panel(canvas, left)
    paint_panel(canvas, right)
    middle, canvas.large = left.centre[0], LargePrint(tr("Paused"), [keys])
    canvas.text(tr("Paused"), (middle, left.y + 12), HEADING, colours.GOLD, "centre")
    rows, menu, map_area = len(screen.choices()), left.inset(5, 4).cut_top(17)[1], right.inset(3)
    if canvas.larger_text:
        map_area = _paint_larger_details(canvas, map_area, figures, keys)
    else:
        pitch = FIGURE_ROW if rows <= _ROOMY_ROWS else 7
        menu, table = menu.cut_top(-4 * pitch)
        paint_figures(canvas, table, figures, pitch)
        map_area, line = map_area.cut_top(-11)
        canvas.text(keys, line.centre, SMALL, colours.MUTED, "centre", line.width)
    row = min(14 if canvas.larger_text else 12, (menu.height - 1) / rows)
    screen.paint_menu(menu.y, menu.width, middle, row)
    screen.hotspots += run_map.paint(canvas, map_area)


def _paint_larger_details(
    canvas: Canvas, space: Rect, figures: Sequence[tuple[str, str]], keys: str
) -> Rect:
    """The menu needs all of its panel, so these go under the map. Returns what is left for it."""
    if canvas.measure(keys, MEDIUM) > space.width:  # Break it between two keys.
        keys = "\n".join(map(str.strip, keys.rsplit("  ", 1)))
    lines = canvas.wrap(keys, MEDIUM, space.width)
    space, foot = space.cut_top(-9 * len(lines) - 2)
    canvas.lines(lines, (foot.centre[0], foot.y + 6), 9, MEDIUM, colours.MUTED, "centre")
    space, table = space.cut_top(-2 * FIGURE_ROW)
    for half, first in zip(table.cut_left(table.width / 2), (0, 2), strict=True):
        paint_figures(canvas, half.inset(1, 0), figures[first : first + 2])
    return space
