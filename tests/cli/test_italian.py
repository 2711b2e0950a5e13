import re

import click
import pytest
from click.testing import CliRunner

from editor.main import main as editor
from game.cli.help_words import translate_click
from game.cli.main import main
from tests.support.rooms import save, valid
from tests.support.sampling import slow


def said(*words, code, program=main):
    result = CliRunner().invoke(program, list(map(str, words)), env={"INFAME_LANG": code})
    assert isinstance(result.exception, SystemExit | None), result.exception
    return result.output


def english_left(*words, program=main):
    """Runs of three words that are the same in both languages."""
    texts = [" ".join(said(*words, code=code, program=program).split()) for code in ("en", "it")]
    assert texts[0] != texts[1]
    runs = [set(re.findall(r"(?=\b([A-Za-z]+ [a-z]+ [a-z]+)\b)", text)) for text in texts]
    return runs[0] & runs[1]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A room that can be proved, and one that has errors."""
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "rooms", {0: valid(0)})
    (tmp_path / "rooms" / "level_1.csv").write_text("W,nonsense\n")
    return "rooms"


@pytest.mark.parametrize("command", [[], *([name] for name in main.commands)])
def test_the_help_is_translated(command):
    assert english_left(*command, "--help") == set()


def test_the_editors_help_is_translated():
    assert english_left("--help", program=editor) == set()


@pytest.mark.parametrize(
    "line",
    [
        "chek",
        "check",
        "check a b",
        "check a --jsno",
        "prove a --rom",
        "suggest a --seer",
        "check a --portable=1",
        "check rooms",
        "check missing.csv",
        "prove rooms --no-rating",
        "prove rooms --seed",
        "prove rooms --seed x",
        "prove rooms --difficulty x",
        "generate rooms --count 0",
        "generate rooms",
        "render rooms",
        "render rooms -o missing/map.png",
        "suggest rooms/level_1.csv --harder -o out",
        "convert rooms/level_0.csv rooms/level_1.csv",
        "replay rooms/level_0.csv --verify",
        "unpack rooms/level_0.csv out",
        "simulate rooms --input sideways:1",
    ],
)
def test_reports_and_errors_are_translated(folder, line):
    assert english_left(*line.split()) == set()


def test_a_wrong_flag_is_translated_as_click_8_2_and_8_3_word_it(italian):
    translate_click()
    words = click.exceptions
    assert words._("No such option: {name}") == "L'opzione {name} non esiste."
    assert words.ngettext("", "(Possible options: {possibilities})", 2).startswith("(Opzioni")


@pytest.mark.parametrize("line", ["check rooms --json", slow("prove rooms --no-rating --json")])
def test_json_is_the_same_in_every_language(folder, line):
    english = said(*line.split(), code="en")
    assert "columns" in english or "rows" in english
    assert said(*line.split(), code="it") == english


def test_a_language_that_there_is_not_is_named(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    first, rest = said("--help", code="klingon").split("\n", 1)
    assert first == "INFAME_LANG is klingon, which is not en or it, so en is used."
    assert rest == said("--help", code="en")
