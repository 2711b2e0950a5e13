"""What is wrong with a declaration."""

from typing import NamedTuple

from game.content.declarations import Declaration
from game.core.words import tr


class Fault(NamedTuple):
    """It holds no translated words, so that it is right in whichever language it is shown."""

    entry: Declaration
    setting: str
    """The key of the setting that is wrong, or nothing if it is the declaration's own key."""
    sentence: str
    places: tuple[tuple[str, str | float], ...] = ()
    fatal: bool = True
    """Whether no row could be made. Otherwise the row does without that setting."""

    @property
    def cause(self) -> str:
        """With the remedy."""
        return tr(self.sentence, key=shortened(self.setting), **dict(self.places))

    def __str__(self) -> str:
        return f"[{shortened(self.entry.heading)}] {self.cause}"


class WrongError(Exception):
    """`sentence` is not yet translated. It may also name the setting, as {key}."""

    def __init__(self, sentence: str, **places: str | float) -> None:
        super().__init__(sentence)
        self.sentence, self.places = sentence, tuple(places.items())


def shortened(text: str, most: int = 60) -> str:
    """A designer's text, fit for one line of a message."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:most])
    return f"{shown}..." if len(text) > most else shown
