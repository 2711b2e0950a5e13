"""Estimates a room's difficulty from the runs of three players of different skill."""

from collections import Counter
from collections.abc import Mapping
from math import fsum, sqrt
from statistics import fmean
from typing import NamedTuple

from game.core.cells import Cell
from game.core.ticks import TICKS_PER_SECOND
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.trials import Trial, run_trial
from game.dungeon.bot.players import MASHER, NOVICE, PLAYERS, REGULAR, Skill
from game.dungeon.rules.versions import DIFFICULTIES

RUNS = 20
HARDEST = 10
_WEIGHTS = {MASHER.name: 0.2, NOVICE.name: 0.4, REGULAR.name: 0.4}


class PlayerRating(NamedTuple):
    trials: tuple[Trial, ...] = ()

    @property
    def clear_rate(self) -> float:
        return fmean(trial.cleared for trial in self.trials)

    @property
    def hearts_lost(self) -> float:
        return fmean(len(trial.harms) for trial in self.trials) / 2

    @property
    def error(self) -> float:
        """Half of a 95% interval for `hearts_lost`."""
        count, mean = len(self.trials), self.hearts_lost
        # The 1 is an imagined run that is a heart off, so that equal runs never give no error.
        squares = fsum((len(trial.harms) / 2 - mean) ** 2 for trial in self.trials) + 1
        student = 1.96 + 2.6 / count  # Close to Student's t, which widens it for few runs.
        return student * sqrt(squares) / count

    @property
    def seconds(self) -> float:
        """The mean length of the runs that cleared the room, or of all if none did."""
        runs = [trial for trial in self.trials if trial.cleared] or self.trials
        return fmean(trial.ticks for trial in runs) / TICKS_PER_SECOND

    @property
    def hurt_by(self) -> dict[str, float]:
        """Hearts lost per run to each cause, the worst first. They add up to `hearts_lost`."""
        causes = Counter(harm.cause for trial in self.trials for harm in trial.harms)
        return {cause: count / 2 / len(self.trials) for cause, count in causes.most_common()}

    def hurts(self, cause: str | None = None) -> dict[Cell, int]:
        """Half hearts lost on each cell over all the runs, to one cause or to any."""
        harms = (harm for trial in self.trials for harm in trial.harms)
        return Counter(h.cell for h in harms if h.cell and cause in (None, h.cause))


class Rating(NamedTuple):
    players: Mapping[str, PlayerRating]
    hearts: float
    """How many the player has."""

    @property
    def runs(self) -> int:
        return len(self.regular.trials)

    @property
    def regular(self) -> PlayerRating:
        return self.players[REGULAR.name]

    @property
    def difficulty(self) -> float:
        """From 0, where nobody is hurt, to 10, where all three always die."""
        lost = fsum(_WEIGHTS[name] * each.hearts_lost for name, each in self.players.items())
        return HARDEST * lost / self.hearts

    @property
    def error(self) -> float:
        """Half of a 95% interval for `difficulty`."""
        squares = fsum((_WEIGHTS[name] * each.error) ** 2 for name, each in self.players.items())
        return HARDEST * sqrt(squares) / self.hearts


def rate(course: Course, seeds: range = range(RUNS)) -> Rating:
    players = {name: rate_player(course, skill, seeds) for name, skill in PLAYERS.items()}
    return Rating(players, DIFFICULTIES[course.difficulty].full_health / 2)


def sharpen(course: Course, rating: Rating, runs: int) -> Rating:
    """The rating that `rate` gives for the first `runs` seeds, from one for fewer."""
    more = rate(course, range(rating.runs, runs)).players
    players = {n: PlayerRating(each.trials + more[n].trials) for n, each in rating.players.items()}
    return rating._replace(players=players)


def rate_player(course: Course, skill: Skill, seeds: range = range(RUNS)) -> PlayerRating:
    return PlayerRating(tuple(run_trial(course, skill, seed) for seed in seeds))
