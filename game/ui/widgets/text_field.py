"""Editing one line of text, in the games and the editor alike."""

import re
from bisect import bisect
from collections.abc import Callable
from functools import partial
from typing import Protocol

from game.art.text_images import PIXEL
from game.core import colours
from game.core.colours import Colour
from game.storage.text import one_plain_line
from game.ui.render.canvas import Canvas, Style
from game.ui.render.rect import Rect

# Not translated, as `chord` names keys in English.
_ARROWS, _ENDS, _ERASERS = ("Left", "Right"), ("Home", "End"), ("Backspace", "Delete")
_FORWARD = ("Right", "End", "Delete")  # Not translated
REPEATING_KEYS = (*_ARROWS, *_ERASERS)
_WORD = re.compile(r"\w+")
_MOST_SHOWN = 200  # More characters than any field is wide.


class Clipboard(Protocol):
    def get_clipboard_text(self) -> str: ...
    def set_clipboard_text(self, text: str) -> None: ...


class TextField:
    """The selection runs from `anchor` to `caret`. Keys have the names that `chord` gives."""

    def __init__(self, text: str = "", longest: int = 1000) -> None:
        self._longest = longest
        self._first_shown, self._left = 0, 0.0
        self._measure: Callable[[int], float] = lambda length: 0.0
        self.set(text)

    def set(self, text: str) -> None:
        """The new text starts selected, so that typing replaces it."""
        self.text, self.anchor, self.caret = text, 0, len(text)

    @property
    def span(self) -> list[int]:
        return sorted((self.anchor, self.caret))

    def type(self, text: str) -> None:
        """Put the printable characters that fit in place of the selection."""
        start, end = self.span
        spare = max(0, self._longest - len(self.text) + end - start)
        if text := "".join(filter(str.isprintable, text[: 2 * self._longest]))[:spare]:
            self._replace(text)

    def replace_all(self, text: str, start: int, end: int) -> None:
        """Take the text and the selection of another editor, such as a browser's."""
        self.set("")
        self.type(text)
        self.anchor, self.caret = (min(index, len(self.text)) for index in (start, end))

    def press(self, keys: str, clipboard: Clipboard) -> None:
        *held, name = keys.split("+")
        (start, end), forward = self.span, name in _FORWARD
        by_word, selecting = "Ctrl" in held or "Alt" in held, "Shift" in held  # Not translated
        if keys == "Ctrl+A":
            self.set(self.text)
        elif keys == "Ctrl+V":
            self.type(clipboard.get_clipboard_text())
        elif keys in ("Ctrl+C", "Ctrl+X") and start < end:
            clipboard.set_clipboard_text(one_plain_line(self.text[start:end]))
            if name == "X":
                self._replace("")
        elif name in _ERASERS:
            if start == end:
                self.caret = self._next_stop(forward, by_word)
            self._replace("")
        elif name in _ENDS:
            self._move(len(self.text) if forward else 0, selecting)
        elif name in _ARROWS and start < end and not held:
            self._move(end if forward else start, False)
        elif name in _ARROWS:
            self._move(self._next_stop(forward, by_word), selecting)

    def point(self, pointer: tuple[float, float] | None, selecting: bool = False) -> None:
        """Put the caret at the gap nearest to the pointer, as the text was last painted."""
        if pointer:
            width, x = self._measure, pointer[0] - self._left
            shown = range(min(_MOST_SHOWN, len(self.text) - self._first_shown))
            passed = bisect(shown, x, key=lambda n: (width(n) + width(n + 1)) / 2)
            self._move(max(0, self._first_shown + passed - (x < 0)), selecting)

    def paint(
        self, canvas: Canvas, rect: Rect, style: Style, caret: Colour | None, centred: bool = False
    ) -> None:
        """Paint the text, scrolled to the caret. `caret` is its colour, or None for the start."""
        text, space = self.text, rect.width - canvas.measure("...W", style)
        place = self.caret if caret else 0
        first = min(max(self._first_shown, place - _MOST_SHOWN), place)
        while canvas.measure(text[first:], style, place - first) > space:
            first += 1
        while first and canvas.measure(text[first - 1 :], style, _MOST_SHOWN) <= space:
            first -= 1
        self._first_shown, self._measure = first, partial(canvas.measure, text[first:], style)
        spare = max(0.0, rect.width - self._measure(_MOST_SHOWN))
        self._left = left = rect.x + (spare / 2 if centred else 0)
        anchor_x, caret_x = (
            min(left + self._measure(max(0, index - first)), rect.right)
            for index in (self.anchor, self.caret)
        )
        if caret and self.anchor != self.caret:
            selection = rect._replace(x=min(anchor_x, caret_x), width=abs(anchor_x - caret_x))
            canvas.box(selection, colours.HOVER)
        canvas.text(text[first:], (left, rect.centre[1]), style, max_width=rect.width)
        if caret:
            width = rect.height / 13
            caret_x -= width * (style.face == PIXEL)  # This font's spacing is on the right.
            canvas.box(rect._replace(x=caret_x, width=width), caret)

    def _next_stop(self, forward: bool, by_word: bool) -> int:
        caret, words = self.caret, _WORD.finditer(self.text)
        if forward:
            stops = [word.end() for word in words] if by_word else [caret + 1]
            return min([*(stop for stop in stops if stop > caret), len(self.text)])
        stops = [word.start() for word in words] if by_word else [caret - 1]
        return max([*(stop for stop in stops if stop < caret), 0])

    def _move(self, index: int, selecting: bool) -> None:
        self.caret, self.anchor = index, self.anchor if selecting else index

    def _replace(self, text: str) -> None:
        start, end = self.span
        self.text = self.text[:start] + text + self.text[end:]
        self._move(start + len(text), False)
