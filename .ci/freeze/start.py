"""The start of both built programs."""

import ctypes
import multiprocessing
import sys
from pathlib import Path

import click

_SW_RESTORE = 9


def _keep_the_error_in_view() -> None:
    """A console that Windows opened for us alone is hidden, and would go when we exit."""
    kernel = ctypes.windll.kernel32
    if kernel.GetConsoleProcessList((ctypes.c_ulong * 1)(), 1) == 1:
        ctypes.windll.user32.ShowWindow(kernel.GetConsoleWindow(), _SW_RESTORE)
        click.pause()


multiprocessing.freeze_support()  # The bot's workers are this program again, and stop here.

if Path(sys.executable).stem == "infame-editor":
    from editor.main import main
else:
    from game.cli.main import main

try:
    main()
except SystemExit as stop:
    if stop.code and sys.platform == "win32":
        _keep_the_error_in_view()
    raise
