"""The page after a maze run: how its score adds up, and its places in the rankings."""

from game.core import colours
from game.core.words import mark, tr, trc, trn
from game.labyrinth.result_log import ResultLog
from game.labyrinth.results import Result, Table, hundredths, in_seconds, ranking
from game.labyrinth.rules import CURRENT
from game.labyrinth.run import Run
from game.ui.labyrinth.race import TITLE, NextActions
from game.ui.labyrinth.sizes import maze_caption, size_words
from game.ui.labyrinth.tables import RankingScreen, paint_error, place_of
from game.ui.render.rect import Rect
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.styles import MEDIUM, SMALL
from game.ui.widgets.table import Column, TablePage

_COLUMNS = (
    Column(mark("Rank"), 24, "right"),
    Column(mark("Nickname"), 74),
    Column(mark("Score"), 32, "right"),
)
_SUM_ROW = 9
_FIGURE_WIDTH = 34


class OutcomeScreen(TablePage):
    def __init__(
        self, result: Result, par: Run, result_log: ResultLog, next_actions: NextActions
    ) -> None:
        super().__init__(next_actions.leave)
        self._result, self._par = result, par
        self._table = Table(result.size, result.runner, result.seed)
        self._result_log, self._next = result_log, next_actions

    def choices(self) -> Choices:
        last = Choice(tr("Ranking"), self._show_ranking)
        if self._result_log.waiting:
            last = Choice(tr("Try storing again"), self._store_again)
        again = Choice(tr("Same maze again"), self._next.retry)
        return [again, Choice(tr("New maze"), self._next.new_maze), last]

    def on_show_view(self) -> None:
        super().on_show_view()
        result = self._result
        self.window.set_title(f"{TITLE} - {tr('Won') if result.won else tr('Lost')}")
        self._listed = ranking(self._result_log.results, self._table)
        self._pooled = ranking(self._result_log.results, self._table._replace(seed=None))
        self._place = place_of(result, self._listed)
        self.scroller.first = (self._place or 0) - 5

    def paint(self) -> None:
        left, right = self.paint_page(self._heading(), 300).cut_left(154)
        figures, menu = left.cut_left(-10)[0].cut_top(-42)
        about, figures = figures.cut_top(20)
        self._paint_about(about.cut_top(19)[0])
        self._paint_sum(figures)
        self.paint_menu(menu.y + 3, menu.width, menu.centre[0])
        if self._result_log.waiting:
            warning, reason = right.cut_top(14)
            self.canvas.text(tr("This result is not stored"), (warning.x, warning.y + 5), MEDIUM)
            paint_error(self.canvas, self._result_log.error_text or "", reason)
        else:
            self._paint_places(right)

    def _heading(self) -> str:
        result = self._result
        if not result.won:
            return tr("Caught by a guard")
        if self._place == 0 and len(self._listed) > 1:
            return tr("A new record!")
        if result.score > 0:
            return tr("Out of the maze!")
        return tr("Under par!") if result.score else tr("On par!")

    def _paint_about(self, box: Rect) -> None:
        canvas, result = self.canvas, self._result
        pose = "cheer" if result.won else "fallen"
        canvas.box(box, colours.RAISED)
        canvas.sprite(f"labyrinth_{result.runner}/{pose}", (box.x + 11, box.y + 9.5))
        x, max_width = box.x + 22, box.width - 24
        canvas.text(result.nickname, (x, box.y + 6), SMALL, max_width=max_width)
        maze = maze_caption(result.size, result.seed)
        canvas.text(maze, (x, box.y + 13), SMALL, colours.MUTED, max_width=max_width)

    def _paint_sum(self, space: Rect) -> None:
        canvas, result, par = self.canvas, self._result, self._par
        own = _sum(result.time, result.coins, result.prize)
        need = trn("for {count} coin", "for {count} coins", par.maze.prize_coins)
        columns = (
            ("", tr("Time"), tr("Coins"), tr("Prize"), tr("Total")),
            ("", tr("seconds"), tr("1 s off each"), need, ""),
            (tr("You"), *(own if result.won else (*own[:2], "-", "-"))),
            (tr("Par"), *_sum(hundredths(par.ticks), par.coins, par.has_prize_coins)),
        )
        for label, aside, figure, par_figure in zip(*columns, strict=True):
            row, space = space.cut_top(_SUM_ROW)
            y, right = row.centre[1], row.right - 2
            if label == columns[0][-1]:
                canvas.box(Rect(row.x, row.y, row.width, 0.5), colours.HOVER)
            canvas.text(label, (row.x + 2, y), SMALL)
            canvas.text(aside, (row.x + 26, y), SMALL, colours.MUTED)
            canvas.text(figure, (right - _FIGURE_WIDTH, y), SMALL, align="right")
            canvas.text(par_figure, (right, y), SMALL, colours.MUTED, "right")
        self._paint_score(space.inset(0, 2))

    def _paint_score(self, box: Rect) -> None:
        aside, figure, colour = tr("only wins are ranked"), trc("score", "none"), colours.RED
        if self._result.won:
            aside, figure, colour = tr("seconds over par"), self._result.score_text, colours.GOLD
        y = box.centre[1]
        self.canvas.large.lines.append(f"{tr('Score')}: {figure} ({aside})")
        self.canvas.box(box, colours.PANEL)
        used = self.canvas.text(tr("Score"), (box.x + 2, y), MEDIUM, colour)
        self.canvas.text(aside, (box.x + max(34, used + 6), y + 0.5), SMALL, colours.MUTED)
        self.canvas.text(figure, (box.right - 2, y), MEDIUM, colour, "right")

    def _paint_places(self, space: Rect) -> None:
        result = self._result
        space, foot = space.cut_top(-9)
        this_maze = tr("This maze with {runner}", runner=result.runner.title())
        caption = self._with_rank(this_maze, self._listed)
        table = self.paint_lines(caption, space, colours.TEXT).cut_top(2)[1]
        self.paint_table(table, _COLUMNS, self._listed, _row, self._place)
        if not self._listed:
            self.paint_lines(tr("Nobody has won here yet."), table.inset(0, 40))
        if result.won:
            self.paint_lines(self._with_rank(size_words(result.size).all_mazes, self._pooled), foot)

    def _with_rank(self, table: str, wins: list[Result]) -> str:
        if (place := place_of(self._result, wins)) is None:
            return table
        return tr("{table}: rank {rank} of {wins}", table=table, rank=place + 1, wins=len(wins))

    def _show_ranking(self) -> None:
        RankingScreen(self._result_log, self._table, self.show, self._result).show()

    def _store_again(self) -> None:
        self._result_log.sync()
        if self._result_log.waiting:
            self.window.speaker.play("refuse")
        self.on_show_view()


def _sum(time: int, coins: int, prize: bool) -> tuple[str, ...]:
    parts = (time, -CURRENT.coin_time * coins, -CURRENT.prize_time * prize)
    return tuple(map(in_seconds, (*parts, CURRENT.total(time, coins, prize))))


def _row(rank: int, result: Result) -> tuple[str, ...]:
    return (str(rank), result.nickname, result.score_text)
