import pytest

from editor.analysis import room_results
from game.workers import WorkerPool
from tests.support.window import real_window, user

__all__ = ["real_window", "user"]


def poll_here(_pool, wanted):
    """Does the first job at once, and in this process."""
    if job := next(iter(wanted), None):
        job.keep(job.run())
    return bool(job)


@pytest.fixture
def bot(user, monkeypatch):
    """Does the editor's jobs, one a poll, until `done()` or there are none."""
    monkeypatch.setattr("editor.analysis.play_analysis._QUIET", 0)
    monkeypatch.setattr(room_results, "ROOM_BUDGET", 1500)
    monkeypatch.setattr(room_results, "_FIRST_BUDGET", 1000)
    monkeypatch.setattr("game.dungeon.analysis.campaign_proof._VISIT_BUDGET", 1500)
    monkeypatch.setattr("editor.analysis.health.HEALTH_RUNS", 1)
    monkeypatch.setattr(WorkerPool, "poll", poll_here)

    def work(done=lambda: False):
        for _ in range(500):
            user.screen.on_update(1)
            if done() or not user.screen.analysis.busy:
                return user.reads()
        raise AssertionError("the bot's jobs never end")

    return work


@pytest.fixture
def rough(monkeypatch):
    """One run by each player is all that a room gets."""
    monkeypatch.setattr("game.dungeon.analysis.rating.RUNS", 1)
    missing_runs = room_results.RoomResults.missing_runs
    monkeypatch.setattr(
        room_results.RoomResults,
        "missing_runs",
        lambda me, course, runs=1: missing_runs(me, course, min(runs, 1)),
    )


@pytest.fixture
def stumped(monkeypatch, rough):
    def give_up(search, *_):
        search._budget.ticks = 0

    monkeypatch.setattr("game.dungeon.analysis.search.Search.find", give_up)
