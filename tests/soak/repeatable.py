"""Takes out what would make two soaks of one seed differ: clocks, chance and other processes."""

import datetime
import itertools
import pkgutil
import random
import secrets
import time
from importlib import import_module
from types import SimpleNamespace

from editor.analysis import play_analysis, suggestions
from editor.ui.actions import web
from editor.ui.dialogs import making_page
from game.web import site
from game.workers import WorkerPool

_START = 1_800_000_000
_POLLS_A_JOB = 30


class Clock:
    """Each look at it takes a millisecond, so work that has a time budget has a fixed one."""

    def __init__(self):
        self.seconds = 0.0

    def __call__(self):
        self.seconds += 0.001
        return self.seconds


class _Date(datetime.date):
    @classmethod
    def today(cls):
        return datetime.date(2027, 1, 15)


class _DateTime(datetime.datetime):
    @classmethod
    def now(cls, tz=None):
        return datetime.datetime.fromtimestamp(_START, tz)


def _punctual(collect):
    """The processes are real, but an answer arrives at a fixed poll however long it takes."""
    polls = itertools.count(1)

    def collect_punctually(pool, timeout):
        results = []
        if pool.busy and (timeout or next(polls) % _POLLS_A_JOB == 0):
            while not results:
                results = collect(pool, 1)
        return results

    return collect_punctually


class _PunctualThread:
    """Does all its work when it is asked for the hundredth time whether it has ended."""

    def __init__(self, target, daemon):
        self._target, self._asked = target, 0

    def start(self):
        pass

    def is_alive(self):
        self._asked += 1
        if self._asked == 100:
            self._target()
        return self._asked < 100


def _keep_off_the_network():
    """A page is made at once, with no runtime. No server is started and no browser opened."""
    making_page.Thread = lambda target, args, daemon: SimpleNamespace(start=lambda: target(*args))
    site.runtime_files = lambda progress: {}
    web.Server = lambda files: SimpleNamespace(address="here", serve_in_background=lambda: None)
    web.webbrowser = SimpleNamespace(open=len)


def make_repeatable(seed):
    """Returns the clock, which the caller moves on."""
    dice, clock = random.Random(seed), Clock()
    secrets.randbelow = dice.randrange
    secrets.token_hex = lambda count: dice.randbytes(count).hex()
    WorkerPool._collect, suggestions.Thread = _punctual(WorkerPool._collect), _PunctualThread
    play_analysis.spare_cores = lambda: 1
    _keep_off_the_network()
    calendar = {
        "time": lambda: _START + clock(),
        "time_ns": lambda: _START * 10**9 + round(clock() * 10**9),
        "localtime": lambda *_: time.gmtime(_START),  # Even of a file, which the system stamps.
        "strftime": lambda form, *_: time.strftime(form, time.gmtime(_START)),
    }
    stand_ins = {
        id(time.monotonic): clock,
        id(time.perf_counter): clock,
        id(time): SimpleNamespace(**vars(time) | calendar),
        id(datetime.date): _Date,
        id(datetime.datetime): _DateTime,
    }
    for module in our_modules():
        for name, value in list(vars(module).items()):
            setattr(module, name, stand_ins.get(id(value), value))
    return clock


def our_modules():
    """All but those of the platform, which keep the real time and are not all for this system."""
    left_out = ("game.ui.platform", "game.art.browser_fonts")
    for top in map(import_module, ("game", "editor")):
        for found in pkgutil.walk_packages(top.__path__, f"{top.__name__}."):
            if not found.name.startswith(left_out) and "__main__" not in found.name:
                yield import_module(found.name)
