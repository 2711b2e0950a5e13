"""The grid's overlays (damage heat map, enemy routes, trail) and the map's difficulty curve."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby, pairwise

from editor.analysis.hunter_routes import HunterRoutes
from editor.analysis.play_analysis import PlayAnalysis
from editor.model.workspace import Workspace
from editor.ui.panels.grid import Grid
from editor.ui.widgets.toolkit import NOTE, Widgets
from game.content.enemies import ENEMIES
from game.core import colours
from game.core.cells import Cell, Point
from game.core.colours import Colour
from game.dungeon.geometry import distance
from game.dungeon.replay.replay import Replay
from game.dungeon.rules import DIFFICULTIES
from game.ui.render.rect import Rect

VERDICTS = {
    "proved": colours.GREEN,
    "impossible": colours.RED,
    "unproved": colours.GOLD,
    "checking": colours.MUTED,
}
_MAX_TRAIL = 600
_MAX_CURVE = 120


def paint_heat(grid: Grid, hurts: dict[Cell, int]) -> None:
    worst = max(hurts.values(), default=1)
    for cell, count in hurts.items():
        box = grid.box(cell)
        grid.canvas.box(box, colours.faded((255, 40, 30, 255), 0.2 + 0.5 * count / worst))
        grid.canvas.text(str(count), (box.x + 3, box.y + 8), NOTE, colours.WHITE)


def paint_routes(grid: Grid, routes: HunterRoutes) -> None:
    for spawn_cell, line in routes.lines.items():
        colour = ENEMIES[routes.room[spawn_cell]].route_colour or colours.TEXT
        _paint_line(grid, line, colour)
        grid.canvas.box(Rect(*grid.point(line[-1]), 0, 0).inset(-4), colour)


def paint_trail(grid: Grid, replay: Replay, number: int) -> None:
    points = [mark[2:] for mark in replay.trail if mark.room == number][-_MAX_TRAIL:]
    for walked, steps in groupby(pairwise(points), key=lambda step: distance(*step) < 0.6):
        if walked:  # A longer step is a retry, or a return to the room.
            starts, ends = zip(*steps, strict=True)
            _paint_line(grid, [starts[0], *ends], colours.faded(colours.TEXT, 0.8))
    for hurt in replay.hurts[-_MAX_TRAIL:]:
        if hurt.room == number:
            grid.canvas.sprite("hud/heart_half", grid.point(hurt[2:]), zoom=2)


def _paint_line(grid: Grid, points: Sequence[Point], colour: Colour) -> None:
    corners = [points[0]]
    for point, onward in pairwise(points[1:]):
        direct = distance(corners[-1], onward)
        if distance(corners[-1], point) + distance(point, onward) > direct + 0.0005:
            corners.append(point)
    for a, b in pairwise([*corners, points[-1]]):
        grid.canvas.line(grid.point(a), grid.point(b), colour, 3)


def paint_curve(ui: Widgets, analysis: PlayAnalysis, workspace: Workspace, rect: Rect) -> None:
    """Hearts lost in each room, in the order of their numbers. Of many, those near this one."""
    canvas, numbers = ui.canvas, workspace.numbers
    first = min(bisect_left(numbers, workspace.number) - _MAX_CURVE // 2, len(numbers) - _MAX_CURVE)
    numbers = numbers[max(first, 0) :][:_MAX_CURVE]
    canvas.box(rect, colours.PANEL)
    title, rest = rect.inset(10, 2).cut_top(22)
    ui.heading(f"Difficulty: hearts that the bot loses on {analysis.difficulty}", title)
    axis, rest = rest.cut_left(24)
    plot, labels = rest.cut_top(-18)
    badges = {number: analysis.badge(number) for number in numbers}
    most = max([1.0, *(badge.hearts_lost or 0 for badge in badges.values())])
    top = min(DIFFICULTIES[analysis.difficulty].full_health // 2, -int(-most // 1))
    for value, y in ((top, plot.y + 4), (0, plot.bottom - 4)):
        canvas.text(str(value), (axis.right - 8, y), NOTE, colours.MUTED, "right")
        canvas.box(Rect(plot.x, y, plot.width, 1), colours.RAISED)
    pitch, last = plot.width / len(numbers), None
    for index, (number, badge) in enumerate(badges.items()):
        column = Rect(plot.x + pitch * index, plot.y, pitch, plot.height)
        ui.clickable(column, None, f"Level {number}: {badge.verdict}  {badge.detail}")
        x = column.centre[0]
        if index % -int(-34 // pitch) == 0:
            canvas.text(str(number), (x, labels.centre[1]), NOTE, colours.MUTED, "centre")
        height = (plot.height - 8) * (badge.hearts_lost or 0) / top
        spot = (x, plot.bottom - 4 - height)
        if last and badge.hearts_lost is not None:
            canvas.line(last, spot, colours.MUTED, 2)
        last = None if badge.hearts_lost is None else spot
        # A room that is still being rated has no point, since one at 0 would read as easy.
        if last or badge.verdict == "impossible":
            dot = Rect(*spot, 0, 0).inset(-5 if number == workspace.number else -3)
            canvas.box(dot, VERDICTS[badge.verdict])
