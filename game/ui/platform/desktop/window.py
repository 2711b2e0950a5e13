"""The one window of the game or the editor."""

import gc
from collections.abc import Hashable
from typing import Any

import arcade
import pyglet
from msgspec.structs import replace

from game.art.sheets import frames
from game.core.ticks import TICKS_PER_SECOND
from game.storage.preferences.languages import setting_language, use_language
from game.storage.preferences.settings import LOUDEST, Settings, stored_settings
from game.storage.text import one_plain_line
from game.ui.platform.desktop.gamepad import Gamepads
from game.ui.platform.desktop.launch import NoWindowError
from game.ui.platform.desktop.patches.patched_window import PatchedWindow
from game.ui.platform.desktop.sound import Speaker
from game.ui.platform.notifications import Notifications
from game.ui.render.canvas import Canvas
from game.ui.render.renderer import Renderer

NAME = "Infame"  # Not translated
SIZE = (1280, 720)
_FRAME = 1 / TICKS_PER_SECOND
_IDLE_AFTER, _IDLE_FRAME = 1.0, 0.1
# The garbage collector's threshold. At the usual 700, quads cause a full collection each second.
_YOUNG_OBJECTS = 5000


class View(arcade.View):
    """The events that the window sends to its current screen, besides arcade's own."""

    slows_when_idle = False
    """Whether a few updates a second will do while nothing changes."""

    def update_timers(self, delta_time: float) -> None:
        """Called every frame, separately from `on_update`."""

    def is_bound(self, symbol: int) -> bool:
        """Whether this key now steers a game."""
        return False

    def on_mouse_cancel(self) -> None:
        """A second button went down during a drag. The first one's release comes next."""

    def hold(self, source: Hashable, control: str) -> None:
        """A control went down. `source` is its key or its gamepad button."""

    def release(self, source: Hashable) -> None:
        """That key or button came up."""

    def release_all(self) -> None:
        """End every hold and gesture."""

    def on_deactivate(self) -> None:
        self.release_all()


class Window(PatchedWindow):
    current_view: View | None

    def __init__(self, title: str, smallest: tuple[int, int], size: tuple[int, int]) -> None:
        # Antialiasing does nothing for pixel art, and costs software OpenGL most of a frame.
        super().__init__(
            *SIZE,
            title,
            resizable=True,
            visible=False,
            antialiasing=False,
            vsync=True,
            update_rate=_FRAME,
        )
        self.title, self._smallest = title, smallest
        self.frame = Canvas()
        """Not named `canvas`, as pyglet has that attribute and replaces it on going full screen."""
        self.renderer = Renderer(self)
        self._stale, self._idle = True, 0.0
        self.speaker = Speaker()
        self.on_gamepad = False
        """Whether the last input came from a gamepad, so that hints can name its buttons."""
        self._gamepads: Gamepads | None = None
        self._focused = True
        self._keeps_full_screen = False
        self.load_settings()
        if not self.headless:
            self.keep_at_least(smallest)
            icon = frames("infame/down")[0].resized(64, 64)
            self.set_icon(pyglet.image.ImageData(64, 64, "RGBA", icon.data, pitch=-256))
            self.open_at((max(size[0], smallest[0]), max(size[1], smallest[1])))

    @property
    def stale(self) -> bool:
        """Whether the picture is out of date. An idle window draws nothing."""
        return self._stale

    @stale.setter
    def stale(self, stale: bool) -> None:
        if self._idle > _IDLE_AFTER:
            self.set_update_rate(_FRAME)
        self._stale, self._idle = stale, 0.0

    @property
    def plain_size(self) -> tuple[int, int] | None:
        """The size at 100% scale, for reopening the window later. None in full screen."""
        zoom = self.density / self.scale
        return None if self.fullscreen else (round(self.width / zoom), round(self.height / zoom))

    def load_settings(self) -> None:
        self.notifications = Notifications()
        self.notify = self.notifications.post
        self._apply(stored_settings(self.notify).read() or Settings())

    def change_settings(self, **changes: Any) -> None:
        self._apply(replace(self.settings, **changes))
        stored_settings(self.notify).change(lambda stored: replace(stored or Settings(), **changes))

    def change_language(self, setting: str) -> None:
        """Use and remember a language. An empty `setting` follows the system."""
        use_language(setting_language(setting))
        self.change_settings(language=setting)

    def keep_full_screen(self) -> None:
        """Make full screen follow the setting. The editor's F11 leaves the setting alone."""
        self._keeps_full_screen = True
        self._apply(self.settings)

    def _apply(self, settings: Settings) -> None:
        self.settings = settings
        self.speaker.set_volumes(settings.effects / LOUDEST, settings.music / LOUDEST)
        if self._keeps_full_screen and settings.full_screen != self.fullscreen:
            self.toggle_full_screen()

    def listen_to_gamepads(self) -> None:
        if self._gamepads is None:
            self._gamepads = Gamepads(self.press_button, self.release_button, self.unplug)

    def press_button(self, source: Hashable, control: str) -> None:
        # Unlike keys, a gamepad's buttons reach every window.
        if self.current_view and self._focused:
            self.on_gamepad = True
            self.current_view.hold(source, control)

    def release_button(self, source: Hashable) -> None:
        if self.current_view:
            self.current_view.release(source)

    def unplug(self) -> None:
        """Tell the screen that a gamepad has gone, in the same way as a loss of focus."""
        self.on_gamepad = False
        if self.current_view:
            self.current_view.on_deactivate()
            self.stale = True

    def is_bound(self, symbol: int) -> bool:
        return bool(self.current_view and self.current_view.is_bound(symbol))

    def on_activate(self) -> None:
        self._focused = True

    def on_deactivate(self) -> None:
        self._focused = False

    def close(self) -> None:
        self.speaker.close()
        if self._gamepads:
            self._gamepads.close()
        super().close()

    def on_update(self, delta_time: float) -> None:
        if self.current_view:
            self.current_view.update_timers(delta_time)
        if self.stale and not self.closed:
            self.stale = False
            super().draw(delta_time)
        elif self.current_view and self.current_view.slows_when_idle and self._idle <= _IDLE_AFTER:
            self._idle += delta_time
            if self._idle > _IDLE_AFTER:
                self.set_update_rate(_IDLE_FRAME)

    def draw(self, dt: float) -> None:
        """pyglet calls this while a window is dragged on Windows. `on_update` does the drawing."""

    def on_expose(self) -> None:
        self.stale = True

    def on_resize(self, width: int, height: int) -> None:
        self.stale = True

    def on_scale(self, scale: float, dpi: int) -> None:
        """The window has moved to a display with another scale."""
        self.keep_at_least(self._smallest)
        self.stale = True

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.F11 and self._keeps_full_screen:
            self.change_settings(full_screen=not self.fullscreen)
        elif symbol == arcade.key.F11:
            self.toggle_full_screen()

    def toggle_full_screen(self) -> None:
        super().toggle_full_screen()
        self.keep_at_least(self._smallest)  # On X11 this is a new window, with no minimum size.
        if self.current_view:
            self.current_view.release_all()

    def set_title(self, title: str) -> None:
        if title != self.title:
            self.title = title
            self.set_caption(one_plain_line(title))


def open_window(
    title: str = NAME, smallest: tuple[int, int] = (640, 360), size: tuple[int, int] = SIZE
) -> Window:
    gc.freeze()  # Or the garbage collector would keep scanning arcade's objects, and drop frames.
    gc.set_threshold(_YOUNG_OBJECTS, 5, 5)
    gc.enable()
    try:
        return Window(title, smallest, size)
    except Exception as error:
        if type(error).__module__.startswith(("pyglet", "arcade")):
            raise NoWindowError.from_failure(error) from error
        raise


def open_game_window() -> Window:
    window = open_window()
    window.keep_full_screen()
    return window
