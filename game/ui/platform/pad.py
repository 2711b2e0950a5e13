"""Sticks and buttons, on a gamepad or on a screen, as presses and releases of controls."""

import math
from collections.abc import Callable, Hashable

Press = Callable[[Hashable, str], None]
Release = Callable[[Hashable], None]

BUTTONS = ("A", "B", "X", "Y", "LB", "RB", "LT", "RT")
"""Those that can be bound, in the order of the Gamepad API. The screen says what each does."""
MENU_BUTTONS = {"A": "attack", "X": "attack", "B": "back"}
_DIRECTIONS = {"right": 0, "up": 90, "left": 180, "down": 270}
# Hysteresis, so that a stick resting on a boundary does not press and release over and over.
_TILT_TO_PRESS, _TILT_TO_HOLD = 0.5, 0.35
_DEGREES_OF_SLACK = 6


class Pad:
    def __init__(self, press: Press, release: Release) -> None:
        self._press, self._release = press, release
        self._held: list[tuple[str, str]] = []
        self._headings: dict[str, int | None] = {}
        self._closed = False

    def tilt(self, stick: str, right: float, up: float) -> None:
        """A stick or a cross of buttons is at this place, from -1 to 1 each way."""
        self._headings[stick] = heading = _heading(right, up, self._headings.get(stick))
        self.hold(stick, _directions(heading))

    def hold(self, part: str, controls: list[str]) -> None:
        """This part of the pad now holds these controls, and no others."""
        for held in [each for each in self._held if each[0] == part and each[1] not in controls]:
            self._held.remove(held)
            self._release((self, *held))
        for control in controls:
            if (part, control) not in self._held and not self._closed:  # A press may close it.
                self._held.append((part, control))
                self._press((self, part, control), control)

    def close(self) -> None:
        self._closed = True
        while self._held:
            self._release((self, *self._held.pop()))


def _heading(right: float, up: float, last: int | None) -> int | None:
    """The nearest of eight directions, in degrees, or None near the centre."""
    if (tilt := math.hypot(right, up)) < _TILT_TO_PRESS:
        return last if tilt >= _TILT_TO_HOLD else None
    angle = math.degrees(math.atan2(up, right))
    if last is not None and _apart(angle, last) <= 22.5 + _DEGREES_OF_SLACK:
        return last
    return round(angle / 45) * 45


def _directions(heading: int | None) -> list[str]:
    if heading is None:
        return []
    return [name for name, angle in _DIRECTIONS.items() if _apart(heading, angle) < 90]


def _apart(one: float, other: float) -> float:
    return abs(math.remainder(one - other, 360))
