"""The one window of the game or the editor, on any host."""

import gc
from collections.abc import Hashable
from typing import Any, ClassVar

from msgspec.structs import replace

from game.core.ticks import TICKS_PER_SECOND
from game.storage.preferences.languages import setting_language, use_language
from game.storage.preferences.settings import LOUDEST, Settings, stored_settings
from game.storage.text import one_plain_line
from game.ui.platform import key
from game.ui.platform.device import Device
from game.ui.platform.host import Host
from game.ui.platform.notifications import Notifications
from game.ui.platform.pad import BUTTONS
from game.ui.platform.view import View
from game.ui.render.canvas import Canvas

NAME = "Infame"  # Not translated
SIZE = (1280, 720)
FRAME = 1 / TICKS_PER_SECOND
_IDLE_AFTER, _IDLE_FRAME = 1.0, 0.1
# The garbage collector's threshold. At the usual 700, quads cause a full collection each second.
_YOUNG_OBJECTS = 5000


class Window:
    current: ClassVar["Window"]
    """The window that new screens belong to."""

    def __init__(self, host: Host, title: str) -> None:
        Window.current = self
        self.host, self.speaker, self.title = host, host.speaker, title
        self.current_view: View | None = None
        self.frame = Canvas()
        self.device = Device.KEYS
        """Where the last input came from, so that hints can name its controls."""
        self._stale, self._idle = True, 0.0
        self._focused = True
        self._keeps_full_screen = False
        self.load_settings()

    def run(self, view: View | None = None) -> None:
        if view:
            self.show_view(view)
        self.host.run()

    def close(self) -> None:
        self.host.close()

    def show_view(self, view: View) -> None:
        self.hide_view()
        self.current_view = view
        view.on_show_view()

    def hide_view(self) -> None:
        if self.current_view:
            self.current_view.on_hide_view()
        self.current_view = None

    def handle(self, event: str, *arguments: Any) -> bool:
        """Give an event to the screen and then to the window. True if the screen stopped it."""
        handlers = (getattr(each, event, None) for each in (self.current_view, self))
        return any(handler and handler(*arguments) for handler in handlers)

    @property
    def stale(self) -> bool:
        """Whether the picture is out of date. An idle window draws nothing."""
        return self._stale

    @stale.setter
    def stale(self, stale: bool) -> None:
        if self._idle > _IDLE_AFTER:
            self.host.set_update_rate(FRAME)
        self._stale, self._idle = stale, 0.0

    @property
    def plain_size(self) -> tuple[int, int] | None:
        """The size at 100% scale, for reopening the window later. None in full screen."""
        host = self.host
        width, height = (round(pixels / host.density) for pixels in host.get_framebuffer_size())
        return None if host.fullscreen else (width, height)

    def set_title(self, title: str) -> None:
        if title != self.title:
            self.title = title
            self.host.set_caption(one_plain_line(title))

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

    def _apply(self, settings: Settings) -> None:
        self.settings, self.frame.larger_text = settings, settings.larger_text
        self.speaker.set_volumes(settings.effects / LOUDEST, settings.music / LOUDEST)
        if self._keeps_full_screen and settings.full_screen != self.host.fullscreen:
            self._resize_to_or_from_full_screen()

    def keep_full_screen(self) -> None:
        """Make full screen follow the setting. The editor's F11 leaves the setting alone."""
        self._keeps_full_screen = True
        self._apply(self.settings)

    def toggle_full_screen(self) -> None:
        if self._keeps_full_screen:
            self.change_settings(full_screen=not self.host.fullscreen)
        else:
            self._resize_to_or_from_full_screen()

    def _resize_to_or_from_full_screen(self) -> None:
        self.host.toggle_full_screen()
        if self.current_view:
            self.current_view.release_all()

    def press_button(self, source: Hashable, control: str, device: Device = Device.GAMEPAD) -> None:
        """`control` may also be the name of a gamepad's button."""
        # Unlike keys and fingers, a gamepad's buttons reach every window.
        if self.current_view and (self._focused or device is not Device.GAMEPAD):
            self.device = device
            if control in BUTTONS:
                self.current_view.on_button_press(source, control)
            else:
                self.current_view.hold(source, control)

    def release_button(self, source: Hashable) -> None:
        if self.current_view:
            self.current_view.release(source)

    def unplug(self) -> None:
        """Tell the screen that a gamepad has gone, in the same way as a loss of focus."""
        self.device = Device.KEYS
        if self.current_view:
            self.current_view.on_deactivate()
            self.stale = True

    def is_bound(self, symbol: int) -> bool:
        return bool(self.current_view and self.current_view.is_bound(symbol))

    def on_activate(self) -> None:
        self._focused = True

    def on_deactivate(self) -> None:
        self._focused = False

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.F11:
            self.toggle_full_screen()

    def on_update(self, delta_time: float) -> None:
        if self.current_view:
            self.current_view.update_timers(delta_time)
        if (view := self.current_view) and self.stale:
            self.stale = False
            view.on_draw()
        elif view and view.slows_when_idle and self._idle <= _IDLE_AFTER:
            self._idle += delta_time
            if self._idle > _IDLE_AFTER:
                self.host.set_update_rate(_IDLE_FRAME)

    def on_expose(self) -> None:
        self.stale = True

    def on_resize(self, width: int, height: int) -> None:
        self.stale = True


def collect_garbage_seldom() -> None:
    gc.freeze()  # Or the collector would keep scanning all that was imported, and drop frames.
    gc.set_threshold(_YOUNG_OBJECTS, 5, 5)
    gc.enable()
