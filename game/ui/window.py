"""The one window of the game or the editor."""

import gc
import math
import time

import arcade
import pyglet

from game.art.sheets import frames
from game.ui.canvas import Canvas
from game.ui.launch import NoWindowError
from game.ui.renderer import Renderer

SIZE = (1280, 720)
# pyglet's timer always wakes a little late, so asking for 60 frames a second gives 59.
_FRAME = 1 / 62
_PASTE_PATIENCE = 2.0


class Window(arcade.Window):
    _paste_deadline = math.inf

    def __init__(self, title: str, smallest: tuple[int, int]) -> None:
        # Antialiasing does nothing for pixel art, and costs software OpenGL most of a frame.
        super().__init__(
            *SIZE,
            title,
            resizable=True,
            antialiasing=False,
            vsync=True,
            update_rate=_FRAME,
            fixed_frame_cap=0,
        )
        self.title = title
        self.canvas = Canvas()
        self.renderer = Renderer(self)
        self.stale = True
        """Whether the picture is out of date. An idle window draws nothing."""
        if not self.headless:
            self.set_minimum_size(*smallest)
            icon = frames("infame/down")[0].resize((64, 64), 0)
            self.set_icon(pyglet.image.ImageData(64, 64, "RGBA", icon.tobytes(), pitch=-256))

    @property
    def _file_drops(self) -> bool:
        # pyglet takes this as an argument, which arcade has no way to pass on.
        return True

    @_file_drops.setter
    def _file_drops(self, _: bool) -> None:
        pass

    def on_update(self, delta_time: float) -> None:
        # Drawing here gives every update its frame. arcade's own timer skips one
        # whenever an update comes a moment early.
        if self.stale and not self.closed:
            self.stale = False
            super().draw(delta_time)

    def draw(self, dt: float) -> None:
        pass

    def on_expose(self) -> None:
        self.stale = True

    def on_resize(self, width: int, height: int) -> None:
        self.stale = True

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.F11:
            self._toggle_full_screen()

    def get_clipboard_text(self) -> str:
        """On X11, pyglet would wait for a frozen program for ever, and take only UTF-8."""
        self._paste_deadline = time.monotonic() + _PASTE_PATIENCE
        try:
            return str(super().get_clipboard_text())
        except UnicodeDecodeError as error:
            return error.object.decode("cp1252", "replace")
        except TimeoutError:
            return ""
        finally:
            self._paste_deadline = math.inf

    def dispatch_platform_event(self, event: object) -> None:
        """pyglet calls this over and over while it waits for the clipboard."""
        if time.monotonic() > self._paste_deadline:
            raise TimeoutError
        super().dispatch_platform_event(event)

    def _toggle_full_screen(self) -> None:
        # On X11 this makes a new window, which owns no clipboard and misses F11's release.
        copied = getattr(self, "_clipboard_str", None)
        self.set_fullscreen(not self.fullscreen)
        getattr(self, "pressed_keys", set()).clear()
        if copied:
            self.set_clipboard_text(copied)

    def set_title(self, title: str) -> None:
        if title != self.title:
            self.title = title
            self.set_caption(title)


def open_window(title: str = "Infame", smallest: tuple[int, int] = (640, 360)) -> Window:
    gc.freeze()  # Sweeping arcade's own objects again and again would drop frames.
    try:
        return Window(title, smallest)
    except Exception as error:
        if type(error).__module__.startswith(("pyglet", "arcade")):
            raise NoWindowError.from_failure(error) from error
        raise
