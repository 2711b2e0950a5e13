"""The wide card after a win: figures on the left, and gems and medals on the right."""

from collections.abc import Sequence

from game.core import colours
from game.core.words import mark, tr
from game.dungeon.progress.medal_book import MedalBook
from game.ui.dungeon.play import medals
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.widgets.panels import paint_figures, paint_panel
from game.ui.widgets.styles import LARGE, MEDIUM, PLAY_AREA, ROW, SMALL

_WIDTH, _HEAD, _GUTTER = 260, 40, 12
_PRIZE_ROW = 15


def paint_results(
    canvas: Canvas, heading: str, line: str, figures: Sequence[tuple[str, str]], choices: int
) -> Rect:
    """Returns the space for the prizes. The menu goes below it."""
    canvas.box(PLAY_AREA, colours.faded(colours.NIGHT, 0.6))
    card = PLAY_AREA.centred(_WIDTH, _HEAD + medals.ROWS_HEIGHT + ROW * choices + 10)
    paint_panel(canvas, card)
    middle = card.centre[0]
    canvas.text(heading, (middle, card.y + 16), LARGE, colours.GOLD, "centre")
    canvas.text(line, (middle, card.y + 33), SMALL, colours.MUTED, "centre", card.width - 10)
    body = Rect(card.x, card.y + _HEAD, card.width, medals.ROWS_HEIGHT + 3).inset(_GUTTER, 0)
    left, right = body.cut_left((body.width - _GUTTER) / 2)
    paint_figures(canvas, left.cut_top(2)[1], figures)
    return right.cut_left(_GUTTER)[1]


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
