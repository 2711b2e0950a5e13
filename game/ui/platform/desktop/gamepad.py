"""Gamepads, as presses and releases of the game's controls."""

import importlib
import math
import sys
import warnings
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyglet
from pyglet.math import Vec2

from game.ui.platform.desktop.device_log import tolerating

Press = Callable[[Hashable, str], None]
Release = Callable[[Hashable], None]

_BUTTONS = {"a": "attack", "x": "attack", "b": "back", "start": "pause"}
_DIRECTIONS = {"right": 0, "up": 90, "left": 180, "down": 270}
# Hysteresis, so that a stick resting on a boundary does not press and release over and over.
_TILT_TO_PRESS, _TILT_TO_HOLD = 0.5, 0.35
_DEGREES_OF_SLACK = 6
_POLL_SECONDS = 0.25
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


class _Pad:
    """One open controller, and what is held on it."""

    def __init__(self, controller: Any, press: Press, release: Release) -> None:
        self._controller, self._press, self._release = controller, press, release
        self._held: list[tuple[str, str]] = []
        self._heading: int | None = None
        self._closed = False
        # A DirectInput device never says that it is open.
        self._said_open = controller.device.is_open
        controller.push_handlers(self)

    @property
    def failed(self) -> bool:
        """pyglet closes a device that it fails to read."""
        return bool(self._said_open and not self._controller.device.is_open)

    def on_button_press(self, _: object, button: str) -> None:
        if button in _BUTTONS:
            self._hold(button, [_BUTTONS[button]])

    def on_button_release(self, _: object, button: str) -> None:
        self._hold(button, [])

    def on_dpad_motion(self, _: object, tilt: Vec2) -> None:
        self._hold("dpad", _directions(_heading(tilt, None)))

    def on_stick_motion(self, _: object, stick: str, tilt: Vec2) -> None:
        # Up is positive here on every platform, which is not so of `Controller.lefty`.
        if stick == "leftstick":
            self._heading = _heading(tilt, self._heading)
            self._hold("stick", _directions(self._heading))

    def close(self) -> None:
        self._closed = True
        self._controller.remove_handlers(self)
        with tolerating("close a gamepad"):
            self._controller.device.close()
        while self._held:
            self._release((self, *self._held.pop()))

    def _hold(self, part: str, controls: list[str]) -> None:
        for held in [each for each in self._held if each[0] == part and each[1] not in controls]:
            self._held.remove(held)
            self._release((self, *held))
        for control in controls:
            if (part, control) not in self._held and not self._closed:  # A press may close it.
                self._held.append((part, control))
                self._press((self, part, control), control)


def _heading(tilt: Vec2, last: int | None) -> int | None:
    """The nearest of eight directions, in degrees, or None near the centre."""
    if tilt.length() < _TILT_TO_PRESS:
        return last if tilt.length() >= _TILT_TO_HOLD else None
    angle = math.degrees(math.atan2(tilt.y, tilt.x))
    if last is not None and _apart(angle, last) <= 22.5 + _DEGREES_OF_SLACK:
        return last
    return round(angle / 45) * 45


def _directions(heading: int | None) -> list[str]:
    if heading is None:
        return []
    return [name for name, angle in _DIRECTIONS.items() if _apart(heading, angle) < 90]


def _apart(one: float, other: float) -> float:
    return abs(math.remainder(one - other, 360))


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
