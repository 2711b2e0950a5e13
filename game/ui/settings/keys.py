"""The page on which controls are bound to keys."""

from functools import partial

from game.core import colours
from game.core.words import mark, tr
from game.storage.preferences.settings import USUAL_KEYS, rebound
from game.ui.platform import key
from game.ui.platform.bindings import RESERVED, label, name_of
from game.ui.render.rect import Rect
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.page import PageScreen
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import MEDIUM

_KEY_ROW = 13
_LISTENING = mark("Press a key      Delete: no key      Esc: leave it")
_CONTROLS = {
    "up": mark("Up"),
    "down": mark("Down"),
    "left": mark("Left"),
    "right": mark("Right"),
    "attack": mark("Attack"),
    "dash": mark("Dash"),
}


class KeysScreen(PageScreen):
    def __init__(self, leave: Action) -> None:
        super().__init__(leave)
        self._slot = 0
        self._listening = False
        self._fault = self._swap = ""

    def choices(self) -> Choices:
        rows = [
            Choice(tr(_CONTROLS[name]), self._listen, turn=self._change_slot) for name in USUAL_KEYS
        ]
        return [*rows, Choice(tr("Back to the usual keys"), self._reset)]

    def paint(self) -> None:
        canvas, keys = self.canvas, self.window.settings.keys
        footer = tr(_LISTENING) if self._listening else None
        body = self.paint_page(tr("Keys"), 220, 140, footer)
        for index, control in enumerate(keys):
            row, body = body.cut_top(_KEY_ROW)
            canvas.text(tr(_CONTROLS[control]), (row.x + 4, row.centre[1]), MEDIUM)
            for slot, name in enumerate(keys[control]):
                cap = Rect(row.right - 150 + 75 * slot, row.y, 75, row.height).inset(1.5)
                lit = (index, slot) == (self.chosen, self._slot)
                text = tr("Press a key") if lit and self._listening else label(name) or "-"
                self._paint_cap(cap, text, lit, partial(self._pick, index, slot))
        row, body = body.cut_top(_KEY_ROW + 6)
        last = self.choices()[-1]
        self._paint_cap(row.centred(130, 12), last.label, self.chosen == len(keys), self._reset)
        about = tr("On a gamepad the stick or pad moves, A or X swings, and Start pauses.")
        colour = colours.RED if self._fault else colours.GOLD if self._swap else colours.MUTED
        self.paint_lines(self._fault or self._swap or about, body, colour)

    def _paint_cap(self, cap: Rect, text: str, lit: bool, action: Action) -> None:
        fill = colours.HOVER if cap.holds(self.pointer) else colours.RAISED
        self.paint_option(cap, fill, lit, action)
        colour = colours.GOLD if lit else colours.TEXT
        self.canvas.text(text, cap.centre, MEDIUM, colour, "centre", cap.width - 4)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if not self._listening:
            super().on_key_press(symbol, modifiers)
            return
        self._listening = False
        self.refresh()
        if symbol in RESERVED:
            self._fault = "" if symbol == key.ESCAPE else tr("F5 and F11 have their own jobs.")
            return
        keys = self.window.settings.keys
        name = "" if symbol == key.DELETE else name_of(symbol, keys)
        control = list(keys)[self.chosen]
        try:
            changed = rebound(keys, control, self._slot, name)
        except ValueError as error:
            self._fault = str(error)
        else:
            self.window.change_settings(keys=changed)
            for other in keys.keys() - {control}:
                if keys[other] != changed[other]:
                    self._swap = tr(
                        "{key} was in use, so {control} has changed too.",
                        key=label(name),
                        control=tr(_CONTROLS[other]).lower(),
                    )
        self.window.speaker.play("refuse" if self._fault else "select")

    def on_control(self, control: str) -> None:
        if self._listening:  # Only a gamepad gets here, and its buttons are not keys.
            self._listening = False
        else:
            super().on_control(control)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        pass

    def _pick(self, index: int, slot: int) -> None:
        self.chosen, self._slot = index, slot
        self._listen()

    def _listen(self) -> None:
        self._listening, self._fault, self._swap = True, "", ""
        self.held.release_all()

    def _change_slot(self, step: int) -> None:
        self._slot = max(0, step)

    def _reset(self) -> None:
        self._listening, self._fault, self._swap = False, "", ""
        self.window.change_settings(keys=USUAL_KEYS)
