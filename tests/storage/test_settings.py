import json
import re

import pytest

from game.storage.preferences.settings import USUAL_KEYS, Settings, rebound, stored_settings


def test_a_key_in_use_changes_places():
    keys = rebound(USUAL_KEYS, "attack", 0, "W")
    assert (keys["attack"], keys["up"]) == (("W", ""), ("UP", "SPACE"))
    assert rebound(USUAL_KEYS, "up", 0, "W")["up"] == ("W", "UP")
    assert rebound(USUAL_KEYS, "up", 1, "") == USUAL_KEYS | {"up": ("UP", "")}


def test_settings_come_back_as_they_were_stored():
    keys = rebound(USUAL_KEYS, "attack", 1, "X")
    settings = Settings("classic", 0, 10, True, False, False, False, "Zoë", keys)
    stored_settings(print).change(lambda _: settings)
    assert stored_settings(print).read() == settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_that_are_absent_have_their_usual_values(home, encoding):
    (home / "settings.json").write_text('{"version": 1, "music": 2, "keys": {}}', encoding)
    assert stored_settings(print).read() == Settings(music=2)


@pytest.mark.parametrize(
    "setting",
    [
        '"nickname": "a\\nb"',
        '"music": 11',
        '"shake": "no"',
        '"difficulty": "x"',
        '"keys": {"up": [1, 2]}',
    ],
)
def test_settings_that_make_no_sense_are_set_aside(home, setting):
    (home / "settings.json").write_text(f'{{"version": 1, {setting}}}')
    told = []
    assert stored_settings(told.append).read() is None
    assert setting in (home / "settings.json.damaged").read_text() and "set aside" in told[0]
    assert re.findall(r'(\w+)":', setting)[-1] in told[0].partition("damaged")[2]


@pytest.mark.parametrize(
    ("stored", "dash"),
    [
        ({}, ("X", "LSHIFT")),
        ({"attack": ["X", "SPACE"]}, ("LSHIFT", "")),
        ({"attack": ["X", "LSHIFT"], "up": ["C", "W"]}, ("Z", "")),
        ({"dash": ["Q", ""]}, ("Q", "")),
    ],
)
def test_settings_from_before_the_dash_gain_keys_for_it_that_are_free(home, stored, dash):
    (home / "settings.json").write_text(json.dumps({"version": 1, "keys": stored}))
    keys = stored_settings(pytest.fail).read().keys
    assert keys == USUAL_KEYS | {name: tuple(pair) for name, pair in stored.items()} | {
        "dash": dash
    }
