"""A screen of panels under an optional dialog, which routes input to one or the other."""

from time import monotonic

from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.toolkit import Widgets
from game.ui.platform.keyboard import ARROWS, KeyRepeat, chord
from game.ui.render.rect import Rect
from game.ui.widgets.screen import Screen
from game.ui.widgets.text_field import REPEATING_KEYS

DOUBLE_CLICK = 0.4
SMALLEST = (1024, 600)
"""The least room, in the canvas's units, in which the panels do not overlap."""
_DESIGN_SIZE = (1600, 900)
"""A window larger than this enlarges everything, in half steps."""
_TIP_DELAY = 0.4
_REPEATING = (*ARROWS, "Backspace", "PageUp", "PageDown", "Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z")


class PanelScreen(Screen):
    def __init__(self) -> None:
        super().__init__()
        self.ui = Widgets(self.canvas, lambda: self.pointer)
        self.dialog: Dialog | None = None
        self._key_repeat = KeyRepeat()
        self._hover_time = 0.0
        self._layout_at_press: object = None
        self._ignored_clicks: tuple[float, Rect] | None = None
        self._ignore_text = False
        """Whether text now arriving is only the letter of the key that opened the dialog."""

    def open_dialog(self, dialog: Dialog | None) -> None:
        """Show it in place of any other. None closes the one that is open."""
        if self.dialog:
            self.dialog.on_close()
        self.dialog = dialog
        if dialog:
            dialog.open = self.open_dialog
        self._key_repeat.hold(None)
        self.refresh()

    def scale(self, width: int, height: int) -> tuple[float, tuple[int, int]]:
        fit = min(width / _DESIGN_SIZE[0], height / _DESIGN_SIZE[1])
        most = min(width / SMALLEST[0], height / SMALLEST[1])
        if most < 1:  # The screen has no room for the least size, so everything shrinks.
            return max(0.5, int(most * 16) / 16), (0, 0)
        # On a small screen the panels come before the display's scale.
        return max(1, min(self.window.host.density, int(most * 8) / 8), int(fit * 2) / 2), (0, 0)

    def paint_panels(self) -> None:
        raise NotImplementedError

    def press(self, keys: str) -> None:
        """Handle a key, while no dialog is open."""
        raise NotImplementedError

    def paint(self) -> None:
        width, height = self.window.host.get_framebuffer_size()
        area = Rect(0, 0, width / self.canvas.unit, height / self.canvas.unit)
        self.ui.begin(area, [] if self.dialog else self.hotspots, covered=bool(self.dialog))
        self.paint_panels()
        if self.dialog:
            self.ui.begin(area, self.hotspots)
            self.dialog.paint(self.ui)
        spot = self.hotspot()
        if spot and spot.tip and self._hover_time >= _TIP_DELAY:
            self.ui.tooltip(spot)

    @property
    def layout_key(self) -> object:
        """Changes whenever something else comes to lie under the pointer."""
        return (self.dialog, self.dialog and self.dialog.page)

    def is_stray_click(self) -> bool:
        """The second half of a double click must not land on what the first half uncovered."""
        self._layout_at_press, ignored = self.layout_key, self._ignored_clicks
        return bool(ignored and monotonic() < ignored[0] and ignored[1].holds(self.pointer))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        super().on_mouse_release(x, y, button, modifiers)
        if self.pointer and self.layout_key != self._layout_at_press:
            self._ignored_clicks = (monotonic() + DOUBLE_CLICK, Rect(*self.pointer, 0, 0).inset(-5))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.point_at(x, y)
        self.ui.clear_cache()
        for rect, turn in self.ui.wheels:
            if rect.holds(self.pointer):
                turn(int(scroll_y))

    def point_at(self, x: float, y: float) -> None:
        super().point_at(x, y)
        self._hover_time = 0.0

    def on_update(self, delta_time: float) -> None:
        if self._hover_time < _TIP_DELAY <= self._hover_time + delta_time:
            self.refresh()
        self._hover_time += delta_time
        if self.dialog and self.dialog.advance(delta_time):
            self.refresh()
        if keys := self._key_repeat.due(delta_time):
            self.attempt(lambda: self._route(keys))

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        keys, before = chord(symbol, modifiers), self.dialog
        repeats = keys.endswith(_REPEATING + (REPEATING_KEYS if before else ()))
        self._key_repeat.hold(keys if repeats else None)
        self.attempt(lambda: self._route(keys))
        self._ignore_text = self.dialog not in (before, None)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._key_repeat.hold(None)
        self._ignore_text = False

    def release_all(self) -> None:
        self._key_repeat.hold(None)

    def on_text(self, text: str) -> None:
        if self.dialog and self.dialog.field and not self._ignore_text:
            self.dialog.field.type(text)
            self.refresh()

    def _route(self, keys: str) -> None:
        if self.dialog and self.dialog.field:
            self.dialog.field.press(keys, self.window.host)
        (self.dialog or self).press(keys)
