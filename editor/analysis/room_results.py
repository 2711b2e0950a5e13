"""The bot's verdicts and ratings of rooms, and the jobs that get them."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from editor.analysis.known_trials import KnownTrials
from editor.analysis.stored_ratings import rating_key, read_trials, write_trials
from editor.model.wins import Wins
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.proof import ROOM_BUDGET, Proof, prove_room
from game.dungeon.analysis.rating import RUNS, Rating, rate
from game.dungeon.analysis.solution import Step, solution
from game.dungeon.replay.replay import Replay
from game.level.fingerprints import AsPlayed, Layout, as_played, layout_of
from game.level.room import Room
from game.workers import Job

K = TypeVar("K")
V = TypeVar("V")
_MAX_RESULTS = 12_000  # More than a campaign can have rooms.
_FIRST_BUDGET = 10_000  # Ticks, which take about a second.


class BotResult(NamedTuple):
    proof: Proof | None = None
    rating: Rating | None = None
    """From as many runs as there have been so far, once those are enough to show."""
    steps: tuple[Step, ...] = ()
    doubt: str | None = None
    """Why a short search failed, while the full one goes on."""
    runs: int = 0
    is_baffled: bool = False
    """Whether there will be no figure, as the rated players get stuck."""


CourseKey = tuple[Course, AsPlayed]
_NO_ROOM = Room.empty()


def course_key(course: Course) -> CourseKey:
    """All that the bot's results depend on. Pictures, words and unused tokens are not in it."""
    return course._replace(room=_NO_ROOM), as_played(course.room)


class RoomResults:
    """Keyed by the course, which includes the room, so that none is ever stale."""

    def __init__(self) -> None:
        self._verdicts: dict[object, BotResult] = {}
        self._runs: dict[str, KnownTrials] = {}
        self._bot_proved: dict[Layout, dict[CourseKey, bool]] = {}
        """For a room with unsaved wins, each course of it that has had a verdict."""

    def of(self, course: Course, wins: Wins) -> BotResult:
        found = self._verdicts.get((course_key(course), wins.marks(course.room)), BotResult())
        if found.steps and course.room.content.own:  # A tile's name may have changed since.
            tiles = course.room.content.tiles
            steps = (s._replace(tile=tiles.get(s.tile.code, s.tile)) for s in found.steps)
            found = found._replace(steps=tuple(steps))
        if so_far := self._known(course).rating:
            is_baffled = so_far.is_settled and so_far.is_baffled
            return found._replace(
                rating=self.rating(course), runs=so_far.runs, is_baffled=is_baffled
            )
        return found

    def rating(self, course: Course) -> Rating | None:
        """The only way to a figure, so that none is shown before it has settled."""
        rating = self._known(course).rating
        return rating if rating and rating.is_settled and not rating.is_baffled else None

    def learn(self, course: Course, rating: Rating) -> None:
        """Keep a rating that was worked out elsewhere."""
        if any(map(self._known(course).lacks, range(rating.runs))):
            self._keep_runs(course, 0, rating)

    def forget_reasons(self) -> None:
        self._verdicts = {
            key: found
            for key, found in self._verdicts.items()
            if found.proof and not found.proof.reason
        }

    def jobs(self, course: Course, wins: Wins, runs: int = RUNS) -> Iterator[Job]:
        """A short search, the full one, then `runs` runs to rate it. Each is yielded until done."""
        subject = (course_key(course), wins.marks(course.room))
        keep = partial(remember, self._verdicts, subject)
        while not (found := self._verdicts.get(subject, BotResult())).proof:
            ticks = ROOM_BUDGET if found.doubt else _FIRST_BUDGET
            yield Job((subject, ticks), partial(_search, course, ticks, wins.of(course.room)), keep)
        self._mark_needed_wins(course, found.proof, wins)
        yield from self.rating_jobs(course, runs)

    def first_jobs(self, course: Course, wins: Wins) -> Iterator[Job]:
        """The short search alone."""
        jobs = self.jobs(course, wins, runs=0)
        while not self.of(course, wins).doubt and (job := next(jobs, None)):
            yield job

    def rating_jobs(self, course: Course, runs: int = RUNS) -> Iterator[Job]:
        """One run at a time, each yielded until done."""
        while job := next(self.missing_runs(course, runs), None):
            yield job

    def missing_runs(self, course: Course, runs: int = RUNS) -> Iterator[Job]:
        """Each is yielded once, as they can be done side by side."""
        for seed in range(runs if course.crossings else 0):
            if self._known(course).lacks(seed):
                run = partial(rate, course, range(seed, seed + 1))
                yield Job((rating_key(course), seed), run, partial(self._keep_runs, course, seed))

    def _known(self, course: Course) -> KnownTrials:
        if (key := rating_key(course)) not in self._runs:
            remember(self._runs, key, read_trials(key))
        return self._runs[key]

    def _keep_runs(self, course: Course, first_seed: int, rating: Rating) -> None:
        key, runs = rating_key(course), self._known(course).plus(rating, first_seed)
        remember(self._runs, key, runs)
        write_trials(key, runs)

    def _mark_needed_wins(self, course: Course, proof: Proof, wins: Wins) -> None:
        """Unsaved wins are needed unless the bot proves every course of the room that it has
        played, and those include the difficulty of each win.
        """
        if unsaved := wins.unsaved([course.room]).values():
            proved = self._bot_proved.setdefault(layout_of(course.room), {})
            proved[course_key(course)] = proof.by == "bot"
            if not all(proved.values()):
                wins.needed.add(course.room)
            elif {win.difficulty for win in unsaved} <= {each.difficulty for each, _ in proved}:
                wins.needed.discard(course.room)


def _search(course: Course, ticks: int, clears: Sequence[Replay]) -> BotResult:
    proof = prove_room(course, ticks=ticks, clears=clears)
    if proof.verdict == "unproved" and ticks < ROOM_BUDGET:
        return BotResult(doubt=proof.reason)
    return BotResult(proof, steps=solution(course, proof))


def remember(results: dict[K, V], key: K, result: V, most: int = _MAX_RESULTS) -> None:
    """Keep a result, and drop the oldest if there are too many."""
    results[key] = result
    if len(results) > most:
        del results[next(iter(results))]
