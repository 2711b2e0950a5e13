"""Resident size over many room changes in the game, and many playtests in the editor."""

import multiprocessing
import os
import shutil
import tempfile
from pathlib import Path

from game.content.tiles import FLOOR
from game.dungeon.rules.geometry import centre
from game.storage.paths import bundled
from tests.benchmarks.figures import FRAME, Figure, scaled
from tests.benchmarks.machine import apart, resident_megabytes

ROOM_CHANGES = 1000
PLAYTESTS = 200
_TICKS_A_FRAME = 6  # The most that the game catches up. It makes the run that much shorter.
_FLAT = 5
_LIMIT = 300


def memory(effort):
    changes, tests = scaled(ROOM_CHANGES, effort, least=4), scaled(PLAYTESTS, effort, least=4)
    in_editor, bot = apart(playtests, tests)
    return [
        *_judged(f"{changes} room changes", apart(room_changes, changes)),
        *_judged(f"{tests} playtests", in_editor),
        Figure("the editor's bot, in its own process", f"at most {max(bot):.0f} MB"),
    ]


def _judged(work, sizes):
    quarters = ", ".join(f"{sizes[len(sizes) * part // 4 - 1]:.0f}" for part in (1, 2, 3, 4))
    growth, peak = sizes[-1] - sizes[len(sizes) // 2 - 1], max(sizes)
    flat = f"flat, taken as {_FLAT} MB in the second half"
    return [
        Figure(work, f"{quarters} MB by quarters, {growth:+.1f} MB", flat, growth <= _FLAT),
        Figure("their peak", f"{peak:.0f} MB", f"under {_LIMIT} MB", peak < _LIMIT),
    ]


def room_changes(count):
    """An endless run, so that every room is one that no cache has seen."""
    from game.ui.dungeon.screens.endless import EndlessRun
    from game.ui.platform.desktop.host import open_window

    window = open_window()
    window.show_view(screen := EndlessRun(1, "normal", window.close))
    screen.briefing, screen.waiting, screen._brief = None, False, lambda just_entered: None
    world, sizes = screen.world, []
    for _ in range(count):
        _play(window, seconds=1.5)  # The slide, the enemies' wait, and a little of their hunt.
        door, onward = max(world.room_state.plan.exits.items(), key=lambda door: door[1])
        world.room_state.opened = True
        world.player.x, world.player.y = centre(door)
        screen.tick()
        assert world.number == onward, "the player did not leave the room"
        sizes.append(resident_megabytes(os.getpid()))
    return sizes


def playtests(count):
    """Round the campaign's rooms, with an edit before each playtest."""
    from game.ui.platform.desktop.host import open_window
    from tests.support.user import User

    user, sizes, bot = User(open_window()), [], [0]
    with tempfile.TemporaryDirectory() as scratch:
        editor = user.edit(shutil.copytree(bundled("levels"), Path(scratch, "levels")))
        workspace = editor.session.workspace
        for turn in range(count):
            workspace.go_to(workspace.numbers[turn % len(workspace.numbers)])
            bare = editor.session.room.find(FLOOR)
            user.drag(bare[turn * 7 % len(bare)].name)
            _play(user.window, seconds=0.5)
            user.press("F5")
            user.hold("Space")
            _play(user.window, seconds=3)
            assert user.screen.world.ticks, "the playtest did not run"
            user.let_go("Space")
            user.press("Esc")
            sizes.append(resident_megabytes(os.getpid()))
            bot += [resident_megabytes(child.pid) for child in multiprocessing.active_children()]
        editor.analysis.bot_worker.close()
    return sizes, bot


def _play(window, seconds):
    for _ in range(round(seconds / FRAME / _TICKS_A_FRAME)):
        if world := getattr(window.current_view, "world", None):
            world.player.health = world.player.full_health
        window.current_view.on_update(FRAME * _TICKS_A_FRAME)
        window.on_update(FRAME * _TICKS_A_FRAME)
