import json
import subprocess
from types import SimpleNamespace

import pytest

from game.core.words import and_list, figure, or_list, tr, trn
from game.level.campaign.loading import load_campaign
from game.level.manifest import Manifest
from game.storage.paths import bundled
from game.storage.preferences import languages
from game.storage.preferences.languages import language, own_name, speaking, wanted_language


@pytest.fixture
def system(monkeypatch):
    def set_up(desktop="", **variables):
        monkeypatch.setattr(languages, "_desktop_names", lambda: [desktop])
        for name in ("INFAME_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
            monkeypatch.setenv(name, variables.get(name, ""))

    return set_up


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "it_IT.UTF-8"}, "it"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "it_IT", "LC_ALL": "en_GB"}, "en"),
        ({"LANG": "en_US", "LC_MESSAGES": "it_CH"}, "it"),
        ({"LANG": "en_US", "LANGUAGE": "fr:it:en"}, "it"),
        ({"LC_ALL": "C", "LANGUAGE": "it"}, "en"),
        ({"desktop": "it_IT"}, "it"),
        ({}, "en"),
        ({"LANG": "it_IT", "INFAME_LANG": "en"}, "en"),
        ({"LC_ALL": "C", "INFAME_LANG": " IT-it"}, "it"),
        ({"LANG": "it_IT", "INFAME_LANG": "../it"}, "it"),
    ],
)
def test_the_language_follows_the_system(system, variables, code):
    system(**variables)
    assert wanted_language() == code


@pytest.mark.parametrize(
    ("listed", "code"),
    [
        ('(\n    "it-IT",\n    "en-IT"\n)\n', "it"),
        ('(\n    "zh-Hans-CN",\n    it,\n    en\n)\n', "it"),
        ('(\n    "en-IT",\n    "it-IT"\n)\n', "en"),
        ("", "en"),
    ],
)
def test_a_mac_with_no_variables_is_asked_for_its_languages(monkeypatch, listed, code):
    def defaults(command, **_):
        assert command == ["/usr/bin/defaults", "read", "-g", "AppleLanguages"]
        return SimpleNamespace(stdout=listed)

    for name in ("INFAME_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(languages, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(subprocess, "run", defaults)
    assert wanted_language() == code


@pytest.mark.parametrize(
    ("setting", "variables", "code"),
    [
        ("it", {"LANG": "en_US"}, "it"),
        ("en", {"LANG": "it_IT"}, "en"),
        ("it", {"INFAME_LANG": "en"}, "en"),
        ("", {"LANG": "it_IT"}, "it"),
        ("xx", {"LANG": "it_IT"}, "it"),
    ],
)
def test_the_setting_comes_between_the_variable_and_the_system(
    system, home, setting, variables, code
):
    system(**variables)
    (home / "settings.json").write_text(json.dumps({"version": 1, "language": setting}))
    assert wanted_language() == code


@pytest.mark.parametrize(
    "content", [b"{", b"\0\1", b'{"version": 9}', b'{"version": 1, "language": 3}']
)
def test_asking_leaves_damaged_settings_alone(system, home, content):
    system(LANG="it_IT")
    (home / "settings.json").write_bytes(content)
    assert wanted_language() == "it"
    assert [file.read_bytes() for file in home.iterdir()] == [content]


def test_plurals_numbers_and_lists_are_the_languages_own(italian):
    points = [trn("{count} point", "{count} points", count) for count in (0, 1, 2)]
    assert points == ["0 punti", "1 punto", "2 punti"]
    assert (figure(1234.5, ",.1f"), tr("Level {level}", level=1000)) == ("1.234,5", "Livello 1000")
    assert (and_list("abc"), or_list("ab"), and_list("a")) == ("a, b e c", "a o b", "a")


def test_what_fills_a_place_is_left_as_it_is(italian):
    assert (tr("Level {level}", level="1.5 {x} Back"), tr("")) == ("Livello 1.5 {x} Back", "")


def test_a_language_is_named_in_itself_and_the_one_in_use_comes_back():
    with speaking("it"):
        assert (own_name("en"), own_name("it"), language()) == ("English", "Italiano", "it")
    assert tr("Back") == "Back"


def test_only_the_bundled_campaigns_words_are_translated(italian):
    manifest = load_campaign(bundled("levels")).manifest
    assert (manifest.names[13], manifest.translated(manifest.names[13])) == ("The Well", "Il pozzo")
    for own in (Manifest("My cellars"), Manifest()):
        assert [own.translated(text) for text in ("The Well", "Back", "{x}")] == [
            "The Well",
            "Back",
            "{x}",
        ]
