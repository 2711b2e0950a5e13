import shutil

import pytest

from game.storage.paths import bundled
from game.storage.preferences.languages import language, wanted_language
from game.ui.settings.screen import SettingsScreen
from game.ui.shell.title import TitleScreen
from tests.support.rooms import save, valid
from tests.support.stores import SAMPLES
from tests.support.wording import faults


@pytest.mark.parametrize("every_row", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_settings_fit_with_every_value(user, reader, every_row):
    def press(*keys):
        for key in keys:
            (reader if every_row else user).press(key)
            reader.found.update(faults(user))

    SettingsScreen(print).show()
    for row, choice in enumerate(user.screen.choices()[:-1]):  # The last is the language.
        user.screen.chosen = row
        if choice.turn and row != 3:  # Full screen.
            press("Right", "Right", "Right")
    reader.look()
    reader.choose("Keys")
    press("Enter", "F5", "Enter", "S", "Down", "Down", "Down", "Down", "Enter", "Delete")
    assert reader.found == set()


def test_the_title_and_its_lobbies_fit_for_a_player_of_the_first_release(user, reader, home):
    shutil.copy(SAMPLES / "bests-1-won.json", home / "bests.json")
    TitleScreen(bundled("levels")).show()
    reader.look()
    for label in ("New campaign", "Endless"):
        reader.choose(label)
        user.press("Esc")
    (home / "saves").mkdir()
    shutil.copy(SAMPLES / "save-1-last-room.json", home / "saves" / "bundled.json")
    user.screen.show()
    reader.look()
    reader.choose("New campaign")
    assert reader.found == set()


def test_opening_a_campaign_fits(user, reader, tmp_path, monkeypatch):
    monkeypatch.chdir(folder := save(tmp_path / "mine", {0: valid(0), 1: valid(1, J5=".")}))
    (folder / "more").mkdir()
    (folder / "other.infame").touch()
    TitleScreen(folder).show()
    reader.choose("Open a campaign", "mine")
    reader.choose("Another folder or pack...", "mine")
    reader.choose("Type a path...")
    user.type("nowhere")
    reader.press("Enter")
    user.press("Esc")
    reader.choose("Play this folder")
    assert reader.found == set()


def test_a_language_chosen_in_the_settings_is_used_at_once_and_remembered(user, monkeypatch):
    monkeypatch.setenv("INFAME_LANG", "")
    monkeypatch.setenv("LC_ALL", "C")
    TitleScreen(bundled("levels")).show()
    user.click("Settings")
    user.press("Up", "Right", "Right")
    assert "Lingua Italiano" in user.reads()
    user.press("Esc")
    assert "Nuova campagna" in user.reads() and language() == wanted_language() == "it"
