"""Proves and rates rooms with the bot in a background process."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from game.cli.workers import Worker
from game.dungeon.bot.course import Course
from game.dungeon.bot.proof import Proof, prove_room
from game.dungeon.bot.rating import Rating, rate

_MAX_RESULTS = 12_000  # More than a campaign can have rooms.


class BotResult(NamedTuple):
    proof: Proof | None = None
    rating: Rating | None = None


class BotWorker:
    """Results are keyed by the course, which includes the room, so none is ever stale."""

    def __init__(self) -> None:
        self._results: dict[Course, BotResult] = {}
        self._worker: Worker | None = None
        self.working_on: Course | None = None

    def result(self, course: Course | None) -> BotResult:
        return self._results.get(course, BotResult()) if course else BotResult()

    def poll(self, wanted: Iterable[Course]) -> bool:
        """Work on the first unfinished course, without blocking. Says whether a result came in."""
        changed = self._collect()
        due = next(filter(self._is_unfinished, wanted), None)
        if self.working_on and self.working_on != due:
            self.stop()  # One hard room could otherwise hold up the one on screen for a minute.
        if due and not self.working_on:
            with suppress(OSError):  # If no process can be started, the badges just keep waiting.
                self._worker = self._worker or Worker(niceness=10)
                self._worker.pipe.send(partial(rate if self.result(due).proof else prove_room, due))
                self.working_on = due
        return changed

    def stop(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = self.working_on = None

    def _is_unfinished(self, course: Course) -> bool:
        proof, rating = self.result(course)
        return (rating if course.crossings else proof) is None

    def _collect(self) -> bool:
        course = self.working_on
        try:
            if not (course and self._worker and self._worker.pipe.poll()):
                return False
            result = self._worker.pipe.recv()
        except (EOFError, OSError):
            self.stop()  # The next call starts another.
            return False
        self.working_on, known = None, self.result(course)
        self._results[course] = known._replace(rating=result) if known.proof else BotResult(result)
        if len(self._results) > _MAX_RESULTS:
            del self._results[next(iter(self._results))]
        return True
