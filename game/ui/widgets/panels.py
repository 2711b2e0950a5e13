"""Boxes laid over a game: framed panels, cards of figures, and strips of text."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from game.art.sheets import TILE
from game.core import colours
from game.core.cells import Cell
from game.ui.render.canvas import Canvas, LargePrint
from game.ui.render.rect import Rect
from game.ui.widgets.styles import LARGE, MEDIUM, PLAY_AREA, ROW, SMALL, prose

FIGURE_ROW, _GUTTER = 11, 12
_MOST_NOTICE_LINES = 4
PRIZES_HEIGHT = 60
SHADE = colours.faded(colours.NIGHT, 0.6)
Figures = list[tuple[str, str]]


def paint_panel(canvas: Canvas, card: Rect) -> None:
    # Text that it covers, such as a price, is no longer on the screen.
    canvas.written = [(text, at) for text, at in canvas.written if not card.holds(at.centre)]
    canvas.box(card, colours.NIGHT)
    canvas.outline(card.inset(1), colours.HOVER)
    for x in (card.x, card.right - 3):
        for y in (card.y, card.bottom - 3):
            canvas.box(Rect(x, y, 3, 3), colours.GOLD)
            canvas.box(Rect(x + 1, y + 1, 1, 1), colours.NIGHT)


def paint_overlay(canvas: Canvas, width: float, height: float) -> Rect:
    """Dim the play area, and return a panel of this size painted in its middle."""
    canvas.box(PLAY_AREA, SHADE)
    panel = PLAY_AREA.centred(width, height)
    paint_panel(canvas, panel)
    return panel


class Card(NamedTuple):
    """What a game says above its menu when it is paused, lost or won."""

    heading: str
    colour: colours.Colour
    lines: Sequence[str]
    figures: Sequence[tuple[str, str]] = ()
    prizes: Callable[[Canvas, Rect], None] | None = None
    """Paints a column to the right of the figures. Such a card is wide, and has one line."""

    def paint(self, canvas: Canvas, menu_rows: int) -> float:
        """Returns the y at which its menu starts."""
        if self.prizes:
            card = paint_overlay(canvas, 260, 45 + PRIZES_HEIGHT + ROW * menu_rows)
            self._paint_heading(canvas, card, 16)
            at = (card.centre[0], card.y + 33)
            canvas.growing_text(self.lines[0], at, SMALL, colours.MUTED, "centre", card.width - 10)
            body = Rect(card.x, card.y + 36, card.width, PRIZES_HEIGHT + 3).inset(_GUTTER, 0)
            left, right = body.cut_left((body.width - _GUTTER) / 2)
            paint_figures(canvas, left.cut_top(2)[1], self.figures)
            self.prizes(canvas, right.cut_left(_GUTTER)[1])
            return body.bottom
        style, width = (MEDIUM, 250) if canvas.larger_text else (SMALL, 170)
        lines = [part for line in self.lines for part in canvas.wrap(line, style, width - 10)]
        top = 38 + 9 * len(lines)
        table_height = FIGURE_ROW * len(self.figures) + (6 if self.figures else 0)
        card = paint_overlay(canvas, width, top + table_height + ROW * menu_rows + 9)
        self._paint_heading(canvas, card, 17)
        canvas.lines(lines, (card.centre[0], card.y + 36), 9, style, colours.MUTED, "centre")
        paint_figures(canvas, card.inset(22, 0).cut_top(top - 2)[1], self.figures)
        return card.y + top + table_height

    def _paint_heading(self, canvas: Canvas, card: Rect, y: float) -> None:
        canvas.large = LargePrint(self.heading, [*self.lines])
        canvas.text(self.heading, (card.centre[0], card.y + y), LARGE, self.colour, "centre")


def paint_figures(
    canvas: Canvas, space: Rect, figures: Sequence[tuple[str, str]], pitch: float = FIGURE_ROW
) -> None:
    texts = (name + figure for name, figure in figures)
    style = canvas.grown(MEDIUM if pitch >= 9 else SMALL, space.width - 11, *texts)
    canvas.large.table += figures
    for index, (name, figure) in enumerate(figures):
        row, space = space.cut_top(pitch)
        if not index % 2:
            canvas.box(row, colours.PANEL)
        used = canvas.text(name, (row.x + 3, row.centre[1]), style, colours.MUTED)
        at, max_width = (row.right - 3, row.centre[1]), row.width - used - 10
        canvas.text(figure, at, style, align="right", max_width=max_width)


def paint_strip(canvas: Canvas, width: float, height: float, avoid: Collection[Cell] = ()) -> Rect:
    """A box at the bottom or top of the play area, clear of the tiles to `avoid` if it can be."""
    strip = _strip(width, height, tuple(avoid))
    canvas.bordered_box(strip, colours.NIGHT, colours.HOVER)
    return strip


@lru_cache(maxsize=8)
def _strip(width: float, height: float, avoid: tuple[Cell, ...]) -> Rect:
    spare = PLAY_AREA.width - width
    places = [
        Rect(x, y, width, height)
        for y in (PLAY_AREA.bottom - height - 0.5, PLAY_AREA.y + 0.5)
        for x in (spare / 2, min(2, spare / 2), max(spare - 2, spare / 2))
    ]
    middles = [(PLAY_AREA.x + (x + 0.5) * TILE, PLAY_AREA.y + (y + 0.5) * TILE) for x, y in avoid]
    return min(places, key=lambda place: sum(map(place.inset(-TILE / 2).holds, middles)))


def paint_notice(
    canvas: Canvas, text: str, avoid: Collection[Cell] = (), least: tuple[float, float] = (0, 0)
) -> Rect:
    canvas.large.lines.append(text)
    style, pitch = prose(canvas)
    if len(lines := canvas.wrap(text, style, 300)) > _MOST_NOTICE_LINES:
        style, pitch, lines = SMALL, 7, canvas.wrap(text, SMALL, 300)[:_MOST_NOTICE_LINES]
    width = max(canvas.measure(line, style) for line in lines) + 10
    width, height = max(width, least[0]), max(pitch * len(lines) + 3.5, least[1])
    strip = paint_strip(canvas, width, height, avoid)
    x, y = strip.centre
    canvas.lines(lines, (x, y - pitch * (len(lines) - 1) / 2), pitch, style, colours.GOLD, "centre")
    return strip
