"""Boxes laid over a game: framed panels, cards of figures, and strips of text."""

from collections.abc import Collection, Sequence

from game.art.sheets import TILE
from game.core import colours
from game.core.cells import Cell
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.widgets.styles import LARGE, MEDIUM, PLAY_AREA, ROW, SMALL

_NOTICE_LINE, _FIGURE_ROW = 6.5, 11


def paint_panel(canvas: Canvas, card: Rect) -> None:
    canvas.box(card, colours.NIGHT)
    canvas.outline(card.inset(1), colours.HOVER)
    for x in (card.x, card.right - 3):
        for y in (card.y, card.bottom - 3):
            canvas.box(Rect(x, y, 3, 3), colours.GOLD)
            canvas.box(Rect(x + 1, y + 1, 1, 1), colours.NIGHT)


def paint_card(
    canvas: Canvas,
    heading: str,
    colour: colours.Colour,
    lines: Sequence[str],
    choices: int,
    figures: Sequence[tuple[str, str]] = (),
) -> float:
    """A card over the dimmed play area. Returns the y at which its menu starts."""
    canvas.box(PLAY_AREA, colours.faded(colours.NIGHT, 0.6))
    text_height = 9 * len(lines) + (5 if lines else 0)
    table_height = _FIGURE_ROW * len(figures) + (6 if figures else 0)
    card = PLAY_AREA.centred(170, 42 + text_height + table_height + ROW * choices)
    paint_panel(canvas, card)
    canvas.text(heading, (card.centre[0], card.y + 17), LARGE, colour, "centre")
    for row, line in enumerate(lines):
        at = (card.centre[0], card.y + 36 + 9 * row)
        canvas.text(line, at, SMALL, colours.MUTED, "centre", card.width - 10)
    top = card.y + 33 + text_height
    paint_figures(canvas, Rect(card.x + 22, top - 2, card.width - 44, table_height), figures)
    return top + table_height


def paint_figures(canvas: Canvas, space: Rect, figures: Sequence[tuple[str, str]]) -> None:
    for index, (name, figure) in enumerate(figures):
        row, space = space.cut_top(_FIGURE_ROW)
        if not index % 2:
            canvas.box(row, colours.PANEL)
        used = canvas.text(name, (row.x + 3, row.centre[1]), MEDIUM, colours.MUTED)
        at, max_width = (row.right - 3, row.centre[1]), row.width - used - 10
        canvas.text(figure, at, MEDIUM, align="right", max_width=max_width)


def paint_strip(canvas: Canvas, width: float, height: float, avoid: Collection[Cell] = ()) -> Rect:
    """A box at the bottom or top of the play area, clear of the tiles to `avoid` if it can be."""
    spare = PLAY_AREA.width - width
    places = [
        Rect(x, y, width, height)
        for y in (PLAY_AREA.bottom - height - 0.5, PLAY_AREA.y + 0.5)
        for x in (spare / 2, min(2, spare / 2), max(spare - 2, spare / 2))
    ]
    middles = [(PLAY_AREA.x + (x + 0.5) * TILE, PLAY_AREA.y + (y + 0.5) * TILE) for x, y in avoid]
    strip = min(places, key=lambda place: sum(map(place.inset(-TILE / 2).holds, middles)))
    canvas.bordered_box(strip, colours.NIGHT, colours.HOVER)
    return strip


def paint_notice(
    canvas: Canvas, text: str, avoid: Collection[Cell] = (), least: tuple[float, float] = (0, 0)
) -> Rect:
    lines = canvas.wrap(text, SMALL, 300)[:4]
    width = max(canvas.measure(line, SMALL) for line in lines) + 10
    width, height = max(width, least[0]), max(_NOTICE_LINE * len(lines) + 4, least[1])
    strip = paint_strip(canvas, width, height, avoid)
    x, y = strip.centre
    top = y - _NOTICE_LINE * (len(lines) - 1) / 2
    canvas.lines(lines, (x, top), _NOTICE_LINE, SMALL, colours.GOLD, "centre")
    return strip
