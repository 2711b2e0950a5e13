"""Real processes on a private X display, driven with xdotool."""

import atexit
import os
import subprocess
import sys
import tempfile
import time
from functools import cache

from PIL import ImageGrab

from tests.support.display import xvfb
from tests.support.programs import require

PATIENCE = 30
_OPENBOX = """<openbox_config xmlns="http://openbox.org/3.4/rc">
<margins><bottom>{taskbar}</bottom></margins>
<applications><application class="*"><decor>{frames}</decor></application></applications>
</openbox_config>"""


def eventually(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


@cache
def managed_display(size="3840x2160", taskbar=0):
    """A display with a window manager, for the tests that change its layout or its focus.

    With no taskbar it has no frames either, so that a window's corner is the display's.
    """
    require("Xvfb", "openbox", "setxkbmap")
    display = xvfb("managed", size)
    with tempfile.NamedTemporaryFile("w", suffix=".xml") as settings:
        settings.write(_OPENBOX.format(taskbar=taskbar, frames="yes" if taskbar else "no"))
        settings.flush()
        manager = subprocess.Popen(
            ["openbox", "--sm-disable", "--config-file", settings.name, "--startup", "echo"],
            env=os.environ | {"DISPLAY": display, "XDG_CACHE_HOME": os.environ["INFAME_HOME"]},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        atexit.register(manager.terminate)
        assert b"\n" in manager.stdout, "openbox did not start"  # Past any warnings, to the echo.
    return display


class Program:
    """Use in a `with` block. Its window is at the display's top left and has the keyboard."""

    def __init__(self, *command, cwd, display=None):
        require("Xvfb", "xdotool")
        self.environment = os.environ | {"DISPLAY": display or xvfb()}
        self._command, self._cwd = list(map(str, command)), cwd

    def __enter__(self):
        self._others = self._windows()  # The test run may have a window of its own here.
        self.process = subprocess.Popen(
            self._command, cwd=self._cwd, env=self.environment, stderr=subprocess.PIPE, text=True
        )
        try:
            self.window = eventually(self.find_window, "a window")
            self.do("windowmove", self.window, 0, 0, "windowraise", self.window)
            self.do("windowfocus", "--sync", self.window)
            eventually(lambda: len(self.screenshot().getcolors(1 << 20)) > 20, "a first frame")
        except BaseException:
            self.process.kill()
            raise
        return self

    def __exit__(self, *_):
        self.do("keyup", "Right")
        self.process.kill()
        assert "Traceback" not in self.process.communicate()[1]
        eventually(lambda: self.window not in self._windows(), "the window to go")

    def do(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=PATIENCE
        ).stdout.strip()

    def keys(self, *chords):
        self.do("key", "--delay", 20, *chords)

    def click(self, point, times=1):
        self.do("mousemove", *point, "click", "--repeat", times, "--delay", 40, 1)

    def drag(self, start, end):
        self.do("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)

    def screenshot(self):
        return ImageGrab.grab((0, 0, 1280, 720), xdisplay=self.environment["DISPLAY"])

    def wait_for_title(self, words, present=True):
        def holds():
            self._require_running()
            return (words in self.do("getwindowname", self.window)) == present

        eventually(holds, f"{words!r} to {'enter' if present else 'leave'} the title")

    def find_window(self):
        self._require_running()
        return next(iter(self._windows() - self._others), None)

    def _windows(self):
        return set(self.do("search", "--onlyvisible", "--name", "Infame").split())

    def _require_running(self):
        assert self.process.poll() is None, self.process.communicate()[1]


def game(*arguments, **where):
    return Program(sys.executable, "-m", "game", *arguments, **where)


def editor(*arguments, **where):
    return Program(sys.executable, "-m", "editor", *arguments, **where)
