"""The ranking of each size and runner, and a player's own results."""

from functools import partial

from game.core import colours
from game.labyrinth.result_log import ResultLog
from game.labyrinth.results import Result, history, in_seconds, ranking
from game.labyrinth.tuning import RUNNERS, SIZES
from game.ui.labyrinth.race import TITLE
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.widgets.menu import turned
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import SMALL
from game.ui.widgets.table import Column, TablePage

Table = tuple[str, str] | None
"""A size and a runner, or else the player's own results."""
_TABLES: list[Table] = [*((size, runner) for size in SIZES for runner in RUNNERS), None]
_FIGURES = (
    Column("Score", 28, "right"),
    Column("Final time", 36, "right"),
    Column("Coins", 22, "right"),
    Column("Seed", 38, "right"),
)
_RANKED = (
    Column("Rank", 24, "right"),
    Column("Nickname", 106),
    *_FIGURES,
    Column("Date", 38, "right"),
)
_OWN = (
    Column("Date", 56),
    Column("Size", 32),
    Column("Runner", 32),
    Column("Result", 48),
    *_FIGURES,
)


class RankingScreen(TablePage):
    window_title = f"{TITLE} - Ranking"

    def __init__(
        self, result_log: ResultLog, table: Table, leave: Action, latest: Result | None = None
    ) -> None:
        super().__init__(leave)
        self._result_log, self._latest = result_log, latest
        result_log.sync()
        self._open(table)

    @property
    def repeats(self) -> bool:
        return self.held.direction in ("up", "down")

    def on_control(self, control: str) -> None:
        if control in ("left", "right"):
            self._switch(turned(_TABLES, self._table, 1 if control == "right" else -1))
        elif control in ("up", "down"):
            self.scroll(1 if control == "down" else -1)
        else:
            self.on_escape()

    def paint(self) -> None:
        nickname = self.window.settings.nickname
        heading = f"Results of {nickname}" if nickname else "My results"
        if self._table:
            heading = f"{self._table[0].title()} mazes with {self._table[1].title()}"
        back = "B" if self.window.on_gamepad else "Esc"
        footer = f"Left, right: another table      Up, down: scroll      {back}: back"
        tabs, body = self.paint_page(heading, 308, footer=footer).cut_top(16)
        self._paint_tabs(tabs.cut_top(13)[0])
        if self._result_log.error_text:
            reason, body = body.cut_top(27)
            paint_error(self.canvas, self._result_log.error_text, reason.inset(2, 0))
        if self._listed:
            columns, cells = (_RANKED, _ranked_row) if self._table else (_OWN, _own_row)
            self.paint_table(body, columns, self._listed, cells, self._marked)
        elif not self._result_log.error_text:
            empty = "Nobody has won here yet." if self._table else "You have finished no run yet."
            self.paint_lines(empty, body.inset(0, 44))

    def _paint_tabs(self, strip: Rect) -> None:
        width = strip.width / len(_TABLES)
        for index, table in enumerate(_TABLES):
            tab = Rect(strip.x + index * width, strip.y, width, strip.height).inset(0.75, 0)
            chosen = table == self._table
            fill = colours.HOVER if chosen else colours.PANEL
            self.paint_option(tab, fill, chosen, partial(self._switch, table))
            icon, words = tab.cut_left(13)
            sprite = f"labyrinth_{table[1]}/down" if table else "labyrinth/clock"
            self.canvas.sprite(sprite, (icon.x + 7, icon.centre[1]), zoom=0.5)
            label = table[0].title() if table else "Mine"
            colour = colours.GOLD if chosen else colours.MUTED
            self.canvas.text(label, (words.x, tab.centre[1]), SMALL, colour)

    def _switch(self, table: Table) -> None:
        self.window.speaker.play("move")
        self._open(table)

    def _open(self, table: Table) -> None:
        self._table, results = table, self._result_log.results
        nickname = self.window.settings.nickname
        self._listed = ranking(results, *table) if table else history(results, nickname)
        self._marked = place_of(self._latest, self._listed)
        self.scroller.first = (self._marked or 0) - 5


def place_of(result: Result | None, results: list[Result]) -> int | None:
    return next((index for index, each in enumerate(results) if each is result), None)


def paint_error(canvas: Canvas, message: str, space: Rect) -> None:
    """Lines that do not fit are cut from the start, since the cause and the remedy come last."""
    lines = canvas.wrap(message, SMALL, space.width)[-int(space.height // 6.5) :]
    canvas.lines(lines, (space.x, space.y + 3), 6.5, SMALL, colours.RED)


def _figures(result: Result) -> tuple[str, ...]:
    score = in_seconds(result.score) if result.won else "-"
    return (score, in_seconds(result.final_time), str(result.coins), str(result.seed))


def _ranked_row(rank: int, result: Result) -> tuple[str, ...]:
    return (str(rank), result.nickname, *_figures(result), str(result.date.date()))


def _own_row(rank: int, result: Result) -> tuple[str, ...]:
    outcome = "Won, with prize" if result.prize else "Won" if result.won else "Lost"
    date = result.date.isoformat(" ")[:16]
    return (date, result.size.title(), result.runner.title(), outcome, *_figures(result))
