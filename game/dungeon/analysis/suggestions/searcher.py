"""What a search for variations is asked and answers, and the steps that every search takes.

Its budget is counted in runs, not time, so that a seed gives the same result on every machine.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, ClassVar, NamedTuple

from game.core.cells import Cell
from game.core.dice import Dice
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.proof import Proof, prove_room
from game.dungeon.analysis.rating import RUNS, PlayerRating, Rating, rate
from game.dungeon.analysis.suggestions.room_facts import Idea, RoomFacts
from game.dungeon.analysis.trials import record_trial, run_trial
from game.dungeon.bot.players import PLAYERS, REGULAR
from game.dungeon.rules.geometry import cell_at
from game.level.room import Room

WANTED = 3
BATCH = 4
"""Runs of each player between two reports."""
_PROOF_BUDGET = 20_000

RunJobs = Callable[[Sequence[Callable[[], Any]]], list[Any]]
"""Calls each job, perhaps in another process, and gives the results in the same order."""


class Request(NamedTuple):
    course: Course
    harder: bool
    seed: int = 0
    kept: Collection[Cell] = ()
    """Cells to leave alone, besides the doors and the start."""
    rating: Rating | None = None
    """As much of the room's own rating as is known. It only saves time."""
    target: float | None = None
    """A difficulty to come near. It takes the place of `harder`."""


class Suggestion(NamedTuple):
    kind: str
    idea: Idea
    room: Room
    rating: Rating


class Progress(NamedTuple):
    done: float = 0.0
    """From 0 to 1."""
    before: Rating | None = None
    found: tuple[Suggestion, ...] = ()


@dataclass(eq=False)
class RatedRoom:
    """A room with its rating from the runs so far."""

    course: Course
    rating: Rating


class Searcher:
    BUDGET: ClassVar[int]
    """Runs of each player, over all the candidates."""

    def __init__(self, request: Request, run_jobs: RunJobs) -> None:
        self._request, self._run_jobs, self._course = request, run_jobs, request.course
        self._dice = Dice.seeded("suggestions", request.seed)
        self._unrated = rate(request.course, range(0))
        known = request.rating
        self._before = known if known and known.runs <= RUNS else self._unrated
        self._spent = 0
        self._tried: set[Room] = set()
        self._found: list[Suggestion] = []

    def run(self) -> Iterator[Progress]:
        original = RatedRoom(self._course, self._before)
        while original.rating.runs < RUNS:
            yield Progress(0.2 * original.rating.runs / RUNS)
            self._play([original], min(original.rating.runs + BATCH, RUNS))
        self._before, self._spent = original.rating, 0
        yield self._progress()
        if self._is_worth_a_search() and not self._before.is_baffled:
            yield from self._search(self._survey(original))
        yield self._progress()._replace(done=1.0)

    def _is_worth_a_search(self) -> bool:
        raise NotImplementedError

    def _search(self, facts: RoomFacts) -> Iterator[Progress]:
        raise NotImplementedError

    def _survey(self, room: RatedRoom, kept: Collection[Cell] = ()) -> RoomFacts:
        [route] = self._run_jobs([partial(_route, room.course)])
        return RoomFacts(room.course, room.rating, route, {*self._request.kept, *kept})

    def _untried(self, facts: RoomFacts, ideas: Iterable[Idea]) -> Iterator[tuple[Idea, Course]]:
        """The ideas that are allowed and new, shuffled. Similar ones are put last, for variety."""
        turns: Counter[object] = Counter()

        def turn(idea: Idea) -> int:
            likeness = (frozenset(idea.cells.values()), len(idea.cells))
            turns[likeness] += 1
            return turns[likeness]

        for idea in sorted(sorted(ideas, key=lambda _: self._dice.random()), key=turn):
            if (room := facts.changed(idea)) and room not in self._tried:
                self._tried.add(room)
                yield idea, self._course._replace(room=room)

    def _is_proved(self, course: Course) -> bool:
        """And its puzzle can be skipped only if the room's own could."""
        [proof] = self._run_jobs([partial(_prove, course)])
        return proof.verdict == "proved" and (not proof.skip or self._was_skippable)

    @cached_property
    def _was_skippable(self) -> bool:
        [proof] = self._run_jobs([partial(_prove, self._course)])
        return bool(proof.skip)

    def _baffles_the_bot(self, rating: Rating) -> bool:
        return _stuck(rating) > _stuck(self._before) + 0.05

    def _play(self, rooms: list[RatedRoom], runs: int) -> None:
        """Bring each room's rating up to `runs` runs."""
        due = [(room, number) for room in rooms for number in range(room.rating.runs, runs)]
        jobs = [
            partial(run_trial, room.course, skill, number)
            for room, number in due
            for skill in PLAYERS.values()
        ]
        trials = iter(self._run_jobs(jobs))
        for room, _ in due:
            so_far = room.rating.players
            players = {n: PlayerRating((*so_far[n].trials, next(trials))) for n in PLAYERS}
            room.rating = replace(room.rating, players=players)
        self._spent += len(due)

    def _progress(self) -> Progress:
        left = max(0, 1 - self._spent / self.BUDGET) * (1 - len(self._found) / (WANTED + 1))
        return Progress(1 - 0.8 * left, self._before, tuple(self._found))


def _route(course: Course) -> list[Cell]:
    trail = record_trial(course, REGULAR, 0).trail
    return [cell_at((mark.x, mark.y)) for mark in trail if mark.room == course.number]


def _prove(course: Course) -> Proof:
    return prove_room(course, ticks=_PROOF_BUDGET)._replace(replays=(), attempt=None)


def _stuck(rating: Rating) -> float:
    """The share of the runs that never ended."""
    trials = [trial for player in rating.players.values() for trial in player.trials]
    return sum(trial.is_stuck for trial in trials) / len(trials)
