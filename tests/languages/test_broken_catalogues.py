"""A mistake in a catalogue costs only what it touches."""

from functools import cache

import polib
import pytest
from click.testing import CliRunner

import game.cli.commands.trivia  # noqa: F401  It lists the languages on import, which must be the real ones.
from game.cli.main import main
from game.core.words import tr, trn
from game.storage.paths import bundled
from game.storage.preferences import languages
from game.storage.preferences.catalogue import read_catalogue

RULE = "nplurals=2; plural=(n > 1);"
ROOMS = 'msgid "{count} room"\nmsgid_plural "{count} rooms"\n'
GOOD_ROOMS = ROOMS + 'msgstr[0] "une salle"\nmsgstr[1] "{count} salles"'


@pytest.fixture
def french(tmp_path, monkeypatch):
    def install(entry, rule=RULE, charset="utf-8", encoding="utf-8"):
        header = f'"Content-Type: text/plain; charset={charset}\\n"\n"Plural-Forms: {rule}\\n"'
        text = f'msgid ""\nmsgstr ""\n{header}\n\nmsgid "Back"\nmsgstr "Arrière"\n\n{entry}\n'
        (tmp_path / "fr.po").write_text(text, encoding)
        languages.use_language("fr")

    monkeypatch.setattr(languages, "_FOLDER", tmp_path)
    monkeypatch.setattr(languages, "languages", lambda: ("en", "fr"))
    monkeypatch.setattr(languages, "_catalogue", cache(languages._catalogue.__wrapped__))
    monkeypatch.setenv("INFAME_LANG", "fr")
    return install


def rooms():
    return [trn("{count} room", "{count} rooms", count) for count in (1, 2)]


@pytest.mark.parametrize(
    "place",
    [
        "{chemin}",
        "{path",
        "path}",
        "{}",
        "{0}",
        "{path.x}",
        "{path:d}",
        "{path!z}",
        "{path} {n}",
        "",
    ],
)
def test_a_sentence_with_a_wrong_or_lost_place_is_in_english(french, place):
    french(f'msgid "{{path}} is empty."\nmsgstr "{place} est vide."')
    assert (tr("{path} is empty.", path="a"), tr("Back")) == ("a is empty.", "Arrière")


def test_so_is_one_that_click_fills(french):
    french('msgid "Error: {message}"\nmsgstr "Erreur : {texte}"')
    assert "Error: No such command" in CliRunner().invoke(main, ["nonsense"]).stderr


@pytest.mark.parametrize(
    ("entry", "rule"),
    [
        (GOOD_ROOMS.replace("{count} salles", "{nombre} salles"), RULE),
        (ROOMS + 'msgstr "salles"', RULE),
        (GOOD_ROOMS, "nplurals=INTEGER; plural=EXPRESSION;"),
        (GOOD_ROOMS, "nplurals=2"),
        (GOOD_ROOMS, "nplurals=2; plural=n % 0;"),
        (GOOD_ROOMS, "nplurals=2; plural=7;"),
    ],
)
def test_broken_plurals_are_in_english(french, entry, rule):
    french(entry, rule)
    assert (rooms(), tr("Back")) == (["1 room", "2 rooms"], "Arrière")


def test_a_count_may_be_spelt_out_and_the_charset_left_unfilled(french):
    french(GOOD_ROOMS, charset="CHARSET")
    assert (rooms(), tr("Back")) == (["une salle", "2 salles"], "Arrière")


@pytest.mark.parametrize(
    ("entry", "encoding", "place"),
    [('msgid "Quit"\nmsgstr "a "b" c"', "utf-8", "line 10"), ("", "latin-1", "position")],
)
def test_a_file_that_cannot_be_read_is_named_and_english_is_used(french, entry, encoding, place):
    french(entry, encoding=encoding)
    result = CliRunner().invoke(main, ["--help"])
    assert result.exit_code == 0 and "Usage:" in result.stdout
    assert "fr.po is not used" in result.stderr and place in result.stderr
    assert languages.own_name("fr") == "fr"


@pytest.mark.parametrize("code", languages.languages()[1:])
def test_nothing_in_a_bundled_catalogue_is_left_out_as_broken(code):
    path = bundled("assets") / "languages" / f"{code}.po"
    read = read_catalogue(path)
    for entry in polib.pofile(path).translated_entries():
        if entry.msgid_plural:
            assert read.ngettext(entry.msgid, "", 2) in entry.msgstr_plural.values()
        else:
            assert read.gettext(entry.msgid_with_context) == entry.msgstr
