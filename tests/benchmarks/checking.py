"""`infame check` on large folders, as a whole process."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from game.level import generate_room
from tests.benchmarks.figures import Figure, scaled
from tests.benchmarks.machine import MEASURED
from tests.support.rooms import save

RUNS = 5
_SLACK = 1.25


def check(effort):
    sizes = [scaled(size, effort, least) for least, size in enumerate((1, 100, 500, 1000), 1)]
    with tempfile.TemporaryDirectory() as scratch:
        folders = {
            size: save(Path(scratch, str(size)), {n: generate_room(n, 1) for n in range(size)})
            for size in sizes
        }
        rounds = [[_time(*each) for each in folders.items()] for _ in range(scaled(RUNS, effort))]
    one, few, half, many = map(median, zip(*rounds, strict=True))
    # Start-up would hide a cost that grows, and 100 rooms take too little time to take it off.
    early, late = (half - one) / (sizes[2] - 1), (many - one) / (sizes[3] - 1)
    return [
        Figure(f"{sizes[1]} rooms", f"{few:.2f} s, against {one:.2f} s for one"),
        Figure(f"{sizes[3]} rooms", f"{many:.2f} s", "under 2 s", many < 2),
        Figure(
            f"each room of {sizes[2]} and of {sizes[3]}",
            f"{1000 * early:.2f} ms and {1000 * late:.2f} ms",
            f"linear, taken as at most {_SLACK} times",
            late <= _SLACK * early,
        ),
    ]


def _time(size, folder):
    start = perf_counter()
    report = subprocess.check_output([sys.executable, "-m", "game", "check", folder], cwd=MEASURED)
    time = perf_counter() - start
    assert f"Valid: {size} room" in report.decode(), report
    return time
