"""Asking for a line of text, from a keyboard or from letters on the screen."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase, digits

from msgspec.structs import replace

from game.core import colours
from game.core.words import mark, tr
from game.storage.preferences.nickname import LONGEST, clean_nickname
from game.ui.platform import key
from game.ui.platform.device import Device
from game.ui.platform.keyboard import KeyRepeat, chord
from game.ui.platform.touch_panel import Field, TouchPanel
from game.ui.render.rect import Rect
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.page import PageScreen
from game.ui.widgets.screen import Action, Hotspot
from game.ui.widgets.styles import MEDIUM, SMALL
from game.ui.widgets.text_field import REPEATING_KEYS, TextField

_ACROSS = 13
_KEY = 14
_KEYS = (
    mark("Type, then press Enter      Esc: back"),
    mark("Stick: choose      A: press      B: back"),
    mark("Type, then tap Done"),
)


class PromptScreen(PageScreen):
    repeats = True

    def __init__(
        self,
        heading: str,
        text: str,
        accept: Callable[[str], object],
        leave: Action,
        *,
        about: str = "",
        letters: str = ascii_uppercase + digits + "-.'",
        longest: int = LONGEST,
    ) -> None:
        """`accept` shows the next screen, or raises `ValueError` to say what is wrong."""
        super().__init__(leave)
        self._heading, self._about, self._accept = heading, about, accept
        self._fault, self._longest, self._is_number = "", longest, letters.isdigit()
        self.field, self._key_repeat = TextField(text, longest), KeyRepeat()
        self._keys: list[list[tuple[str, Action]]] = [
            [(letter, partial(self._spell, letter)) for letter in letters[start : start + _ACROSS]]
            for start in range(0, len(letters), _ACROSS)
        ]
        spaces = [] if self._is_number else [(tr("Space"), partial(self._type, " "))]
        erase = partial(self._press, chord(key.BACKSPACE, 0))
        self._keys.append([*spaces, (tr("Erase"), erase), (tr("Done"), self._submit)])
        self._cursor = (len(self._keys[-1]) - 1, len(self._keys) - 1) if text else (0, 0)

    def keys_line(self) -> str:
        return tr(_KEYS[self.window.device])

    def paint(self) -> None:
        canvas, pad = self.canvas, self.window.device is Device.GAMEPAD
        body = self.paint_page(self._heading, 216, 70 + _KEY * len(self._keys))
        field, rest = body.cut_top(17)
        canvas.bordered_box(field, colours.PANEL, colours.GOLD)
        self.field.paint(canvas, field.inset(4, 3), MEDIUM, colours.GOLD, centred=True)
        self.hotspots.append(Hotspot(field, self._point, drag=partial(self._point, True)))
        note, rest = rest.cut_top(24)
        shade = colours.RED if self._fault else colours.MUTED
        self.paint_lines(self._fault or self._about, note.inset(0, 4), shade, most=2)
        for y, keys in enumerate(self._keys):
            row, rest = rest.cut_top(_KEY)
            for x, (label, action) in enumerate(keys):
                width = row.width / len(keys)
                cap = Rect(row.x + x * width, row.y, width, _KEY)
                self.hotspots.append(Hotspot(cap, action))
                lit = (x, y) == self._cursor if pad else cap.holds(self.pointer)
                canvas.box(cap.inset(1), colours.GOLD if lit else colours.RAISED)
                colour = colours.NIGHT if lit else colours.TEXT
                canvas.growing_text(label, cap.centre, SMALL, colour, "centre")

    def touch_choices(self) -> Choices:
        return [Choice(tr("Done"), self._submit)]

    def touch_panel(self) -> TouchPanel:
        field = Field(self.field.text, self.field.span, self._longest, self._is_number)
        return replace(super().touch_panel(), field=field)

    def on_field(self, text: str, start: int, end: int) -> None:
        self._edit(partial(self.field.replace_all, text, start, end))

    def on_control(self, control: str) -> None:
        x, y = self._cursor
        if control in ("left", "right"):
            self._cursor = ((x + (1 if control == "right" else -1)) % len(self._keys[y]), y)
        elif control in ("up", "down"):
            to = (y + (1 if control == "down" else -1)) % len(self._keys)
            self._cursor = (int((x + 0.5) / len(self._keys[y]) * len(self._keys[to])), to)
        elif control == "attack":
            self._keys[y][x][1]()
        else:
            super().on_control(control)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.window.device = Device.KEYS
        self.opening_key_is_down = False
        self.refresh()
        keys = chord(symbol, modifiers)
        self._key_repeat.hold(keys if keys.endswith(REPEATING_KEYS) else None)
        if symbol == key.ESCAPE:
            self.on_escape()
        elif symbol == key.ENTER:
            self._submit()
        else:
            self._press(keys)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        super().on_key_release(symbol, modifiers)
        self._key_repeat.hold(None)

    def release_all(self) -> None:
        super().release_all()
        self._key_repeat.hold(None)

    def on_update(self, delta_time: float) -> None:
        if keys := self._key_repeat.due(delta_time):
            self._press(keys)

    def on_text(self, text: str) -> None:
        if not self.opening_key_is_down:  # The key that opened the prompt sends its text too.
            self._type(text)

    def _spell(self, letter: str) -> None:
        """Type an on-screen letter, as a capital only at the start of a word."""
        before = self.field.text[: self.field.span[0]]
        self._type(letter if before[-1:] in ("", " ") else letter.lower())

    def _type(self, text: str) -> None:
        self._edit(partial(self.field.type, text))

    def _press(self, keys: str) -> None:
        self._edit(partial(self.field.press, keys, self.window.host))

    def _point(self, selecting: bool = False) -> None:
        self.field.point(self.pointer, selecting)

    def _edit(self, change: Action) -> None:
        before = self.field.text
        change()
        if self.field.text != before:
            self._fault = ""
            self.window.speaker.play("move")
        self.refresh()

    def _submit(self) -> None:
        try:
            self._accept(self.field.text)
        except ValueError as error:
            self._fault = str(error)
        self.window.speaker.play("refuse" if self._fault else "select")


def ask_nickname(page: PageScreen, then: Action, suggestion: str = "", about: str = "") -> None:
    """The nickname is kept in the settings, so the maze and the quiz share it."""

    def accept(text: str) -> None:
        try:
            nickname = clean_nickname(text)
        except ValueError as error:
            raise ValueError(tr("A nickname is 1 to 32 printable characters.")) from error
        page.window.change_settings(nickname=nickname)
        then()

    text = page.window.settings.nickname or suggestion
    about = about or tr("Your results are kept under this name.")
    PromptScreen(tr("Nickname"), text, accept, page.show, about=about).show()


def ask_seed(page: PageScreen, seed: int, take: Callable[[int], object]) -> None:
    def accept(text: str) -> None:
        if not (text.isascii() and text.strip().removeprefix("-").isdigit()):
            raise ValueError(tr("A seed is a whole number, such as 1234."))
        take(int(text))
        page.show()

    text, about = str(seed), tr("The same seed is the same game for everyone.")
    PromptScreen(
        tr("Seed"), text, accept, page.show, about=about, letters=digits, longest=18
    ).show()
