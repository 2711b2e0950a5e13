"""arcade's window, with what it lacks or gets wrong on each system."""

import math
import sys
import time

import arcade
import pyglet

from game.storage.text import to_text
from game.ui.platform.display_scale import Size, fitted

_PASTE_TIMEOUT = 2.0
_PLAIN_DPI = 96

# arcade has pyglet scale sizes and positions, which it does in full only on macOS. Elsewhere it
# leaves out the wheel's position and the least size, so there everything stays in pixels.
if sys.platform != "darwin":
    pyglet.options.dpi_scaling = "real"


class PatchedWindow(arcade.Window):
    _paste_deadline = math.inf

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

    def fitted(self, size: Size) -> Size:
        """The window size that looks as `size` does at 100%, if the screen has room for it."""
        return fitted(size, self.density / self.scale, (self.screen.width, self.screen.height))

    def open_at(self, size: Size) -> None:
        """Show the window, which is made hidden since only then is its display's scale known."""
        width, height = self.fitted(size)
        self.set_size(width, height)
        if sys.platform == "win32":  # It puts each new window lower than the last.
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
        """pyglet calls this over and over while it waits for the clipboard."""
        if time.monotonic() > self._paste_deadline:
            raise TimeoutError
        super().dispatch_platform_event(event)

    def toggle_full_screen(self) -> None:
        # On X11 this makes a new window, which owns no clipboard and misses the keys' releases.
        copied = getattr(self, "_clipboard_str", None)
        self.set_fullscreen(not self.fullscreen)
        # Later, since pyglet notes the key that did this only after its handler returns.
        pyglet.clock.schedule_once(lambda _: getattr(self, "pressed_keys", set()).clear(), 0)
        if copied:
            self.set_clipboard_text(copied)
