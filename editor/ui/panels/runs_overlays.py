"""Players' runs over other panels: trails on the grid, and figures on the map and in the list."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from math import dist

from editor.ui.panels.grid import Grid
from editor.ui.panels.map_view import MapView
from editor.ui.widgets.toolkit import LABEL
from game.core import colours
from game.core.cells import Point
from game.core.colours import Colour
from game.core.words import mark, trc
from game.dungeon.runs.figures import Played, RoomRuns, Summary
from game.dungeon.runs.playing import Ending, Result
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect

ENDINGS = {
    Ending.CLEARED: (mark("got through"), colours.GREEN),
    Ending.DIED: (mark("died"), colours.RED),
    Ending.RESTARTED: (mark("restarted"), colours.BLUE),
    Ending.UNFINISHED: (mark("broke off"), colours.GOLD),
}
PLAYERS, DEATHS, STOPS = "icons/people", "hud/skull", "icons/stop"
_MOST_TRAILS, _MOST_LINES = 40, 900
_ROOMY_CARD = 70
_STRAIGHT = 0.02  # A corner that saves less walking than this, in tiles, is left out.
_Figure = tuple[str, str, Colour]
"""An icon or none, a text and its colour."""


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"


def paint_trails(grid: Grid, room: RoomRuns, chosen: Played | None) -> None:
    """With a `chosen` try, the others fade. Failures are drawn over the rest."""
    shown = room.tries[:: -(-len(room.tries) // _MOST_TRAILS) or 1]
    opacity = 0.15 if chosen else 0.8 if len(shown) < 10 else 0.5
    for each in sorted(shown, key=lambda each: each.result.ending is not Ending.CLEARED):
        _paint_trail(grid, each.result, opacity, 2, _MOST_LINES // len(shown))
    if chosen:
        _paint_trail(grid, chosen.result, 1, 3, _MOST_LINES)
        for cell in {harm.cell for harm in chosen.result.harms}:
            grid.canvas.sprite("hud/heart_half", grid.box(cell).centre, zoom=2)
    for cell, count in room.deaths.items():
        box = grid.box(cell)
        grid.canvas.outline(box, colours.RED, 2)
        _paint_tag(grid.canvas, (box.centre[0], box.y), [(DEATHS, str(count), colours.WHITE)])
    for cell, count in room.stopped_at.items():
        box = grid.box(cell)
        _paint_tag(grid.canvas, (box.centre[0], box.bottom), [(STOPS, str(count), colours.GOLD)])


def mark_map(view: MapView, canvas: Canvas, summary: Summary) -> None:
    """Rooms that nobody has reached are dimmed."""
    for number in view.legible_rooms:
        card, room = view.card(number), summary.room(number)
        if not (room.tries or room.outdated):
            canvas.box(card, colours.faded(colours.NIGHT, 0.6))
            continue
        if room.stops:
            canvas.outline(card, colours.GOLD, 2)
        figures = _figures(room)
        lines = [figures]
        x, y = card.centre[0], card.y + card.height * 0.77 - 8
        if card.width < _ROOMY_CARD:  # Only the most telling figure fits, under the card.
            y = card.bottom + 6
            lines = [figures[2:][-1:] or figures[:1]]
        elif _width(canvas, figures) > card.width:
            lines = [*filter(None, (figures[2:], figures[:2]))]
        for place, line in enumerate(lines):
            _paint_tag(canvas, (x, y - 16 * place), line)


def paint_room_figures(canvas: Canvas, at: Point, room: RoomRuns) -> float:
    """A room's line in the list. Returns its width."""
    _paint_line(canvas, at, figures := _figures(room))
    return _width(canvas, figures)


def _figures(room: RoomRuns) -> list[_Figure]:
    if room.seconds is None:
        changed = ("", trc("a room, since it was played", "changed"), colours.MUTED)
        return [changed if room.outdated else (PLAYERS, "0", colours.MUTED)]
    deaths, stops = room.endings[Ending.DIED], len(room.stops)
    return [
        (PLAYERS, str(len(room.by_player)), colours.TEXT),
        ("", duration(room.seconds), colours.MUTED),
        *[(DEATHS, str(deaths), colours.RED)] * bool(deaths),
        *[(STOPS, str(stops), colours.GOLD)] * bool(stops),
    ]


def _width(canvas: Canvas, figures: Iterable[_Figure]) -> float:
    return sum(15 * bool(icon) + canvas.measure(text, LABEL) + 7 for icon, text, _ in figures)


def _paint_tag(canvas: Canvas, middle: Point, figures: list[_Figure]) -> None:
    tag = Rect(*middle, 0, 0).centred(_width(canvas, figures), 16)
    canvas.box(tag, colours.NIGHT)
    _paint_line(canvas, (tag.x + 3, middle[1]), figures)


def _paint_line(canvas: Canvas, at: Point, figures: list[_Figure]) -> None:
    x, y = at
    for icon, text, colour in figures:
        if icon:
            canvas.sprite(icon, (x + 6, y))
            x += 15
        x += canvas.text(text, (x, y), LABEL, colour) + 7


def _paint_trail(grid: Grid, result: Result, opacity: float, weight: int, most: int) -> None:
    colour = colours.faded(ENDINGS[result.ending][1], opacity)
    for start, end in pairwise(map(grid.point, _corners(result, most))):
        grid.canvas.line(start, end, colour, weight)


@lru_cache(maxsize=4 * _MOST_TRAILS)
def _corners(result: Result, most: int) -> list[Point]:
    """Of a trail with more than `most`, only the end is shown. Skipping some would cross walls."""
    points = result.points[-20 * most :]
    corners = points[:1]
    for point, onward in pairwise(points[1:]):
        if dist(corners[-1], point) + dist(point, onward) > dist(corners[-1], onward) + _STRAIGHT:
            corners.append(point)
    return [*corners, points[-1]][-most - 1 :]
