"""Writes a crash log when a window stops on an unexpected exception."""

import platform
import time
import traceback

from game.core.words import tr
from game.storage.logs import write_log


def report_crash(error: Exception) -> str:
    """Write a log and return a message for the user, which holds the log if writing failed."""
    from importlib.metadata import version  # Slow to import.

    versions = ", ".join(f"{name} {version(name)}" for name in ("infame", "arcade", "pyglet"))
    system = f"Python {platform.python_version()} on {platform.platform()}"  # Not translated
    log = f"{versions}\n{system}\n\n{''.join(traceback.format_exception(error))}"
    message = tr("Infame stopped on a fault of its own ({kind}).", kind=type(error).__name__)
    try:
        path = write_log(time.strftime("crash-%Y%m%d-%H%M%S.log"), log)
    except OSError:
        return f"{message} {tr('Please report it with this:')}\n{log}"
    request = tr("Please report it with {path}.", path=path)
    return " ".join([message, *getattr(error, "__notes__", ()), request])
