"""A question and its four answers, in the largest letters that fit them all."""

from typing import NamedTuple

from game.art.pixel_font import has_glyphs
from game.art.text_images import BOLD
from game.core import colours
from game.core.colours import Colour
from game.trivia.quiz import Card
from game.ui.render.canvas import Canvas, Style
from game.ui.render.rect import Rect
from game.ui.trivia.text_blocks import leading, tidy, write_lines
from game.ui.widgets.styles import HEADING, MEDIUM, SMALL

BOARD = Rect(88, 22, 224, 140)
_OWL_WIDTH = 34
# Each pair is for the question and for the answers. Small letters read better in the plain face.
_PIXEL_STYLES = ((HEADING, MEDIUM), (MEDIUM, MEDIUM))
_PLAIN_STYLES = tuple((Style(BOLD, size), Style(BOLD, min(size, 7))) for size in (9, 7, 6, 5, 4.5))
_GAP, _PADDING = 3, 5
_ROOMY_ANSWER, _SHORTEST_QUESTION = 19, 32
_NUMBER, _MARK = 22, 17
_PARCHMENT_EDGE: Colour = (187, 163, 134, 255)
_RIGHT_FILL: Colour = (35, 97, 74, 255)
_WRONG_FILL: Colour = (112, 28, 56, 255)


class Block(NamedTuple):
    rect: Rect
    style: Style
    pages: tuple[tuple[str, ...], ...]
    """The lines of each page. There are several pages only if the smallest font does not fit."""


class Board:
    def __init__(self, canvas: Canvas, card: Card, page: int = 0) -> None:
        self._canvas, self._card, self._page = canvas, card, page
        self.question, *self.answers = self._lay_out()

    @property
    def page_count(self) -> int:
        return max(len(block.pages) for block in (self.question, *self.answers))

    def paint_question(self) -> None:
        canvas, rect = self._canvas, self.question.rect
        self._paint_box(rect, colours.TEXT, _PARCHMENT_EDGE)
        for step in range(4):  # The tail of the speech bubble.
            canvas.box(Rect(rect.x - step, rect.bottom - 16 + step, 1, 8 - 2 * step), colours.TEXT)
        lines = self._lines_of(self.question, colours.NIGHT)
        write_lines(canvas, lines, rect, self.question.style, colours.NIGHT, "centre")

    def paint_answers(self, chosen: int | None, given: int | None) -> None:
        """Once an answer is `given`, the right one and a wrong one are marked."""
        answers, right = self._card.answers, self._card.answers[self._card.right]
        for index, block in enumerate(self.answers):
            fill, edge, ink, mark = colours.RAISED, colours.HOVER, colours.TEXT, None
            if given is None:
                if index == chosen:
                    fill, edge, ink = colours.HOVER, colours.GOLD, colours.WHITE
            elif answers[index] == right:
                fill, edge, ink, mark = _RIGHT_FILL, colours.GREEN, colours.WHITE, "trivia/tick"
            elif index == given:
                fill, edge, ink, mark = _WRONG_FILL, colours.RED, colours.WHITE, "trivia/cross"
            else:
                fill, edge, ink = colours.PANEL, colours.HOVER, colours.FAINT
            self._paint_box(block.rect, fill, edge)
            number, rest = block.rect.cut_left(_NUMBER)
            # The number is drawn as a key cap, since the answer beside it may be a number too.
            cap = number._replace(x=number.x + 3, width=12).centred(12, min(12, number.height - 3))
            self._canvas.box(cap, colours.GOLD if given is None else edge)
            style = MEDIUM if cap.height > 9 else SMALL
            self._canvas.text(str(index + 1), cap.centre, style, colours.NIGHT, "centre")
            write_lines(self._canvas, self._lines_of(block, ink), rest, block.style, ink, "left")
            if mark:
                self._canvas.sprite(mark, rest.cut_left(-_MARK)[1].centre)

    def _paint_box(self, rect: Rect, fill: Colour, edge: Colour) -> None:
        self._canvas.box(rect.inset(1, 0)._replace(y=rect.y + 1), colours.NIGHT)
        self._canvas.box(rect.inset(1, 0), edge)
        self._canvas.box(rect.inset(0, 1), edge)
        self._canvas.box(rect.inset(1), fill)

    def _lines_of(self, block: Block, ink: Colour) -> tuple[str, ...]:
        page, pages = self._page % len(block.pages), len(block.pages)
        if pages > 1:
            corner = (block.rect.right - 2, block.rect.bottom - 4)
            self._canvas.text(f"{page + 1}/{pages}", corner, SMALL, ink, "right")
        return block.pages[page]

    def _lay_out(self) -> list[Block]:
        texts = [tidy(text) for text in (self._card.text, *self._card.answers)]
        space = BOARD.height - 5 * _GAP
        pixel_styles = _PIXEL_STYLES if all(map(has_glyphs, texts)) else ()
        for asking, answering in pixel_styles + _PLAIN_STYLES:
            styles = [asking, *[answering] * 4]
            margins = 2 * _MARK if asking == _PLAIN_STYLES[-1][0] else 16  # For a page's number.
            max_widths = [BOARD.width - _OWL_WIDTH - margins, *[BOARD.width - _NUMBER - _MARK] * 4]
            lines = list(map(self._canvas.wrap, texts, styles, max_widths))
            heights = [len(lines[at]) * leading(styles[at]) + _PADDING for at in range(5)]
            heights[0] = max(heights[0] + _PADDING, _SHORTEST_QUESTION)
            if sum(heights) <= space:
                break
        blocks, y = [], BOARD.y
        for at, height in enumerate(_share_heights(heights, space)):
            indent = 0 if at else _OWL_WIDTH
            rect = Rect(BOARD.x + indent, y, BOARD.width - indent, height)
            most = max(1, int((height - _PADDING + 1) / leading(styles[at])))
            pages = (lines[at][first : first + most] for first in range(0, len(lines[at]), most))
            blocks.append(Block(rect, styles[at], tuple(pages)))
            y += height + (_GAP if at else 2 * _GAP)
        return blocks


def _share_heights(wanted: list[float], space: float) -> list[float]:
    """Heights for the question and the answers that fill `space`. The tallest shrink first."""
    question, *answers = wanted
    if sum(wanted) <= space:
        extra = (space - sum(wanted)) / len(answers)
        answers = [max(height, min(height + extra, _ROOMY_ANSWER)) for height in answers]
        return [space - sum(answers), *answers]
    heights = list(wanted)
    heights[0], space = question - _SHORTEST_QUESTION / 2, space - _SHORTEST_QUESTION / 2
    for done, at in enumerate(sorted(range(len(heights)), key=heights.__getitem__)):
        heights[at] = min(heights[at], space / (len(heights) - done))
        space -= heights[at]
    heights[0] += _SHORTEST_QUESTION / 2
    return heights
