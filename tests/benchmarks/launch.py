"""From starting a process to its first frame, against an empty arcade window."""

import shutil
import subprocess
import sys
import tempfile
from statistics import median
from time import perf_counter

from game.storage.paths import bundled
from tests.benchmarks.figures import Figure, scaled
from tests.benchmarks.machine import MEASURED

RUNS = 9
# It waits for the program to import arcade, since what the program does before that counts too.
_UNTIL_THE_FIRST_FLIP = """
import builtins, os, runpy, sys
def watch(*arguments, plain=builtins.__import__, **named):
    module = plain(*arguments, **named)
    Window = getattr(sys.modules.get("arcade"), "Window", None)
    if Window and builtins.__import__ is watch:
        def flip(window, flip=Window.flip):
            flip(window)
            window.ctx.finish()
            print("shown", flush=True)
            os._exit(0)
        Window.flip, builtins.__import__ = flip, plain
    return module
builtins.__import__ = watch
"""
_EMPTY = "import arcade; window = arcade.Window(); window.on_draw = window.clear; arcade.run()"
_MODULE = "runpy.run_module({!r}, run_name='__main__')"


def launch(effort):
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(bundled("levels"), f"{scratch}/levels")
        programs = {
            "an empty window": [_EMPTY],
            "infame": [_MODULE.format("game")],
            "infame play": [_MODULE.format("game"), "play", folder],
            "infame-editor": [_MODULE.format("editor"), folder],
        }
        # In turns, so that a slow spell of the machine falls on all alike.
        rounds = [[_time(*p) for p in programs.values()] for _ in range(scaled(RUNS, effort))]
    times = dict(zip(programs, map(median, zip(*rounds, strict=True)), strict=True))
    empty = times.pop("an empty window")
    return [
        Figure(
            name,
            f"{time:.2f} s against {empty:.2f} s, {time / empty:.2f} times",
            "1.5 times",
            time <= 1.5 * empty,
        )
        for name, time in times.items()
    ]


def _time(program, *arguments):
    command = [sys.executable, "-c", _UNTIL_THE_FIRST_FLIP + program, *arguments]
    start = perf_counter()
    with subprocess.Popen(command, cwd=MEASURED, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "shown\n", f"no frame came from {program}"
        return perf_counter() - start
