"""Which languages there are, which the user wants, and which is in use."""

import io
import locale
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from gettext import GNUTranslations, NullTranslations

from game.core.words import set_catalogue, trc
from game.storage.paths import bundled
from game.storage.settings import stored_language

ENGLISH = "en"
_FOLDER = bundled("assets") / "languages"
_in_use = ENGLISH


@cache
def languages() -> tuple[str, ...]:
    """The code of each one. Every catalogue in the folder is a language."""
    return (ENGLISH, *sorted(file.stem for file in _FOLDER.glob("*.po")))


def language() -> str:
    return _in_use


def use_language(code: str) -> None:
    global _in_use
    set_catalogue(_catalogue(code))
    _in_use = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = language()
    use_language(code)
    try:
        yield
    finally:
        use_language(before)


def own_name(code: str) -> str:
    """What a language calls itself."""
    with speaking(code):
        return trc("the name of this language, in this language", "English")


def wanted_language() -> str:
    """INFAME_LANG, or else the setting, or else the system's."""
    return forced_language() or setting_language(stored_language())


def forced_language() -> str | None:
    return known_language(os.environ.get("INFAME_LANG", ""))


def setting_language(setting: str) -> str:
    """The language that a value of the setting stands for. An empty one follows the system."""
    return next(filter(None, map(known_language, (setting, *_system_names()))), ENGLISH)


def known_language(name: str) -> str | None:
    """The code that a name such as `it`, `IT` or `it_CH.UTF-8` stands for, if it is one of ours."""
    parts = re.split("[-_.@]", name.strip().lower())
    codes = {code.lower(): code for code in languages()}
    return codes.get("_".join(parts[:2])) or codes.get(parts[0])


def _system_names() -> list[str]:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if name in ("C", "POSIX"):  # These ask for untranslated output, whatever LANGUAGE says.
        return []
    return [*os.environ.get("LANGUAGE", "").split(":"), name or _desktop_name()]


def _desktop_name() -> str:
    if sys.platform == "win32":  # `getlocale` gives the region's formats, and spells the name out.
        from ctypes import windll

        return locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
    with suppress(ValueError):
        return locale.getlocale()[0] or ""
    return ""


@cache
def _catalogue(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    import polib  # Compiles it here, so that a language is one file and needs no build.

    return GNUTranslations(
        io.BytesIO(polib.pofile(_FOLDER / f"{code}.po", encoding="utf-8").to_binary())
    )
