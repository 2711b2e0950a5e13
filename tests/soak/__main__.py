"""Random input on every screen. Run with `uv run python -m tests.soak --events 100000`."""

import hashlib
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import cycle
from pathlib import Path

import click

from game.storage.preferences.languages import languages, use_language
from tests.support.display import choose_display

EPISODE = 200
WRITES = {"os.rename": 2, "os.remove": 1, "os.mkdir": 1, "os.rmdir": 1, "os.chmod": 1}


def fence_in(folder):
    """Random clicks in a file browser could save anywhere, so elsewhere is made read-only.

    The folders above cannot be listed either, since what they hold differs from run to run.
    """

    def guard(event, arguments):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        lists = event in ("os.scandir", "os.listdir")
        for path in arguments[: 1 if writes or lists else WRITES.get(event, 0)]:
            if path is None or isinstance(path, int) or path == os.devnull:
                continue
            real = Path(os.path.realpath(os.fsdecode(path)))
            if real in folder.parents if lists else not real.is_relative_to(folder):
                raise PermissionError(13, "Permission denied", path)

    os.environ |= {"HOME": str(folder), "INFAME_HOME": str(folder / ".home")}
    os.chdir(folder)
    sys.addaudithook(guard)


def soak(events, seed, folder, episode):
    """How often each screen was seen, and a digest of every word that was on them."""
    from game.ui.platform.desktop.host import open_window
    from game.ui.shell import title
    from tests.soak.monkey import Monkey
    from tests.soak.repeatable import make_repeatable
    from tests.soak.scenes import Scenes
    from tests.support.user import User

    dice, clock = random.Random(seed), make_repeatable(seed)
    fence_in(folder)
    title.subprocess = type("NoEditor", (), {"Popen": subprocess.list2cmdline})
    user = User(open_window())
    user.stand_in(setattr)
    user.window.host.toggle_full_screen = lambda: None  # It would make a new window.
    scenes = Scenes(user, dice, folder)
    monkey, starts = Monkey(user, dice, scenes.droppable), cycle(scenes.all())
    seen, words = Counter(), hashlib.sha256()
    for number in range(events):
        try:
            if number % episode == 0 or user.quit:
                user.quit = False
                use_language(dice.choice(languages()))
                user.window.change_settings(larger_text=dice.random() < 0.3)
                next(starts)()
                seen[describe(user.screen)] += 1
            clock.seconds += 0.1
            monkey.act()
            user.screen.on_draw() if number % 10 == 0 else user.screen.lay_out()
            assert not is_frozen(user.screen), "play goes on with a dead player"
        except Exception as error:
            error.add_note(f"At event {number} of seed {seed}.")
            raise
        seen[describe(user.screen)] += 1
        words.update(ascii(user.window.frame.written).encode())
    return seen, words.hexdigest()[:16]


def is_frozen(screen):
    return hasattr(screen, "world") and screen.playing and screen.world.dead


def describe(screen):
    dialog, mode = getattr(screen, "dialog", None), getattr(screen, "mode", None)
    state = "paused" if getattr(screen, "paused", False) else getattr(mode, "name", "").lower()
    over = dialog or getattr(screen, "story", None) or getattr(screen, "way_out", None)
    state = "map" if getattr(screen, "map", None) else state
    return f"{type(screen).__name__} {type(over).__name__ if over else state}".strip()


def never_seen(seen):
    """The screens and dialogs that the soak did not come to. A base class is not one."""
    from editor.ui.widgets.dialog import Dialog
    from game.ui.widgets.screen import Screen

    def leaves(kind):
        return {n for child in kind.__subclasses__() for n in leaves(child)} or {kind.__name__}

    return sorted((leaves(Screen) | leaves(Dialog)).difference(*map(str.split, seen)))


@click.command()
@click.option("--events", default=3600)
@click.option("--seed", default=0)
@click.option("--episode", default=EPISODE, help="Events before the next scene starts.")
def main(events, seed, episode):
    choose_display()
    # Its name is on the screen, where its width moves things, so it is the same every time.
    folder = Path(tempfile.gettempdir()).resolve() / f"infame-soak-{seed}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    seen, digest = soak(events, seed, folder, episode)
    shutil.rmtree(folder, ignore_errors=True)  # After a fault it stays, to be looked at.
    for screen, count in sorted(seen.items()):
        print(f"{count:7} {screen}")
    print("Never seen:", ", ".join(never_seen(seen)) or "none")
    print("Digest:", digest)


if __name__ == "__main__":
    main()
