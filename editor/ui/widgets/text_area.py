"""Editing text of several lines, which wrap."""

from bisect import bisect
from collections.abc import Callable
from functools import partial

from game.core import colours
from game.core.colours import Colour
from game.storage.text import one_plain_line
from game.ui.render.canvas import Canvas, Style
from game.ui.render.rect import Rect
from game.ui.widgets.text_field import Clipboard, TextField

MOST_TYPED = 10_000  # Well over every limit, so that a long paste is refused and not cut.
_PITCH = 18


class TextArea(TextField):
    """It wraps at the width at which it was last painted."""

    def __init__(self, text: str, longest: int) -> None:
        super().__init__(text, longest)
        self._wrap: Callable[[str], tuple[str, ...]] = lambda paragraph: (paragraph,)
        self._rect, self._top = Rect(0, 0, 0, 0), 0
        self._width_of: Callable[[str], float] = len
        self._move(len(text), False)  # If it were selected, one key could erase it all.

    def press(self, keys: str, clipboard: Clipboard) -> None:
        (start, end), row = self.span, self._row_of(self.caret)
        name, selecting = keys.removeprefix("Shift+"), keys.startswith("Shift+")
        if name == "Enter":
            self._replace("\n")
        elif keys == "Ctrl+V":
            pasted = clipboard.get_clipboard_text()[: self._longest].expandtabs(1).splitlines()
            for index, line in enumerate(pasted):
                self._replace("\n" * bool(index))
                self.type(line)
        elif keys in ("Ctrl+C", "Ctrl+X") and start < end:
            lines = self.text[start:end].split("\n")
            clipboard.set_clipboard_text("\n".join(map(one_plain_line, lines)))
            if keys == "Ctrl+X":
                self._replace("")
        elif name in ("Up", "Down"):
            x = self._width_of(self.text[self._lines[row][0] : self.caret])
            self._move(self._index_at(row + (1 if name == "Down" else -1), x), selecting)
        elif name in ("Home", "End"):
            self._move(self._lines[row][name == "End"], selecting)
        else:
            super().press(keys, clipboard)

    def point(self, pointer: tuple[float, float] | None, selecting: bool = False) -> None:
        if pointer:
            row = self._top + int((pointer[1] - self._rect.y) // _PITCH)
            self._move(self._index_at(row, pointer[0] - self._rect.x), selecting)

    def scroll(self, turns: int) -> None:
        """The view follows the caret, so that is what moves."""
        row = self._top - 1 if turns > 0 else self._top + int(self._rect.height // _PITCH)
        self._move(self._index_at(row, 0), False)

    def paint(
        self, canvas: Canvas, rect: Rect, style: Style, caret: Colour | None, centred: bool = False
    ) -> None:
        self._rect, self._width_of = rect, partial(canvas.measure, style=style)
        self._wrap = partial(canvas.wrap, style=style, max_width=rect.width - 12)
        lines = self._lines
        shown, row = int(rect.height // _PITCH), self._row_of(self.caret) if caret else self._top
        self._top = max(0, min(max(self._top, row - shown + 1), row, len(lines) - shown))
        for place, (start, end) in enumerate(lines[self._top : self._top + shown]):
            line = Rect(rect.x, rect.y + place * _PITCH, 0, _PITCH)
            left, right, at = (
                rect.x + self._width_of(self.text[start : min(max(index, start), end)])
                for index in (*self.span, self.caret)
            )
            if caret and left < right:
                canvas.box(line._replace(x=left, width=right - left), colours.HOVER)
            canvas.text(self.text[start:end], line.centre, style)
            if caret and self._top + place == row:
                canvas.box(line._replace(x=min(at, rect.right), width=1.4), caret)
        if len(lines) > shown:
            share = rect.height / len(lines)
            thumb = Rect(rect.right, rect.y + share * self._top, 3, max(4, share * shown))
            canvas.box(thumb, colours.MUTED)

    def _row_of(self, index: int) -> int:
        return bisect(self._lines, index, key=lambda line: line[0]) - 1

    def _index_at(self, row: int, x: float) -> int:
        if not 0 <= row < len(self._lines):
            return 0 if row < 0 else len(self.text)
        start, end = self._lines[row]
        return min(range(start, end + 1), key=lambda n: abs(self._width_of(self.text[start:n]) - x))

    @property
    def _lines(self) -> list[tuple[int, int]]:
        """Where each starts and ends in the text."""
        spans, offset = [], 0
        for paragraph in self.text.split("\n"):
            plain, end = "".join(c if c.isprintable() else " " for c in paragraph), 0
            for line in self._wrap(plain):
                start = plain.index(line, end) if line else len(plain)  # A break swallows spaces.
                end = start + len(line)
                spans.append((offset + start, offset + end))
            offset += len(paragraph) + 1
        return spans
