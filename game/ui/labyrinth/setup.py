"""The front page of Labirint Legends, for choosing a runner, a maze and a nickname."""

import sys
from datetime import date, datetime
from functools import lru_cache, partial

from game.core import colours
from game.core.dice import daily_seed, fresh_seed
from game.core.words import mark, tr, trc, trn
from game.labyrinth.generator import generate_maze
from game.labyrinth.par import par_run
from game.labyrinth.ranking_format import write_line
from game.labyrinth.result_log import ResultLog
from game.labyrinth.results import Result, Table, total_of
from game.labyrinth.run import Run
from game.labyrinth.tuning import RUNNERS, SIZES
from game.ui.labyrinth.outcome import OutcomeScreen
from game.ui.labyrinth.race import NAME, TITLE, NextActions, RaceScreen
from game.ui.labyrinth.sizes import size_words
from game.ui.labyrinth.tables import RankingScreen
from game.ui.render.rect import Rect
from game.ui.widgets.menu import Choice, Choices, turned
from game.ui.widgets.page import PageScreen
from game.ui.widgets.prompt import ask_nickname, ask_seed
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import LINE, MEDIUM, SMALL

_ABILITIES = {
    "fonzie": (
        "blade",
        mark("Swordsman"),
        mark("Beats the first guard in his way, so one shortcut is his."),
    ),
    "linda": ("shoe", mark("Sprinter"), mark("Twice as fast as Fonzie, but any guard stops her.")),
}
_GOAL = mark(
    "Gather coins on your way to the flag: each takes a second off your time. "
    "Par is what a good route makes of the maze. Get as near to it as you can, or under."
)
_DAILY = mark("Today's date is the seed, so everyone races the same maze in each size.")
_UNREADABLE = mark("Results cannot be stored just now. Open the ranking to see why.")


class SetupScreen(PageScreen):
    animated = True
    window_title = TITLE

    def __init__(
        self,
        leave: Action,
        runner: str | None = None,
        size: str | None = None,
        seed: int | None = None,
        result_log: ResultLog | None = None,
    ) -> None:
        super().__init__(leave)
        self.runner, self.maze_size = runner or "fonzie", size or "small"
        self.seed = fresh_seed() if seed is None else seed
        self._result_log = result_log or ResultLog()
        self._par_of = lru_cache(maxsize=1)(_find_par)  # So that a retry starts at once.
        self._next = NextActions(self._race, self._race_anew, self.show)
        self.chosen = [choice.action for choice in self.choices()].index(self.start)

    def choices(self) -> Choices:
        size = SIZES[self.maze_size]
        about_size = trn(
            "{columns} by {rows} cells, with {count} guard.",
            "{columns} by {rows} cells, with {count} guards.",
            size.guards,
            columns=size.columns,
            rows=size.rows,
        )
        about_seed = tr("Friends who type the same seed, at the same size, race the same maze.")
        nickname = self.window.settings.nickname or trc("nickname", "none yet")
        about_start = tr(_UNREADABLE) if self._result_log.error_text else tr(_GOAL)
        return [
            Choice(tr("Runner"), None, self.runner.title(), self._turn_runner),
            Choice(tr("Size"), None, size_words(self.maze_size).label, self._turn_size, about_size),
            Choice(tr("Seed"), self._ask_seed, str(self.seed), self._turn_seed, about_seed),
            Choice(tr("Nickname"), partial(ask_nickname, self, self.show), nickname),
            Choice(trc("a race", "Start"), self.start, note=about_start),
            Choice(tr("Maze of the day"), self._start_daily, note=tr(_DAILY)),
            Choice(tr("Ranking"), partial(self._show_tables, own=False)),
            Choice(tr("My results"), partial(self._show_tables, own=True)),
        ]

    def start(self) -> None:
        if self.window.settings.nickname:
            self._race()
        else:
            ask_nickname(self, self._race, suggestion="Player")  # Not translated: it is stored.

    def on_show_view(self) -> None:
        super().on_show_view()
        self._result_log.sync()
        self._report_error()

    def paint(self) -> None:
        menu, cards = self.paint_page(NAME, 300).cut_left(146)
        self.paint_menu(menu.y + 1, menu.width - 6, menu.centre[0] - 3, row=15.5)
        for runner, card in zip(RUNNERS, cards.cut_top(cards.height / 2), strict=True):
            self._paint_runner(runner, card.inset(0, 1.5))

    def _paint_runner(self, runner: str, card: Rect) -> None:
        canvas, chosen = self.canvas, runner == self.runner
        fill = colours.RAISED if chosen else colours.PANEL
        self.paint_option(card, fill, chosen, partial(self._choose_runner, runner))
        portrait_box, words = card.inset(3).cut_left(50)
        canvas.box(portrait_box, colours.HOVER if chosen else colours.RAISED)
        stride = int(self.time * 120 / RUNNERS[runner].step_ticks) if chosen else 0
        canvas.sprite(f"labyrinth_{runner}/down", portrait_box.centre, stride, zoom=3)
        icon, ability, meaning = _ABILITIES[runner]
        x, y = words.x + 5, words.y
        canvas.text(runner.title(), (x, y + 6), MEDIUM, colours.GOLD if chosen else colours.TEXT)
        canvas.sprite(f"labyrinth/{icon}", (x + 5, y + 19))
        canvas.text(tr(ability), (x + 13, y + 19), SMALL)
        canvas.large.lines += [f"{runner.title()}: {tr(meaning)}"] if chosen else []
        lines = canvas.wrap(tr(meaning), SMALL, words.right - x)
        canvas.lines(lines, (x, y + 31), LINE, SMALL, colours.MUTED)

    def _race(self) -> None:
        par = self._par_of(self.maze_size, self.seed, self.runner)
        RaceScreen(par, self._next, self._finish).show()

    def _start_daily(self) -> None:
        self.seed = daily_seed(date.today())
        self.start()

    def _race_anew(self) -> None:
        self.seed = fresh_seed()
        self._race()

    def _finish(self, run: Run, par: Run) -> Action:
        now = datetime.now().astimezone().replace(microsecond=0)
        result = Result.of(run, self.window.settings.nickname, now, total_of(par))
        self._result_log.add(result)
        self._report_error()
        if self._result_log.waiting:
            print(tr("Not stored: {line}", line=write_line(result)), file=sys.stderr)
        return OutcomeScreen(result, par, self._result_log, self._next).show

    def _report_error(self) -> None:
        if self._result_log.error_text:
            self.window.notify(self._result_log.error_text)

    def _show_tables(self, own: bool) -> None:
        maze_table = Table(self.maze_size, self.runner, self.seed)
        RankingScreen(self._result_log, maze_table, self.show, own=own).show()

    def _choose_runner(self, runner: str) -> None:
        self.runner = runner
        self.window.speaker.play("move")

    def _turn_runner(self, step: int) -> None:
        self.runner = turned(list(RUNNERS), self.runner, step)

    def _turn_size(self, step: int) -> None:
        self.maze_size = turned(list(SIZES), self.maze_size, step)

    def _turn_seed(self, step: int) -> None:
        self.seed += step

    def _ask_seed(self) -> None:
        ask_seed(self, self.seed, lambda seed: self._turn_seed(seed - self.seed))


def _find_par(size: str, seed: int, runner: str) -> Run:
    return par_run(generate_maze(size, seed), runner)
