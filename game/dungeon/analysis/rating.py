"""Estimates a room's difficulty from the runs of three players of different skill."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import fsum, sqrt
from statistics import fmean
from typing import NamedTuple

from game.core.cells import Cell
from game.core.ticks import TICKS_PER_SECOND
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.trials import Trial, image_of, run_trial
from game.dungeon.bot.players import MASHER, NOVICE, PLAYERS, REGULAR, Skill
from game.dungeon.rules.versions import DIFFICULTIES

RUNS = 20
HARDEST = 10
FEWEST_RUNS, _WIDEST_ERROR, _HIGHEST_EARLY = 6, 0.8, 9
"""What a rating needs before it is shown, unless it has all its runs."""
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
        return _error([len(trial.harms) / 2 for trial in self.trials])

    @property
    def danger(self) -> float:
        """The part of `hearts_lost` that better play would have avoided."""
        return fmean(len(trial.dangers) for trial in self.trials) / 2

    @property
    def seconds(self) -> float:
        """The mean length of the runs that cleared the room, or of all if none did."""
        runs = [trial for trial in self.trials if trial.cleared] or self.trials
        return fmean(trial.ticks for trial in runs) / TICKS_PER_SECOND

    @property
    def hurt_by(self) -> dict[str, float]:
        """Hearts lost per run to each cause, the worst first. They add up to `hearts_lost`."""
        return self.hearts_a_run(harm.cause for trial in self.trials for harm in trial.harms)

    @property
    def endangered_by(self) -> dict[str, float]:
        """As `hurt_by`, but they add up to `danger`."""
        return self.hearts_a_run(harm.cause for trial in self.trials for harm in trial.dangers)

    def hearts_a_run(self, causes: Iterable[str]) -> dict[str, float]:
        """`causes` has the cause of each half heart, over all the runs."""
        return {cause: n / 2 / len(self.trials) for cause, n in Counter(causes).most_common()}

    def hurts(self, cause: str | None = None) -> dict[Cell, int]:
        """Avoidable half hearts lost on each cell over all the runs, to one cause or to any."""
        harms = (harm for trial in self.trials for harm in trial.dangers)
        return Counter(h.cell for h in harms if h.cell and cause in (None, h.cause))


@dataclass(frozen=True)
class Rating:
    players: Mapping[str, PlayerRating]
    hearts: float
    """How many the player has."""

    @property
    def runs(self) -> int:
        return len(self.regular.trials)

    @property
    def regular(self) -> PlayerRating:
        return self.players[REGULAR.name]

    @cached_property
    def difficulty(self) -> float:
        """From 0, where nobody is hurt more than they must be, to 10, where all always die."""
        lost = fsum(_WEIGHTS[name] * each.danger for name, each in self.players.items())
        return HARDEST * lost / self.hearts

    @cached_property
    def error(self) -> float:
        """Half of a 95% interval for `difficulty`."""
        squares = fsum(
            (_WEIGHTS[name] * _error([len(trial.dangers) / 2 for trial in each.trials])) ** 2
            for name, each in self.players.items()
        )
        return HARDEST * sqrt(squares) / self.hearts

    @cached_property
    def is_settled(self) -> bool:
        """Whether `difficulty` is within about a point of what all the runs will give."""
        is_sure = self.runs >= FEWEST_RUNS and self.error <= _WIDEST_ERROR
        # A streak of deaths has a small error, and may still be bad luck.
        return self.runs >= RUNS or (is_sure and self.difficulty < _HIGHEST_EARLY)

    @cached_property
    def is_baffled(self) -> bool:
        """Whether even the regular mostly gets stuck, so that `difficulty` says nothing."""
        return fmean(trial.is_stuck for trial in self.regular.trials) > 0.5

    @cached_property
    def unavoidable(self) -> dict[str, float]:
        """The hearts that even a flawless player loses, by cause. `difficulty` leaves them out."""
        trials = self.regular.trials
        return self.regular.hearts_a_run(cause for trial in trials for cause in trial.unavoidable)


def _error(hearts: list[float]) -> float:
    count, mean = len(hearts), fmean(hearts)
    # The 1 is an imagined run that is a heart off, so that equal runs never give no error.
    squares = fsum((each - mean) ** 2 for each in hearts) + 1
    student = 1.96 + 2.6 / count  # Close to Student's t, which widens it for few runs.
    return student * sqrt(squares) / count


def rate(course: Course, seeds: range = range(RUNS)) -> Rating:
    """It plays one mirror image at a time, as the caches cannot hold the routes of all four."""
    due = product(sorted(seeds, key=image_of), PLAYERS)
    trials = {(seed, name): run_trial(course, PLAYERS[name], seed) for seed, name in due}
    players = {name: PlayerRating(tuple(trials[seed, name] for seed in seeds)) for name in PLAYERS}
    return Rating(players, DIFFICULTIES[course.difficulty].full_health / 2)


def rate_player(course: Course, skill: Skill, seeds: range = range(RUNS)) -> PlayerRating:
    return PlayerRating(tuple(run_trial(course, skill, seed) for seed in seeds))
