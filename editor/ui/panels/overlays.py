"""The grid's overlays: the damage heat map, the reach of fire, enemy routes and the trail."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from editor.analysis.hunter_routes import HunterRoutes
from editor.ui.panels.grid import Grid
from editor.ui.widgets.toolkit import LABEL
from game.core import colours
from game.core.cells import DOWN, LEFT, RIGHT, SIDES, UP, Cell, Point, beside
from game.core.colours import Colour
from game.core.words import figure
from game.dungeon.replay.replay import Replay
from game.dungeon.rules.geometry import distance
from game.dungeon.rules.tuning import DOSE_GAP, PLAYER_DOSE
from game.level.reachability import line_of_fire
from game.level.room import Room
from game.ui.render.rect import Rect

VERDICTS = {
    "proved": colours.GREEN,
    "impossible": colours.RED,
    "unproved": colours.GOLD,
    "checking": colours.MUTED,
    "unchecked": colours.MUTED,
}
_MAX_TRAIL = 600
_FLAME = (255, 170, 50, 255)


def heat_colour(strength: float) -> Colour:
    """`strength` is 1 on the worst cell."""
    return colours.faded((255, 40, 30, 255), 0.15 + 0.6 * strength)


def paint_heat(grid: Grid, shares: dict[Cell, float]) -> None:
    canvas, worst = grid.canvas, max(shares.values(), default=1)
    for cell, share in shares.items():
        box = grid.box(cell)
        canvas.box(box, heat_colour(share / worst))
        if share >= 0.02:
            label = Rect(box.x, box.y, canvas.measure(text := f"{share:.0%}", LABEL) + 3, 12)
            canvas.box(label, colours.faded(colours.NIGHT, 0.7))
            canvas.text(text, label.centre, LABEL, colours.WHITE, "centre")


def paint_fire_reach(grid: Grid, room: Room, ticks: dict[Cell, float]) -> None:
    """A bright line on a dark one shows on any floor. What can be lit has its cost in hearts."""
    canvas = grid.canvas
    for cell in ticks:
        canvas.box(grid.box(cell), colours.faded(_FLAME, 0.16))
    for colour, half in ((colours.NIGHT, 3), (_FLAME, 1)):
        for cell in ticks:
            box, width = grid.box(cell).inset(-half), 2 * half
            across, down = box.cut_left, box.cut_top
            edges = (down(-width)[1], across(-width)[1], across(width)[0], down(width)[0])
            for side, edge in zip((DOWN, RIGHT, LEFT, UP), edges, strict=True):
                if beside(cell, side) not in ticks:
                    canvas.box(edge, colour)
    for cell in (cell for cell in ticks if room.tile_at(cell).stops):
        text, box = figure(ticks[cell] // DOSE_GAP * PLAYER_DOSE / 2, "g"), grid.box(cell)
        tag = Rect(box.x + 1, box.bottom - 14, canvas.measure(text, LABEL) + 14, 13)
        canvas.box(tag, colours.NIGHT)
        canvas.sprite("hud/heart_full", (tag.x + 6, tag.centre[1]))
        canvas.text(text, (tag.x + 12, tag.centre[1]), LABEL, colours.WHITE)


def paint_routes(grid: Grid, routes: HunterRoutes) -> None:
    for spawn_cell, line in routes.lines.items():
        colour = routes.room.enemies[spawn_cell].route_colour
        _paint_line(grid, line, colour)
        grid.canvas.box(Rect(*grid.point(line[-1]), 0, 0).inset(-4), colour)
        if aim := routes.shots.get(spawn_cell):
            _paint_dashes(grid, line[-1], aim, colour)


def paint_lines_of_fire(grid: Grid, room: Room) -> None:
    """What each enemy that shoots can hit without moving."""
    for post, enemy in (each for each in room.enemies.items() if each[1].shoots):
        colour = colours.faded(enemy.route_colour, 0.22)
        for cells in filter(None, (line_of_fire(room, post, side) for side in SIDES)):
            first, last = grid.box(min(cells)), grid.box(max(cells))
            lane = first._replace(width=last.right - first.x, height=last.bottom - first.y)
            margin = first.width // 4
            is_row = cells[0].y == post.y
            grid.canvas.box(lane.inset(0, margin) if is_row else lane.inset(margin, 0), colour)


def _paint_dashes(grid: Grid, start: Point, end: Point, colour: Colour) -> None:
    (x, y), parts = start, 2 * max(1, round(3 * distance(start, end)))
    dx, dy = (end[0] - x) / parts, (end[1] - y) / parts
    points = [grid.point((x + dx * part, y + dy * part)) for part in range(1, parts + 1)]
    for a, b in zip(points[::2], points[1::2], strict=True):
        grid.canvas.line(a, b, colour, 3)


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
