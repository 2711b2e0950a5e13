"""The rankings of each size and runner, over all mazes and in one, and a player's own results."""

from datetime import date
from functools import partial
from typing import NamedTuple

from game.core import colours
from game.core.dice import daily_seed
from game.core.words import mark, tr, trc
from game.labyrinth.result_log import ResultLog
from game.labyrinth.results import Result, Table, history, in_seconds, ranking
from game.labyrinth.rules import CURRENT, RULES
from game.labyrinth.tuning import RUNNERS, SIZES
from game.ui.labyrinth.race import TITLE
from game.ui.labyrinth.sizes import size_words
from game.ui.platform.device import Device
from game.ui.platform.keyboard import shown
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.widgets.menu import Choice, Choices, turned
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import SMALL
from game.ui.widgets.table import Column, TablePage

_Tab = tuple[str, str] | None
"""A size and a runner, or else the player's own results."""
_TABS: list[_Tab] = [*((size, runner) for size in SIZES for runner in RUNNERS), None]
_FIGURES = (
    Column(mark("Score"), 28, "right"),
    Column(mark("Final time"), 36, "right"),
    Column(mark("Coins"), 22, "right"),
    Column(mark("Seed"), 38, "right"),
)
_RANKED = (
    Column(mark("Rank"), 24, "right"),
    Column(mark("Nickname"), 106),
    *_FIGURES,
    Column(mark("Date"), 38, "right"),
)
_OWN = (
    Column(mark("Date"), 56),
    Column(mark("Size"), 32),
    Column(mark("Runner"), 32),
    Column(mark("Result"), 28),
    Column(mark("Rules"), 20, "right"),
    *_FIGURES,
)


class _Scope(NamedTuple):
    """Which of a size and runner's results are ranked."""

    label: str
    seed: int | None = None
    rules: int = CURRENT.number


class RankingScreen(TablePage):
    def __init__(
        self,
        result_log: ResultLog,
        maze_table: Table,
        leave: Action,
        latest: Result | None = None,
        own: bool = False,
    ) -> None:
        """Opens on all mazes of the size and runner of `maze_table`, or on one's `own` results."""
        super().__init__(leave)
        self.window_title = f"{TITLE} - {tr('Ranking')}"
        self._result_log, self._latest = result_log, latest
        result_log.sync()
        self._scopes = _scopes(maze_table.seed, result_log.results)
        self._open(None if own else (maze_table.size, maze_table.runner), self._scopes[0])

    @property
    def repeats(self) -> bool:
        return self.held.direction in ("up", "down")

    def on_control(self, control: str) -> None:
        if control in ("left", "right"):
            self._switch(turned(_TABS, self._tab, 1 if control == "right" else -1), self._scope)
        elif control in ("up", "down"):
            self.scroll(1 if control == "down" else -1)
        elif control in ("back", "pause"):
            self.on_escape()
        elif self._tab:
            self._switch(self._tab, turned(self._scopes, self._scope, 1))

    def touch_choices(self) -> Choices:
        def turn_tab(step: int) -> None:
            self._open(turned(_TABS, self._tab, step), self._scope)

        def turn_scope(step: int) -> None:
            self._open(self._tab, turned(self._scopes, self._scope, step))

        tab = Choice(tr("Table"), None, f"{_TABS.index(self._tab) + 1} / {len(_TABS)}", turn_tab)
        scope = Choice(tr("Mazes"), None, self._scope.label, turn_scope)
        return [tab, scope] if self._tab else [tab]

    def paint(self) -> None:
        tabs, body = self.paint_page(self._heading(), 308, footer=self._keys()).cut_top(15)
        self._paint_tabs(tabs.cut_top(13)[0])
        if self._tab:
            scopes, body = body.cut_top(12)
            self._paint_scopes(scopes.cut_top(10)[0])
        if self._result_log.error_text:
            reason, body = body.cut_top(27)
            paint_error(self.canvas, self._result_log.error_text, reason.inset(2, 0))
        if self._listed:
            columns, cells = (_RANKED, _ranked_row) if self._tab else (_OWN, _own_row)
            self.paint_table(body, columns, self._listed, cells, self._marked)
        elif not self._result_log.error_text:
            no_wins, no_runs = tr("Nobody has won here yet."), tr("You have finished no run yet.")
            self.paint_lines(no_wins if self._tab else no_runs, body.inset(0, 40))

    def _heading(self) -> str:
        if not self._tab:
            nickname = self.window.settings.nickname
            return tr("Results of {nickname}", nickname=nickname) if nickname else tr("My results")
        words, runner, seed = size_words(self._tab[0]), self._tab[1].title(), self._scope.seed
        if seed is None:
            return tr("{mazes} with {runner}", mazes=words.mazes, runner=runner)
        return tr("{maze} {seed} with {runner}", maze=words.maze, seed=seed, runner=runner)

    def _keys(self) -> str:
        if self.window.device is Device.TOUCH:
            return tr("Tap a table's name, and swipe to scroll")
        on_gamepad = self.window.device is Device.GAMEPAD
        # Not translated here, as `shown` does it.
        confirm, back = ("A", "B") if on_gamepad else map(shown, ("Enter", "Esc"))
        scope = [tr("{key}: which mazes", key=confirm)] if self._tab else []
        keys = [
            tr("Left, right: table"),
            *scope,
            tr("Up, down: scroll"),
            tr("{key}: back", key=back),
        ]
        return "      ".join(keys)

    def _paint_tabs(self, strip: Rect) -> None:
        width = strip.width / len(_TABS)
        for index, tab in enumerate(_TABS):
            box = Rect(strip.x + index * width, strip.y, width, strip.height).inset(0.75, 0)
            colour = self._paint_switch(box, tab, self._scope, tab == self._tab)
            icon, words = box.cut_left(13)
            sprite = f"labyrinth_{tab[1]}/down" if tab else "labyrinth/clock"
            self.canvas.sprite(sprite, (icon.x + 7, icon.centre[1]), zoom=0.5)
            label = size_words(tab[0]).label if tab else trc("my results", "Mine")
            self.canvas.text(label, (words.x, box.centre[1]), SMALL, colour)

    def _paint_scopes(self, strip: Rect) -> None:
        for scope in self._scopes:
            box, strip = strip.cut_left(56)
            colour = self._paint_switch(box.inset(0.75, 0), self._tab, scope, scope == self._scope)
            self.canvas.text(scope.label, box.centre, SMALL, colour, "centre", box.width - 5)
        from_par = RULES[self._scope.rules].counts_from_par
        about = tr("Score: seconds over par") if from_par else tr("Score: time less coins")
        self.canvas.text(about, (strip.right - 2, strip.centre[1]), SMALL, colours.MUTED, "right")

    def _paint_switch(self, box: Rect, tab: _Tab, scope: _Scope, chosen: bool) -> colours.Colour:
        """Paint a tab or a scope's button, and return the colour for its label."""
        fill = colours.HOVER if chosen else colours.PANEL
        self.paint_option(box, fill, chosen, partial(self._switch, tab, scope))
        return colours.GOLD if chosen else colours.MUTED

    def _switch(self, tab: _Tab, scope: _Scope) -> None:
        self.window.speaker.play("move")
        self._open(tab, scope)

    def _open(self, tab: _Tab, scope: _Scope) -> None:
        self._tab, self._scope, results = tab, scope, self._result_log.results
        if tab:
            self._listed = ranking(results, Table(*tab, scope.seed, scope.rules))
        else:
            self._listed = history(results, self.window.settings.nickname)
        self._marked = place_of(self._latest, self._listed)
        self.scroller.first = (self._marked or 0) - 5


def _scopes(seed: int | None, results: list[Result]) -> list[_Scope]:
    today = daily_seed(date.today())
    earlier = {result.rules for result in results if result.has_score} - {CURRENT.number}
    scopes = [_Scope(tr("All mazes")), _Scope(tr("Maze of the day"), today)]
    if seed != today:
        scopes.insert(1, _Scope(tr("Seed {seed}", seed=seed), seed))
    return scopes + [_Scope(tr("Rules {number} (old)", number=n), rules=n) for n in sorted(earlier)]


def place_of(result: Result | None, results: list[Result]) -> int | None:
    return next((index for index, each in enumerate(results) if each is result), None)


def paint_error(canvas: Canvas, message: str, space: Rect) -> None:
    """Lines that do not fit are cut from the start, since the cause and the remedy come last."""
    lines = canvas.wrap(message, SMALL, space.width)[-int(space.height // 6.5) :]
    canvas.lines(lines, (space.x, space.y + 3), 6.5, SMALL, colours.RED)


def _figures(result: Result) -> tuple[str, ...]:
    score, time = (result.score_text, result.final_time) if result.has_score else ("-", result.time)
    return (score, in_seconds(time), str(result.coins), str(result.seed))


def _ranked_row(rank: int, result: Result) -> tuple[str, ...]:
    return (str(rank), result.nickname, *_figures(result), str(result.date.date()))


def _own_row(rank: int, result: Result) -> tuple[str, ...]:
    outcome = tr("Prize") if result.prize else tr("Won") if result.won else tr("Lost")
    played = (result.date.isoformat(" ")[:16], size_words(result.size).label, result.runner.title())
    return (*played, outcome, str(result.rules), *_figures(result))
