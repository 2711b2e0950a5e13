"""The editor's frames in a folder of 100 rooms: dragging, at rest, and moving the map."""

import tempfile
import time
from pathlib import Path

from game.content.tiles import FLOOR, WALL
from game.core.ticks import seconds
from game.level import generate_room
from tests.benchmarks.figures import Figure, scaled, smoothness
from tests.benchmarks.frames import busiest
from tests.benchmarks.loop import frame_times
from tests.campaign.ways import CAMPAIGN, PART_ONE
from tests.support.content import SLUDGE
from tests.support.rooms import save

ROOMS = 100
FRAMES = seconds(20)
_RELEASE = 90  # Frames in which the pointer crosses the room.
_STROKE = 120  # The stroke is undone on the last of these, so that the room stays as busy.


def editor(effort):
    from game.ui.platform.desktop.host import open_window
    from tests.support.user import User

    user, count, number = User(open_window()), scaled(FRAMES, effort), busiest(PART_ONE)[-1]
    rooms = {n: generate_room(n, 1) for n in range(scaled(ROOMS, effort, least=2))}
    rooms[1] = CAMPAIGN.levels[number].room
    with tempfile.TemporaryDirectory() as folder:
        screen = user.edit(save(Path(folder), rooms))
        screen.session.workspace.go_to(1)
        _turn_overlays_on(user, wait_for_bot=effort == 1)
        figures = [
            smoothness(f"dragging {name} over level {number}", _drag(user, value, count))
            for name, value in (("walls", WALL), ("sludge", SLUDGE))
        ]
        frame_times(user.window.host, 1, warm_up=0)
        # As if the bot had rated every room, which would take ten minutes.
        screen.analysis._background, screen.analysis.busy = iter(()), False
        figures.append(_rest(user, count))
        user.press("Tab")
        figures.append(smoothness(f"moving a map of {len(rooms)} rooms", _pan(user, count), False))
        screen.analysis.bot_worker.close()
    return figures


def _turn_overlays_on(user, wait_for_bot):
    """Enemy routes, the heat map, and the trail of a playtest."""
    user.press("N", "M", "F5")
    for key in ("Right", "Down", "Left", "Up") * 2:
        user.screen.world.room_state.opened = False
        user.hold(key)
        user.wait(1)
        user.let_go(key)
    user.press("Esc")
    while wait_for_bot and not user.screen.analysis.bot_result(1).rating:
        frame_times(user.window.host, 1)


def _drag(user, value, count):
    session, grid, canvas = user.screen.session, user.screen.grid, user.window.frame
    before, painted = session.room, set()
    session.choose_brush(value)

    def scribble(frame):
        stroke, step = divmod(frame, _STROKE)
        down = abs((step / 9 + 3 * stroke) % 14 - 7)
        x, y = grid.point((1.5 + 17 * step / _RELEASE, 1.5 + down))
        place = (x * canvas.unit, user.window.host.height - y * canvas.unit)
        if step == 0:
            user.send("on_mouse_press", *place, 1, 0)
        elif step < _RELEASE:
            user.send("on_mouse_drag", *place, 0, 0, 1, 0)
        elif step == _RELEASE:
            user.send("on_mouse_release", *place, 1, 0)
        elif step == _STROKE - 1:
            painted.update(set(session.room.find(value)) & set(before.find(FLOOR)))
            user.press("Ctrl+Z")

    times = frame_times(user.window.host, max(1, count // _STROKE) * _STROKE, scribble, warm_up=0)
    assert painted and session.room == before, "the strokes painted nothing"
    return [time for frame, time in enumerate(times) if frame % _STROKE <= _RELEASE]


def _rest(user, count):
    frame_times(user.window.host, count // 5)  # The routes to the pointer are still being drawn.
    while count == FRAMES and user.screen.analysis.bot_worker.busy:
        frame_times(user.window.host, 1)
    start, spent = time.perf_counter(), time.process_time()
    frame_times(user.window.host, count // 6, warm_up=0)  # An idle editor has ten a second.
    share = (time.process_time() - spent) / (time.perf_counter() - start)
    return Figure("idle", f"{share:.1%} of a core", "almost none, taken as 3%", share <= 0.03)


def _pan(user, count):
    from arcade import MOUSE_BUTTON_MIDDLE

    editor = user.screen.map
    user.screen.lay_out()
    x, y = editor.view.rect.centre
    editor.grab((x, y), MOUSE_BUTTON_MIDDLE)

    def pan(frame):
        away = 2 * abs(frame % 240 - 120) - 120
        editor.drag((x + away, y + away))
        user.screen.refresh()

    return frame_times(user.window.host, count, pan)
