"""The ranking of each size and runner, and a player's own results."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import overload

from game.core import colours
from game.labyrinth.result_log import ResultLog
from game.labyrinth.results import Result, history, in_seconds, ranking
from game.labyrinth.tuning import RUNNERS, SIZES
from game.ui.labyrinth.race import TITLE
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.widgets.menu import SMALL, turned
from game.ui.widgets.screen import Action, Hotspot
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


class Rows(Sequence[Sequence[str]]):
    """Worded only when they come into sight, since there may be a hundred thousand."""

    def __init__(
        self, results: Sequence[Result], word: Callable[[int, Result], Sequence[str]]
    ) -> None:
        self.results, self._word = results, word

    def __len__(self) -> int:
        return len(self.results)

    @overload
    def __getitem__(self, index: int) -> Sequence[str]: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Sequence[str]]: ...
    def __getitem__(self, index: int | slice) -> Sequence[str] | Sequence[Sequence[str]]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        return self._word(index + 1, self.results[index])

    def find(self, result: Result | None) -> int | None:
        return next((index for index, each in enumerate(self.results) if each is result), None)


class RankingScreen(TablePage):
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

    def on_show_view(self) -> None:
        super().on_show_view()
        self.window.set_title(f"{TITLE} - Ranking")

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
            self.paint_table(body, _RANKED if self._table else _OWN, self._listed, self._marked)
        elif not self._result_log.error_text:
            empty = "Nobody has won here yet." if self._table else "You have finished no run yet."
            self.paint_lines(empty, body.inset(0, 44))

    def _paint_tabs(self, strip: Rect) -> None:
        width = strip.width / len(_TABLES)
        for index, table in enumerate(_TABLES):
            tab = Rect(strip.x + index * width, strip.y, width, strip.height).inset(0.75, 0)
            chosen = table == self._table
            self.hotspots.append(Hotspot(tab, partial(self._switch, table)))
            self.canvas.box(tab, colours.HOVER if chosen else colours.PANEL)
            if chosen:
                self.canvas.outline(tab, colours.GOLD, 0.5)
            icon, words = tab.cut_left(13)
            sprite = f"labyrinth_{table[1]}/down" if table else "labyrinth/clock"
            self.canvas.sprite(sprite, (icon.x + 7, icon.centre[1]), zoom=0.5)
            label, shade = table[0].title() if table else "Mine", colours.MUTED
            self.canvas.text(
                label, (words.x, tab.centre[1]), SMALL, colours.GOLD if chosen else shade
            )

    def _switch(self, table: Table) -> None:
        self.window.speaker.play("move")
        self._open(table)

    def _open(self, table: Table) -> None:
        self._table, results = table, self._result_log.results
        if table:
            self._listed = Rows(ranking(results, *table), _ranked_row)
        else:
            self._listed = Rows(history(results, self.window.settings.nickname), _own_row)
        self._marked = self._listed.find(self._latest)
        self.first_line = max(0, (self._marked or 0) - 5)


def paint_error(canvas: Canvas, error_text: str, space: Rect) -> None:
    """The cause and the remedy come last, so it is a very long path that gets cut."""
    lines = canvas.wrap(error_text, SMALL, space.width)[-int(space.height // 6.5) :]
    for index, line in enumerate(lines):
        canvas.text(line, (space.x, space.y + 3 + 6.5 * index), SMALL, colours.RED)


def _figures(result: Result) -> tuple[str, ...]:
    score = in_seconds(result.score) if result.won else "-"
    return (score, in_seconds(result.final_time), str(result.coins), str(result.seed))


def _ranked_row(rank: int, result: Result) -> tuple[str, ...]:
    return (str(rank), result.nickname, *_figures(result), str(result.date.date()))


def _own_row(_: int, result: Result) -> tuple[str, ...]:
    outcome = "Won, with prize" if result.prize else "Won" if result.won else "Lost"
    date = result.date.isoformat(" ")[:16]
    return (date, result.size.title(), result.runner.title(), outcome, *_figures(result))
