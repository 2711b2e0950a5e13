"""Ratings and suggestions against the last release, which takes turns with us on its own rooms."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.figures import Figure, scaled
from tests.benchmarks.machine import MEASURED, ROOT, is_compiled

RELEASE = "50a6547"
RATINGS = [f"rate {number}" for number in range(3, 82, 10)]
SEARCHES = ["harder 10", "easier 24", "harder 31", "easier 66"]


def ratings(effort):
    return _race("a full rating", RATINGS, "ticks", 2.7 if is_compiled() else 1.4, effort)


def suggestions(effort):
    """Each includes the room's own rating."""
    return _race("three suggestions", SEARCHES, "found", 4 if is_compiled() else 2, effort)


def _race(work, jobs, unit, target, effort):
    with ExitStack() as stack:
        release = Path(stack.enter_context(TemporaryDirectory()))
        if not _export(release):
            return [Figure(work, f"not measured, as this checkout lacks commit {RELEASE}")]
        sides = [
            stack.enter_context(_start(name, root, release / "levels"))
            for name, root in (("ours", MEASURED), ("release", release))
        ]
        results = {job: [_ask(s, job) for s in sides] for job in jobs[: scaled(len(jobs), effort)]}
    figures = [
        Figure(job, f"{ours[0]:.1f} s against {its[0]:.1f} s, {ours[1]} {unit} against {its[1]}")
        for job, (ours, its) in results.items()
    ]
    ours, its = ([seconds for seconds, _ in side] for side in zip(*results.values(), strict=True))
    gain = sum(its) / sum(ours)
    measured = f"{gain:.2f} times as quick, a median of {median(ours):.1f} s to {median(its):.1f} s"
    return [*figures, Figure(work, measured, f"{target} times", gain >= target)]


def _export(folder):
    archive = folder / "release.zip"
    git = subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=ROOT, capture_output=True)
    if git.returncode == 0:
        shutil.unpack_archive(archive, folder)
    return git.returncode == 0


def _start(side, root, levels):
    command = [sys.executable, Path(__file__).with_name("release_bout.py"), side, levels]
    env = os.environ | {"PYTHONPATH": str(root), "PYTHONSAFEPATH": "1"}
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)


def _ask(side, job):
    side.stdin.write(f"{job}\n".encode())
    side.stdin.flush()
    return json.loads(side.stdout.readline())
