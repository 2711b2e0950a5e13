"""Choosing between Italian and English."""

import locale
import os
from contextlib import suppress
from enum import Enum

from game.trivia.phrases import PHRASES


class Language(Enum):
    ENGLISH = "en"
    ITALIAN = "it"

    def say(self, phrase: str, /, **details: object) -> str:
        english, italian = PHRASES[phrase]
        return (italian if self is Language.ITALIAN else english).format(**details)

    def points(self, count: int) -> str:
        return self.say("one point" if count == 1 else "points", count=count)

    def hint(self, task: str, on_gamepad: bool) -> str:
        return self.say(f"{task} {'buttons' if on_gamepad else 'keys'}")

    @property
    def other(self) -> "Language":
        return Language.ENGLISH if self is Language.ITALIAN else Language.ITALIAN


def system_language() -> Language:
    """The first of the user's languages that the quiz speaks, else English."""
    for name in _preferred():
        # Windows spells the name out, as in "Italian_Italy".
        with suppress(ValueError):
            return Language(name[:2].lower())
    return Language.ENGLISH


def _preferred() -> list[str]:
    variables = map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, variables), "")
    if not name:
        with suppress(ValueError):
            name = locale.getlocale()[0] or ""
    if name in ("C", "POSIX"):  # These ask for untranslated output, whatever LANGUAGE says.
        return []
    return [*os.environ.get("LANGUAGE", "").split(":"), name]
