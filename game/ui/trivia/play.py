"""The screen on which the quiz's questions are asked and answered."""

import atexit
import sys
from functools import partial

from game.core.words import mark, tr, trn
from game.trivia.session import QuizSession
from game.ui.platform import key
from game.ui.platform.device import Device
from game.ui.trivia import hud
from game.ui.trivia.board import BOARD, Board
from game.ui.trivia.result import ResultScreen
from game.ui.trivia.tower import CLIMB_SECONDS, Tower
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.pausable import PausableScreen
from game.ui.widgets.screen import Action, Hotspot
from game.ui.widgets.styles import PICTURE

_ANSWER_OF_KEY = {key.SYMBOLS[f"{row}_{n + 1}"]: n for row in ("", "NUM") for n in range(4)}
# These have a wording for each `Device`.
_ANSWER_HINTS = (
    mark("1 to 4, or arrows and Enter: answer"),
    mark("Stick: choose      A: answer"),
    mark("Tap an answer"),
)
_READING_HINTS = (
    mark("1 to 4: answer      Left, right or wheel: read on"),
    mark("A: answer      Left, right: read on"),
    mark("Tap an answer, or swipe to read on"),
)
_PAUSE_LABELS = (mark("Esc: pause"), mark("Start: pause"))
_CHEER_SECONDS = CLIMB_SECONDS + 0.3
# The second half of a double click must neither answer a question nor hide the right answer.
_DOUBLE_CLICK = 0.4


class QuizScreen(PausableScreen):
    music = "hall"
    steered = clock_is_running = False

    def __init__(self, session: QuizSession, again: Action, leave: Action) -> None:
        super().__init__()
        self.session, self._quiz = session, session.quiz
        self._tower = Tower(self.canvas, session.quiz, self.window.settings)
        self._again, self._leave = again, leave
        self._stored = False
        self._show_question()

    def menu(self) -> Choices:
        stop = trn("Stop with {count} point", "Stop with {count} points", self._quiz.points)
        return [Choice(tr("Keep climbing"), self.on_escape), Choice(stop, self._finish)]

    def touch_choices(self) -> Choices:
        if self.paused:
            return self.choices()
        if self._given is None:
            answers = enumerate(self._card.answers)
            return [Choice(answer, partial(self._click, index)) for index, answer in answers]
        return [Choice(tr("Continue"), self._go_on)] if self._quiz.missed else []

    @property
    def escape_label(self) -> str:
        return "" if self._quiz.over else super().escape_label

    def on_show_view(self) -> None:
        super().on_show_view()
        atexit.register(self._store_points)  # For Ctrl+C in the terminal behind the window.

    def on_hide_view(self) -> None:
        self._store_points()

    def on_close(self) -> None:
        self._store_points()

    def on_deactivate(self) -> None:
        super().on_deactivate()
        if self._quiz.points:  # A browser may end a hidden page without telling it.
            self.session.store()

    def advance(self, delta_time: float) -> None:
        landed = self._tower.landed
        self._tower.advance(delta_time)
        self._age += delta_time
        self.refresh()
        if self._tower.landed and not landed:
            self.window.speaker.play("bump")
        if self._given is not None and not self._quiz.missed and self._age > _CHEER_SECONDS:
            if self._quiz.won:
                self._finish()
            else:
                self._show_question()

    def on_escape(self) -> None:
        if self._quiz.over:
            self._finish()
        else:
            super().on_escape()

    def on_play_control(self, control: str) -> None:
        if control == "back":
            self.on_escape()
        elif control in ("left", "right"):
            self._turn_page(1 if control == "right" else -1)
        elif self._given is not None:
            if control not in ("up", "down"):
                self._go_on()
        elif self._selected is None:
            self._select(3 if control == "up" else 0)
        elif control in ("up", "down"):
            self._select((self._selected + (1 if control == "down" else -1)) % 4)
        else:
            self._answer(self._selected)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol in _ANSWER_OF_KEY and not self.paused:
            self.window.device = Device.KEYS
            self._answer(_ANSWER_OF_KEY[symbol])
        else:
            super().on_key_press(symbol, modifiers)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        super().on_mouse_motion(x, y, dx, dy)
        if not self.paused and self._given is None:
            answers = Board(self.canvas, self._card).answers
            self._select(next((i for i in range(4) if answers[i].rect.holds(self.pointer)), None))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        """Turn the pages. Unlike the keys it does not wrap round, as a flick sends many notches."""
        pages = Board(self.canvas, self._card).page_count
        if 0 <= self._page % pages - scroll_y < pages:
            self._turn_page(-int(scroll_y))

    def paint(self) -> None:
        canvas, device = self.canvas, self.window.device
        self._tower.paint()
        hud.paint_bars(canvas, self.session, self._card.level)
        if self.paused:
            self.paint_menu(hud.paint_pause(canvas), 140, BOARD.centre[0])
            hud.paint_hint(canvas, self.keys_line())
            return
        board = Board(canvas, self._card, self._page)
        answered = self._given is not None
        hud.paint_owl(canvas, self._quiz, board.question.rect.bottom, answered, self._age)
        canvas.large.lines.append(self._card.text)
        board.paint_question()
        board.paint_answers(self._selected, self._given)
        if self._given is None:
            for index, block in enumerate(board.answers):
                self.hotspots.append(Hotspot(block.rect, partial(self._click, index)))
            hints = _READING_HINTS if board.page_count > 1 else _ANSWER_HINTS
            hud.paint_hint(canvas, tr(hints[device]))
            if device is not Device.TOUCH:  # The page has a larger one.
                self.paint_button(hud.PAUSE_BUTTON, tr(_PAUSE_LABELS[device]), self.on_escape)
        else:
            self.hotspots.append(Hotspot(PICTURE, self._go_on))
            hud.paint_verdict(canvas, self._quiz, device)

    def _show_question(self) -> None:
        self._card, self._page, self._age = self._quiz.card, 0, 0.0
        self._selected: int | None = None
        """None at first, so that a stray Enter answers nothing."""
        self._given: int | None = None
        level = tr("Level {level}", level=self._card.level)
        self.window.set_title(f"{hud.TITLE} - {level}")

    def _turn_page(self, step: int) -> None:
        self._page += step
        self.refresh()

    def _select(self, index: int | None) -> None:
        if index not in (None, self._selected):
            self.window.speaker.play("move")
        self._selected = index

    def _click(self, index: int) -> None:
        if self._age > _DOUBLE_CLICK:
            self._answer(index)

    def _answer(self, index: int) -> None:
        if self._given is not None:
            return
        self._given, self._age = index, 0.0
        right = self._quiz.answer(index)
        self.window.speaker.play("win" if self._quiz.won else "right" if right else "wrong")
        if self._quiz.over:
            self._store_points()

    def _go_on(self) -> None:
        if self._quiz.missed and self._age > _DOUBLE_CLICK:
            self.window.speaker.play("select")
            self._finish()

    def _finish(self) -> None:
        self._store_points()
        ResultScreen(self.session, self._tower, self._again, self._leave).show()

    def _store_points(self) -> None:
        if not self._stored:
            self._stored = True
            atexit.unregister(self._store_points)
            self.session.store()
            if self.session.error_text:  # The window may be closing, so it is printed as well.
                print(self.session.total, self.session.error_text, file=sys.stderr)
