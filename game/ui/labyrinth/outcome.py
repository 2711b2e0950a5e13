"""The page after a maze run: how its score adds up, and its place in the ranking."""

from game.core import colours
from game.labyrinth.result_log import ResultLog
from game.labyrinth.results import Result, in_seconds, ranking
from game.labyrinth.tuning import PRIZE_SECONDS
from game.ui.labyrinth.race import TITLE, NextActions
from game.ui.labyrinth.tables import RankingScreen, paint_error, place_of
from game.ui.render.rect import Rect
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.styles import MEDIUM, SMALL
from game.ui.widgets.table import Column, TablePage

_COLUMNS = (Column("Rank", 24, "right"), Column("Nickname", 74), Column("Score", 32, "right"))
_SUM_ROW = 11


class OutcomeScreen(TablePage):
    def __init__(
        self, result: Result, prize_coins: int, result_log: ResultLog, next_actions: NextActions
    ) -> None:
        super().__init__(next_actions.leave)
        self._result, self._prize_coins = result, prize_coins
        self._result_log, self._next = result_log, next_actions

    def choices(self) -> Choices:
        last = Choice("Ranking", self._show_ranking)
        if self._result_log.waiting:
            last = Choice("Try storing again", self._store_again)
        again = Choice("Same maze again", self._next.retry)
        return [again, Choice("New maze", self._next.new_maze), last]

    def on_show_view(self) -> None:
        super().on_show_view()
        result = self._result
        self.window.set_title(f"{TITLE} - {'Won' if result.won else 'Lost'}")
        self._listed = ranking(self._result_log.results, result.size, result.runner)
        self._place = place_of(result, self._listed)
        self.scroller.first = (self._place or 0) - 5

    def paint(self) -> None:
        result = self._result
        heading = "Out of the maze!" if result.won else "Caught by a guard"
        if self._place == 0 and len(self._listed) > 1:
            heading = "A new record!"
        left, right = self.paint_page(heading, 300).cut_left(154)
        figures, menu = left.cut_left(-10)[0].cut_top(-42)
        self._paint_sum(figures)
        self.paint_menu(menu.y + 3, menu.width, menu.centre[0])
        if self._result_log.waiting:
            warning, reason = right.cut_top(14)
            self.canvas.text("This result is not stored", (warning.x, warning.y + 5), MEDIUM)
            paint_error(self.canvas, self._result_log.error_text or "", reason)
        else:
            caption = f"{result.size.title()} mazes with {result.runner.title()}"
            table = self.paint_lines(caption, right, colours.TEXT).cut_top(2)[1]
            self.paint_table(table, _COLUMNS, self._listed, _row, self._place)
            if not self._listed:
                self.paint_lines("Nobody has won here yet.", table.inset(0, 40))

    def _paint_sum(self, space: Rect) -> None:
        canvas, result = self.canvas, self._result
        about, space = space.cut_top(21)
        pose = "cheer" if result.won else "fallen"
        canvas.box(about.cut_top(19)[0], colours.RAISED)
        canvas.sprite(f"labyrinth_{result.runner}/{pose}", (about.x + 11, about.y + 9.5))
        x, max_width = about.x + 22, about.width - 24
        canvas.text(result.nickname, (x, about.y + 6), SMALL, max_width=max_width)
        maze = f"{result.size.title()} maze, seed {result.seed}"
        canvas.text(maze, (x, about.y + 13), SMALL, colours.MUTED, max_width=max_width)
        for label, aside, figure, colour in self._sum():
            row, space = space.cut_top(_SUM_ROW)
            if label == "Score":
                canvas.box(Rect(row.x, row.y + 0.5, row.width, 0.5), colours.MUTED)
                row, space = (part._replace(y=part.y + 2) for part in (row, space))
            y = row.centre[1]
            canvas.text(label, (row.x + 2, y), MEDIUM, colour)
            canvas.text(aside, (row.x + 34, y + 0.5), SMALL, colours.MUTED)
            canvas.text(figure, (row.right - 2, y), MEDIUM, colour, "right")

    def _sum(self) -> list[tuple[str, str, str, colours.Colour]]:
        result, plain = self._result, colours.TEXT
        time = ("Time", "seconds", in_seconds(result.time), plain)
        if not result.won:
            coins = ("Coins", "", str(result.coins), plain)
            return [time, coins, ("Score", "only wins are ranked", "none", colours.RED)]
        prize = ("Prize", f"needs {self._prize_coins} coins", "0.00", colours.MUTED)
        if result.prize:
            prize = ("Prize", "3/4 of the coins", in_seconds(-100 * PRIZE_SECONDS), colours.GREEN)
        rank = "none" if self._place is None else f"{self._place + 1} of {len(self._listed)}"
        return [
            time,
            prize,
            ("Coins", f"{result.coins}, at 1 s off each", in_seconds(-100 * result.coins), plain),
            ("Score", "lowest wins", in_seconds(result.score), colours.GOLD),
            ("Rank", "", rank, colours.GOLD),
        ]

    def _show_ranking(self) -> None:
        table = (self._result.size, self._result.runner)
        RankingScreen(self._result_log, table, self.show, self._result).show()

    def _store_again(self) -> None:
        self._result_log.sync()
        if self._result_log.waiting:
            self.window.speaker.play("refuse")
        self.on_show_view()


def _row(rank: int, result: Result) -> tuple[str, ...]:
    return (str(rank), result.nickname, in_seconds(result.score))
