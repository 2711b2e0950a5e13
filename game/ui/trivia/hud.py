"""What is painted round the question: the bars above and below it, the owl and the pause card."""

from game.core import colours
from game.core.words import mark, tr, trn
from game.trivia.session import QuizSession
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.trivia.board import BOARD
from game.ui.trivia.text_blocks import write_name
from game.ui.trivia.tower import TOWER
from game.ui.widgets.panels import paint_panel
from game.ui.widgets.styles import HEADING, MEDIUM, PICTURE, SMALL

TITLE = "Infame - Trivia"
_HEADER = Rect(TOWER.right + 2, 0, PICTURE.width - TOWER.right - 2, 16)
FOOTER = _HEADER._replace(y=166, height=14)
PAUSE_BUTTON = Rect(BOARD.right - 44, FOOTER.y + 2, 44, 10)
# Each has a keyboard's form and a gamepad's.
MENU_HINTS = (
    mark("Arrows: choose      Enter: confirm      Esc: back"),
    mark("Stick: choose      A: confirm      B: back"),
)
ANSWER_HINTS = (mark("1 to 4, or arrows and Enter: answer"), mark("Stick: choose      A: answer"))
READING_HINTS = (
    mark("1 to 4: answer      Left, right or wheel: read on"),
    mark("A: answer      Left, right: read on"),
)


def blink(seconds: float) -> int:
    """The owl's frame."""
    return int(seconds % 3.5 > 3.3)


class QuizHud:
    def __init__(self, canvas: Canvas, session: QuizSession) -> None:
        self._canvas, self._nickname = canvas, session.nickname
        self._quiz = session.quiz

    def paint_bars(self, level: int) -> None:
        canvas, y = self._canvas, _HEADER.centre[1]
        canvas.box(_HEADER, colours.NIGHT)
        canvas.box(FOOTER, colours.NIGHT)
        used = canvas.text(tr("Level {level}", level=level), (BOARD.x, y), MEDIUM, colours.GOLD)
        canvas.text(f"/ {self._quiz.levels - 1}", (BOARD.x + used + 2, y + 1), SMALL, colours.MUTED)
        write_name(canvas, self._nickname, _HEADER.centred(90, 0), MEDIUM, colours.MUTED, "centre")
        points = trn("{count} point", "{count} points", self._quiz.points)
        canvas.text(points, (BOARD.right, y), MEDIUM, align="right")

    def paint_owl(self, perch: float, answered: bool, seconds: float) -> None:
        pose, frame = "owl", blink(seconds)
        if answered:
            pose, frame = "owl_sorry" if self._quiz.missed else "owl_glad", int(seconds * 7)
        for x in (8, 20):
            self._canvas.sprite("trivia/ledge", (BOARD.x + x, perch - 1))
        self._canvas.sprite(f"trivia/{pose}", (BOARD.x + 14, perch - 15), frame)

    def paint_hint(self, hints: tuple[str, str], on_gamepad: bool) -> None:
        hint = tr(hints[on_gamepad])
        self._canvas.text(hint, (BOARD.x, FOOTER.centre[1]), SMALL, colours.MUTED)

    def paint_verdict(self, on_gamepad: bool) -> None:
        canvas, y = self._canvas, FOOTER.centre[1]
        if not self._quiz.missed:
            canvas.text(tr("Correct answer!"), FOOTER.centre, MEDIUM, colours.GREEN, "centre")
            return
        hint, card = tr("A: go on") if on_gamepad else tr("Enter: go on"), self._quiz.card
        max_width = BOARD.width - canvas.text(hint, (BOARD.right, y), SMALL, align="right") - 8
        # By itself the number would read as the answer.
        verdict = tr(
            "Wrong answer! The correct answer was: {number}",
            number=f"{card.right + 1}. {card.answers[card.right][:80]}",
        )
        canvas.text(verdict, (BOARD.x, y), SMALL, colours.RED, max_width=max_width)

    def paint_pause(self) -> float:
        """Returns the y at which its menu starts."""
        card = BOARD.centred(160, 60)
        paint_panel(self._canvas, card)
        at = (card.centre[0], card.y + 13)
        self._canvas.text(tr("Paused"), at, HEADING, colours.GOLD, "centre")
        return card.y + 26
