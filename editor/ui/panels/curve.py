"""The difficulty curve under the map."""

from functools import partial
from itertools import pairwise

from editor.analysis.play_analysis import PlayAnalysis
from editor.model.workspace import Workspace
from editor.ui.panels.overlays import VERDICTS
from editor.ui.widgets.toolkit import NOTE, Widgets
from game.art.rooms.map_layout import MapLayout
from game.core import colours
from game.dungeon.rules import DIFFICULTIES
from game.ui.render.rect import Rect

_MAX_ROOMS = 120


def paint_curve(
    ui: Widgets, analysis: PlayAnalysis, workspace: Workspace, layout: MapLayout, rect: Rect
) -> None:
    """Hearts lost in each room, joined as the rooms are. Of many, those near this one."""
    canvas, numbers = ui.canvas, layout.in_playing_order
    first = min(numbers.index(workspace.number) - _MAX_ROOMS // 2, len(numbers) - _MAX_ROOMS)
    numbers = numbers[max(first, 0) :][:_MAX_ROOMS]
    canvas.box(rect, colours.PANEL)
    title, rest = rect.inset(10, 2).cut_top(22)
    ui.heading(f"Difficulty: hearts that the bot loses on {analysis.difficulty}", title)
    key = "The shortest way through is the bright line"
    canvas.text(key, (title.right, title.centre[1]), NOTE, colours.MUTED, "right")
    axis, rest = rest.cut_left(24)
    plot, labels = rest.cut_top(-18)
    badges = {number: analysis.badge(number) for number in numbers}
    most = max([1.0, *(badge.hearts_lost or 0 for badge in badges.values())])
    top = min(DIFFICULTIES[analysis.difficulty].full_health // 2, -int(-most // 1))
    for value, y in ((top, plot.y + 4), (0, plot.bottom - 4)):
        canvas.text(str(value), (axis.right - 8, y), NOTE, colours.MUTED, "right")
        canvas.box(Rect(plot.x, y, plot.width, 1), colours.RAISED)
    pitch, points = plot.width / len(numbers), {}
    label_width = canvas.measure(str(max(numbers)), NOTE) + 8
    for index, (number, badge) in enumerate(badges.items()):
        column = Rect(plot.x + pitch * index, plot.y, pitch, plot.height)
        go = partial(setattr, workspace, "number", number)
        ui.clickable(column, go, f"Level {number}: {badge.verdict}  {badge.detail}")
        x = column.centre[0]
        if index % -int(-label_width // pitch) == 0:
            canvas.text(str(number), (x, labels.centre[1]), NOTE, colours.MUTED, "centre")
        # A room that is still being rated has no point, since one at 0 would read as easy.
        if badge.hearts_lost is not None or badge.verdict == "impossible":
            height = (plot.height - 8) * (badge.hearts_lost or 0) / top
            points[number] = (x, plot.bottom - 4 - height)
    links = {link for number in points for link in layout.links_of[number]}
    main = {tuple(sorted(pair)) for pair in pairwise(layout.shortest_way)}
    for link in sorted(links, key=lambda link: (link in main, link)):
        if all(end in points and badges[end].hearts_lost is not None for end in link):
            colour = colours.TEXT if link in main else colours.FAINT
            canvas.line(points[link[0]], points[link[1]], colour, 2)
    for number, point in points.items():
        dot = Rect(*point, 0, 0).inset(-5 if number == workspace.number else -3)
        canvas.box(dot, VERDICTS[badges[number].verdict])
