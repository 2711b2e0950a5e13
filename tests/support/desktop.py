"""Real processes on a private X display, driven with xdotool."""

import os
import subprocess
import sys
import time

from PIL import ImageGrab

from tests.support.display import xvfb
from tests.support.programs import require

PATIENCE = 30


def eventually(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


class Program:
    """Use in a `with` block. Its window is at the display's top left and has the keyboard."""

    def __init__(self, *command, cwd):
        require("Xvfb", "xdotool")
        self.environment = os.environ | {"DISPLAY": xvfb()}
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
        return ImageGrab.grab((0, 0, 1280, 720), xdisplay=xvfb())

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


def game(*arguments, cwd):
    return Program(sys.executable, "-m", "game", *arguments, cwd=cwd)


def editor(*arguments, cwd):
    return Program(sys.executable, "-m", "editor", *arguments, cwd=cwd)
