"""The game's screens: a 320 by 180 picture enlarged by whole pixels, with a menu on it."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from game.core import colours
from game.core.words import mark, tr
from game.ui.platform.bindings import bound_control, control_of
from game.ui.platform.device import Device
from game.ui.platform.held_controls import HeldControls
from game.ui.platform.keyboard import KeyRepeat
from game.ui.platform.pad import MENU_BUTTONS
from game.ui.platform.touch_panel import Row, TouchPanel
from game.ui.render.rect import Rect
from game.ui.widgets.panels import paint_notice
from game.ui.widgets.screen import Action, Hotspot, Screen
from game.ui.widgets.scroller import Scroller
from game.ui.widgets.styles import MEDIUM, PICTURE, ROW, SMALL

T = TypeVar("T")
_FOOTER = (PICTURE.width - 2, 18)
_KEYS = (
    mark("Arrows: choose      Enter: confirm      Esc: back"),
    mark("Stick: choose      A: confirm      B: back"),
    mark("Tap to choose"),
)


class Choice(NamedTuple):
    label: str
    action: Action | None = None
    value: str = ""
    """Shown on the right of the row."""
    turn: Callable[[int], object] | None = None
    """Makes the row an option: left and right call it with -1 and 1."""
    note: str = ""
    """Help text, shown while the row is chosen."""


Choices = Sequence[Choice]


def turned(options: Sequence[T], current: T, step: int) -> T:
    return options[(options.index(current) + step) % len(options)]


class MenuScreen(Screen):
    """Keys and gamepads both arrive in `on_control`, and what is down is in `held`.

    The controls are up, down, left, right, attack, dash, confirm, back and pause.
    """

    window_title = ""
    """Set whenever the screen is shown, unless it is empty."""

    def __init__(self) -> None:
        super().__init__()
        self.chosen = 0
        self.held = HeldControls()
        self.opening_key_is_down = False
        self._rows: dict[int, Rect] = {}
        self.menu_scroller = Scroller()
        self._direction_repeat = KeyRepeat(interval=0.09)

    def choices(self) -> Choices:
        """What the menu offers now. Nothing, if there is no menu."""
        return []

    def on_escape(self) -> None:
        """Esc, or a gamepad's B or Start."""

    def on_control(self, control: str) -> None:
        choices = self.choices()
        if control in ("back", "pause"):
            self.on_escape()
        elif choices and control in ("up", "down"):
            self._choose((self.chosen + (1 if control == "down" else -1)) % len(choices))
        elif choices and control in ("left", "right"):
            self._turn(self.choice, 1 if control == "right" else -1)
        elif choices:
            self._activate(self.choice)

    @property
    def choice(self) -> Choice:
        choices = self.choices()
        return choices[min(self.chosen, len(choices) - 1)] if choices else Choice("")

    def touch_choices(self) -> Choices:
        """The large buttons on a phone. A screen with a layout of its own lists its parts here."""
        return self.choices()

    def touch_panel(self) -> TouchPanel:
        chosen = self.chosen if self.choices() else None
        rows = [
            Row(choice.label, choice.value, choice.note, bool(choice.turn), index == chosen)
            for index, choice in enumerate(self.touch_choices())
        ]
        return TouchPanel(escape=self.escape_label, rows=rows)

    @property
    def escape_label(self) -> str:
        """The name of the touch button that calls `on_escape`. Empty if there is none."""
        return tr("Back")

    def on_row(self, index: int, step: int) -> None:
        if index < len(choices := self.touch_choices()):
            self.chosen = index
            if step:
                self._turn(choices[index], step)
            else:
                self._activate(choices[index])

    def keys_line(self) -> str:
        return tr(_KEYS[self.window.device])

    def scale(self, width: int, height: int) -> tuple[float, tuple[int, int]]:
        unit = max(1, int(min(width / PICTURE.width, height / PICTURE.height)))
        left, top = int(width - PICTURE.width * unit) // 2, int(height - PICTURE.height * unit) // 2
        return unit, (left, top)

    def lay_out(self) -> None:
        self._rows = {}
        super().lay_out()
        notifications = self.window.notifications
        if notifications.current:
            strip = paint_notice(self.canvas, notifications.current, least=_FOOTER)
            self.hotspots.append(Hotspot(strip, notifications.dismiss))

    def paint_menu(
        self,
        top: float,
        width: float = 130,
        middle: float = PICTURE.width / 2,
        row: float = ROW,
        most: int = 12,
    ) -> None:
        """A menu of more than `most` rows scrolls."""
        choices = self.choices()
        self.chosen = max(0, min(self.chosen, len(choices) - 1))
        for place, index in enumerate(self.menu_scroller.rows(len(choices), most, self.chosen)):
            self._rows[index] = Rect(middle - width / 2, top + place * row, width, row)
            self._paint_row(choices[index], self._rows[index], index == self.chosen)
        self.paint_scrollbar(self.menu_scroller, Rect(middle - width / 2, top, width, row * most))

    def paint_scrollbar(self, scroller: Scroller, rows: Rect) -> None:
        """Paint a scroll bar to the right of `rows`, unless every row is in view."""
        track = rows._replace(x=rows.right + 1.5, width=1.5)
        if thumb := scroller.thumb(track, 4):
            self.canvas.box(track, colours.RAISED)
            self.canvas.box(thumb, colours.MUTED)

    def paint_button(self, rect: Rect, label: str, action: Action) -> None:
        self.hotspots.append(Hotspot(rect, action))
        self.canvas.box(rect, colours.HOVER if rect.holds(self.pointer) else colours.RAISED)
        self.canvas.text(
            label, rect.centre, self.canvas.grown(SMALL, rect.width - 2, label), align="centre"
        )

    def paint_option(self, rect: Rect, fill: colours.Colour, chosen: bool, action: Action) -> None:
        """A box that can be clicked, with a gold border while it is the chosen one."""
        self.hotspots.append(Hotspot(rect, action))
        self.canvas.box(rect, fill)
        if chosen:
            self.canvas.outline(rect, colours.GOLD, 0.5)

    def _paint_row(self, choice: Choice, row: Rect, chosen: bool) -> None:
        canvas, y = self.canvas, row.centre[1]
        self.hotspots.append(Hotspot(row, partial(self._activate, choice)))
        if chosen:
            canvas.bordered_box(row.inset(0, 0.5), colours.RAISED, colours.GOLD)
        colour = colours.GOLD if chosen else colours.TEXT
        if not choice.value:
            canvas.growing_text(choice.label, row.centre, MEDIUM, colour, "centre", row.width - 6)
            return
        most, spare = row.width * 0.62, row.width - canvas.measure(choice.value, MEDIUM) - 25
        style = canvas.grown(MEDIUM, min(most, spare), choice.label)
        used = canvas.text(choice.label, (row.x + 4, y), style, colour, max_width=most)
        shade = colours.TEXT if chosen else colours.MUTED
        if choice.turn is None:
            max_width = row.width - used - 14
            canvas.growing_text(choice.value, (row.right - 4, y), MEDIUM, shade, "right", max_width)
            return
        dial = row.cut_left(-min(row.width - used - 8, row.width * 0.46))[1]
        canvas.growing_text(choice.value, dial.centre, MEDIUM, shade, "centre", dial.width - 16)
        for step, arrow in ((-1, dial.cut_left(10)[0]), (1, dial.cut_left(-10)[1])):
            target = arrow.inset(-8, 0) if self.window.device is Device.TOUCH else arrow
            self.hotspots.append(Hotspot(target, partial(self._turn, choice, step)))
            ink = colours.GOLD if chosen else colours.FAINT
            canvas.text("<" if step < 0 else ">", arrow.centre, MEDIUM, ink, "centre")

    def _choose(self, index: int) -> None:
        if index != self.chosen:
            self.chosen = index
            self.window.speaker.play("move")

    def _turn(self, choice: Choice, step: int) -> None:
        if choice.turn:
            choice.turn(step)
            self.window.speaker.play("move")  # Afterwards, so that a new volume is heard.

    def _activate(self, choice: Choice) -> None:
        if choice.action:
            self.window.speaker.play("select")
            choice.action()
        else:
            self._turn(choice, 1)

    def on_button_press(self, source: Hashable, button: str) -> None:
        if button in MENU_BUTTONS:
            self.hold(source, MENU_BUTTONS[button])

    def hold(self, source: Hashable, control: str) -> None:
        self.held.press(source, control)
        self._direction_repeat.hold(control)
        self.refresh()
        self.on_control(control)

    def release(self, source: Hashable) -> None:
        self.held.release(source)

    @property
    def repeats(self) -> bool:
        """Whether a direction that stays held counts as pressed again and again."""
        return bool(self.choices())

    @property
    def steered(self) -> bool:
        """Whether the player is moving a character, so that bindings override the menu's keys."""
        return False

    def is_bound(self, symbol: int) -> bool:
        return self.steered and bool(bound_control(symbol, self.window.settings.keys))

    def update_timers(self, delta_time: float) -> None:
        if self.window.notifications.current:
            self.window.notifications.update(delta_time)
            self.refresh()
        direction = self.held.direction
        if direction and self.repeats and self._direction_repeat.due(delta_time):
            self.refresh()
            self.on_control(direction)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.window.device = Device.KEYS
        if control := control_of(symbol, self.window.settings.keys, not self.steered):
            self.hold(symbol, control)
        if isinstance(shown := self.window.current_view, MenuScreen):
            shown.opening_key_is_down = shown is not self

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.opening_key_is_down = False
        self.release(symbol)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.point_at(x, y)
        self._choose(self._pointed_row())

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self.window.device is Device.TOUCH:  # A finger has not hovered over the row first.
            self.point_at(x, y)
            self.chosen = self._pointed_row()
        super().on_mouse_press(x, y, button, modifiers)

    def _pointed_row(self) -> int:
        pointed = (index for index, row in self._rows.items() if row.holds(self.pointer))
        return next((index for index in pointed if index < len(self.choices())), self.chosen)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if choices := self.choices():
            self._choose(min(max(self.chosen - int(scroll_y), 0), len(choices) - 1))
            self.refresh()

    def on_show_view(self) -> None:
        super().on_show_view()
        self.held.release_all()
        self.window.host.listen_to_gamepads()
        if self.window_title:
            self.window.set_title(self.window_title)

    def release_all(self) -> None:
        self.held.release_all()
