"""What pyglet gets wrong on macOS: keys outside ASCII, side buttons, the wheel and Quit."""

import importlib
import math
import signal
from string import ascii_lowercase, digits
from typing import Any

import pyglet
from pyglet.event import EventDispatcher
from pyglet.window import key, mouse

from game.ui.platform.keyboard import Key

_MIDDLE_BUTTON = 2
_TERMINATE_CANCEL = 0


class Cocoa:
    def __init__(self, window: EventDispatcher) -> None:
        """Quit, from Cmd+Q, the menu or the Dock, will act as the window's close button does."""
        codes = importlib.import_module("pyglet.libs.darwin.quartzkey")
        self._american = {getattr(codes, f"QZ_{char}"): char for char in ascii_lowercase + digits}
        loop: Any = pyglet.app.platform_event_loop
        self._application = loop.NSApp
        delegate = importlib.import_module("pyglet.app.cocoa")._AppDelegate_Implementation

        def applicationShouldTerminate_(_: object, sender: object) -> int:
            window.dispatch_event("on_close")
            return _TERMINATE_CANCEL  # If the window has closed, the event loop ends by itself.

        delegate._AppDelegate.method("Q@")(applicationShouldTerminate_)
        # pyglet turns these signals into Quit with its timer stopped, so a dialog would hang.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)

    def corrected(self, event: str, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
        """Correct an event's arguments from the AppKit event that is being handled."""
        if event in ("on_key_press", "on_key_release"):
            return self._standard_key(arguments[0]), arguments[1]
        if event in ("on_mouse_press", "on_mouse_release") and arguments[2] == mouse.MIDDLE:
            middle = self._application.currentEvent().buttonNumber() == _MIDDLE_BUTTON
            return *arguments[:2], mouse.MIDDLE if middle else mouse.MOUSE4, arguments[3]
        if event == "on_mouse_scroll":
            return *arguments[:3], self._notches()
        return arguments

    def _standard_key(self, reported: int | None) -> Key:
        code = self._application.currentEvent().keyCode()
        american = self._american.get(code, "")
        if american.isdigit() or (american and reported is None):
            return Key(ord(american), code, reported or ord(american))
        symbol = reported or key.user_key(code + 1)
        return Key(symbol, code, symbol)

    def _notches(self) -> float:
        """The wheel's movement, read from AppKit because pyglet reverses its direction."""
        event = self._application.currentEvent()
        turn = float(event.deltaY())
        if turn and not event.hasPreciseScrollingDeltas():  # A slow notch comes as a tenth.
            return math.copysign(max(1, abs(turn)), turn)
        return turn
