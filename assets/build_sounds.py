"""Synthesise assets/sounds/*.wav from the TOML files there, whose comments give the format."""

import random
import re
import struct
import sys
import tomllib
import wave
from cmath import rect
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, repeat
from math import cos, exp, pi, sin, sqrt, tan, tau
from operator import add, mul, sub
from pathlib import Path
from typing import Any

SOUNDS = Path(__file__).resolve().parent / "sounds"
# The music has no high notes, so a low sample rate keeps its files small.
EFFECT_RATE, MUSIC_RATE = 22050, 12000
HIGHEST_PEAK = 0.6
"""Below full volume, so that sounds which play together do not clip."""

Samples = list[float]
Recipe = dict[str, Any]

_PITCH = re.compile(r"([A-G])([#b]?)(\d)")


class SourceError(Exception):
    """A mistake in a recipe."""


@dataclass(frozen=True)
class Instrument:
    attack: float
    release: float
    decay: float = 0
    partials: tuple[tuple[float, float], ...] = ()
    damping: float = 0
    noise: float = 0
    flutter: tuple[float, float] = (0, 0)


def frequency(pitch: str) -> float:
    found = _PITCH.fullmatch(pitch)
    if not found:
        raise ValueError(f"expected a pitch like F#4, not {pitch!r}")
    semitone = "C.D.EF.G.A.B".index(found[1]) + {"#": 1, "b": -1, "": 0}[found[2]]
    return 440 * 2 ** (int(found[3]) - 4 + (semitone - 9) / 12)


@cache
def note(instrument: Instrument, pitches: str, seconds: float, rate: int) -> Samples:
    count = round((seconds + instrument.release) * rate)
    hertz = _glide([frequency(pitch) for pitch in pitches.split(">")], count)
    sound = (_noise if instrument.noise else _tone)(instrument, hertz, rate)
    if instrument.decay:
        sound = list(map(mul, sound, accumulate(repeat(exp(-instrument.decay / rate)), mul)))
    speed, depth = instrument.flutter
    if depth:
        sound = [s * (1 - depth * sin(pi * speed * i / rate) ** 2) for i, s in enumerate(sound)]
    rise, fall = _ramp(instrument.attack * rate)[:count], _ramp(instrument.release * rate)[::-1]
    sound[: len(rise)] = map(mul, sound, rise)
    sound[-len(fall) :] = map(mul, sound[-len(fall) :], fall)
    return sound


def _glide(stops: Samples, count: int) -> Samples:
    if len(stops) == 1:
        return stops * count
    places = (divmod(i * (len(stops) - 1) / count, 1) for i in range(count))
    return [stops[int(n)] ** (1 - part) * stops[int(n) + 1] ** part for n, part in places]


def _tone(instrument: Instrument, hertz: Samples, rate: int) -> Samples:
    """Sums the partials that would not alias. Rotating a complex number is quicker than `sin`."""
    sound, top, steady = [0j] * len(hertz), max(hertz), len(set(hertz)) == 1
    for ratio, level in instrument.partials:
        if ratio * top < 0.4 * rate:
            shrink, turn = exp(-instrument.damping * (ratio - 1) / rate), tau * ratio / rate
            steps = repeat(rect(shrink, turn * top))
            if not steady:
                steps = (rect(shrink, turn * each) for each in hertz)
            sound = list(map(add, sound, accumulate(steps, mul, initial=complex(level))))
    return [s.imag for s in sound]


def _noise(instrument: Instrument, hertz: Samples, rate: int) -> Samples:
    """Noise through two band-pass filters that follow the pitch, about as strong as a sine."""
    dice = random.Random(len(hertz))
    sound = [dice.random() - 0.5 for _ in hertz]
    for _ in range(2):
        band = low = 0.0
        for i, centre in enumerate(hertz):
            g = tan(pi * min(centre / rate, 0.4))
            sound[i] = (band + g * (sound[i] - low)) / (1 + g * (g + instrument.noise))
            band, low = 2 * sound[i] - band, low + 2 * g * sound[i]
    gain = sqrt(len(sound) / 2 / sum(s * s for s in sound))
    return [s * gain for s in sound]


@cache
def _ramp(length: float) -> Samples:
    return [(1 - cos(pi * i / length)) / 2 for i in range(max(1, round(length)))]


def _mix(into: Samples, sound: Samples, start: int, level: float) -> None:
    end = start + len(sound)
    into.extend([0.0] * (end - len(into)))
    into[start:end] = [a + level * b for a, b in zip(into[start:end], sound, strict=True)]


def loudness(sound: Samples, rate: int) -> float:
    """The RMS of the loudest tenth of a second, less the bass that small speakers lose."""
    follow, window = 1 - exp(-tau * 150 / rate), rate // 10
    treble = list(map(sub, sound, accumulate(sound, lambda low, s: low + follow * (s - low))))
    energy = [0.0] * window + list(accumulate(map(mul, treble, treble)))
    return sqrt(max(map(sub, energy[window:], energy)) / window)


def render(recipe: Recipe, instruments: dict[str, Instrument], rate: int) -> list[int]:
    beat, beats = recipe.get("beat", 1), recipe.get("beats")
    sound: Samples = []
    for instrument, level, score in recipe["parts"]:
        now = 0.0
        for word in score.replace("|", " ").split():
            chord, _, written = word.partition(":")
            length = float(written or 1)
            for pitches in chord.split("+") if chord != "-" else ():
                played = note(instruments[instrument], pitches, length * beat, rate)
                _mix(sound, played, round(now * beat * rate), level)
            now += length
        if beats and now != beats:
            raise ValueError(f"the {instrument} has {now:g} beats, not {beats}")
    dry = sound[:]
    for delay, level in recipe.get("echoes", ()):
        _mix(sound, dry, round(delay * rate), level)
    if beats:  # Sound past the end is mixed into the start, so the loop has no gap.
        end = round(beats * beat * rate)
        sound, tail = sound[:end] + [0.0] * (end - len(sound)), sound[end:]
        sound[: len(tail)] = map(add, sound, tail)
    else:  # Remove any DC offset, fading the correction in and out so that neither end clicks.
        offset, turn = 2 * sum(sound) / len(sound), pi / len(sound)
        sound = [s - offset * sin(turn * i) ** 2 for i, s in enumerate(sound)]
    gain = 10 ** (recipe["loudness"] / 20) / loudness(sound, rate)
    if gain * max(map(abs, sound)) > HIGHEST_PEAK:
        raise ValueError("it peaks too high: lower its loudness")
    return [round(s * gain * 32767) for s in sound]


def read(path: Path) -> dict[str, Recipe]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise SourceError(f"{path.name}: {error}") from error


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def build(sources: Path, out: Path) -> None:
    instruments = {
        name: Instrument(**{key: _frozen(value) for key, value in fields.items()})
        for name, fields in read(sources / "instruments.toml").items()
    }
    for source, rate in (("effects.toml", EFFECT_RATE), ("music.toml", MUSIC_RATE)):
        for name, recipe in read(sources / source).items():
            try:
                samples = render(recipe, instruments, rate)
            except KeyError as error:
                raise SourceError(f"{source}, {name}: {error} is not defined") from error
            except ValueError as error:
                raise SourceError(f"{source}, {name}: {error}") from error
            with wave.open(str(out / f"{name}.wav"), "wb") as file:
                file.setparams((1, 2, rate, len(samples), "NONE", ""))
                file.writeframes(struct.pack(f"{len(samples)}h", *samples))


if __name__ == "__main__":
    try:
        build(SOUNDS, SOUNDS)
    except SourceError as error:
        sys.exit(str(error))
