"""Processes that work for a command or the editor, and that end with it however it ends."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from game.core.words import tr
from game.storage.preferences.languages import language, speaking

K = TypeVar("K")
_MAX_WORKERS = 61  # Windows cannot wait for more.


class WorkerLostError(Exception):
    pass


class Worker:
    """A process that calls each function given to `send`, and puts what it returns in `pipe`."""

    def __init__(self, niceness: int = 0) -> None:
        # Spawned, not forked: a fork would share the window's connection and the recovery lock.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, niceness), daemon=True)
        with theirs, _interrupts_held():
            self.process.start()

    def send(self, job: Callable[[], Any]) -> None:
        """The job runs in the language that is now in use here."""
        self.pipe.send(partial(_call_in, language(), job))

    def stop(self) -> None:
        self.process.kill()
        self.pipe.close()


class WorkerPool:
    """Up to one worker for each core. They start when they are needed, and stay until `close`."""

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._workers: list[Worker] = []
        self._interrupted = False

    def run(self, jobs: Iterable[tuple[K, Callable[[], Any]]]) -> Iterator[tuple[K, Any]]:
        """Each job's name and result, as it is done."""
        idle = list(self._workers)
        busy: dict[Any, K] = {}
        most = min(os.cpu_count() or 1, _MAX_WORKERS)
        try:
            for name, job in jobs:
                if idle:
                    worker = idle.pop()
                elif len(self._workers) < most:
                    worker = self._start_worker()
                else:
                    pipe: Any = wait(list(busy))[0]
                    worker = next(each for each in self._workers if each.pipe is pipe)
                    yield busy[pipe], pipe.recv()
                if self._interrupted:  # It may have come while this worker was starting.
                    raise EOFError
                worker.send(job)
                busy[worker.pipe] = name
            while busy:
                pipe = wait(list(busy))[0]
                yield busy.pop(pipe), pipe.recv()
        except (EOFError, OSError) as error:
            message = tr(
                "One of the bot's processes stopped, or could not start. "
                "Check the free memory, and try again."
            )
            raise WorkerLostError(message) from error

    def _start_worker(self) -> Worker:
        self._workers.append(worker := Worker(self._niceness))
        if sys.platform == "win32":
            # There, a process that dies before it has taken its end leaves the pipe open for good.
            worker.send(int)
            if worker.pipe not in wait([worker.pipe, worker.process.sentinel]):
                raise EOFError
            worker.pipe.recv()
        return worker

    def run_in_order(self, jobs: Iterable[Callable[[], Any]]) -> list[Any]:
        results = dict(self.run(enumerate(jobs)))
        return [results[place] for place in range(len(results))]

    def interrupt(self) -> None:
        """End the processes from another thread. `run` then raises, now or when it is next used."""
        self._interrupted = True
        for worker in self._workers:
            worker.process.kill()

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()
        for worker in self._workers:
            worker.process.join()


def _call_in(code: str, job: Callable[[], Any]) -> Any:
    with speaking(code):
        return job()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A child inherits this, so Ctrl+C cannot reach it while it is still importing."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting it later would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(pipe.recv()())


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(0)
