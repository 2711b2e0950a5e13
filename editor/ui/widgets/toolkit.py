"""Buttons, lists and tooltips, and the screen that routes input to them and to dialogs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from time import monotonic
from typing import Any, NamedTuple

from game.art.text_images import BOLD, PLAIN
from game.core import colours
from game.core.colours import Colour
from game.ui.platform.keyboard import Repeater, chord, shown
from game.ui.render.canvas import Style
from game.ui.render.rect import Rect
from game.ui.widgets.screen import Action, Hotspot, Screen

BODY = Style(PLAIN, 14)
NOTE = Style(PLAIN, 12)
STRONG = Style(BOLD, 14)
LABEL = Style(BOLD, 11)
HEADING = Style(BOLD, 19)
SEVERITY = {"error": colours.RED, "warning": colours.GOLD}

DOUBLE_CLICK = 0.4

_DESIGN_SIZE = (1600, 900)
"""A window larger than this enlarges everything, in half steps."""
_TIP_DELAY = 0.4

Kept = dict[tuple[Rect, float], list[list[Any]]]


class Command(NamedTuple):
    label: str
    run: Action
    keys: tuple[str, ...] = ()
    icon: str | None = None
    active: Callable[[], bool] = lambda: False
    enabled: Callable[[], bool] = lambda: True

    @property
    def tip(self) -> str:
        return f"{self.label}  ({shown(' or '.join(self.keys))})" if self.keys else self.label


@dataclass
class Scroll:
    first: int = 0
    followed: object = None
    """The row last brought into view, so that the wheel can still scroll away from it."""


class Dialog:
    """Takes all input while it is open."""

    page: object = None
    """What it is showing, if that can change."""

    def paint(self, ui: "Widgets") -> None:
        raise NotImplementedError

    def press(self, ui: "Widgets", keys: str) -> None:
        raise NotImplementedError

    def type(self, text: str) -> None:
        pass


class Widgets(Screen):
    def __init__(self) -> None:
        super().__init__()
        self.dialog: Dialog | None = None
        self.area = Rect(0, 0, *_DESIGN_SIZE)
        self._wheels: list[tuple[Rect, Callable[[int], object]]] = []
        self._repeater = Repeater()
        self._rested = 0.0
        self._layout_at_press: object = None
        self._ignored_clicks: tuple[float, Rect] | None = None
        self._ignore_text = False
        """Whether text now arriving is only the letter of the key that opened the dialog."""

    def scale(self, width: int, height: int) -> tuple[float, tuple[int, int]]:
        fit = min(width / _DESIGN_SIZE[0], height / _DESIGN_SIZE[1])
        return max(width / self.window.width, int(fit * 2) / 2), (0, 0)

    def paint_panels(self) -> None:
        raise NotImplementedError

    def press(self, keys: str) -> None:
        """A key that no dialog took."""
        raise NotImplementedError

    def attempt(self, action: Action) -> None:
        """Every action runs through here, so that a refusal reaches the user."""
        raise NotImplementedError

    def paint(self) -> None:
        width, height = self.window.get_framebuffer_size()
        self.area = Rect(0, 0, width / self.canvas.unit, height / self.canvas.unit)
        pointer, self._wheels = self.pointer, []
        self.pointer = None if self.dialog else pointer
        self.paint_panels()
        self.pointer = pointer
        if self.dialog:
            self.hotspots, self._wheels = [], []
            self.dialog.paint(self)
        spot = self.hotspot()
        if spot and spot.tip and self._rested >= _TIP_DELAY:
            self._paint_tip(spot)

    def reuse(self, kept: Kept, rect: Rect, paint: Callable[[Rect], object]) -> None:
        """Paint a panel, unless `kept` already has what it puts in a frame."""
        frame: tuple[list[Any], ...] = (self.canvas.quads, self.canvas.written, self.hotspots)
        if (rect, self.canvas.unit) in kept:
            for whole, part in zip(frame, kept[rect, self.canvas.unit], strict=True):
                whole += part
            return
        starts = [len(whole) for whole in frame]
        paint(rect)
        kept[rect, self.canvas.unit] = [w[start:] for w, start in zip(frame, starts, strict=True)]

    def open(self, dialog: Dialog | None) -> None:
        self.dialog = dialog
        self._repeater.hold(None)
        self.refresh()

    @property
    def layout_key(self) -> object:
        """Changes whenever something else comes to lie under the pointer."""
        return (self.dialog, self.dialog and self.dialog.page)

    def is_stray_click(self) -> bool:
        """The second half of a double click must not land on what the first half uncovered."""
        self._layout_at_press = self.layout_key
        return bool(
            self._ignored_clicks
            and monotonic() < self._ignored_clicks[0]
            and self._ignored_clicks[1].holds(self.pointer)
        )

    def end_click(self) -> None:
        if self.pointer and self.layout_key != self._layout_at_press:
            self._ignored_clicks = (monotonic() + DOUBLE_CLICK, Rect(*self.pointer, 0, 0).inset(-5))

    def clickable(self, rect: Rect, action: Action | None, tip: str = "") -> bool:
        """Says whether the pointer is over it."""
        guarded = None if action is None else lambda: self.attempt(action)
        self.hotspots.append(Hotspot(rect, guarded, tip))
        return action is not None and rect.holds(self.pointer)

    def on_wheel(self, rect: Rect, turn: Callable[[int], object]) -> None:
        self._wheels.append((rect, turn))

    def button(self, rect: Rect, command: Command, text: str = "", primary: bool = False) -> None:
        canvas, enabled = self.canvas, command.enabled()
        hovered = self.clickable(rect, command.run, command.tip if command.tip != text else "")
        canvas.box(rect, colours.HOVER if command.active() or hovered else colours.RAISED)
        if command.active() or primary:
            canvas.outline(rect, colours.GOLD, 2 if command.active() else 1)
        x, y = rect.centre
        icon_width = 28 if command.icon else 0
        text_width = min(canvas.measure(text, BODY), rect.width - icon_width - 8)
        left = x - (icon_width + text_width) / 2
        if command.icon:
            tint = colours.faded(colours.WHITE, 1 if enabled else 0.3)
            canvas.sprite(f"icons/{command.icon}", (left + 12 if text else x, y), zoom=2, tint=tint)
        colour = colours.TEXT if enabled else colours.FAINT
        canvas.text(text, (left + icon_width, y), BODY, colour, max_width=text_width + 1)

    def heading(self, text: str, rect: Rect, colour: Colour = colours.MUTED) -> float:
        return self.canvas.text(
            text.upper(), (rect.x, rect.centre[1]), LABEL, colour, max_width=rect.width
        )

    def rows(
        self, rect: Rect, height: float, total: int, scroll: Scroll, follow: int | None = None
    ) -> Iterator[tuple[int, Rect]]:
        """The rows of a list that are in view, with a bar if some are not."""
        fit = max(1, int(rect.height // height))
        if follow is not None and (follow, total, fit) != scroll.followed:
            scroll.followed = (follow, total, fit)
            scroll.first = min(max(scroll.first, follow - fit + 1), follow)
        scroll.first = max(0, min(scroll.first, total - fit))
        self.on_wheel(rect, lambda turns: setattr(scroll, "first", scroll.first - turns))
        if total > fit:
            rect, track = rect.cut_left(-10)
            self._paint_bar(track, fit / total, scroll, total - fit)
        for index in range(scroll.first, min(total, scroll.first + fit)):
            yield index, Rect(rect.x, rect.y + (index - scroll.first) * height, rect.width, height)

    def _paint_bar(self, track: Rect, share: float, scroll: Scroll, last: int) -> None:
        def jump() -> None:
            if self.pointer:
                scroll.first = round((self.pointer[1] - track.y) / track.height * last)

        self.clickable(track, jump)
        length = max(16, track.height * share)
        top = track.y + (track.height - length) * scroll.first / last
        self.canvas.box(track.inset(3, 0), colours.NIGHT)
        self.canvas.box(Rect(track.x + 3, top, 4, length), colours.MUTED)

    def _paint_tip(self, spot: Hotspot) -> None:
        canvas = self.canvas
        lines = canvas.wrap(spot.tip, BODY, 420)[:8]
        width = max(canvas.measure(line, BODY) for line in lines) + 16
        height = 18 * len(lines) + 10
        below = spot.rect.bottom + 4
        top = below if below + height < self.area.bottom else spot.rect.y - height - 4
        rect = Rect(min(spot.rect.x, self.area.right - width - 4), top, width, height)
        canvas.box(rect, colours.TEXT)
        for row, line in enumerate(lines):
            canvas.text(line, (rect.x + 8, rect.y + 14 + 18 * row), BODY, colours.NIGHT)

    def on_update(self, delta_time: float) -> None:
        if self._rested < _TIP_DELAY <= self._rested + delta_time:
            self.refresh()
        self._rested += delta_time
        if keys := self._repeater.due(delta_time):
            self._route(keys)

    def point_at(self, x: float, y: float) -> None:
        super().point_at(x, y)
        self._rested = 0.0

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        keys = chord(symbol, modifiers)
        self._repeater.hold(keys)
        before = self.dialog
        self._route(keys)
        self._ignore_text = before is None and self.dialog is not None

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._repeater.hold(None)
        self._ignore_text = False

    def release_all(self) -> None:
        self._repeater.hold(None)

    def on_text(self, text: str) -> None:
        if self.dialog and text.isprintable() and not self._ignore_text:
            self.dialog.type(text)
            self.refresh()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.point_at(x, y)
        for rect, turn in self._wheels:
            if rect.holds(self.pointer):
                turn((scroll_y > 0) - (scroll_y < 0))

    def _route(self, keys: str) -> None:
        self.refresh()
        dialog = self.dialog
        self.attempt(lambda: dialog.press(self, keys) if dialog else self.press(keys))
