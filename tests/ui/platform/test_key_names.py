import sys

import pytest

from game.storage.preferences.languages import speaking
from game.ui.platform.bindings import label
from game.ui.platform.keyboard import handiest, shown


@pytest.mark.parametrize(
    ("platform", "english", "italian"),
    [
        ("linux", "Delete or Ctrl+Shift+Up, Down", "Canc o Ctrl+Maiusc+Su, Giù"),
        ("darwin", "Delete or Cmd+Shift+Up, Down", "Canc o Cmd+Maiusc+Su, Giù"),
    ],
)
def test_chords_are_shown_in_the_language_in_use(monkeypatch, platform, english, italian):
    monkeypatch.setattr(sys, "platform", platform)
    assert shown("Delete or Ctrl+Shift+Up, Down") == english
    with speaking("it"):
        assert shown("Delete or Ctrl+Shift+Up, Down") == italian
        assert handiest("F11 or Alt+Enter") == ("Option+Invio" if platform == "darwin" else "F11")


@pytest.mark.parametrize(
    ("name", "english", "italian"),
    [
        ("SPACE", "Space", "Spazio"),
        ("LSHIFT", "Left Shift", "Maiusc sx"),
        ("NUM_PAGE_UP", "Num PageUp", "Num Pag su"),
        ("SEMICOLON", "Key ;", "Tasto ;"),
        ("user_key(1a)", "Key (1a)", "Tasto (1a)"),
        ("_7", "7", "7"),
        ("232", "È", "È"),
        ("", "", ""),
    ],
)
def test_a_bound_key_is_labelled_in_the_language_in_use(name, english, italian):
    assert label(name) == english
    with speaking("it"):
        assert label(name) == italian
