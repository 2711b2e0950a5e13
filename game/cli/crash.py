"""What is left behind when a window stops on a fault of our own."""

import platform
import time
import traceback
from importlib.metadata import version

from game.storage.atomic import write_atomically
from game.storage.paths import home


def report_crash(error: Exception) -> str:
    """Write a log, and give the words for the user. They hold the log if it cannot be written."""
    versions = ", ".join(f"{name} {version(name)}" for name in ("infame", "arcade", "pyglet"))
    system = f"Python {platform.python_version()} on {platform.platform()}"
    log = f"{versions}\n{system}\n\n{''.join(traceback.format_exception(error))}"
    path = home() / "logs" / time.strftime("crash-%Y%m%d-%H%M%S.log")
    words = f"Infame stopped on a fault of its own ({type(error).__name__})."
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, log.encode(errors="backslashreplace"))
    except OSError:
        return f"{words} Please report it with this:\n{log}"
    return " ".join([words, *getattr(error, "__notes__", ()), f"Please report it with {path}."])
