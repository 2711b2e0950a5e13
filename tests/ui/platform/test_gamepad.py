import math
import os
import subprocess
import sys
from collections import Counter
from types import SimpleNamespace

import arcade  # noqa: F401  It sets options that pyglet.input reads on import.
import pyglet
import pytest

from game.ui.platform.desktop import gamepad
from game.ui.platform.desktop.gamepad import Gamepads

if sys.platform != "linux":
    pytest.skip("the pads here are Linux devices", allow_module_level=True)

KEY, AXIS = 1, 3
BUTTONS = {"a": 304, "b": 305, "x": 307, "y": 308, "lb": 310, "rb": 311, "view": 314, "start": 315}
X, Y, RIGHT_X, HAT_X, HAT_Y = 0, 1, 3, 16, 17
XBOX_360 = (3, 0x45E, 0x28E, 0x114)


class FakePads:
    """pyglet's real Linux device and Controller, reading a pipe. Only the ioctls are made up."""

    def __init__(self, folder, monkeypatch):
        gamepad._LinuxManager()
        self.evdev = evdev = sys.modules["pyglet.input.linux.evdev"]
        self.folder, self.pipes, self.held, self.pressed = folder, {}, {}, []
        self.identity, self.asked = XBOX_360, 0
        self.codes = {0: [KEY, AXIS], KEY: BUTTONS.values(), AXIS: [*range(6), HAT_X, HAT_Y]}
        for name in ("EVIOCGNAME", "EVIOCGPHYS", "EVIOCGUNIQ"):
            monkeypatch.setattr(evdev, name, lambda _: b"Pad")
        monkeypatch.setattr(evdev, "EVIOCGID", self._identify)
        monkeypatch.setattr(evdev, "EVIOCGBIT", self._list_codes)
        monkeypatch.setattr(evdev, "EVIOCGABS", self._describe_axis)
        monkeypatch.setattr(gamepad, "_LINUX_DEVICES", folder)
        self.now = 0
        clock = pyglet.clock.Clock(lambda: self.now)
        monkeypatch.setattr(gamepad, "pyglet", SimpleNamespace(clock=clock))
        self.pads = Gamepads(self.press, self.held.pop, lambda: self.pressed.append("gone"))

    def _identify(self, _):
        self.asked += 1
        return self.evdev.InputID(*self.identity)

    def _list_codes(self, _, kind, bits):
        for code in self.codes[kind]:
            bits[code // 8] |= 1 << code % 8

    def _describe_axis(self, _, code):
        reach = 1 if code >= HAT_X else 32767
        return self.evdev.InputABSInfo(0, -reach, reach)

    def press(self, source, control):
        assert source not in self.held
        self.held[source] = control
        self.pressed.append(control)

    @property
    def holding(self):
        return sorted(self.held.values())

    @property
    def devices(self):
        watched = pyglet.app.platform_event_loop.select_devices
        return [each for each in watched if isinstance(each, self.evdev.EvdevDevice)]

    def wait(self):
        self.now += 1
        gamepad.pyglet.clock.tick()

    def plug(self, name="event0"):
        self.folder.mkdir(exist_ok=True)
        os.mkfifo(self.folder / name)
        self.pipes[name] = os.open(self.folder / name, os.O_RDWR)
        self.wait()

    def unplug(self, name="event0"):
        os.close(self.pipes.pop(name))
        (self.folder / name).unlink()
        self.wait()

    def send(self, kind, values, name="event0"):
        for event in [*((kind, *each) for each in values.items()), (0, 0, 0)]:
            os.write(self.pipes[name], self.evdev.InputEvent(self.evdev.Timeval(), *event))
        for device in self.devices:
            if device.poll():
                device.select()

    def tilt(self, degrees, amount=1):
        x, y = (round(32767 * amount * f(math.radians(degrees))) for f in (math.cos, math.sin))
        self.send(AXIS, {X: x, Y: -y})
        return self.holding


@pytest.fixture
def fake(tmp_path, monkeypatch):
    fake = FakePads(tmp_path / "input", monkeypatch)
    yield fake
    fake.pads.close()
    for pipe in fake.pipes.values():
        os.close(pipe)
    assert (fake.held, fake.devices) == ({}, [])


@pytest.mark.parametrize(
    ("button", "controls"),
    [("a", ["A"]), ("x", ["X"]), ("y", ["Y"]), ("rb", ["RB"]), ("start", ["pause"]), ("view", [])],
)
def test_buttons(fake, button, controls):
    fake.plug()
    fake.send(KEY, {BUTTONS[button]: 1})
    assert fake.holding == controls
    fake.send(KEY, {BUTTONS[button]: 0})
    assert fake.holding == []


def test_a_trigger_is_a_button_once_it_is_pulled_far(fake):
    fake.plug()
    held = [fake.send(AXIS, {5: pull}) or fake.holding for pull in (1000, 32767, 0)]
    assert held == [[], ["RT"], []]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("identity", [XBOX_360, (3, 0xFFF1, 0xFFF2, 1)], ids=["listed", "unknown"])
def test_the_dpad_and_the_left_stick_agree_and_are_held_apart(fake, identity):
    fake.identity = identity
    fake.plug()
    fake.send(AXIS, {HAT_X: -1, HAT_Y: -1, Y: -32767, RIGHT_X: 32767})
    assert fake.holding == ["left", "up", "up"]
    fake.send(AXIS, {HAT_X: 1, HAT_Y: 1})
    assert fake.holding == ["down", "right", "up"]


def test_a_listed_pad_whose_buttons_are_numbered_as_a_joysticks(fake):
    fake.identity = (3, 0x79, 0x11, 0x110)
    fake.codes |= {KEY: range(288, 298), AXIS: [X, Y]}
    fake.plug()
    mapping = fake.evdev.get_mapping("03000000790000001100000010010000")
    for button in ("a", "b", "start"):
        fake.send(KEY, {288 + mapping[button].index: 1})
        fake.send(KEY, {288 + mapping[button].index: 0})
    assert fake.pressed == ["A", "B", "pause"]
    assert [fake.tilt(45), fake.tilt(225), fake.tilt(0, 0)] == [
        ["right", "up"],
        ["down", "left"],
        [],
    ]


def test_a_listed_pads_touchpad_is_no_pad(fake):
    fake.codes[KEY] = [272, 325, 330]
    fake.plug()
    assert not fake.pads._pads


def test_the_stick_has_eight_even_directions(fake):
    fake.plug()
    turn = [tuple(fake.tilt(degrees)) for degrees in range(720)][360:]
    assert list(Counter(turn).values()) == [45] * 8
    assert turn[::90] == [("right",), ("up",), ("left",), ("down",)]
    assert turn[225] == ("down", "left")


def test_the_stick_has_a_dead_zone_and_does_not_chatter(fake):
    fake.plug()
    assert fake.tilt(0, 0.4) == []
    for degrees, amount in [(0, 0.55), (0, 0.4), (0, 1), (20, 1), (25, 1), (20, 1), (25, 1)]:
        assert fake.tilt(degrees, amount) == ["right"]
    # As it springs back, one axis reaches the centre before the other.
    assert fake.tilt(0, 0) == []
    assert fake.pressed == ["right"]


def test_a_pad_as_macos_and_directinput_give_it(fake):
    from pyglet.input import base
    from pyglet.input.controller import _parse_mapping

    hat, y = base.AbsoluteAxis("hat", 0, 7), base.AbsoluteAxis("y", 0, 255)
    device = base.Device(None, "Pad")
    device.get_controls = lambda: [hat, y]
    present = [base.Controller(device, _parse_mapping("0,Pad,dpup:h0.1,lefty:a0"))]
    fake.pads._manager = SimpleNamespace(get_controllers=lambda: present)
    fake.wait()
    hat.value, y.value = 3, 0
    assert fake.holding == ["down", "right", "up"]
    controller = present.pop()
    fake.wait()
    present.append(controller)  # Windows gives the same one again.
    fake.wait()
    hat.value = 6
    assert fake.pressed == ["right", "down", "up", "gone", "left"]


def test_unplugging_lets_go_of_that_pad_and_says_so_once(fake):
    assert not fake.pads._pads
    for name in ("event0", "event1"):
        fake.plug(name)
        fake.send(KEY, {BUTTONS["a"]: 1}, name)
    fake.tilt(0)
    fake.unplug()
    fake.wait()
    assert (fake.holding, fake.pressed.count("gone")) == (["A"], 1)
    fake.unplug("event1")
    fake.folder.rmdir()
    fake.wait()
    assert not fake.pads._pads
    fake.plug()
    assert fake.pads._pads
    assert fake.tilt(90) == ["up"]


def test_a_pad_that_fails_to_read_counts_as_unplugged(fake):
    fake.plug()
    fake.tilt(0)
    fake.devices[0].select()
    fake.wait()
    assert (fake.holding, fake.pressed) == ([], ["right", "gone"])


def test_each_device_is_examined_and_opened_once(fake):
    fake.plug()
    fake.codes[KEY] = [30]
    fake.plug("event1")
    (fake.folder / "event0").chmod(0o660)
    fake.wait()
    assert (fake.asked, len(fake.devices)) == (2, 1)


@pytest.mark.parametrize("step", ["__init__", "open"])
def test_a_pad_that_cannot_be_opened_is_used_once_it_can(fake, monkeypatch, step):
    def refuse(*_):
        raise PermissionError

    with monkeypatch.context() as patch:
        patch.setattr(fake.evdev.EvdevDevice, step, refuse)
        fake.plug()
    assert not fake.pads._pads
    (fake.folder / "event0").chmod(0o660)
    fake.wait()
    assert fake.tilt(180) == ["left"]


def test_closing_lets_go_without_pausing_even_in_the_middle_of_a_press(fake):
    fake.pads._press = lambda *pressed: (fake.press(*pressed), fake.pads.close())
    fake.plug()
    fake.tilt(45)
    fake.wait()
    assert (fake.pressed, fake.holding, fake.pads._pads) == (["right"], [], {})


def test_pads_are_looked_for_with_no_display(tmp_path):
    script = (
        "import arcade, pathlib, sys; from game.ui.platform.desktop import gamepad\n"
        "gamepad._LINUX_DEVICES = pathlib.Path(sys.argv[1])\n"
        "pads = gamepad.Gamepads(print, print, print); print(pads._manager.get_controllers())"
    )
    env = {**os.environ, "ARCADE_HEADLESS": "1", "DISPLAY": ""}
    done = subprocess.run([sys.executable, "-c", script, tmp_path], env=env, capture_output=True)
    assert done.stdout == b"[]\n", done.stderr
