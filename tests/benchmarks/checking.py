"""`infame check` on large folders, as a whole process."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from game.level import generate_room
from tests.benchmarks.figures import Figure, scaled
from tests.benchmarks.machine import ROOT
from tests.support.rooms import save

RUNS = 5
_SLACK = 1.25


def check(effort):
    sizes = (1, scaled(100, effort, least=2), scaled(1000, effort, least=3))
    with tempfile.TemporaryDirectory() as scratch:
        folders = {
            size: save(Path(scratch, str(size)), {n: generate_room(n, 1) for n in range(size)})
            for size in sizes
        }
        rounds = [[_time(*each) for each in folders.items()] for _ in range(scaled(RUNS, effort))]
    one, few, many = map(median, zip(*rounds, strict=True))
    # Start-up would hide a cost for each room that grows, so it is taken off.
    each_of_few, each_of_many = (few - one) / (sizes[1] - 1), (many - one) / (sizes[2] - 1)
    return [
        Figure(f"{sizes[1]} rooms", f"{few:.2f} s, of which start-up is {one:.2f} s"),
        Figure(f"{sizes[2]} rooms", f"{many:.2f} s", "under 2 s", many < 2),
        Figure(
            "each further room",
            f"{1000 * each_of_few:.2f} ms and {1000 * each_of_many:.2f} ms",
            f"linear, taken as at most {_SLACK} times",
            each_of_many <= _SLACK * each_of_few,
        ),
    ]


def _time(size, folder):
    start = perf_counter()
    report = subprocess.check_output([sys.executable, "-m", "game", "check", folder], cwd=ROOT)
    time = perf_counter() - start
    assert f"Valid: {size} room" in report.decode(), report
    return time
