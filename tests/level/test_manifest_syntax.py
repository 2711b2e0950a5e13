from dataclasses import replace

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from game.level.formats.manifest_file import format_manifest, parse_manifest
from game.level.formats.manifest_syntax import as_typed

CLEAN = 'title = "Zo\u2019s\xa0Mill" # mine\nfinal = 2\n\n[names]\n0 = "Gate"\n'
PASTED = {
    "fence": f"```toml\n{CLEAN}```\n",
    "no-break spaces": CLEAN.replace(" = ", "\xa0=\xa0"),
    "unseen letters": CLEAN.replace("final", "\u200bfinal"),
    "curly quotes": CLEAN.replace('= "', "= \u201c").replace('"', "\u201d"),
    "German quotes": CLEAN.replace('= "', "= \u201e").replace('"', "\u201c"),
    "one curly quote": CLEAN.replace('Gate"', "Gate\u201d"),
}


@pytest.mark.parametrize("text", PASTED.values(), ids=PASTED)
def test_pasted_settings_are_read_and_rewritten_as_clean_ones(text):
    manifest, problems = parse_manifest(text)
    assert (manifest, problems) == parse_manifest(CLEAN)
    edited = replace(manifest, final=3)
    assert format_manifest(edited, text).strip() == format_manifest(edited, CLEAN).strip()


PIECES = ["a = ", *"\"'\u201c\u201d\xa0#\n ", "```", '\\"']


@settings(derandomize=True, max_examples=100)
@given(st.sampled_from(['"', "'", '"""', "'''"]), st.lists(st.sampled_from(PIECES), max_size=8))
def test_valid_toml_is_never_changed(quote, pieces):
    text = f"intro = {quote}{''.join(pieces)}{quote}\n"
    try:
        tomlkit.parse(text)
    except tomlkit.exceptions.TOMLKitError:
        assert as_typed(text).count("\n") == text.count("\n")
    else:
        assert as_typed(text) == text


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ('intro = "It is dark.\nYou go in."\n', "opens a quote"),
        ("intro = 'It is dark.\nYou go in.'\n", "opens a quote"),
        ('intro = "It is dark.', "opens a quote"),
        ('intro = """It is dark.\nYou go in.\n', "opens a quote"),
        ('intro = "They call it "the pit"."\n', "has a quote inside"),
        ("intro = 'It's dark'\n", "has a quote inside"),
        ('intro = "Up\\down"\n', "has a backslash"),
        ("intro = \u2018Dark\u2019\n", "has curly quotes"),
        ("intro = \u201cDark.\nGo in.\u201d\n", "has curly quotes"),
        ("intro = \u201cA\u201d ending = \u201cB\u201d\n", "has curly quotes"),
        ("intro = the dark\n", "has text with no quotes"),
        ('intro: "Dark"\n', "is not a setting"),
        ("Here is your file:\n```toml\nfinal = 1\n```\n", "is not a setting"),
    ],
)
def test_a_usual_mistake_is_named_with_its_line(lines, words):
    [problem] = parse_manifest(f'title = "Mill"\n{lines}')[1]
    assert problem.code == "bad-campaign" and f"Line 2 {words}" in problem.message


def test_a_key_given_twice_is_not_taken_for_another_mistake():
    [problem] = parse_manifest('title = "a"\ntitle = "b"\nchecked = true\n')[1]
    assert "already exists" in problem.message
