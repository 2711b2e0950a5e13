"""Every sentence is marked for translation, and every catalogue has each of them."""

import shutil
import subprocess
import sys
from functools import cache
from string import Formatter

import pytest

from assets import build_languages
from assets.build_languages import LANGUAGES, PROJECT, forms, read, sources, untranslated
from game.art import pixel_font
from game.storage.preferences.languages import languages
from tests.languages import scan

REMEDY = "Run `uv run python assets/build_languages.py`, and translate what it adds."
template = cache(build_languages.template)


@pytest.fixture(scope="module", params=languages()[1:])
def catalogue(request):
    return read(LANGUAGES / f"{request.param}.po")


def places(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def test_no_sentence_in_the_source_is_left_out():
    assert scan.report(sources()) == []


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ('def f(): say("Nothing to undo.")', "not marked"),
        ('def f(): say(f"{count} rooms")', "not marked"),
        ('LABEL = "Quit"', "not marked"),
        ('def f(): say(tr(f"Level {n}"))', "worked out"),
        ('def f(): say(tr("Level " + n))', "worked out"),
        ('LABEL = tr("Quit")', "on import"),
        ('def f(label=tr("Quit")): pass', "on import"),
    ],
)
def test_the_scan_finds(source, fault):
    assert any(fault in found for _, found in scan.faults(source))


def test_the_catalogue_has_the_sentences_of_the_source_and_no_others(catalogue):
    listed, wanted = ({(m.context, m.id) for m in each if m.id} for each in (catalogue, template()))
    assert listed == wanted, REMEDY


def test_every_sentence_is_translated(catalogue):
    assert [message.id for message in untranslated(catalogue)] == []


def test_a_translation_has_the_same_named_places(catalogue):
    for message in list(catalogue)[1:]:
        wanted = set().union(*map(places, forms(message.id)))
        assert all(name.isidentifier() for name, _ in wanted), message.id
        *_, last = each = forms(message.string)
        # A form for one may spell its number out.
        assert places(last) == wanted and all(places(form) <= wanted for form in each), message.id


def test_a_long_sentence_is_not_simply_copied(catalogue):
    assert [m.id for m in catalogue if m.id == m.string and len(m.id.split()) > 5] == []


def test_the_games_own_face_can_write_italian():
    messages = list(read(LANGUAGES / "it.po"))[1:]
    added = {c for m in messages for c in set("".join(m.string)) - set("".join(m.id))}
    assert "à" in added and [c for c in added if not pixel_font.has_glyphs(c)] == []


@pytest.mark.slow
def test_a_third_language_is_one_more_file(tmp_path, monkeypatch):
    for name in ("game", "editor", "levels", "assets"):
        shutil.copytree(PROJECT / name, tmp_path / name)

    monkeypatch.delenv("PYTHONPATH", raising=False)
    subprocess.run([sys.executable, "assets/build_languages.py", "fr"], cwd=tmp_path, check=True)
    file = tmp_path / "assets" / "languages" / "fr.po"
    french = read(file)
    french["Enter your nickname: "].string = "Ton pseudo : "
    build_languages.write(french, file)
    monkeypatch.setenv("INFAME_LANG", "fr")
    quiz = [sys.executable, "-m", "game", "trivia", "--terminal"]
    said = subprocess.run(quiz, cwd=tmp_path, capture_output=True, input=b"Ada\n").stdout
    assert b"Ton pseudo : " in said and b"You scored 0 points!" in said
