"""Logs failures of sound devices and gamepads. The game carries on without the device."""

import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from game.storage.logs import write_log

_entries: dict[tuple[str, type], str] = {}


@contextmanager
def tolerating(job: str) -> Iterator[None]:
    """Log an exception and swallow it: each driver fails in its own way.

    Only the first of a kind is logged, as a device that fails once will fail in every frame.
    """
    try:
        yield
    except Exception as error:
        if (job, type(error)) not in _entries:
            # Not translated, as the log is for developers. Nor is `job`.
            heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')} Could not {job}."
            _entries[job, type(error)] = f"{heading}\n{traceback.format_exc()}"
            with suppress(OSError):
                write_log("devices.log", "\n".join(_entries.values()))
