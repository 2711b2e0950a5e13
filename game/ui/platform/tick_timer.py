"""Turning frames of any length into whole ticks."""

from game.core.ticks import TICKS_PER_SECOND

_MOST_CATCH_UP = 6


class TickTimer:
    def __init__(self) -> None:
        self._owed = 0.0

    def ticks_due(self, delta_time: float, speed: float = 1.0) -> int:
        ticks = min(delta_time * TICKS_PER_SECOND, _MOST_CATCH_UP) * speed
        self._owed += ticks
        # A frame that is nearly on time gets exactly one tick, or motion would stutter.
        due = 1 if abs(self._owed - 1) < 0.9 and ticks > 0.5 else int(self._owed)
        self._owed -= due
        return due
