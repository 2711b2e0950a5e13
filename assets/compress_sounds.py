"""Make the web page's MP3s from assets/sounds/*.wav. It needs `lame` for those that changed."""

import hashlib
import io
import json
import shutil
import subprocess
import sys
import tomllib
import wave
from pathlib import Path

SOUNDS = Path(__file__).resolve().parent / "sounds"
MARGIN = 0.5
"""Seconds of a tune's end that go before its start, and of its start that go after its end.

MP3 decoders add silence of differing lengths. With these margins the loop is whole in all of them.
"""


def fingerprint(wav: Path) -> str:
    """It is written in the MP3's comment, which shows whether that is up to date."""
    return hashlib.sha256(wav.read_bytes()).hexdigest()[:24]


def is_current(wav: Path) -> bool:
    mp3 = wav.with_suffix(".mp3")
    return mp3.exists() and fingerprint(wav).encode() in mp3.read_bytes()


def compress(folder: Path) -> None:
    tunes, loops = tomllib.loads((folder / "music.toml").read_text(encoding="utf-8")), {}
    for wav in sorted(folder.glob("*.wav")):
        with wave.open(str(wav)) as file:
            rate, samples = file.getframerate(), file.readframes(file.getnframes())
        quality = "-V4"
        if wav.stem in tunes:
            loops[wav.stem] = [MARGIN, MARGIN + len(samples) / 2 / rate]
            margin = 2 * round(MARGIN * rate)
            samples, quality = samples[-margin:] + samples + samples[:margin], "-V5"
        if is_current(wav):
            continue
        if not shutil.which("lame"):
            sys.exit(f"{wav.name} has changed. Install the LAME encoder, and run this again.")
        with wave.open(padded := io.BytesIO(), "wb") as file:
            file.setparams((1, 2, rate, 0, "NONE", ""))
            file.writeframes(samples)
        # MP3 below 16 kHz is outside the standard, and not every browser need play it.
        options = ["--quiet", "--resample", "22.05", quality, "--id3v1-only", "--tc"]
        command = ["lame", *options, fingerprint(wav), "-", wav.with_suffix(".mp3")]
        subprocess.run(command, input=padded.getvalue(), check=True)
    (folder / "loops.json").write_text(json.dumps(loops) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    compress(SOUNDS)
