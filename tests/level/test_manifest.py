from dataclasses import replace

import pytest

from game.level.formats.manifest_file import format_manifest, parse_manifest
from game.level.manifest import Manifest, RoomSettings

WHOLE = """author = "Zoë"
intro = '''One.

Two.'''
ending = "終わり"

[themes]
3 = "Forge"

[texts]
03 = "Smoke."
"""


def test_reads_the_story_and_each_rooms_settings():
    manifest, problems = parse_manifest(WHOLE)
    assert not problems
    assert (manifest.author, manifest.intro, manifest.ending) == ("Zoë", "One.\n\nTwo.", "終わり")
    assert manifest.room(3) == RoomSettings(None, "Forge", "Smoke.")
    assert [manifest.theme_of(n) for n in (2, 3, 4, 28)] == ["keep", "forge", "cistern", "keep"]
    assert parse_manifest(format_manifest(manifest, "")) == (manifest, [])


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("finl = 3", "Did you mean final?"),
        ('Author = "Me"', "Did you mean author?"),
        ('introduction = "Hi"', "Did you mean intro?"),
        ("zzz = 1", "Use one of: title, final"),
        ('author = ["Me", "You"]', "must be text in quotes"),
        (f'intro = "{"x" * 2001}"', "cut short at 2,000"),
        ('themes = "forge"', "Write a line [themes]"),
        ('[themes]\n3 = "forg"', "Did you mean forge?"),
        ("[themes]\n3 = 4", "a level number and text"),
        ('[texts]\nending = "Bye"', "top of the file"),
        (f'[texts]\n3 = "{"x" * 2001}"', "cut short at 2,000"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_ignored_is_a_warning_and_survives_an_edit(text, advice):
    manifest, (problem,) = parse_manifest(text)
    assert (problem.code, problem.severity) == ("unknown-setting", "warning")
    assert advice in problem.message and manifest.theme_of(3) == "keep"
    edited = replace(manifest.with_room(1, RoomSettings("Cave", "vault", "Cold.")), title="New")
    written = format_manifest(edited, text)
    assert parse_manifest(written)[0] == edited and text.splitlines()[-1] in written


def test_a_rooms_settings_and_its_look_follow_it():
    manifest = Manifest(final=1).with_room(1, RoomSettings("Cave", None, "Cold."))
    assert manifest.moved({1: 2}).room(2) == manifest.room(1)
    swapped = manifest.moved({1: 12, 12: 1})
    assert (swapped.final, swapped.room(12)) == (12, ("Cave", "keep", "Cold."))
    assert swapped.room(1) == (None, "library", None)
    assert manifest.copied(1, 5).room(5) == (None, "keep", "Cold.")
    assert manifest.without(1) == Manifest(final=1)


def test_every_mistake_in_a_file_is_reported_once_and_the_rest_is_read():
    long = "x" * 1001
    text = f'title = "{long}"\nfinal = true\nNames = 1\nauthor = 2\nintro = "Hi"\n'
    manifest, problems = parse_manifest(f'{text}[names]\n0 = "{long}"\n1 = 5')
    assert manifest == Manifest(long[:1000], names={0: long[:1000]}, intro="Hi")
    assert [(problem.code, " ".join(problem.message.split()[1:3])) for problem in problems] == [
        ("bad-campaign", "A title"),
        ("bad-campaign", "final must"),
        ("bad-campaign", '"Names" must'),
        ("bad-campaign", '"1" under'),
        ("unknown-setting", "author is"),
    ]
