"""The quiz's front page, and the page that it shows when a file cannot be read."""

from game.core import colours
from game.core.words import mark, tr
from game.trivia.files import TriviaError
from game.trivia.quiz import Quiz, quiz_dice
from game.trivia.scores import read_scores
from game.trivia.session import QuizSession
from game.trivia.setup import Setup
from game.ui.trivia.hud import TITLE, blink
from game.ui.trivia.play import QuizScreen
from game.ui.trivia.table import ScoresScreen
from game.ui.trivia.text_blocks import paint_error
from game.ui.widgets.language_row import language_choice
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.page import PageScreen
from game.ui.widgets.prompt import ask_nickname
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import ROW


class LobbyScreen(PageScreen):
    animated = True
    window_title = TITLE

    def __init__(self, leave: Action, setup: Setup | None = None, standalone: bool = False) -> None:
        """If the lobby is `standalone`, leaving it ends the program."""
        super().__init__(leave)
        self._setup = setup or Setup()
        self._dice = quiz_dice(self._setup.seed)
        self.sessions: list[QuizSession] = []
        if standalone:
            self.back_label = mark("Quit")

    def choices(self) -> Choices:
        own = self._setup.own_questions
        source = tr("The questions come from {name}.", name=own.name) if own else ""
        language = language_choice(self.window)
        return [
            Choice(tr("Play"), self._ask_nickname, note=source),
            language._replace(note=source or language.note),
            Choice(tr("Scores"), lambda: self._try(self._show_scores)),
        ]

    def paint(self) -> None:
        canvas = self.canvas
        body = self.paint_page("Trivia", 200, 119)  # Not translated: its name.
        scene, rest = body.cut_top(28)
        x, floor = scene.centre[0], scene.bottom - 4
        for column in range(-3, 4):
            canvas.sprite("trivia/ledge", (x + 16 * column, floor + 2))
        canvas.sprite("player/idle_right", (x - 36, floor - 8), int(self.time * 1.6))
        canvas.sprite("trivia/owl", (x, floor - 12), blink(self.time))
        canvas.sprite("trivia/cup", (x + 36, floor - 8))
        rules = tr(
            "Each right answer is a point and a step up the tower.\n"
            "One wrong answer ends the climb."
        )
        self.paint_lines(rules, rest.inset(0, 4), colours.MUTED, most=2)
        self.paint_menu(body.bottom - ROW * len(self.choices()), 160)

    def _ask_nickname(self) -> None:
        ask_nickname(self, self._play, about=tr("Your points add up under this name."))

    def _play(self) -> None:
        self._try(lambda: self._start(self.window.settings.nickname))

    def _start(self, nickname: str) -> None:
        # Read afresh, so that a file can be mended or added to while the window is open.
        session = QuizSession(self._setup, nickname, Quiz(self._setup.load(), self._dice))
        self._store_pending()
        self.sessions.append(session)
        QuizScreen(session, self._play, self.show).show()

    def _store_pending(self) -> None:
        """Store the points that could not be stored before, as the file may have been mended."""
        for earlier in self.sessions:
            earlier.store()
        self.sessions = [earlier for earlier in self.sessions if earlier.error_text]

    def on_close(self) -> None:
        self._store_pending()

    def on_escape(self) -> None:
        self._store_pending()
        super().on_escape()

    def _show_scores(self) -> None:
        self._store_pending()
        ScoresScreen(read_scores(self._setup.scores), self.show).show()

    def _try(self, action: Action) -> None:
        try:
            action()
        except TriviaError as error:
            self.window.speaker.play("refuse")
            ErrorScreen(str(error), lambda: self._try(action), self.show).show()


class ErrorScreen(PageScreen):
    def __init__(self, message: str, retry: Action, leave: Action) -> None:
        super().__init__(leave)
        self._message, self._retry = message, retry

    def choices(self) -> Choices:
        return [Choice(tr("Try again"), self._retry), Choice(tr("Back"), self.leave)]

    def paint(self) -> None:
        body = self.paint_page(tr("A file needs mending"), 250, 130)
        message, menu = body.cut_top(-2 * ROW)
        perch, message = message.cut_left(36)
        self.canvas.sprite("trivia/owl_sorry", perch.centre)
        paint_error(self.canvas, self._message, message.inset(2))
        self.paint_menu(menu.y)
