"""Someone at a Mac: made-up AppKit events go through pyglet's own Cocoa view to the window."""

import signal
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pyglet

from game.ui.platform.desktop.patches.cocoa import Cocoa
from game.ui.platform.input_filter import InputFilter
from tests.support.pyglet_source import load

SHIFT, CONTROL, OPTION, CMD = (1 << bit for bit in range(17, 21))
_LEFT_CMD = 8


class ObjCSubclass:
    def __init__(self, *_):
        self.methods = {}

    def method(self, _encoding):
        return lambda function: self.methods.setdefault(function.__name__, function)


class Mac:
    def __init__(self, host, monkeypatch):
        cocoapy = MagicMock(ObjCSubclass=ObjCSubclass, cfstring_to_string=str, NSFunctionKeyMask=0)
        cocoapy.NSShiftKeyMask, cocoapy.NSControlKeyMask = SHIFT, CONTROL
        cocoapy.NSAlternateKeyMask, cocoapy.NSCommandKeyMask = OPTION, CMD
        cocoapy.NSAlphaShiftKeyMask = 0
        darwin = MagicMock(cocoapy=cocoapy, ObjCSubclass=ObjCSubclass)
        darwin.NSLeftCommandKeyMask = _LEFT_CMD
        self.codes = load("pyglet.libs.darwin.quartzkey")
        self.flags, self.signals, self._event = 0, {}, None
        with monkeypatch.context() as patch:
            patch.setitem(sys.modules, "pyglet.libs.darwin", darwin)
            patch.setitem(sys.modules, "pyglet.libs.darwin.quartzkey", self.codes)
            patch.setitem(sys.modules, "pyglet.window.cocoa.pyglet_textview", MagicMock())
            patch.setitem(sys.modules, "pyglet.app.cocoa", app := load("pyglet.app.cocoa"))
            view = load("pyglet.window.cocoa.pyglet_view")
            application = SimpleNamespace(currentEvent=lambda: self._event)
            patch.setattr(pyglet.app, "platform_event_loop", SimpleNamespace(NSApp=application))
            patch.setattr(signal, "signal", self.signals.__setitem__)
            monkeypatch.setattr(host, "_cocoa", Cocoa(host))
        send = host.input._send
        monkeypatch.setattr(host, "input", InputFilter(send, host.is_bound, "darwin"))
        self._delegate = app._AppDelegate_Implementation._AppDelegate.methods
        self._handlers = view.PygletView_Implementation.PygletView.methods
        self._view = SimpleNamespace(
            _window=host,
            convertPoint_fromView_=lambda point, _: point,
            convertRectToBacking_=lambda rect: rect,
        )

    def send(self, handler, **answers):
        answers = {"modifierFlags": self.flags, "isARepeat": False} | answers
        self._event = SimpleNamespace(**{name: (lambda a=a: a) for name, a in answers.items()})
        self._handlers[handler](self._view, self._event)

    def down(self, name, typed=None):
        """`name` is the key's place on an American keyboard, and `typed` what the layout gives."""
        self.send("keyDown_", **self._key(name, typed))

    def up(self, name, typed=None):
        if not self.flags & CMD:  # AppKit keeps these to itself.
            self.send("keyUp_", **self._key(name, typed))

    def tap(self, name, typed=None):
        self.down(name, typed)
        self.up(name, typed)

    def cmd(self, down):
        self.flags = CMD | _LEFT_CMD if down else 0
        self.send("flagsChanged_", keyCode=self.codes.QZ_LCOMMAND)

    def mouse(self, handler, point, **answers):
        self.send(handler, locationInWindow=SimpleNamespace(x=point[0], y=point[1]), **answers)

    def quit(self):
        """Returns whether AppKit may end the process there and then."""
        return bool(self._delegate["applicationShouldTerminate_"](None, None))

    def _key(self, name, typed):
        code = getattr(self.codes, f"QZ_{name}")
        return {"keyCode": code, "charactersIgnoringModifiers": typed or name}
