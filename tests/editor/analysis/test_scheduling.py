"""Which of the bot's jobs go to which process. Each one here ends when the test says so."""

import random
from collections import Counter
from types import SimpleNamespace

import pytest

from editor.analysis import play_analysis, room_results
from editor.analysis.play_analysis import PlayAnalysis
from editor.analysis.room_results import BotResult
from editor.files.recovery import Recovery
from editor.files.steps import renumber
from editor.model.drawing.session import EditSession
from editor.model.workspace import Workspace
from game.dungeon.analysis.proof import Proof
from game.dungeon.analysis.rating import RUNS, rate
from game.dungeon.analysis.trials import Trial, Wound
from game.workers import WorkerPool
from tests.support.rooms import cell, save, valid


class Process:
    def __init__(self, *_):
        self.process = SimpleNamespace(kill=lambda: None, join=lambda: None)
        self.pipe = SimpleNamespace(close=lambda: None)
        self.last_used, self.is_done = float("inf"), False

    def give(self, job):
        self.job, self.is_done = job, False


def collect(pool, _timeout):
    done = [process for process in pool._busy if process.is_done]
    return [(pool._busy.pop(process), process.job()) for process in done]


class Editor:
    def __init__(self, folder):
        self.session = EditSession(Workspace(folder))
        self.analysis = PlayAnalysis(self.session)
        self.settle()

    def settle(self):
        for _ in range(30):
            self.analysis.advance(1)

    @property
    def jobs(self):
        """For each busy process, the level and the seed of its run. A search has no seed."""
        found = {}
        for process, job in self.analysis.bot_worker._busy.items():
            course, seeds, *_ = job.run.args
            found[process] = (course.number, seeds[0] if job.run.func is rate else None)
        return found

    @property
    def busy_with(self):
        return set(self.jobs.values())

    def finish(self, *jobs):
        for process, job in self.jobs.items():
            process.is_done = job in jobs
        self.settle()

    def finish_rating(self):
        number = self.session.workspace.number
        while self.analysis.bot_result(number).runs < RUNS:
            self.finish(*self.busy_with)


@pytest.fixture
def played(monkeypatch):
    """How often each run has been played."""

    def run_trial(course, skill, seed):
        count[course.number, seed] += skill.name == "regular"
        return Trial(True, seed, (Wound("K", None),) * ((seed * 7 + len(skill.name)) % 5))

    count = Counter()
    monkeypatch.setattr("game.dungeon.analysis.rating.run_trial", run_trial)
    return count


@pytest.fixture
def open_editor(tmp_path, monkeypatch, played):
    monkeypatch.setattr("game.workers._Worker", Process)
    monkeypatch.setattr(WorkerPool, "_collect", collect)
    monkeypatch.setattr(room_results, "_search", lambda *_: BotResult(Proof("proved")))
    monkeypatch.setattr(play_analysis, "_LONG_CAMPAIGN", 0)  # No run through the whole campaign.
    save(tmp_path, {0: valid(0), 1: valid(1, C3="W"), 2: valid(2, D3="W")})

    def open_with(cores, number=1):
        monkeypatch.setattr("os.cpu_count", lambda: cores)
        editor = Editor(tmp_path)
        editor.session.workspace.go_to(number)
        editor.settle()
        return editor

    return open_with


def test_the_room_on_screen_has_every_core_but_one_and_then_the_others_have_one(open_editor):
    editor = open_editor(5)
    assert editor.busy_with == {(1, None), (1, 0), (1, 1), (1, 2)}
    editor.finish((1, None), (1, 1))
    assert editor.busy_with == {(1, 0), (1, 2), (1, 3), (1, 4)}
    editor.finish_rating()
    assert len(editor.busy_with) == 1 and next(iter(editor.busy_with))[0] != 1


@pytest.mark.parametrize("cores", [1, 2, 3, 8, 32])
def test_every_figure_is_the_same_however_the_runs_are_shared_out(open_editor, played, cores):
    editor, dice, shown = open_editor(cores), random.Random(cores), {}
    analysis, course = editor.analysis, editor.analysis.course(1)
    while analysis.bot_result(1).runs < RUNS:
        editor.finish(dice.choice(list(editor.jobs.values())))
        shown[analysis.bot_result(1).runs] = analysis.badge(1).rating
    assert [played[1, seed] for seed in range(RUNS)] == [1] * RUNS and shown[RUNS]
    assert all(rating == rate(course, range(runs)) for runs, rating in shown.items() if rating)


def test_an_edit_drops_the_runs_under_way_and_undo_finds_the_finished_ones(open_editor):
    editor = open_editor(4)
    editor.finish((1, None), (1, 1))
    stale = set(editor.jobs)
    editor.session.cursor = cell("F7")
    editor.session.type_value("W")
    editor.analysis.advance(1)
    assert stale.isdisjoint(editor.analysis.bot_worker._workers)
    editor.settle()
    assert editor.busy_with == {(1, None), (1, 0), (1, 1)}
    editor.session.type_value("-")
    editor.settle()
    assert editor.busy_with == {(1, 0), (1, 2), (1, 3)}


def test_finished_runs_outlast_a_change_of_room_and_the_editor(open_editor):
    editor = open_editor(4)
    editor.finish((1, None), (1, 1))
    editor.session.workspace.go_to(2)
    editor.settle()
    assert editor.busy_with == {(2, None), (2, 0), (2, 1)}
    editor.session.workspace.go_to(1)
    editor.settle()
    assert editor.busy_with == {(1, 0), (1, 2), (1, 3)}
    assert open_editor(4).busy_with == {(1, None), (1, 0), (1, 2)}


@pytest.mark.parametrize(("moved", "to", "now"), [(1, 7, 7), (2, 9, 1), (1, 2, 2)])
def test_a_renumbering_costs_no_run(open_editor, moved, to, now):
    editor = open_editor(4)
    editor.finish_rating()
    rating, workspace = editor.analysis.badge(1).rating, editor.session.workspace
    workspace.go_to(moved)
    renumber(workspace, to, Recovery())
    editor.settle()
    assert rating and editor.analysis.badge(now).rating == rating
