"""Chooses among the proposed changes by playing them.

Its budget is counted in runs, not time, so that a seed gives the same result on every machine.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import hypot
from typing import Any, NamedTuple

from game.core.cells import Cell
from game.core.dice import Dice
from game.core.words import mark, tr
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.proof import Proof, prove_room
from game.dungeon.analysis.rating import HARDEST, RUNS, PlayerRating, Rating, rate
from game.dungeon.analysis.suggestions import easier, harder
from game.dungeon.analysis.suggestions.room_facts import Idea, RoomFacts
from game.dungeon.analysis.trials import STUCK, record_trial, run_trial
from game.dungeon.bot.players import PLAYERS, REGULAR
from game.dungeon.rules.geometry import cell_at
from game.level.room import Room

WANTED = 3
_BUDGET = 120  # Runs of each player, over all the candidates.
_PROOF_BUDGET = 20_000
_ROUNDS = 2
_IDEAS = 5  # Of each kind, in each round.
_SECOND_LOOK = 4  # Runs of each player for the best idea so far.
_BATCH = 4  # Runs of each player between two reports.
_LEAST_STEP, _BEST_STEP = 0.5, 2.0  # In points of difficulty.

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
class _RatedRoom:
    """A room with its rating from the runs so far."""

    course: Course
    rating: Rating
    first_seed: int = 0


class _Candidate(NamedTuple):
    kind: str
    idea: Idea
    screening: _RatedRoom


def suggest(request: Request, run_jobs: RunJobs) -> Iterator[Progress]:
    """Reports after each batch of runs. The last report is the result, however the jobs are run."""
    return _Search(request, run_jobs).run()


def shortfall(found: int, harder: bool) -> str | None:
    """What to say if there are fewer variations than were wanted."""
    notes = (
        (mark("No variation was clearly easier."), mark("No variation was clearly harder.")),
        (
            mark("Only one variation was clearly easier."),
            mark("Only one variation was clearly harder."),
        ),
        (
            mark("Only two variations were clearly easier."),
            mark("Only two variations were clearly harder."),
        ),
    )
    return tr(notes[found][harder]) if found < WANTED else None


class _Search:
    def __init__(self, request: Request, run_jobs: RunJobs) -> None:
        self._request, self._run_jobs, self._course = request, run_jobs, request.course
        self._dice = Dice.seeded("suggestions", request.seed)
        self._unrated = rate(request.course, range(0))
        known = request.rating
        self._before = known if known and known.runs <= RUNS else self._unrated
        self._was_skippable = False
        self._spent = 0
        self._tried: set[Room] = set()
        self._found: list[Suggestion] = []

    def run(self) -> Iterator[Progress]:
        original = _RatedRoom(self._course, self._before)
        while original.rating.runs < RUNS:
            yield Progress(0.2 * original.rating.runs / RUNS)
            self._play([original], min(original.rating.runs + _BATCH, RUNS))
        self._before, self._spent = original.rating, 0
        yield self._progress()
        leeway = (
            HARDEST - self._before.difficulty if self._request.harder else self._before.difficulty
        )
        if leeway > self._least_step():
            yield from self._search(self._survey())
        yield self._progress()._replace(done=1.0)

    def _survey(self) -> RoomFacts:
        course = self._course
        proof, route = self._run_jobs([partial(_prove, course), partial(_route, course)])
        self._was_skippable = bool(proof.skip)
        return RoomFacts(course, self._before, route, self._request.kept)

    def _search(self, facts: RoomFacts) -> Iterator[Progress]:
        """One kind at a time, so that the first variation comes early."""
        kinds = list((harder if self._request.harder else easier).KINDS * _ROUNDS)
        pool: list[_Candidate] = []
        while len(self._found) < WANTED and self._spent < _BUDGET:
            found = {each.kind for each in self._found}
            kinds = [kind for kind in kinds if kind.__name__ not in found]
            bar = self._least_step() * (1.5 if kinds else 1)
            hopeful = [c for c in pool if c.kind not in found and self._merit(c) >= bar]
            if hopeful:
                best = max(hopeful, key=lambda c: (c.screening.rating.runs, self._merit(c)))
                if best.screening.rating.runs < _SECOND_LOOK:
                    self._play([best.screening], _SECOND_LOOK)
                else:
                    pool.remove(best)
                    yield from self._confirm(best)
            elif kinds:
                kind = kinds.pop(0)
                picked = self._pick(facts, kind.__name__, kind(facts))
                self._play([each.screening for each in picked], 1)
                pool += picked
            else:
                return
            yield self._progress()

    def _pick(self, facts: RoomFacts, kind: str, ideas: Iterable[Idea]) -> list[_Candidate]:
        """A few ideas that are allowed and untried. Similar ones are put last, for variety."""
        turns: Counter[object] = Counter()

        def turn(idea: Idea) -> int:
            likeness = (frozenset(idea.cells.values()), len(idea.cells))
            turns[likeness] += 1
            return turns[likeness]

        picked: list[_Candidate] = []
        # Above the rating's own seeds, which are kept for confirming.
        seed = self._dice.between(1000, 1_000_000)
        for idea in sorted(sorted(ideas, key=lambda _: self._dice.random()), key=turn):
            if len(picked) < _IDEAS and (room := facts.changed(idea)) and room not in self._tried:
                self._tried.add(room)
                screening = _RatedRoom(self._course._replace(room=room), self._unrated, seed)
                picked.append(_Candidate(kind, idea, screening))
        return picked

    def _confirm(self, candidate: _Candidate) -> Iterator[Progress]:
        """Rate it as `rate` does, on seeds that had no part in choosing it, and prove it."""
        course = candidate.screening.course
        fresh = _RatedRoom(course, self._unrated)
        for runs in range(2 * _BATCH, RUNS + 1, _BATCH):
            self._play([fresh], runs)
            if self._gain(fresh.rating) < self._least_step() or not self._is_fair(fresh.rating):
                return
            yield self._progress()
        if self._gain(fresh.rating) > hypot(fresh.rating.error, self._before.error):
            [proof] = self._run_jobs([partial(_prove, course)])
            if proof.verdict == "proved" and (self._was_skippable or not proof.skip):
                found = Suggestion(candidate.kind, candidate.idea, course.room, fresh.rating)
                self._found.append(found)

    def _gain(self, rating: Rating) -> float:
        rise = rating.difficulty - self._before.difficulty
        return rise if self._request.harder else -rise

    def _least_step(self) -> float:
        return max(_LEAST_STEP, self._before.error)

    def _merit(self, candidate: _Candidate) -> float:
        """Highest for a change of about `_BEST_STEP`. A far greater one is a different room."""
        rating = candidate.screening.rating
        gain = self._gain(rating) if self._is_fair(rating) else 0
        return gain if gain < _BEST_STEP else _BEST_STEP - (gain - _BEST_STEP) / 8

    def _is_fair(self, rating: Rating) -> bool:
        """False if the bot gets stuck more, or the regular clears it under half as often."""
        lives = rating.regular.clear_rate >= self._before.regular.clear_rate / 2
        return lives and _stuck(rating) <= _stuck(self._before) + 0.05

    def _play(self, rooms: list[_RatedRoom], runs: int) -> None:
        """Bring each room's rating up to `runs` runs."""
        due = [(room, number) for room in rooms for number in range(room.rating.runs, runs)]
        jobs = [
            partial(run_trial, room.course, skill, room.first_seed + number)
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
        left = max(0, 1 - self._spent / _BUDGET) * (1 - len(self._found) / (WANTED + 1))
        return Progress(1 - 0.8 * left, self._before, tuple(self._found))


def _route(course: Course) -> list[Cell]:
    trail = record_trial(course, REGULAR, 0).trail
    return [cell_at((mark.x, mark.y)) for mark in trail if mark.room == course.number]


def _prove(course: Course) -> Proof:
    return prove_room(course, ticks=_PROOF_BUDGET)._replace(replays=(), attempt=None)


def _stuck(rating: Rating) -> float:
    """The share of the runs that never ended."""
    trials = [trial for player in rating.players.values() for trial in player.trials]
    return sum(any(harm.cause == STUCK for harm in t.harms) for t in trials) / len(trials)
