"""The browser's host. host.js calls the methods that follow `close`."""

import json
from collections import defaultdict
from functools import partial
from typing import Any

import msgspec

from game.ui.platform import key, mouse
from game.ui.platform.browser.atlas import Atlas
from game.ui.platform.browser.keys import key_of
from game.ui.platform.device import Device
from game.ui.platform.host import Speaker
from game.ui.platform.input_filter import InputFilter
from game.ui.platform.pad import BUTTONS, Pad
from game.ui.platform.window import NAME, SIZE, Window, collect_garbage_seldom
from game.ui.render.canvas import Canvas

# Places in the standard layout of the Gamepad API.
_PAD_BUTTONS = {**dict(enumerate(BUTTONS)), 9: "pause"}
_CROSS = (12, 13, 14, 15)
_LEFT_TO_THE_BROWSER = {key.SYMBOLS[name] for name in ("TAB", "F5", "F12")}


class BrowserHost:
    """The picture has one size, which the page's style sheet fits to the screen."""

    can_quit = False
    density = 1.0

    def __init__(self, surface: Any) -> None:
        """`surface` is the page's side, from host.js."""
        self._surface = surface
        self.can_fill_screen: bool = surface.canFillScreen
        self.speaker: Speaker = surface.speaker
        self.window = window = Window(self, NAME)
        window.device = Device.TOUCH if surface.hasOnlyTouch else Device.KEYS
        self.input = InputFilter(window.handle, window.is_bound)
        self._atlas, self._draw = Atlas(surface.allocate, surface.upload), surface.draw
        self._thumbs = Pad(partial(window.press_button, device=Device.TOUCH), window.release_button)
        self._gamepads: defaultdict[int, Pad] = defaultdict(
            lambda: Pad(window.press_button, window.release_button)
        )
        self._described: object = None

    @property
    def fullscreen(self) -> bool:
        return bool(self._surface.fillsScreen())

    def get_size(self) -> tuple[int, int]:
        return SIZE

    get_framebuffer_size = get_size

    def show_frame(self, canvas: Canvas) -> None:
        self._draw(self._atlas.pack(canvas.quads))
        self.describe()

    def set_update_rate(self, rate: float) -> None:
        self._surface.setFrameSeconds(rate)

    def set_caption(self, caption: str) -> None:
        self._surface.setTitle(caption)

    def toggle_full_screen(self) -> None:
        self._surface.toggleFullScreen()

    def listen_to_gamepads(self) -> None:
        """The page always does."""

    def get_clipboard_text(self) -> str:
        """A page may not read it. Text is edited in the browser's own field, which can."""
        return ""

    def set_clipboard_text(self, text: str) -> None:
        self._surface.copy(text)

    def download(self, name: str, data: bytes) -> str:
        self._surface.download(name, data.decode())
        return name

    def run(self) -> None:
        collect_garbage_seldom()
        self.frame(0)

    def close(self) -> None:
        """The page is being left, so the screen stores what would be lost."""
        self.window.handle("on_close")

    def describe(self) -> None:
        """Send the words and controls of the screen, if they have changed. See panel.js."""
        window, canvas = self.window, self.window.frame
        view = window.current_view
        described = {
            "text": " ".join([text for text, _ in canvas.written]),
            "large": canvas.large,
            "touch": window.device is Device.TOUCH,
            "panel": view and view.touch_panel(),
        }
        if described != self._described:
            self._described = described
            # A designer's words are of a subclass of str, which msgspec does not take by itself.
            self._surface.describe(json.dumps(msgspec.to_builtins(described, enc_hook=str)))

    def frame(self, seconds: float) -> None:
        self.window.handle("on_update", seconds)

    def send(self, event: str, *arguments: Any) -> None:
        """Any event of `View`, `Window` or `InputFilter`."""
        self.input.feed(event, *arguments)
        self.window.stale = True

    def key_down(self, code: str, meaning: str, modifiers: int) -> bool:
        """Returns whether the key is the game's, so that the browser must not act on it."""
        symbol, window = key_of(code, meaning), self.window
        # The Enter of a phone's own keyboard must not take the touch controls away.
        is_typing = window.current_view and window.current_view.touch_panel().field
        device = window.device if is_typing else Device.KEYS
        is_shortcut = modifiers & ~key.MOD_SHIFT or symbol in _LEFT_TO_THE_BROWSER
        is_ours = window.is_bound(symbol) or not is_shortcut
        self.send("on_key_press", symbol, modifiers)
        window.device = device
        return is_ours and (symbol != key.F11 or self.can_fill_screen)

    def key_up(self, code: str, meaning: str, modifiers: int) -> None:
        self.send("on_key_release", key_of(code, meaning), modifiers)

    def use_touch(self, by_touch: bool) -> None:
        """A finger or a mouse button has gone down."""
        self.window.device, self.window.stale = Device.TOUCH if by_touch else Device.KEYS, True

    def tap(self, x: float, y: float) -> None:
        self.send("on_mouse_press", x, y, mouse.LEFT, 0)
        self.send("on_mouse_release", x, y, mouse.LEFT, 0)
        self.send("on_mouse_leave", x, y)

    def tilt_stick(self, right: float, up: float) -> None:
        self._thumbs.tilt("stick", right, up)

    def hold_button(self, control: str, down: bool) -> None:
        self._thumbs.hold(control, [control] if down else [])

    def read_gamepad(self, number: int, right: float, up: float, *pressed: bool) -> None:
        pad, down = self._gamepads[number], defaultdict(bool, enumerate(pressed))
        for place, name in _PAD_BUTTONS.items():
            pad.hold(name, [name] if down[place] else [])
        north, south, west, east = (down[place] for place in _CROSS)
        pad.tilt("dpad", east - west, north - south)
        pad.tilt("stick", right, up)

    def unplug_gamepad(self, number: int) -> None:
        if pad := self._gamepads.pop(number, None):
            pad.close()
            self.window.unplug()

    def restore_pictures(self) -> None:
        """A phone takes the graphics away from a page that is out of sight."""
        self._atlas.clear()
        self.window.stale = True
