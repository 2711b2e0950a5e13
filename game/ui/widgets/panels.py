"""Boxes laid over a game: framed panels, cards of figures, and strips of text."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from game.art.sheets import TILE
from game.core import colours
from game.core.cells import Cell
from game.ui.render.canvas import Canvas, LargePrint
from game.ui.render.rect import Rect
from game.ui.widgets.styles import LARGE, MEDIUM, PLAY_AREA, ROW, SMALL

_NOTICE_LINE, _FIGURE_ROW, _GUTTER = 6.5, 11, 12
PRIZES_HEIGHT = 60
SHADE = colours.faded(colours.NIGHT, 0.6)
Figures = list[tuple[str, str]]


def paint_panel(canvas: Canvas, card: Rect) -> None:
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
            card = paint_overlay(canvas, 260, 50 + PRIZES_HEIGHT + ROW * menu_rows)
            self._paint_words(canvas, card, 16, 33)
            body = Rect(card.x, card.y + 40, card.width, PRIZES_HEIGHT + 3).inset(_GUTTER, 0)
            left, right = body.cut_left((body.width - _GUTTER) / 2)
            paint_figures(canvas, left.cut_top(2)[1], self.figures)
            self.prizes(canvas, right.cut_left(_GUTTER)[1])
            return body.bottom
        top = 38 + 9 * len(self.lines)
        table_height = _FIGURE_ROW * len(self.figures) + (6 if self.figures else 0)
        card = paint_overlay(canvas, 170, top + table_height + ROW * menu_rows + 9)
        self._paint_words(canvas, card, 17, 36)
        paint_figures(canvas, card.inset(22, 0).cut_top(top - 2)[1], self.figures)
        return card.y + top + table_height

    def _paint_words(self, canvas: Canvas, card: Rect, heading_y: float, lines_y: float) -> None:
        middle, canvas.large = card.centre[0], LargePrint(self.heading, [*self.lines])
        canvas.text(self.heading, (middle, card.y + heading_y), LARGE, self.colour, "centre")
        for row, line in enumerate(self.lines):
            at = (middle, card.y + lines_y + 9 * row)
            canvas.text(line, at, SMALL, colours.MUTED, "centre", card.width - 10)


def paint_figures(canvas: Canvas, space: Rect, figures: Sequence[tuple[str, str]]) -> None:
    canvas.large.table += figures
    for index, (name, figure) in enumerate(figures):
        row, space = space.cut_top(_FIGURE_ROW)
        if not index % 2:
            canvas.box(row, colours.PANEL)
        used = canvas.text(name, (row.x + 3, row.centre[1]), MEDIUM, colours.MUTED)
        at, max_width = (row.right - 3, row.centre[1]), row.width - used - 10
        canvas.text(figure, at, MEDIUM, align="right", max_width=max_width)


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
    lines = canvas.wrap(text, SMALL, 300)[:4]
    width = max(canvas.measure(line, SMALL) for line in lines) + 10
    width, height = max(width, least[0]), max(_NOTICE_LINE * len(lines) + 4, least[1])
    strip = paint_strip(canvas, width, height, avoid)
    x, y = strip.centre
    top = y - _NOTICE_LINE * (len(lines) - 1) / 2
    canvas.lines(lines, (x, top), _NOTICE_LINE, SMALL, colours.GOLD, "centre")
    return strip
