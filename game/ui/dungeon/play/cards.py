"""The card that is shown when a run or a room has been lost or won."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.core import colours
from game.core.words import mark, tr
from game.dungeon.progress.medal_book import MedalBook
from game.level.manifest import Manifest
from game.ui.dungeon.play import medals
from game.ui.dungeon.play.story import title_of
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.widgets.panels import paint_card, paint_figures, paint_panel
from game.ui.widgets.styles import LARGE, MEDIUM, PLAY_AREA, ROW, SMALL

_WIDTH, _HEAD, _GUTTER = 260, 40, 12
_PRIZE_ROW = 15
Figures = list[tuple[str, str]]


class Card(NamedTuple):
    heading: str
    colour: colours.Colour
    line: str
    figures: Sequence[tuple[str, str]] = ()
    prizes: Callable[[Canvas, Rect], None] | None = None
    """Paints a column to the right of the figures, which makes the card wide."""

    def paint(self, canvas: Canvas, menu_rows: int) -> float:
        """Returns the y at which its menu starts."""
        heading, colour, line, figures, prizes = self
        if prizes is None:
            return paint_card(canvas, heading, colour, [line], menu_rows, figures)
        canvas.box(PLAY_AREA, colours.faded(colours.NIGHT, 0.6))
        card = PLAY_AREA.centred(_WIDTH, _HEAD + medals.ROWS_HEIGHT + ROW * menu_rows + 10)
        paint_panel(canvas, card)
        middle = card.centre[0]
        canvas.text(heading, (middle, card.y + 16), LARGE, colour, "centre")
        canvas.text(line, (middle, card.y + 33), SMALL, colours.MUTED, "centre", card.width - 10)
        body = Rect(card.x, card.y + _HEAD, card.width, medals.ROWS_HEIGHT + 3).inset(_GUTTER, 0)
        left, right = body.cut_left((body.width - _GUTTER) / 2)
        paint_figures(canvas, left.cut_top(2)[1], figures)
        prizes(canvas, right.cut_left(_GUTTER)[1])
        return body.bottom


def victory(manifest: Manifest, figures: Figures) -> Card:
    line = tr("You have beaten the campaign.")
    if title := title_of(manifest):
        line = tr("You have beaten {title}.", title=title)
    return Card(tr("Victory!"), colours.GOLD, line, figures)


def paint_prizes(
    canvas: Canvas, space: Rect, book: MedalBook, difficulty: str, gems: tuple[int, int]
) -> None:
    """`gems` are those found and those that there are."""
    counts, rooms = medals.tally(book.medals(difficulty).values()), len(book.rooms)
    rows = [("hud/gem", mark("Gems"), *gems)] if gems[1] else []
    rows += [(*row, rooms) for row in zip(medals.SPRITES, medals.NAMES, counts, strict=True)]
    for sprite, name, count, most in rows:
        row, space = space.cut_top(_PRIZE_ROW)
        y, colour = row.centre[1], colours.GOLD if count == most else colours.TEXT
        canvas.sprite(sprite, (row.x + 7, y))
        canvas.text(tr(name), (row.x + 17, y), MEDIUM, colours.MUTED)
        canvas.text(medals.out_of(count, most), (row.right, y), MEDIUM, colour, "right")
