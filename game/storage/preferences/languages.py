"""Which languages there are, which the user wants, and which is in use."""

import locale
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from gettext import NullTranslations

from game.core.words import set_catalogue, trc
from game.storage.paths import bundled
from game.storage.preferences.settings import stored_language

ENGLISH = "en"
_FOLDER = bundled("assets") / "languages"
_in_use = ENGLISH


@cache
def languages() -> tuple[str, ...]:
    """The code of English, and of each language that has a catalogue."""
    return (ENGLISH, *sorted(file.stem for file in _FOLDER.glob("*.po")))


def language() -> str:
    return _in_use


def use_language(code: str) -> None:
    global _in_use
    set_catalogue(_catalogue(code)[0])
    _in_use = code


def catalogue_fault() -> str | None:
    """The error message if the current language's catalogue cannot be read, or else None."""
    return _catalogue(_in_use)[1]


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = language()
    use_language(code)
    try:
        yield
    finally:
        use_language(before)


def own_name(code: str) -> str:
    """What a language calls itself, or its code if its catalogue does not say."""
    with speaking(code):
        name = trc("the name of this language, in this language", "English")
    return code if code != ENGLISH and name == own_name(ENGLISH) else name


def wanted_language() -> str:
    """INFAME_LANG, or else the setting, or else the system's."""
    return forced_language() or setting_language(stored_language())


def forced_language() -> str | None:
    return known_language(os.environ.get("INFAME_LANG", ""))


def setting_language(setting: str) -> str:
    """The language that a value of the setting stands for. An empty one follows the system."""
    if chosen := known_language(setting):
        return chosen
    return next(filter(None, map(known_language, _system_names())), ENGLISH)


def known_language(name: str) -> str | None:
    """The code that a name such as `it`, `IT` or `it_CH.UTF-8` stands for, if it is one of ours."""
    parts = re.split("[-_.@]", name.strip().lower())
    codes = {code.lower(): code for code in languages()}
    return codes.get("_".join(parts[:2])) or codes.get(parts[0])


def _system_names() -> list[str]:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if name in ("C", "POSIX"):  # These ask for untranslated output, whatever LANGUAGE says.
        return []
    return [*os.environ.get("LANGUAGE", "").split(":"), *([name] if name else _desktop_names())]


def _desktop_names() -> list[str]:
    """The desktop's languages, preferred first. Linux has only the environment variables."""
    if sys.platform == "win32":  # `getlocale` gives the region's formats, and spells the name out.
        from ctypes import windll

        return [locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":  # A program that is opened from the Finder gets no LANG.
        with suppress(OSError, subprocess.SubprocessError):
            command = ["/usr/bin/defaults", "read", "-g", "AppleLanguages"]  # Not translated
            listed = subprocess.run(command, capture_output=True, text=True, timeout=2).stdout
            return re.findall(r"[\w-]+", listed)
    return []


@cache
def _catalogue(code: str) -> tuple[NullTranslations, str | None]:
    """The catalogue and None, or English and an error message if the file cannot be read."""
    if code == ENGLISH:
        return NullTranslations(), None
    from game.storage.preferences.catalogue import read_catalogue  # English has no need of polib.

    path = _FOLDER / f"{code}.po"
    try:
        return read_catalogue(path), None
    except (OSError, UnicodeError) as error:
        fault = f"{path} is not used ({error}). Mend it, and save it as UTF-8."  # Not translated
        return NullTranslations(), fault
