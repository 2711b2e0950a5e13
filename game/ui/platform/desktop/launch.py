"""Imports arcade, or explains why no window can open. Safe to import with no display."""

import importlib
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from game.core.words import tr


class NoWindowError(Exception):
    @classmethod
    def from_failure(cls, error: Exception) -> "NoWindowError":
        # By name, because importing the class is one of the things that can fail.
        if type(error).__name__ == "NoSuchDisplayException":
            return cls(tr("There is no display to open a window on: run this from a desktop."))
        message = tr(
            "OpenGL 3.3 is not available ({reason}): "
            "update the graphics driver, or install Mesa to draw without one.",
            reason=str(error).strip() or type(error).__name__,
        )
        return cls(message)


def prepare_window() -> None:
    """Import arcade, which loads OpenGL and may already connect to the display."""
    # Skip pyglet's slow search for FFmpeg, which runs the C compiler. All our sounds are WAV.
    sys.modules.setdefault("pyglet.media.codecs.ffmpeg_lib", None)  # type: ignore[arg-type]
    try:
        with _stderr_silenced():
            importlib.import_module("arcade")
    except Exception as error:  # Each platform's driver fails in its own way.
        raise NoWindowError.from_failure(error) from error


@contextmanager
def _stderr_silenced() -> Iterator[None]:
    """With no sound card, ALSA writes a page of complaints straight to the error stream."""
    with ExitStack() as undo:
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            stream = os.dup(2)
            undo.callback(os.close, stream)
            undo.callback(os.dup2, stream, 2)
            os.dup2(nowhere.fileno(), 2)
        yield
