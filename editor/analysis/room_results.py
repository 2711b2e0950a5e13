"""The bot's verdicts and ratings of rooms, and the jobs that get them."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from editor.analysis.bot_worker import Job
from editor.model.wins import Wins
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.proof import Proof, prove_room
from game.dungeon.analysis.rating import RUNS, Rating, rate, sharpen

K = TypeVar("K")
V = TypeVar("V")
_MAX_RESULTS = 12_000  # More than a campaign can have rooms.
_RUNS_A_JOB = 4


class BotResult(NamedTuple):
    proof: Proof | None = None
    rating: Rating | None = None
    """From as many runs as there have been so far."""


class RoomResults:
    """Keyed by the course, which includes the room, so that none is ever stale."""

    def __init__(self) -> None:
        self._proofs: dict[object, Proof] = {}
        self.ratings: dict[Course, Rating] = {}

    def of(self, course: Course, wins: Wins) -> BotResult:
        proof = self._proofs.get((course, wins.marks(course.room)))
        return BotResult(proof, self.ratings.get(course))

    def forget_reasons(self) -> None:
        self._proofs = {key: proof for key, proof in self._proofs.items() if not proof.reason}

    def jobs(self, course: Course, wins: Wins, runs: int = RUNS) -> Iterator[Job]:
        """A first figure, the verdict, then `runs` in all. A job comes again until it is done."""
        yield from self.rating_jobs(course, 1)
        first = self.ratings.get(course)
        if first and not any(player.clear_rate for player in first.players.values()):
            yield from self.rating_jobs(course, min(runs, _RUNS_A_JOB))  # The proof may take long.
        subject = (course, wins.marks(course.room))
        while subject not in self._proofs:
            prove = partial(prove_room, course, clears=wins.of(course.room))
            yield Job(subject, prove, partial(remember, self._proofs, subject))
        if self._proofs[subject].by == "bot":
            wins.needed.discard(course.room)
        yield from self.rating_jobs(course, runs)

    def rating_jobs(self, course: Course, runs: int = RUNS) -> Iterator[Job]:
        keep = partial(remember, self.ratings, course)
        while course.crossings and course not in self.ratings:
            yield Job((course, 0), partial(rate, course, range(1)), keep)
        while (so_far := self.ratings.get(course)) and so_far.runs < runs:
            more = min(2 * so_far.runs, so_far.runs + _RUNS_A_JOB, runs)
            yield Job((course, so_far.runs), partial(sharpen, course, so_far, more), keep)


def remember(results: dict[K, V], key: K, result: V, most: int = _MAX_RESULTS) -> None:
    """Keep a result, and drop the oldest if there are too many."""
    results[key] = result
    if len(results) > most:
        del results[next(iter(results))]
