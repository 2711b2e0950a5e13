import threading
import wave
from types import SimpleNamespace

import arcade  # noqa: F401  It sets options that pyglet.media reads on import.
import pytest
from pyglet.media import drivers
from pyglet.media.drivers.base import AbstractAudioPlayer

from game.storage.paths import bundled
from game.ui.platform.desktop import sound
from game.ui.platform.desktop.sound import EFFECTS, MUSIC, Speaker

SOUNDS = bundled("assets") / "sounds"


def samples(name):
    with wave.open(str(SOUNDS / f"{name}.wav")) as file:
        return file.readframes(file.getnframes())


class Stream(AbstractAudioPlayer):
    def __init__(self, device, source, player):
        super().__init__(source, player)
        self.device = device

    def take(self, size):
        # A position far from the player's clock, as a device with a long buffer reports.
        return bytes(self._get_and_compensate_audio_data(size, 10**6).data)

    def set_volume(self, volume):
        self.device.call("set_volume")
        self.volume = volume

    def play(self):
        self.device.playing.append(self)
        self.device.call("play")

    def work(self):
        self.device.call("work")

    def delete(self):
        if self in self.device.playing:
            self.device.playing.remove(self)
        self.device.call("delete")

    def prefill_audio(self):
        self.device.buffers.add(self)

    def clear(self):
        self.device.buffers.discard(self)
        self.device.call("clear")

    stop = get_play_cursor = lambda self: None


class Device:
    """An audio driver under pyglet's real Player."""

    def __init__(self):
        self.playing, self.buffers, self.opened = [], set(), 0
        self.call = lambda name: None

    def create_audio_player(self, source, player):
        self.call("create")
        self.opened += 1
        return Stream(self, source, player)


@pytest.fixture
def device(monkeypatch):
    device = Device()
    monkeypatch.setattr(drivers, "_audio_driver", device)
    return device


@pytest.fixture
def speaker(device, monkeypatch):
    """A speaker whose clock and thread are in the test's hands."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(sound, "time", clock)
    monkeypatch.setattr(Speaker, "_run", lambda self: None)
    speaker = Speaker()

    def wait(seconds):
        """Returns whether the thread would then sleep until the next request."""
        end = clock.now + seconds
        while clock.now + (pause := speaker._serve(clock.now)) < end:
            clock.now += pause + 1e-9
        clock.now = end
        return pause == float("inf")

    speaker.wait, speaker.clock = wait, clock
    yield speaker
    speaker.close()


def test_the_names_are_those_of_the_files():
    assert {path.stem for path in SOUNDS.glob("*.wav")} == EFFECTS | MUSIC


def test_with_no_device_only_an_unknown_name_is_an_error(monkeypatch, capfd):
    monkeypatch.setattr(drivers, "_audio_driver", None)
    speaker = Speaker()
    speaker.play("hit")
    speaker.play_music("hall")
    speaker.set_volumes(0, 0)
    for call, name in ((speaker.play, "hall"), (speaker.play, "x"), (speaker.play_music, "hit")):
        with pytest.raises(ValueError, match=name):
            call(name)
    speaker.close()
    speaker.close()
    assert capfd.readouterr() == ("", "")


def test_an_effect_plays_whole_and_then_lets_go_of_the_device(speaker, device):
    speaker.play("hit")
    speaker.wait(0.2)
    assert device.playing[0].take(20_000) == samples("hit").ljust(20_000, b"\0")
    assert speaker.wait(1)
    assert device.playing == []


def test_an_effect_plays_once_in_a_tick(speaker, device):
    for name in ["hit"] * 9 + ["hurt"]:
        speaker.play(name)
        speaker.wait(0.001)
    assert device.opened == 2
    speaker.wait(0.1)
    speaker.play("hit")
    speaker.wait(0)
    assert device.opened == 3


def test_a_din_takes_few_streams_and_leaves_none(speaker, device):
    for name in sorted(EFFECTS) * 20:
        speaker.play(name)
        speaker.wait(0.01)
        assert len(device.playing) <= 10
    assert speaker.wait(3)
    assert (device.opened, device.playing, device.buffers) == (20 * len(EFFECTS), [], set())


def test_an_effect_that_the_device_held_up_is_dropped(speaker, device):
    speaker.play("hit")
    speaker.clock.now += 5
    speaker.wait(0)
    assert device.opened == 0


def test_music_loops_with_no_sample_lost_or_added(speaker, device):
    speaker.play_music("hall")
    assert speaker.wait(100)
    heard = b"".join(device.playing[0].take(30_002) for _ in range(60))
    assert heard == (samples("hall") * 3)[: len(heard)]


def test_music_goes_on_changes_with_a_fade_and_stops(speaker, device):
    for _ in range(2):
        speaker.play_music("hall")
        speaker.wait(1)
    assert device.opened == 1
    speaker.play_music("dungeon")
    speaker.wait(0.1)
    assert 0 < device.playing[0].volume < 1
    speaker.wait(1)
    (stream,) = device.playing
    assert (stream.volume, stream.take(4000)) == (1, samples("dungeon")[:4000])
    speaker.play_music(None)
    assert speaker.wait(1)
    assert device.playing == []


def test_volumes_reach_what_is_playing_and_zero_plays_nothing(speaker, device):
    speaker.play_music("hall")
    speaker.wait(1)
    speaker.play("win")
    speaker.wait(0.1)
    speaker.set_volumes(7, 0.5)
    speaker.wait(0.1)
    assert [stream.volume for stream in device.playing] == [0.25, 1]
    speaker.set_volumes(0, -1)
    speaker.play("hit")
    assert speaker.wait(3)
    assert (device.opened, device.playing) == (2, [])
    speaker.set_volumes(0, 1)
    speaker.wait(1)
    assert [stream.volume for stream in device.playing] == [1]


@pytest.mark.parametrize("failing", ["create", "set_volume", "play", "work", "clear", "delete"])
def test_a_device_may_fail_and_come_back(speaker, device, failing, capfd, home, monkeypatch):
    monkeypatch.setattr("game.ui.platform.desktop.device_log._entries", {})

    def fail(name):
        if name == failing:
            raise OSError(name)

    speaker.play_music("hall")
    speaker.wait(1)
    device.call = fail
    device.playing[0].work()
    speaker.play("hit")
    speaker.play_music("dungeon")
    assert speaker.wait(2)
    device.call = lambda name: None
    speaker.play("hit")
    speaker.wait(2)
    assert [stream.take(4000) for stream in device.playing] == [samples("dungeon")[:4000]]
    assert capfd.readouterr() == ("", "")
    assert f"OSError: {failing}" in (home / "logs" / "devices.log").read_text()


def test_a_device_that_hangs_holds_up_neither_the_game_nor_its_exit(device, monkeypatch):
    hung, freed, skipped = threading.Event(), threading.Event(), []
    device.call = lambda name: name == "play" and (hung.set(), freed.wait())
    hooks = SimpleNamespace(register=lambda hook: None, unregister=skipped.append)
    monkeypatch.setattr(sound, "atexit", hooks)
    monkeypatch.setattr(sound, "_EXIT_PATIENCE", 0)
    speaker = Speaker()
    speaker.play_music("hall")
    assert hung.wait(60)
    speaker.play("hit")
    speaker.set_volumes(0.5, 0.5)
    speaker.close()
    assert drivers._delete_audio_driver in skipped
    freed.set()
    speaker._thread.join(60)
    assert (speaker._thread.is_alive(), device.playing) == (False, [])
