"""Frame and tick times. Run with `uv run python -m tests.benchmarks.frames`."""

import os
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import mean, quantiles

from game.level import generate_room
from game.level._campaign import load_campaign
from game.storage.bundle import bundled
from tests.support.display import choose_display
from tests.support.rooms import mashing, save, scattered, world_of

SECONDS = 8


def report(name, seconds, extra=""):
    times = [1000 * each for each in seconds]
    worst = quantiles(times, n=100)[-1]
    print(f"{name:34} mean {mean(times):5.2f}  99% {worst:5.2f}  most {max(times):6.2f} ms ", extra)


def watch(name, window, each_frame):
    """Run the real event loop, timing each frame's update, drawing and flip."""
    import pyglet

    starts, costs, dispatch = [], [], window.dispatch_event

    def timed(event, *arguments):
        if event != "on_update":
            return dispatch(event, *arguments)
        starts.append(time.perf_counter())
        each_frame(len(starts))
        dispatch(event, *arguments)
        costs.append(time.perf_counter() - starts[-1])
        if starts[-1] - starts[0] > SECONDS:
            pyglet.app.exit()

    window.dispatch_event = timed
    window.run()
    del window.dispatch_event
    rate = 1 / mean(b - a for a, b in pairwise(starts[30:]))
    report(name, costs[30:], f"{rate:.1f} frames a second")


def windows(folder):
    from game.dungeon.world import World
    from game.ui.play import PlayScreen
    from game.ui.window import open_window
    from tests.support.user import User

    user = User(open_window())
    print(user.window.ctx.info.RENDERER)
    moves = ["Left", "Down", "Right", "Up"]

    def circle(frame):
        user.screen.world.player.health = 10
        if frame % 40 == 0:
            user.let_go(moves[frame // 40 % 4 - 1])
            user.hold(moves[frame // 40 % 4])

    for number in (21, 27, 60):
        world = World(load_campaign(bundled("levels")), 1, number=number)
        user.window.show_view(PlayScreen(world, print))
        watch(f"game, level {number}, {len(world.chamber.enemies)} enemies", user.window, circle)

    editor = user.edit(save(folder, {number: generate_room(number, 1) for number in range(100)}))

    def scribble(frame):
        if frame % 60 == 1:
            editor.desk.release()
            editor.desk.undo()
            editor.desk.press(editor.desk.cursor)
        user.send("on_mouse_drag", 380 + frame * 17 % 800, 250 + frame * 7 % 300, 0, 0, 1, 0)

    watch("editor, dragging, 100 rooms", user.window, scribble)
    watch("editor, idle", user.window, lambda _: None)
    user.press("Tab")
    editor.map.grab()

    def pan(frame):
        editor.map.drag(*[4 if frame // 60 % 2 else -4] * 2)
        editor.refresh()

    watch("editor, moving a map of 100 rooms", user.window, pan)


def rules():
    rooms = {
        "rules, 10 mixed enemies": ["K", "G", "L", "K2", "K2", "K3", "K3", "B2", "B2", "L2"],
        "rules, 100 K3": ["K3"] * 100,
    }
    for name, kinds in rooms.items():
        ticks, entries = [], []
        for seed in range(10):
            layout = scattered(seed, kinds, W=0.1, M=0.15, F=0.02)
            start = time.perf_counter()
            world = world_of(layout)
            entries.append(time.perf_counter() - start)
            for controls in mashing(seed, 600):
                world.player.health = 10
                start = time.perf_counter()
                world.step(controls)
                ticks.append(time.perf_counter() - start)
        report(name, ticks, f"entering the room: at most {1000 * max(entries):.0f} ms")


if __name__ == "__main__":
    rules()
    choose_display()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["INFAME_HOME"] = scratch
        windows(Path(scratch, "levels"))
