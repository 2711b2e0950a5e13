"""The bot's verdicts and ratings of rooms, and the jobs that get them."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from editor.model.wins import Wins
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.proof import Proof, prove_room
from game.dungeon.analysis.rating import RUNS, Rating, rate, sharpen
from game.level.fingerprints import Layout, layout_of
from game.workers import Job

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
        self._bot_proved: dict[Layout, dict[Course, bool]] = {}
        """For a room with unsaved wins, each course of it that has had a verdict."""

    def of(self, course: Course, wins: Wins) -> BotResult:
        proof = self._proofs.get((course, wins.marks(course.room)))
        return BotResult(proof, self.ratings.get(course))

    def forget_reasons(self) -> None:
        self._proofs = {key: proof for key, proof in self._proofs.items() if not proof.reason}

    def jobs(self, course: Course, wins: Wins, runs: int = RUNS) -> Iterator[Job]:
        """A first rating, the verdict, then a rating of `runs` runs. Each is yielded until done."""
        yield from self.rating_jobs(course, 1)
        first = self.ratings.get(course)
        if first and not any(player.clear_rate for player in first.players.values()):
            yield from self.rating_jobs(course, min(runs, _RUNS_A_JOB))  # The proof may take long.
        subject = (course, wins.marks(course.room))
        while subject not in self._proofs:
            prove = partial(prove_room, course, clears=wins.of(course.room))
            yield Job(subject, prove, partial(remember, self._proofs, subject))
        self._mark_needed_wins(course, self._proofs[subject], wins)
        yield from self.rating_jobs(course, runs)

    def rating_jobs(self, course: Course, runs: int = RUNS) -> Iterator[Job]:
        keep = partial(remember, self.ratings, course)
        while course.crossings and course not in self.ratings:
            yield Job((course, 0), partial(rate, course, range(1)), keep)
        while (so_far := self.ratings.get(course)) and so_far.runs < runs:
            more = min(2 * so_far.runs, so_far.runs + _RUNS_A_JOB, runs)
            yield Job((course, so_far.runs), partial(sharpen, course, so_far, more), keep)

    def _mark_needed_wins(self, course: Course, proof: Proof, wins: Wins) -> None:
        """Unsaved wins are needed unless the bot proves every course of the room that it has
        played, and those include the difficulty of each win.
        """
        if unsaved := wins.unsaved([course.room]).values():
            proved = self._bot_proved.setdefault(layout_of(course.room), {})
            proved[course] = proof.by == "bot"
            if not all(proved.values()):
                wins.needed.add(course.room)
            elif {win.difficulty for win in unsaved} <= {each.difficulty for each in proved}:
                wins.needed.discard(course.room)


def remember(results: dict[K, V], key: K, result: V, most: int = _MAX_RESULTS) -> None:
    """Keep a result, and drop the oldest if there are too many."""
    results[key] = result
    if len(results) > most:
        del results[next(iter(results))]
