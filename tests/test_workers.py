"""The commands wait on `run` and the editor calls `poll`. Both get the same treatment."""

import multiprocessing
import os
import time
from contextlib import closing
from functools import partial

import pytest

from game.core.words import tr
from game.storage.preferences.languages import speaking
from game.workers import Job, WorkerLostError, WorkerPool, spare_cores
from tests.support.desktop import eventually


def waited_for(pool, run):
    return pool.run_in_order([run])[0]


def polled_for(pool, run):
    results = []
    job = Job(run, run, results.append)
    eventually(lambda: pool.poll(job for _ in [job] if not results), "a result")
    return results[0]


either_way = pytest.mark.parametrize("result_of", [waited_for, polled_for])


@pytest.fixture
def pool():
    with closing(WorkerPool()) as pool:
        yield pool


@pytest.fixture
def started():
    others = set(multiprocessing.active_children())
    return lambda: set(multiprocessing.active_children()) - others


@either_way
def test_each_job_runs_in_the_language_that_is_in_use_when_it_starts(pool, result_of):
    results = []
    for code in ("it", "en", "it"):
        with speaking(code):
            results.append(result_of(pool, partial(tr, "Level {level}", level=1)))
    assert results == ["Livello 1", "Level 1", "Livello 1"]


@either_way
def test_a_worker_that_dies_is_reported_and_the_next_job_gets_a_new_one(pool, started, result_of):
    with pytest.raises(WorkerLostError, match="Check the free memory"):
        result_of(pool, partial(os._exit, 1))
    assert not started() and result_of(pool, partial(abs, -2)) == 2


@either_way
def test_a_worker_that_dies_as_it_starts_is_reported_even_if_its_pipe_stays_open(
    result_of, monkeypatch
):
    def pipe_as_on_windows(context):
        ours, theirs = multiprocessing.connection.Pipe()
        leaked.append(theirs)
        return ours, multiprocessing.connection.Pipe()[1]

    leaked = []
    monkeypatch.setattr(multiprocessing.context.BaseContext, "Pipe", pipe_as_on_windows)
    monkeypatch.setattr("game.workers._LONGEST_WAIT", 0.05)
    with pytest.raises(WorkerLostError):
        result_of(WorkerPool(), partial(len, bytes(10_000_000)))


@either_way
def test_a_worker_that_cannot_start_is_reported(pool, result_of, monkeypatch):
    def refuse(_process):
        raise BlockingIOError

    monkeypatch.setattr(multiprocessing.context.SpawnProcess, "start", refuse)
    with pytest.raises(WorkerLostError):
        result_of(pool, int)


def test_a_job_that_is_no_longer_wanted_is_ended_and_the_spare_takes_over(pool, started):
    first = polled_for(pool, os.getpid)
    [spare] = {each.pid for each in started()} - {first}
    pool.poll([Job("slow", partial(time.sleep, 600), print)])
    assert polled_for(pool, os.getpid) == spare
    eventually(lambda: first not in {each.pid for each in started()}, "the first one's end")


def test_processes_that_have_long_had_no_job_are_ended_but_for_one(started, monkeypatch):
    pids = {}
    jobs = [Job(n, os.getpid, partial(pids.__setitem__, n)) for n in range(3)]
    with closing(WorkerPool(at_once=3)) as pool:
        eventually(
            lambda: pool.poll(job for job in jobs if job.subject not in pids) and len(pids) == 3,
            "the results",
        )
        assert len(started()) > 1
        monkeypatch.setattr("game.workers._LONGEST_IDLE", -1)
        pool.poll([])
        eventually(lambda: len(started()) == 1, "their ends")


@pytest.mark.parametrize(("cores", "spare"), [(None, 1), (1, 1), (2, 1), (8, 7), (128, 60)])
def test_one_core_is_left_to_the_window(cores, spare, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    assert spare_cores() == spare


def test_after_an_interruption_no_job_is_run(pool, started):
    pool.interrupt()
    with pytest.raises(WorkerLostError):
        waited_for(pool, int)
    assert not started()
