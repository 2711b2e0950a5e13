"""A finished run's result, and how results are ranked. Times are in hundredths of a second."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from game.core.ticks import TICKS_PER_SECOND
from game.labyrinth.run import Run
from game.labyrinth.tuning import PRIZE_SECONDS, RULES_VERSION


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
    rules: int = RULES_VERSION

    @classmethod
    def of(cls, run: Run, nickname: str, date: datetime) -> "Result":
        size, seed = run.maze.size, run.maze.seed
        time, prize = hundredths(run.ticks), run.won and run.has_prize_coins
        return cls(nickname, run.runner, size, seed, time, run.coins, prize, run.won, date)

    @property
    def final_time(self) -> int:
        return self.time - 100 * PRIZE_SECONDS * self.prize

    @property
    def score(self) -> int:
        return self.final_time - 100 * self.coins


def hundredths(ticks: int) -> int:
    return (100 * ticks + TICKS_PER_SECOND // 2) // TICKS_PER_SECOND


def in_seconds(time: int) -> str:
    return f"{time / 100:.2f}"


def ranking(results: Iterable[Result], size: str, runner: str) -> list[Result]:
    """The wins for one size and runner, by score, then time, then the order of storing."""
    wins = (each for each in results if each.won and each.size == size and each.runner == runner)
    return sorted(wins, key=lambda result: (result.score, result.final_time))


def history(results: Iterable[Result], nickname: str) -> list[Result]:
    """One player's runs, the latest first."""
    name = nickname.casefold()
    return [result for result in results if result.nickname.casefold() == name][::-1]
