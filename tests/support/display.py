"""A screen for the tests: Xvfb if it is installed, else EGL with no screen at all."""

import atexit
import os
import shutil
import subprocess
import sys
from functools import cache

from tests.support.programs import unavailable


@cache
def xvfb(purpose="windows", size="3840x2160"):
    """The name of a private X display that lasts until the tests end. Each purpose has its own."""
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    atexit.register(server.terminate)
    number = server.stdout.readline().strip()
    if not number:
        unavailable("Xvfb did not start")
    return f":{number}"


def choose_display():
    """Call this before arcade is imported, which is when it looks."""
    if shutil.which("Xvfb"):
        os.environ["DISPLAY"] = xvfb()
    elif sys.platform == "linux":
        os.environ["ARCADE_HEADLESS"] = "1"
