"""Looks for harder or easier variations of a room, without holding up the editor."""

from contextlib import closing
from threading import Thread

from game.dungeon.analysis.suggestions.search import suggest
from game.dungeon.analysis.suggestions.searcher import Progress, Request
from game.workers import WorkerLostError, WorkerPool

_NICENESS = 5  # Behind the window, and ahead of the bot that checks the other rooms.


class BackgroundSearch:
    """A thread hands out the runs and waits for them. The runs are made in other processes."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.progress = Progress()
        self.failure: str | None = None
        self._pool = WorkerPool(_NICENESS)
        self._thread = Thread(target=self._search, daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def cancel(self) -> None:
        self._pool.interrupt()

    def _search(self) -> None:
        try:
            with closing(self._pool):
                for progress in suggest(self.request, self._pool.run_in_order):
                    self.progress = progress
        except WorkerLostError as error:
            self.failure = str(error)
