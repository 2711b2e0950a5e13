"""What the figures were measured on, and processes to measure in."""

import multiprocessing
import os
import platform
import re
import subprocess
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from pathlib import Path

import game
from game.dungeon.rules import room_state

ROOT = Path(__file__).parents[2]
MEASURED = Path(game.__file__).parents[1]
"""Where to start the game: the checkout, or its compiled copy."""


def apart(job, *arguments):
    """Run `job` in a new process, so that it inherits no window, cache or garbage."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(job, *arguments).result()


def resident_megabytes(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) * 1024 / 1e6


def hardware():
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{_processor()}, {os.cpu_count()} cores, {memory:.0f} GiB, {platform.system()}, "
        f"load {os.getloadavg()[0]:.1f}\n"
        f"Python {platform.python_version()}, arcade {version('arcade')}, {apart(_renderer)}\n"
        f"The rules and the bot are {'compiled' if apart(is_compiled) else 'plain Python'}."
    )


def is_compiled():
    return not room_state.__file__.endswith(".py")


def _processor():
    about = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", about.read_text()) if about.exists() else None
    return name[1] if name else platform.processor()


def _renderer():
    import arcade

    return arcade.Window(visible=False).ctx.info.RENDERER
