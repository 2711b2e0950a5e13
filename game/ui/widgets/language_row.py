"""The row of a menu on which the language is chosen."""

from game.core.words import tr, trc
from game.storage.preferences.languages import (
    forced_language,
    known_language,
    language,
    languages,
    own_name,
    setting_language,
)
from game.ui.platform.window import Window
from game.ui.widgets.menu import Choice, turned


def language_choice(window: Window) -> Choice:
    now = known_language(window.settings.language) or ""
    if setting_language(now) != language():  # INFAME_LANG or a flag has overruled the setting.
        now = language()

    def turn(step: int) -> None:
        window.change_language(turned(("", *languages()), now, step))

    note = "" if now else tr("The system's language, or else English.")
    if forced_language():
        note = tr("INFAME_LANG is set, so it chooses the language each time the game starts.")
    value = own_name(now) if now else trc("language", "System")
    return Choice(tr("Language"), value=value, turn=turn, note=note)
