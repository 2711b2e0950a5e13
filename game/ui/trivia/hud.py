"""What is painted round the question: the bars above and below it, the owl and the pause card."""

from game.core import colours
from game.core.words import mark, tr, trn
from game.trivia.quiz import Quiz
from game.trivia.session import QuizSession
from game.ui.platform.device import Device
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
_GO_ON = (mark("Enter: go on"), mark("A: go on"), mark("Tap to go on"))


def blink(seconds: float) -> int:
    """The frame of the owl's animation: 1 while it blinks, and otherwise 0."""
    return int(seconds % 3.5 > 3.3)


def paint_bars(canvas: Canvas, session: QuizSession, level: int) -> None:
    quiz, y = session.quiz, _HEADER.centre[1]
    canvas.box(_HEADER, colours.NIGHT)
    canvas.box(FOOTER, colours.NIGHT)
    canvas.large.heading = tr("Level {level}", level=level)
    used = canvas.text(canvas.large.heading, (BOARD.x, y), MEDIUM, colours.GOLD)
    canvas.text(f"/ {quiz.levels - 1}", (BOARD.x + used + 2, y + 1), SMALL, colours.MUTED)
    write_name(canvas, session.nickname, _HEADER.centred(90, 0), MEDIUM, colours.MUTED, "centre")
    points = trn("{count} point", "{count} points", quiz.points)
    canvas.text(points, (BOARD.right, y), MEDIUM, align="right")


def paint_owl(canvas: Canvas, quiz: Quiz, perch: float, answered: bool, seconds: float) -> None:
    pose, frame = "owl", blink(seconds)
    if answered:
        pose, frame = "owl_sorry" if quiz.missed else "owl_glad", int(seconds * 7)
    for x in (8, 20):
        canvas.sprite("trivia/ledge", (BOARD.x + x, perch - 1))
    canvas.sprite(f"trivia/{pose}", (BOARD.x + 14, perch - 15), frame)


def paint_hint(canvas: Canvas, hint: str) -> None:
    canvas.text(hint, (BOARD.x, FOOTER.centre[1]), SMALL, colours.MUTED)


def paint_verdict(canvas: Canvas, quiz: Quiz, device: Device) -> None:
    y = FOOTER.centre[1]
    if not quiz.missed:
        canvas.large.heading = tr("Correct answer!")
        canvas.text(canvas.large.heading, FOOTER.centre, MEDIUM, colours.GREEN, "centre")
        return
    hint, card = tr(_GO_ON[device]), quiz.card
    max_width = BOARD.width - canvas.text(hint, (BOARD.right, y), SMALL, align="right") - 8
    # The answer's text is added, or its number could be mistaken for the answer itself.
    verdict = tr(
        "Wrong answer! The correct answer was: {number}",
        number=f"{card.right + 1}. {card.answers[card.right][:80]}",
    )
    canvas.large.lines.append(verdict)
    canvas.growing_text(verdict, (BOARD.x, y), SMALL, colours.RED, max_width=max_width)


def paint_pause(canvas: Canvas) -> float:
    """Paint the pause card, and return the y at which its menu starts."""
    card = BOARD.centred(160, 60)
    paint_panel(canvas, card)
    at = (card.centre[0], card.y + 13)
    canvas.large.heading = tr("Paused")
    canvas.text(canvas.large.heading, at, HEADING, colours.GOLD, "centre")
    return card.y + 26
