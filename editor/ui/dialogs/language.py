"""The list from which the language is chosen. The game has the same setting."""

from collections.abc import Callable
from functools import partial

from editor.ui.dialogs.basic import Menu
from editor.ui.widgets.toolkit import Command
from game.core.words import tr, trc
from game.storage.preferences.languages import forced_language, known_language, languages, own_name


def language_menu(setting: str, change: Callable[[str], object]) -> Menu:
    names = {"": trc("language", "System")} | {code: own_name(code) for code in languages()}
    now = known_language(setting) or ""
    commands = [
        Command(name, partial(change, code), icon="ok" if code == now else "globe")
        for code, name in names.items()
    ]
    return Menu(tr("Language"), commands, list(names).index(now))


def language_note() -> str:
    """What to say after a change."""
    if forced_language():
        return tr("INFAME_LANG is set, so it chooses the language each time the editor starts.")
    return tr("The game will use this language too.")
