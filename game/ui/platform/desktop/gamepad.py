"""Gamepads, as presses and releases of the game's controls."""

import importlib
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyglet
from pyglet.math import Vec2

from game.ui.platform.desktop.device_log import tolerating
from game.ui.platform.pad import BUTTONS, Pad, Press, Release

_POLL_SECONDS = 0.25
_PYGLETS_NAMES = (
    "a",
    "b",
    "x",
    "y",
    "leftshoulder",
    "rightshoulder",
    "lefttrigger",
    "righttrigger",
)
_BUTTONS = {**dict(zip(_PYGLETS_NAMES, BUTTONS, strict=True)), "start": "pause"}
_TRIGGER_PULL = 0.3  # Low, as pyglet gives only 0.5 for a full pull on an axis that is signed.
_LINUX_DEVICES = Path("/dev/input")


class Gamepads:
    """Every pad that is plugged in, now or later."""

    def __init__(self, press: Press, release: Release, unplugged: Callable[[], None]) -> None:
        self._press, self._release, self._unplugged = press, release, unplugged
        self._pads: dict[Any, _Pad] = {}
        self._manager: Any = None
        with tolerating("look for gamepads"):  # Not translated
            self._manager = _new_manager()
        # Poll, since after on_disconnect pyglet on Linux still reads a pad that was closed in it.
        pyglet.clock.schedule_interval(self._poll, _POLL_SECONDS)
        self._poll(0)

    def close(self) -> None:
        pyglet.clock.unschedule(self._poll)
        self._manager = None
        while self._pads:
            self._pads.popitem()[1].close()

    def _poll(self, _: float) -> None:
        present = self._manager.get_controllers() if self._manager else []
        gone = [each for each, pad in self._pads.items() if each not in present or pad.failed]
        for controller in gone:
            self._pads.pop(controller).close()
        for controller in present:
            if controller not in self._pads and controller not in gone and _open(controller):
                self._pads[controller] = _Pad(controller, self._press, self._release)
        if gone:
            self._unplugged()


class _Pad(Pad):
    """One open controller, and what is held on it."""

    def __init__(self, controller: Any, press: Press, release: Release) -> None:
        super().__init__(press, release)
        self._controller = controller
        # A DirectInput device never says that it is open.
        self._said_open = controller.device.is_open
        controller.push_handlers(self)

    @property
    def failed(self) -> bool:
        """pyglet closes a device that it fails to read."""
        return bool(self._said_open and not self._controller.device.is_open)

    def on_button_press(self, _: object, button: str) -> None:
        if button in _BUTTONS:
            self.hold(button, [_BUTTONS[button]])

    def on_button_release(self, _: object, button: str) -> None:
        self.hold(button, [])

    def on_trigger_motion(self, _: object, trigger: str, pull: float) -> None:
        self.hold(trigger, [_BUTTONS[trigger]] if pull > _TRIGGER_PULL else [])

    def on_dpad_motion(self, _: object, tilt: Vec2) -> None:
        self.tilt("dpad", tilt.x, tilt.y)

    def on_stick_motion(self, _: object, stick: str, tilt: Vec2) -> None:
        # Up is positive here on every platform, which is not so of `Controller.lefty`.
        if stick == "leftstick":
            self.tilt(stick, tilt.x, tilt.y)

    def close(self) -> None:
        self._controller.remove_handlers(self)
        with tolerating("close a gamepad"):
            self._controller.device.close()
        super().close()


def _open(controller: Any) -> bool:
    with tolerating("open a gamepad"):
        controller.device.open()  # The controller's own `open` also sets up rumble, which can fail.
        return True
    with tolerating("close a gamepad"):
        controller.device.close()
    return False


def _new_manager() -> Any:
    if sys.platform == "linux":
        return _LinuxManager()
    with warnings.catch_warnings(action="ignore"):
        return importlib.import_module("pyglet.input").ControllerManager()


class _LinuxManager:
    """Replaces pyglet's manager, which needs /dev/input and never retries an unreadable pad."""

    def __init__(self) -> None:
        importlib.import_module("pyglet.window.xlib")  # pyglet.input omits this when headless.
        self._evdev = importlib.import_module("pyglet.input.linux.evdev")
        self._seen: dict[Path, tuple[object, Any]] = {}

    def get_controllers(self) -> list[Any]:
        before, self._seen = self._seen, {}
        with suppress(OSError):
            for path in sorted(_LINUX_DEVICES.glob("event*")):
                with suppress(OSError):
                    self._seen[path] = self._examine(path, *before.get(path, (None, None)))
        return [controller for _, controller in self._seen.values() if controller]

    def _examine(self, path: Path, last_state: object, controller: Any) -> tuple[object, Any]:
        """Asking a device what it is can take a frame, so ask again only when its file changes."""
        status = path.stat()
        state = (status.st_ino, status.st_mode, status.st_ctime_ns)
        if state == last_state or (controller and controller.device.is_open):
            return last_state, controller
        # pyglet warns of a pad that is not in its list, and then maps it well enough.
        with (
            tolerating("identify an input device"),  # Not translated
            suppress(PermissionError),  # Normal for keyboards and mice.
            warnings.catch_warnings(action="ignore"),
        ):
            return state, self._controller_for(self._evdev.EvdevDevice(None, str(path)))
        return state, None

    def _controller_for(self, device: Any) -> Any:
        """Also accepts a known pad whose buttons are numbered as a joystick's, unlike pyglet."""
        evdev = self._evdev
        keys = {each.event_code for each in device.controls if each.event_type == evdev.EV_KEY}
        # The buttons are checked too, as a pad's touchpad is a separate device with the same id.
        if evdev.BTN_JOYSTICK in keys and (mapping := evdev.get_mapping(device.get_guid())):
            return evdev.Controller(device, mapping)
        return evdev._create_controller(device)
