"""The pages on which controls are bound to keys, and to a gamepad's buttons."""

from collections.abc import Hashable
from functools import partial

from game.core import colours
from game.core.words import mark, tr
from game.storage.preferences.settings import USUAL_BUTTONS, USUAL_KEYS, Keys, rebound
from game.ui.platform import key
from game.ui.platform.bindings import RESERVED, label, name_of
from game.ui.render.rect import Rect
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.page import PageScreen
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import MEDIUM

_KEY_ROW = 13
_CONTROLS = {
    "up": mark("Up"),
    "down": mark("Down"),
    "left": mark("Left"),
    "right": mark("Right"),
    "attack": mark("Attack"),
    "dash": mark("Dash"),
    "restart": mark("Restart"),
}


class _BindingsScreen(PageScreen):
    """Each control has two slots. The texts are in English, from `mark`."""

    setting: str
    usual: Keys
    heading: str
    about: str
    prompt: str
    prompt_footer: str
    reset_label: str
    left_unbound: str

    def __init__(self, leave: Action) -> None:
        super().__init__(leave)
        self._slot = 0
        self._listening = False
        self._fault = self._swap = ""

    @property
    def _bound(self) -> Keys:
        bound: Keys = getattr(self.window.settings, self.setting)
        return bound

    def label(self, name: str) -> str:
        return name

    def choices(self) -> Choices:
        rows = [
            Choice(tr(_CONTROLS[name]), self._listen, turn=self._change_slot) for name in self.usual
        ]
        return [*rows, Choice(tr(self.reset_label), self._reset)]

    def paint(self) -> None:
        canvas, keys = self.canvas, self._bound
        footer = tr(self.prompt_footer) if self._listening else None
        body = self.paint_page(tr(self.heading), 220, 62 + _KEY_ROW * len(keys), footer)
        for index, control in enumerate(keys):
            row, body = body.cut_top(_KEY_ROW)
            canvas.growing_text(tr(_CONTROLS[control]), (row.x + 4, row.centre[1]), MEDIUM)
            for slot, name in enumerate(keys[control]):
                cap = Rect(row.right - 150 + 75 * slot, row.y, 75, row.height).inset(1.5)
                lit = (index, slot) == (self.chosen, self._slot)
                text = tr(self.prompt) if lit and self._listening else self.label(name) or "-"
                self._paint_cap(cap, text, lit, partial(self._pick, index, slot))
        row, body = body.cut_top(_KEY_ROW + 6)
        last = self.choices()[-1]
        self._paint_cap(row.centred(150, 12), last.label, self.chosen == len(keys), self._reset)
        colour = colours.RED if self._fault else colours.GOLD if self._swap else colours.MUTED
        self.paint_lines(self._fault or self._swap or tr(self.about), body, colour)

    def _paint_cap(self, cap: Rect, text: str, lit: bool, action: Action) -> None:
        fill = colours.HOVER if cap.holds(self.pointer) else colours.RAISED
        self.paint_option(cap, fill, lit, action)
        colour = colours.GOLD if lit else colours.TEXT
        self.canvas.growing_text(text, cap.centre, MEDIUM, colour, "centre", cap.width - 4)

    def _bind(self, name: str) -> None:
        before, control = self._bound, list(self.usual)[self.chosen]
        after = rebound(before, control, self._slot, name)
        others = [each for each in before if each != control and before[each] != after[each]]
        if unbound := [each for each in (control, *others) if not any(after[each])]:
            self._fault = tr(self.left_unbound, control=tr(_CONTROLS[unbound[0]]).lower())
        else:
            self.window.change_settings(**{self.setting: after})
            for other in others:
                self._swap = tr(
                    "{key} was in use, so {control} has changed too.",
                    key=self.label(name),
                    control=tr(_CONTROLS[other]).lower(),
                )
        self._listening = False
        self.window.speaker.play("refuse" if self._fault else "select")
        self.refresh()

    def on_control(self, control: str) -> None:
        if self._listening:  # By something that cannot be bound here.
            self._listening = False
        else:
            super().on_control(control)

    def on_row(self, index: int, step: int) -> None:
        self._listening = False  # It was for the row that was chosen before.
        super().on_row(index, step)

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
        self.window.change_settings(**{self.setting: self.usual})


class KeysScreen(_BindingsScreen):
    setting, usual, heading = "keys", USUAL_KEYS, mark("Keys")
    about = mark("To change a gamepad's buttons, come to the settings with the gamepad.")
    prompt = mark("Press a key")
    prompt_footer = mark("Press a key      Delete: no key      Esc: leave it")
    reset_label = mark("Back to the usual keys")
    left_unbound = mark("That would leave {control} with no key.")

    def label(self, name: str) -> str:
        return label(name)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if not self._listening:
            super().on_key_press(symbol, modifiers)
        elif symbol in RESERVED:
            self._listening = False
            self._fault = "" if symbol == key.ESCAPE else tr("F5 and F11 have their own jobs.")
            self.refresh()
        else:
            self._bind("" if symbol == key.DELETE else name_of(symbol, self._bound))


class ButtonsScreen(_BindingsScreen):
    setting, usual, heading = "buttons", USUAL_BUTTONS, mark("Gamepad")
    about = mark("These hold in the dungeon. In menus A confirms, and B goes back.")
    prompt = mark("Press one")
    prompt_footer = mark("Press a button, or the same one for none      Start: leave it")
    reset_label = mark("Back to the usual buttons")
    left_unbound = mark("That would leave {control} with no button.")

    def on_button_press(self, source: Hashable, button: str) -> None:
        if self._listening:
            is_same = list(self._bound.values())[self.chosen][self._slot] == button
            self._bind("" if is_same else button)
        else:
            super().on_button_press(source, button)
