import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pyglet
import pytest

from game.ui.platform.desktop import device_log, gamepad
from tests.support.pyglet_source import load


@pytest.fixture
def poll(monkeypatch):
    """Polls a manager's pads ten times, and returns how often one seemed to be unplugged."""
    monkeypatch.setattr(device_log, "_entries", {})

    def poll(new_manager):
        unplugged = []
        monkeypatch.setattr(gamepad, "_new_manager", new_manager)
        pads = gamepad.Gamepads(print, print, lambda: unplugged.append(True))
        for _ in range(10):
            pads._poll(0.25)
        pads.close()
        return len(unplugged)

    return poll


def manager_of(device):
    controllers = [MagicMock(device=device)]
    return lambda: SimpleNamespace(get_controllers=lambda: controllers)


def test_a_directinput_pad_is_opened_once_and_pauses_nothing(poll, monkeypatch, home):
    for name in ("win32", "win32.dinput", "win32.constants", "win32.types"):
        monkeypatch.setitem(sys.modules, f"pyglet.libs.{name}", MagicMock())
    monkeypatch.setattr(pyglet.libs, "win32", MagicMock(), raising=False)
    monkeypatch.setitem(sys.modules, "pyglet.input", MagicMock(base=load("pyglet.input.base")))
    monkeypatch.setattr(pyglet, "app", MagicMock(windows=[MagicMock()]))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "ctypes", MagicMock())
        patch.setitem(sys.modules, "pyglet.input.win32.xinput", MagicMock())
        directinput = load("pyglet.input.win32.directinput")
    device = object.__new__(directinput.DirectInputDevice)
    directinput.base.Device.__init__(device, None, "Pad")
    device.controls, device._device = ["a button"], MagicMock()
    assert poll(manager_of(device)) == 0
    assert device._device.Acquire.call_count == 1 and not (home / "logs").exists()


def test_what_a_driver_raises_is_logged_once(poll, home):
    def no_library():
        raise ImportError("no xinput1_4")

    poll(no_library)
    poll(manager_of(MagicMock(open=MagicMock(side_effect=AttributeError("_renamed")))))
    log = (home / "logs" / "devices.log").read_text()
    assert "Could not look for gamepads" in log and "no xinput1_4" in log
    assert log.count("Could not open a gamepad") == 1 and "AttributeError: _renamed" in log


def test_a_log_that_cannot_be_written_stops_nothing(poll, home):
    (home / "logs").touch()
    assert poll(lambda: 1 / 0) == 0
