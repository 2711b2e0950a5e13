"""arcade's window, with what it lacks or gets wrong about drops, the clipboard and full screen."""

import math
import time

import arcade
import pyglet

from game.storage.text import to_text

_PASTE_TIMEOUT = 2.0


class PatchedWindow(arcade.Window):
    _paste_deadline = math.inf

    @property
    def _file_drops(self) -> bool:
        # pyglet takes this as an argument, which arcade has no way to pass on.
        return True

    @_file_drops.setter
    def _file_drops(self, _: bool) -> None:
        pass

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
