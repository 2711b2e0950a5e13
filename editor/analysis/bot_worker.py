"""Runs the bot's jobs in a background process, one at a time."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from typing import Any, NamedTuple

from game.cli.workers import Worker

_NICENESS = 10


class Job(NamedTuple):
    subject: object
    """Equal for jobs that would give the same result."""
    run: Callable[[], object]
    """Called in the other process."""
    keep: Callable[[Any], object]
    """Called here, with what `run` returned."""


class BotWorker:
    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._spare: Worker | None = None
        self.working_on: Job | None = None

    def poll(self, wanted: Iterable[Job | None]) -> bool:
        """Work on the first job wanted, without blocking. Says whether a result came in."""
        changed = self._collect()
        due = next(iter(wanted), None)
        if self.working_on and not (due and due.subject == self.working_on.subject):
            self._abandon()  # One hard room could otherwise hold up the one on screen for a minute.
        with suppress(OSError):  # If no process can be started, the badges just keep waiting.
            if due and not self.working_on:
                self._worker = self._worker or Worker(_NICENESS)
                self.working_on = due
                self._worker.send(due.run)
            if changed and not self._spare:
                # A process takes half a second to start, which the first figure cannot spare.
                self._spare = Worker(_NICENESS)
                self._spare.send(_load_the_bot)
        return changed

    def stop(self) -> None:
        self._abandon()
        self._abandon()

    def _abandon(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker, self._spare, self.working_on = self._spare, None, None

    def _collect(self) -> bool:
        job = self.working_on
        try:
            if not (job and self._worker and self._worker.pipe.poll()):
                return False
            result = self._worker.pipe.recv()
        except (EOFError, OSError):
            self._abandon()  # The next call starts the job again.
            return False
        if result is None:  # From `_load_the_bot`.
            return False
        self.working_on = None
        job.keep(result)
        return True


def _load_the_bot() -> None:
    import_module("editor.analysis.room_results")
