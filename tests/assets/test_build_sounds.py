import json
import math
import shutil
import struct
import wave
from functools import cache
from itertools import pairwise
from operator import mul, sub

import pytest
import tomlkit

from assets.build_sounds import (
    SOUNDS,
    Instrument,
    SourceError,
    build,
    frequency,
    loudness,
    note,
    read,
)
from assets.compress_sounds import MARGIN, is_current

EFFECTS = sorted(read(SOUNDS / "effects.toml"))
MUSIC = read(SOUNDS / "music.toml")
FULL = 32768


@cache
def sound(name, folder=SOUNDS):
    with wave.open(str(folder / f"{name}.wav")) as file:
        assert (file.getnchannels(), file.getsampwidth()) == (1, 2)
        count = file.getnframes()
        return struct.unpack(f"{count}h", file.readframes(count)), file.getframerate()


@cache
def decibels(name):
    samples, rate = sound(name)
    return 20 * math.log10(loudness(samples, rate) / FULL)


def steps(samples):
    return list(map(sub, samples[1:], samples))


def assert_same_as_committed(name, folder):
    (new, new_rate), (old, old_rate) = sound(name, folder), sound(name)
    assert (len(new), new_rate) == (len(old), old_rate), name
    # The last bit of a sine differs between platforms.
    assert new == old or max(map(abs, map(sub, new, old))) <= 1, name


@pytest.mark.slow
def test_the_committed_files_are_what_the_script_builds(tmp_path):
    build(SOUNDS, tmp_path)
    built = sorted(path.stem for path in tmp_path.iterdir())
    assert built == sorted(path.stem for path in SOUNDS.glob("*.wav"))
    for name in built:
        assert_same_as_committed(name, tmp_path)


def test_a_committed_effect_is_what_the_script_builds(tmp_path):
    shutil.copy(SOUNDS / "instruments.toml", tmp_path)
    recipes = {"hit": read(SOUNDS / "effects.toml")["hit"]}
    (tmp_path / "effects.toml").write_text(tomlkit.dumps(recipes))
    (tmp_path / "music.toml").write_text("")
    build(tmp_path, tmp_path)
    assert_same_as_committed("hit", tmp_path)


def test_the_pages_files_were_made_from_these():
    wavs = sorted(SOUNDS.glob("*.wav"))
    assert [wav.name for wav in wavs if not is_current(wav)] == []
    assert len(wavs) == len(list(SOUNDS.glob("*.mp3")))
    lengths = {name: len(sound(name)[0]) / sound(name)[1] for name in MUSIC}
    loops = json.loads((SOUNDS / "loops.json").read_text())
    assert loops == {name: [MARGIN, MARGIN + length] for name, length in lengths.items()}


def test_the_files_are_small():
    assert sum(path.stat().st_size for path in SOUNDS.glob("*.wav")) < 5 * 2**20


@pytest.mark.parametrize("name", [*EFFECTS, *MUSIC])
def test_a_sound_has_headroom_and_no_offset(name):
    samples, _ = sound(name)
    assert 0.03 < max(map(abs, samples)) / FULL <= 0.6
    assert abs(sum(samples) / len(samples)) < 2


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_starts_and_ends_at_rest_and_is_not_shrill(name):
    samples, _ = sound(name)
    assert max(map(abs, samples[:2] + samples[-20:])) < FULL / 500
    changes = steps(samples)
    # White noise gives 2, and a sine of 2.5 kHz about 0.5.
    assert sum(map(mul, changes, changes)) / sum(map(mul, samples, samples)) < 0.6


@pytest.mark.parametrize("name", MUSIC)
def test_music_is_long_and_has_no_click_even_where_it_loops(name):
    samples, rate = sound(name)
    assert len(samples) >= 30 * rate
    # Differences of differences lose the low notes and keep any jump.
    seam = steps(steps(steps(samples[-8:] + samples[:8])))
    assert max(map(abs, seam)) < FULL / 500
    assert max(map(abs, steps(steps(steps(samples))))) < FULL / 40


@pytest.mark.slow
def test_loudness_is_even_and_what_comes_often_is_quieter():
    assert all(-34 < decibels(name) < -16 for name in EFFECTS)
    for questions in (
        ["step", "bump", "coin", "chest"],
        ["swing", "hit", "hurt"],
        ["move", "select"],
    ):
        assert all(decibels(often) < decibels(rare) - 1 for often, rare in pairwise(questions))
    assert all(decibels(name) < decibels("hit") - 5 for name in MUSIC)


@pytest.mark.parametrize("name", MUSIC)
def test_no_notes_are_held_a_semitone_or_a_tritone_apart(name):
    held = []
    for _, _, score in MUSIC[name]["parts"]:
        now = 0
        for word in score.replace("|", " ").split():
            chord, _, length = word.partition(":")
            start, now = now, now + float(length or 1)
            held += [(start, now, pitch) for pitch in chord.split("+") if pitch != "-"]
    for start, _, pitch in held:
        for other in (other for begins, ends, other in held if begins <= start < ends):
            apart = round(12 * math.log2(frequency(pitch) / frequency(other)))
            assert apart % 12 not in (1, 6, 11), f"{pitch} and {other} at beat {start}"


def test_a_note_is_in_tune_and_drops_partials_that_would_alias():
    def play(*partials):
        return note(Instrument(0.01, 0.01, partials=partials), "A4", 0.99, 8000)

    assert sum(a < 0 <= b for a, b in pairwise(play((1, 1)))) == pytest.approx(440, abs=1)
    assert play((1, 1), (10, 1)) == play((1, 1))


@pytest.mark.parametrize(
    ("recipe", "complaint"),
    [
        ('loudness = -20\nparts = [["pluck", 1, "H4:0.1"]]', "oops: expected a pitch"),
        ('loudness = -20\nparts = [["kazoo", 1, "A4:0.1"]]', "oops: 'kazoo' is not defined"),
        ('loudness = -3\nparts = [["pluck", 1, "A4:0.1"]]', "oops: it peaks too high"),
        ('loudness = -20\nbeats = 2\nparts = [["pluck", 1, "A4"]]', "has 1 beats, not 2"),
        ("loudness =", "effects.toml: .*line 2"),
    ],
)
def test_a_mistake_in_a_recipe_is_named(tmp_path, recipe, complaint):
    shutil.copy(SOUNDS / "instruments.toml", tmp_path)
    (tmp_path / "effects.toml").write_text(f"[oops]\n{recipe}\n")
    with pytest.raises(SourceError, match=complaint):
        build(tmp_path, tmp_path)
