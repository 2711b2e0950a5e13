"""One line of typed text."""

from editor.ui.widgets.toolkit import BODY, Widgets
from game.core import colours
from game.ui.render.rect import Rect
from game.ui.widgets.screen import Action

_LONGEST = 1000


class Field:
    def __init__(self, text: str = "", label: str = "") -> None:
        self.label = label
        self.set(text)

    def set(self, text: str, selected: bool = True) -> None:
        """A selected text is replaced by whatever is typed next."""
        self.text, self._caret, self._selected = text, len(text), selected and bool(text)

    def type(self, text: str) -> None:
        if self._selected:
            self.set("")
        text = text[: _LONGEST - len(self.text)]
        self.text = self.text[: self._caret] + text + self.text[self._caret :]
        self._caret += len(text)

    def press(self, ui: Widgets, keys: str) -> None:
        caret = self._caret
        moves = {"Left": caret - 1, "Right": caret + 1, "Home": 0, "End": len(self.text)}
        if keys in moves:
            self._caret, self._selected = min(max(moves[keys], 0), len(self.text)), False
        elif keys == "Ctrl+A":
            self.set(self.text)
        elif keys == "Ctrl+V":
            self.type("".join(filter(str.isprintable, ui.window.get_clipboard_text()[:_LONGEST])))
        elif keys in ("Backspace", "Delete") and self._selected:
            self.set("")
        elif keys == "Delete" or (keys == "Backspace" and caret):
            self._caret -= keys == "Backspace"
            self.text = self.text[: self._caret] + self.text[self._caret + 1 :]

    def paint(
        self, ui: Widgets, rect: Rect, focused: bool = True, focus: Action | None = None
    ) -> None:
        canvas = ui.canvas
        ui.clickable(rect, focus or (lambda: self.set(self.text, selected=False)))
        canvas.box(rect, colours.NIGHT)
        canvas.outline(rect, colours.GOLD if focused else colours.HOVER)
        inner = rect.inset(8, 6)
        start = max(0, self._caret - 200)
        while (
            start < self._caret
            and canvas.measure(self.text[start : self._caret], BODY) > inner.width - 16
        ):
            start += 1
        caret = canvas.measure(self.text[start : self._caret], BODY)
        if focused and self._selected:
            canvas.box(inner._replace(width=caret), colours.HOVER)
        canvas.text(self.text[start:], (inner.x, rect.centre[1]), BODY, max_width=inner.width)
        if focused:
            canvas.box(Rect(inner.x + caret, inner.y, 1.5, inner.height), colours.TEXT)
