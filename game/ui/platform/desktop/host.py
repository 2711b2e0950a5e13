"""The desktop's host: an arcade window."""

import os
from functools import partial

import pyglet

from game.art.sheets import frames
from game.storage.atomic import write_atomically
from game.storage.paths import downloads, numbered
from game.ui.platform.desktop.gamepad import Gamepads
from game.ui.platform.desktop.launch import NoWindowError
from game.ui.platform.desktop.patches.patched_window import PatchedWindow
from game.ui.platform.desktop.renderer import Renderer
from game.ui.platform.desktop.sound import Speaker
from game.ui.platform.view import View
from game.ui.platform.window import FRAME, NAME, SIZE, Window, collect_garbage_seldom
from game.ui.render.canvas import Canvas


class DesktopHost(PatchedWindow):
    can_quit = can_fill_screen = True

    def __init__(self, title: str, smallest: tuple[int, int], size: tuple[int, int]) -> None:
        # Antialiasing does nothing for pixel art, and costs software OpenGL most of a frame.
        super().__init__(
            *SIZE,
            title,
            resizable=True,
            visible=False,
            antialiasing=False,
            vsync=True,
            update_rate=FRAME,
        )
        self._smallest = smallest
        self.renderer = Renderer(self)
        self.speaker = Speaker()
        self._gamepads: Gamepads | None = None
        self.window = Window(self, title)
        heard = (name for name in self.event_types if hasattr(View, name) or hasattr(Window, name))
        self.push_handlers(**{name: partial(self.window.handle, name) for name in heard})
        if not self.headless:
            self.keep_at_least(smallest)
            icon = frames("infame/down")[0].resized(64, 64)
            self.set_icon(pyglet.image.ImageData(64, 64, "RGBA", icon.data, pitch=-256))
            self.open_at((max(size[0], smallest[0]), max(size[1], smallest[1])))

    def show_frame(self, canvas: Canvas) -> None:
        if not self.closed:
            self.switch_to()
            self.renderer.draw(canvas.quads)
            self.flip()

    def draw(self, dt: float) -> None:
        """pyglet calls this while a window is dragged on Windows. Frames go on by themselves."""

    def listen_to_gamepads(self) -> None:
        if self._gamepads is None:
            window = self.window
            self._gamepads = Gamepads(window.press_button, window.release_button, window.unplug)

    def is_bound(self, symbol: int) -> bool:
        return self.window.is_bound(symbol)

    def download(self, name: str, data: bytes) -> str:
        wanted = downloads() / name
        paths = map(wanted.with_name, numbered(wanted.stem, wanted.suffix))
        path = next(path for path in paths if not os.path.lexists(path))
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)
        return str(path)

    def close(self) -> None:
        self.speaker.close()
        if self._gamepads:
            self._gamepads.close()
        super().close()

    def on_scale(self, scale: float, dpi: int) -> None:
        """The window has moved to a display with another scale."""
        self.keep_at_least(self._smallest)
        self.window.stale = True

    def toggle_full_screen(self) -> None:
        super().toggle_full_screen()
        self.keep_at_least(self._smallest)  # On X11 this is a new window, with no minimum size.


def open_window(
    title: str = NAME, smallest: tuple[int, int] = (640, 360), size: tuple[int, int] = SIZE
) -> Window:
    collect_garbage_seldom()
    try:
        return DesktopHost(title, smallest, size).window
    except Exception as error:
        if type(error).__module__.startswith(("pyglet", "arcade")):
            raise NoWindowError.from_failure(error) from error
        raise


def open_game_window() -> Window:
    window = open_window()
    window.keep_full_screen()
    return window
