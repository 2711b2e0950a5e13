"""The commands and the editor on long campaigns, whose doors go right, down, right, down."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from game.level.formats.csv_text import format_room
from game.level.formats.level_file import file_name
from tests.benchmarks.figures import Figure, ms, scaled
from tests.benchmarks.loop import frame_times
from tests.benchmarks.machine import MEASURED, apart, resident_megabytes
from tests.support.rooms import zigzag

_MEGABYTES = {"check": 300, "prove": 300, "render": 500}
STROKES = 15


def large(effort):
    sizes = [scaled(size, effort, least=2) for size in (10, 1000, 10_000)]
    figures, strokes = [], {}
    with tempfile.TemporaryDirectory() as scratch:
        options = {"check": [], "prove": ["--no-rating"], "render": ["-o", f"{scratch}/map.png"]}
        for size in dict.fromkeys(sizes):
            (folder := Path(scratch, str(size))).mkdir()
            for number, room in zigzag(size).items():
                (folder / file_name(number)).write_text(format_room(room))
            if size in sizes[:2]:
                figures += [_command(size, name, folder, *more) for name, more in options.items()]
            strokes[size], found = apart(_editor, size, folder, effort)
            figures += found
    few, many = sizes[:2]
    for brush, before, after in zip(("walls", "exits"), strokes[few], strokes[many], strict=True):
        work, ratio = f"a stroke of {brush} with {many} rooms against {few}", after / before
        figures.append(Figure(work, f"{ratio:.2f} times", "1.5 times", ratio <= 1.5))
    return figures


def _command(size, name, *arguments):
    """The CPU time of all of its processes, and the peak memory of the largest."""
    command = [sys.executable, "-m", "game", name, *arguments]
    with subprocess.Popen(command, cwd=MEASURED, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    assert status == 0
    megabytes, most = (
        used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6,
        _MEGABYTES[name],
    )
    measured = f"{used.ru_utime + used.ru_stime:.1f} s, {megabytes:.0f} MB"
    return Figure(f"{name}, {size} rooms", measured, f"under {most} MB", megabytes < most)


def _editor(size, folder, effort):
    from game.ui.platform.desktop.host import open_window
    from tests.support.user import User

    user, start = User(open_window()), time.process_time()
    screen = user.edit(folder)
    opening = time.process_time() - start
    screen.session.workspace.go_to(1)
    screen.analysis.bot_worker.poll = lambda wanted: False  # The bot has a process of its own.

    def stroke(brush):
        screen.session.choose_brush(brush)
        start = time.process_time()
        user.drag("C3", "E3")
        frame_times(user.window.host, 2, warm_up=0)  # The second does what the first put off.
        spent = time.process_time() - start
        user.press("Ctrl+Z")
        frame_times(user.window.host, 3 + size // 200, warm_up=0)
        return spent

    walls, exits = (median(stroke(brush) for _ in range(scaled(STROKES, effort))) for brush in "W0")
    frame_times(
        user.window.host, scaled(400, effort), warm_up=0
    )  # Thumbnails are still being drawn.
    start, spent = time.perf_counter(), time.process_time()
    frame_times(user.window.host, scaled(300, effort), warm_up=0)
    share = (time.process_time() - spent) / (time.perf_counter() - start)
    return (walls, exits), [
        Figure(
            f"editor, {size} rooms",
            f"opens in {opening:.1f} s, {resident_megabytes(os.getpid()):.0f} MB",
        ),
        Figure("  a stroke of walls, and of exits", f"{ms(walls)}, {ms(exits)}"),
        Figure("  idle", f"{share:.1%} of a core", "almost none, taken as 3%", share <= 0.03),
    ]
