"""Effects and music, on whatever audio device there is."""

import atexit
import math
import threading
import time
import wave
from functools import cache
from typing import Any

import arcade  # noqa: F401  It sets options that pyglet.media reads on import.
from pyglet.media import Player, Source, drivers
from pyglet.media.codecs.base import AudioData, AudioFormat

from game.storage.paths import bundled
from game.ui.platform.desktop.device_log import tolerating

EFFECTS = frozenset(
    {"move", "select", "back", "refuse"}
    | {"swing", "hit", "slain", "hurt", "ignite", "fire_passed", "heal"}
    | {"button", "door", "stairs", "windup", "dive", "growl", "charge", "win", "die"}
    | {"gem", "key", "unlock", "kindle", "crumble", "brazier", "gate", "spikes", "fall"}
    | {"block", "draw", "shoot", "thunk", "cut"}
    | {"read", "rest", "switch", "blocks", "collapse", "boots", "vessel", "dash", "dash_ready"}
    | {"shriek", "feint", "turn"}
    | {"roar", "leap", "slam", "gurgle", "spit", "dethroned"}
    | {"step", "bump", "coin", "chest", "spell", "slip", "bomb", "clash"}
    | {"right", "wrong"}
)
MUSIC = frozenset({"dungeon", "hall", "king", "undercity"})

_VOICES = 10
# In seconds.
_REPEAT_GAP = 0.04
_TOO_LATE = 0.3
_DEVICE_LAG = 0.5
_FADE, _FADE_STEP = 0.3, 0.015
_EXIT_PATIENCE = 0.25


class Speaker:
    """Queues requests for a thread that owns the device: any call to a sound server can block."""

    def __init__(self) -> None:
        self._effects_gain = self._music_gain = 1.0
        self._tune: str | None = None
        self._asked_at: dict[str, float] = {}
        self._waiting: dict[str, float] = {}
        self._closed = False
        self._wake = threading.Event()
        self._thread = threading.Thread(target=self._run, name="sound", daemon=True)
        # Voices are reused, never dropped: XAudio2 calls on old ones when a device comes back.
        self._voices = [_Voice() for _ in range(_VOICES)]
        self._music = _Voice()
        self._fade = 0.0
        driver = drivers.get_audio_driver()  # type: ignore[no-untyped-call]
        if driver and type(driver).__name__ != "SilentDriver":
            self._thread.start()
            atexit.register(self.close)

    def play(self, name: str) -> None:
        if name not in EFFECTS:
            raise ValueError(f"there is no effect called {name!r}")  # Not translated
        now = time.monotonic()
        if self._effects_gain and now - self._asked_at.get(name, -math.inf) >= _REPEAT_GAP:
            self._asked_at[name] = self._waiting[name] = now
            self._wake.set()

    def play_music(self, name: str | None) -> None:
        """Loop a piece, after fading out any other. None stops the music."""
        if name is not None and name not in MUSIC:
            raise ValueError(f"there is no music called {name!r}")  # Not translated
        if name != self._tune:
            self._tune = name
            self._wake.set()

    def set_volumes(self, effects: float, music: float) -> None:
        """From 0 to 1. They are squared, so that even steps sound about even."""
        self._effects_gain, self._music_gain = (min(1, max(0, v)) ** 2 for v in (effects, music))
        self._wake.set()

    def close(self) -> None:
        atexit.unregister(self.close)
        self._closed = True
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join(_EXIT_PATIENCE)
        if self._thread.is_alive():  # The device hangs, and pyglet would wait for it for ever.
            atexit.unregister(drivers._delete_audio_driver)

    def _run(self) -> None:
        while not self._closed:
            pause = self._serve(time.monotonic())
            self._wake.wait(None if pause == math.inf else pause)
            self._wake.clear()
        for voice in (self._music, *self._voices):
            voice.stop()

    def _serve(self, now: float) -> float:
        """Bring the device in line with the requests. Returns the seconds until more is due."""
        for name in list(self._waiting):
            if now - self._waiting.pop(name) < _TOO_LATE:
                voice = min(self._voices, key=lambda voice: voice.ends)
                voice.start(name, self._effects_gain, now)
        for voice in self._voices:
            if voice.ends <= now:
                voice.stop()
            voice.set_gain(self._effects_gain)
        due = [voice.ends - now for voice in self._voices if voice.name]
        return min([self._serve_music(now), *due])

    def _serve_music(self, now: float) -> float:
        music, tune = self._music, self._tune if self._music_gain else None
        if music.broken or (music.name != tune and not self._fade):
            music.stop()
        if tune and not music.name:
            music.start(tune, 0, now)
        if not music.name:
            self._fade = 0
            return math.inf
        step = _FADE_STEP / _FADE if music.name == tune else -_FADE_STEP / _FADE
        self._fade = min(1, max(0, self._fade + step))
        music.set_gain(self._music_gain * self._fade)
        return math.inf if self._fade == 1 else _FADE_STEP


class _EndlessSource(Source):
    """A sound with no end: music comes round again, and an effect trails off in silence.

    pyglet's own looping leaves a gap, and PulseAudio never starts a sound that is very short.
    """

    audio_format: Any = None

    def load(self, name: str) -> float:
        rate, self._samples = _read(name)
        self.audio_format = AudioFormat(1, 16, rate)
        self._loops, self._place = name in MUSIC, 0
        return len(self._samples) / 2 / rate

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData:
        data = self._samples[self._place : self._place + num_bytes]
        self._place += num_bytes
        while self._loops and len(data) < num_bytes:
            self._place = num_bytes - len(data)
            data += self._samples[: self._place]
        return AudioData(data.ljust(num_bytes, b"\0"), num_bytes)


class _Voice(Player):
    """A player that never raises, and holds nothing of the device's while it is stopped."""

    def __init__(self) -> None:
        super().__init__()
        self.name: str | None = None
        self.ends = -math.inf
        self.broken = False
        self._endless_source = _EndlessSource()
        self.queue(self._endless_source)

    def __del__(self) -> None:
        """Unlike pyglet's, this leaves the device alone, as it may be gone or hung."""

    def start(self, name: str, gain: float, now: float) -> None:
        self.stop()
        with tolerating("start a sound"):
            self.name, self.ends = name, now + self._endless_source.load(name) + _DEVICE_LAG
            self.volume = gain
            self.play()
            return
        self.stop()

    def set_gain(self, gain: float) -> None:
        if self.name and gain != self.volume:
            with tolerating("set a sound's volume"):
                self.volume = gain

    def stop(self) -> None:
        if stream := self._audio_player:
            with tolerating("stop a sound"):
                stream.stop()
                stream.clear()  # Or OpenAL leaks its buffers.
        with tolerating("release a sound"):
            self.delete()
        self._audio_player, self.name, self.ends, self.broken = None, None, -math.inf, False

    def _create_audio_player(self) -> None:
        super()._create_audio_player()
        stream: Any = self._audio_player
        refill = stream.work

        def work() -> None:  # An error here would end pyglet's thread, with a traceback.
            with tolerating("keep a sound playing"):  # Not translated
                refill()
                return
            self.broken = True

        stream.work = work
        # To keep up with a video, pyglet drops and repeats samples, which clicks.
        stream.get_audio_time_diff = lambda _: (0, False)


@cache
def _read(name: str) -> tuple[int, bytes]:
    with wave.open(str(bundled("assets") / "sounds" / f"{name}.wav")) as file:
        return file.getframerate(), file.readframes(file.getnframes())
