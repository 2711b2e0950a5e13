"""Random input on every screen. Run with `uv run python -m tests.soak --events 100000`."""

import os
import random
import secrets
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import cycle
from pathlib import Path

import click

from tests.support.display import choose_display

EPISODE = 200
WRITES = {"os.rename": 2, "os.remove": 1, "os.mkdir": 1, "os.rmdir": 1, "os.chmod": 1}


def fence_in(folder):
    """Random clicks in a file browser could save anywhere, so elsewhere is made read-only."""

    def guard(event, arguments):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        for path in arguments[: 1 if writes else WRITES.get(event, 0)]:
            if isinstance(path, int) or path == os.devnull:
                continue
            if not Path(os.path.realpath(os.fsdecode(path))).is_relative_to(folder):
                raise PermissionError(13, "Permission denied", path)

    os.environ |= {"HOME": str(folder), "INFAME_HOME": str(folder / ".home")}
    os.chdir(folder)
    sys.addaudithook(guard)


def soak(events, seed, folder):
    from game.ui.platform.window import open_window
    from game.ui.shell import title
    from tests.soak.monkey import Monkey
    from tests.soak.scenes import Scenes
    from tests.support.user import User

    fence_in(folder)
    dice = random.Random(seed)
    secrets.randbelow = random.Random(seed).randrange  # The seeds that the game picks for itself.
    title.subprocess = type("NoEditor", (), {"Popen": subprocess.list2cmdline})
    user = User(open_window())
    user.stand_in(setattr)
    scenes = Scenes(user, dice, folder)
    monkey, starts = Monkey(user, dice, scenes.droppable), cycle(scenes.all())
    seen = Counter()
    for number in range(events):
        try:
            if number % EPISODE == 0 or user.quit:
                user.quit = False
                next(starts)()
                seen[describe(user.screen)] += 1
            monkey.act()
            user.screen.on_draw() if number % 10 == 0 else user.screen.lay_out()
        except Exception as error:
            error.add_note(f"At event {number} of seed {seed}.")
            raise
        seen[describe(user.screen)] += 1
    return seen


def describe(screen):
    dialog, mode = getattr(screen, "dialog", None), getattr(screen, "mode", None)
    state = "paused" if getattr(screen, "paused", False) else getattr(mode, "name", "").lower()
    detail = type(dialog).__name__ if dialog else state
    return f"{type(screen).__name__} {'map' if getattr(screen, 'map', None) else detail}".strip()


@click.command()
@click.option("--events", default=3600)
@click.option("--seed", default=0)
def main(events, seed):
    choose_display()
    # Windows cannot delete the lock files that the editors still hold.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch).resolve()
        seen = soak(events, seed, folder)
    for screen, count in sorted(seen.items()):
        print(f"{count:7} {screen}")


if __name__ == "__main__":
    main()
