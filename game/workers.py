"""Processes that work for a command or the editor, and that end with it however it ends."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from itertools import islice
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from game.core.words import tr
from game.storage.preferences.languages import language, speaking

K = TypeVar("K")
_MAX_WORKERS = 61  # Windows cannot wait for more.
_LONGEST_WAIT = 1  # Seconds between checks that the processes are alive.
_LONGEST_IDLE = 20  # Seconds for which `poll` keeps more than one process that has no job.


class WorkerLostError(Exception):
    pass


class Job(NamedTuple):
    subject: object
    """Equal for jobs that would give the same result."""
    run: Callable[[], object]
    """Called in the other process."""
    keep: Callable[[Any], object]
    """Called here, with what `run` returned."""


def spare_cores() -> int:
    """All but one, which is left to the window."""
    return max(1, _cores() - 1)


def _cores() -> int:
    return min(os.cpu_count() or 1, _MAX_WORKERS)


class WorkerPool:
    """`run` waits for many jobs, on every core. `poll` does a few at a time, and never waits.

    A job runs in the language that was in use when it was handed out. If a process dies or cannot
    start, all are ended and `WorkerLostError` is raised. The next job starts a new one.
    """

    def __init__(self, niceness: int = 0, preload: str = __name__, at_once: int = 1) -> None:
        """Each process imports the module `preload` as it starts. `at_once` limits `poll`."""
        self._at_once = at_once
        self._new_worker = partial(_Worker, niceness, preload)
        self._workers: list[_Worker] = []
        self._busy: dict[_Worker, Any] = {}
        """The name of each one's job, or for `poll` the `Job` itself."""
        self._interrupted = False

    @property
    def busy(self) -> bool:
        return bool(self._busy)

    def run(self, jobs: Iterable[tuple[K, Callable[[], Any]]]) -> Iterator[tuple[K, Any]]:
        """Each job's name and result, as it is done."""
        for name, job in jobs:
            while len(self._busy) >= _cores():
                yield from self._collect(_LONGEST_WAIT)
            self._hand_out(name, job)
        while self._busy:
            yield from self._collect(_LONGEST_WAIT)

    def run_in_order(self, jobs: Iterable[Callable[[], Any]]) -> list[Any]:
        results = dict(self.run(enumerate(jobs)))
        return [results[place] for place in range(len(results))]

    def poll(self, wanted: Iterable[Job | None]) -> bool:
        """Work on the first jobs wanted, and cancel any other. Says whether a result came in.

        `wanted` is read no further than a None or a job's repeat, so a job that is yielded until
        it is done holds back those after it.
        """
        for job, result in (results := self._collect(0)):
            job.keep(result)
        due: dict[object, Job] = {}
        for job in islice(wanted, self._at_once):
            if job is None or job.subject in due:
                break
            due[job.subject] = job
        for worker, job in list(self._busy.items()):
            if not due.pop(job.subject, None):
                self._end(worker)
        for job in due.values():
            starts_one = len(self._busy) == len(self._workers)
            self._hand_out(job, job.run)
            if starts_one:  # That holds up the caller, so any other waits for the next poll.
                break
        if results and len(self._workers) < 2:
            # A process takes half a second to start, so keep a spare for after a cancelled job.
            with self._closing_on_loss():
                self._workers.append(self._new_worker())
        for worker in [each for each in self._workers if each not in self._busy][1:]:
            if monotonic() - worker.last_used > _LONGEST_IDLE:
                self._end(worker)
        return bool(results)

    def interrupt(self) -> None:
        """End the processes from another thread. `run` then raises, now or when it is next used."""
        self._interrupted = True
        for worker in self._workers[:]:
            worker.process.kill()

    def close(self) -> None:
        for worker in (ended := self._workers[:]):
            self._end(worker)
        for worker in ended:
            worker.process.join()

    def _hand_out(self, name: object, job: Callable[[], Any]) -> None:
        with self._closing_on_loss():
            if len(self._busy) == len(self._workers):
                self._workers.append(self._new_worker())
            if self._interrupted:  # Checked last, as it may have come while that one was starting.
                raise EOFError
            worker = next(each for each in self._workers if each not in self._busy)
            self._busy[worker] = name
            worker.give(partial(_call_in, language(), job))

    def _collect(self, timeout: float) -> list[tuple[Any, Any]]:
        with self._closing_on_loss():
            wait([worker.pipe for worker in self._busy], timeout)
            done = [(worker, worker.pipe.recv()) for worker in self._busy if worker.has_result()]
        return [(self._busy.pop(worker), result) for worker, result in done]

    def _end(self, worker: "_Worker") -> None:
        worker.process.kill()
        worker.pipe.close()
        self._workers.remove(worker)
        self._busy.pop(worker, None)

    @contextmanager
    def _closing_on_loss(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError) as error:
            self.close()
            message = tr(
                "One of the bot's processes stopped, or could not start. "
                "Check the free memory, and try again."
            )
            raise WorkerLostError(message) from error


class _Worker:
    """A process that calls each function that it is given, and sends the result down `pipe`."""

    def __init__(self, niceness: int, preload: str) -> None:
        # Spawned, not forked: a fork would share the window's connection and the recovery lock.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, niceness, preload), daemon=True)
        with theirs, _interrupts_held():
            self.process.start()
        self.last_used = monotonic()
        self._is_listening = False
        self._unsent: Callable[[], Any] | None = None

    def give(self, job: Callable[[], Any]) -> None:
        self._unsent, self.last_used = job, monotonic()
        self._send_if_listening()

    def has_result(self) -> bool:
        if not self.process.is_alive():  # On Windows, one that dies as it starts closes no pipe.
            raise EOFError
        self._send_if_listening()
        return self._is_listening and self.pipe.poll()

    def _send_if_listening(self) -> None:
        """Sent to a process that is still starting, a large job would block the caller."""
        if not self._is_listening and self.pipe.poll():
            self._is_listening = self.pipe.recv()
        if self._is_listening and self._unsent:
            self.pipe.send(self._unsent)
            self._unsent = None


def _call_in(code: str, job: Callable[[], Any]) -> Any:
    with speaking(code):
        return job()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Block Ctrl+C and SIGTERM. A child inherits the block, so it prints no error as it starts."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting it later would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, niceness: int, preload: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    import_module(preload)
    with suppress(EOFError, OSError):
        pipe.send(True)  # Says that it is listening.
        while True:
            pipe.send(pipe.recv()())


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(0)
