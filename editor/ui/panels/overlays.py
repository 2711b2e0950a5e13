"""The grid's overlays: the damage heat map, enemy routes and the trail."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from editor.analysis.hunter_routes import HunterRoutes
from editor.ui.panels.grid import Grid
from editor.ui.widgets.toolkit import NOTE
from game.content.enemies import ENEMIES
from game.core import colours
from game.core.cells import Cell, Point
from game.core.colours import Colour
from game.dungeon.geometry import distance
from game.dungeon.replay.replay import Replay
from game.ui.render.rect import Rect

VERDICTS = {
    "proved": colours.GREEN,
    "impossible": colours.RED,
    "unproved": colours.GOLD,
    "checking": colours.MUTED,
}
_MAX_TRAIL = 600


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
