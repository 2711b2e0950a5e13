"""A finished run's result, and how results are ranked. Times are in hundredths of a second."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from game.core.ticks import TICKS_PER_SECOND
from game.core.words import figure
from game.labyrinth.rules import CURRENT, RULES
from game.labyrinth.run import Run


class Result(NamedTuple):
    nickname: str
    runner: str
    size: str
    seed: int
    time: int
    """The time taken, before the prize is subtracted."""
    coins: int
    prize: bool
    won: bool
    date: datetime
    rules: int
    par: int | None
    """The total of the maze's par route, if the rules have one."""

    @classmethod
    def of(cls, run: Run, nickname: str, date: datetime, par: int) -> "Result":
        maze, time, prize = run.maze, hundredths(run.ticks), run.won and run.has_prize_coins
        played = (run.runner, maze.size, maze.seed, time, run.coins, prize, run.won)
        return cls(nickname, *played, date, CURRENT.number, par)

    @property
    def has_score(self) -> bool:
        """False for a loss, and for a result under rules that this release does not have."""
        return self.won and self.rules in RULES

    @property
    def final_time(self) -> int:
        return RULES[self.rules].total(self.time, 0, self.prize)

    @property
    def total(self) -> int:
        return RULES[self.rules].total(self.time, self.coins, self.prize)

    @property
    def score(self) -> int:
        return self.total - (self.par or 0)

    @property
    def score_text(self) -> str:
        """A score that counts from par always has a sign."""
        return figure(self.score / 100, ".2f" if self.par is None else "+.2f")


class Table(NamedTuple):
    """Selects the results to rank together: of one maze, or of all mazes if `seed` is None."""

    size: str
    runner: str
    seed: int | None = None
    rules: int = CURRENT.number

    def holds(self, result: Result) -> bool:
        alike = (result.size, result.runner, result.rules) == (self.size, self.runner, self.rules)
        return alike and result.has_score and self.seed in (None, result.seed)


def hundredths(ticks: int) -> int:
    return (100 * ticks + TICKS_PER_SECOND // 2) // TICKS_PER_SECOND


def in_seconds(time: int) -> str:
    return figure(time / 100, ".2f")


def total_of(run: Run) -> int:
    return CURRENT.total(hundredths(run.ticks), run.coins, run.has_prize_coins)


def ranking(results: Iterable[Result], table: Table) -> list[Result]:
    """The table's wins, by score, then time, then the order of storing."""
    return sorted(filter(table.holds, results), key=lambda win: (win.score, win.final_time))


def history(results: Iterable[Result], nickname: str) -> list[Result]:
    """One player's runs, the latest first."""
    name = nickname.casefold()
    return [result for result in results if result.nickname.casefold() == name][::-1]
