"""arcade's window, with what it lacks or gets wrong on each system."""

import math
import sys
import time
from functools import cached_property
from typing import TYPE_CHECKING, Any

import arcade
import pyglet

from game.storage.text import to_text
from game.ui.platform.desktop.display_scale import Size, fitted
from game.ui.platform.desktop.frame_clock import FrameClock
from game.ui.platform.desktop.patches.cocoa import Cocoa
from game.ui.platform.input_filter import InputFilter

if TYPE_CHECKING:
    from game.ui.platform.desktop.patches.x11_drop import DropTarget

_PASTE_TIMEOUT = 2.0
_PLAIN_DPI = 96

# arcade has pyglet scale sizes and positions, which it does in full only on macOS. Elsewhere it
# leaves out the wheel's position and the least size, so there everything stays in pixels.
if sys.platform != "darwin":
    pyglet.options.dpi_scaling = "real"


class PatchedWindow(arcade.Window):
    _paste_deadline = math.inf
    _cocoa: Cocoa | None = None

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self.input = InputFilter(super().dispatch_event, self.is_bound)
        self.frame_clock = FrameClock(
            pyglet.clock.get_default(), lambda elapsed: self.dispatch_event("on_update", elapsed)
        )
        super().__init__(*arguments, **options)
        if sys.platform == "darwin":
            self._cocoa = Cocoa(self)

    def is_bound(self, symbol: int) -> bool:
        raise NotImplementedError

    def dispatch_event(self, *event: Any) -> None:
        name, arguments = event[0], event[1:]
        if self._cocoa:
            arguments = self._cocoa.corrected(name, arguments)
        self.input.feed(name, *arguments)

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int | None]:
        """pyglet calls this on X11 for each key that goes down, repeats or comes up."""
        from game.ui.platform.desktop.patches import x11

        return x11.text_and_key(self, event, super()._event_text_symbol)

    def set_update_rate(self, rate: float) -> None:
        self.frame_clock.start(rate)

    def close(self) -> None:
        self.frame_clock.stop()
        super().close()

    @property
    def _file_drops(self) -> bool:
        # pyglet takes this as an argument, which arcade has no way to pass on.
        return True

    @_file_drops.setter
    def _file_drops(self, _: bool) -> None:
        pass

    @property
    def density(self) -> float:
        """The display's scale: 1.5 at 150%, and 2 on a Retina screen."""
        return float(self.scale if sys.platform == "darwin" else self.dpi / _PLAIN_DPI)

    def keep_at_least(self, size: Size) -> None:
        """Set the minimum size, given at 100% scale. It is reduced if the screen is too small."""
        screen = (self.screen.width, self.screen.height)
        self.set_minimum_size(*fitted(size, self.density / self.scale, screen))

    def open_at(self, size: Size) -> None:
        """Show the window, which is made hidden since only then is its display's scale known."""
        screen = (self.screen.width, self.screen.height)
        # Linux's window managers shrink a new window to fit beside their bars themselves.
        width, height = fitted(size, self.density / self.scale, screen, sys.platform != "linux")
        self.set_size(width, height)
        if sys.platform == "win32":  # Centre it, as Windows puts each new window lower down.
            left, top = (self.screen.width - width) // 2, (self.screen.height - height) // 2
            self.set_location(self.screen.x + left, self.screen.y + top)
        self.set_visible(True)
        self.activate()

    def get_clipboard_text(self) -> str:
        """On X11, pyglet would wait for a frozen program for ever, and take only UTF-8."""
        self._paste_deadline = time.monotonic() + _PASTE_TIMEOUT
        try:
            return str(super().get_clipboard_text())
        except UnicodeDecodeError as error:
            return to_text(error.object)[0]
        except TimeoutError:
            return ""
        finally:
            self._paste_deadline = math.inf

    def dispatch_platform_event(self, event: object) -> None:
        """pyglet calls this on X11 for each event, also while it waits for the clipboard."""
        if time.monotonic() > self._paste_deadline:
            raise TimeoutError
        if not self._drop_target.handle(event):
            super().dispatch_platform_event(event)

    @cached_property
    def _drop_target(self) -> "DropTarget":
        from game.ui.platform.desktop.patches.x11_drop import DropTarget

        return DropTarget(self)

    def toggle_full_screen(self) -> None:
        # On X11 this makes a new window, which owns no clipboard, misses the keys' releases and
        # needs an input context of its own to compose accents.
        copied = getattr(self, "_clipboard_str", None)
        self.input.release_all()
        if getattr(self, "_x_ic", None):
            from game.ui.platform.desktop.patches import x11

            x11.drop_input_context(self)
        self.set_fullscreen(not self.fullscreen)
        if copied:
            self.set_clipboard_text(copied)


PatchedWindow.register_event_type("on_mouse_cancel")
