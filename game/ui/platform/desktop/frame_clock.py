"""Calls a function at a steady rate."""

from collections.abc import Callable

from pyglet.clock import Clock


class FrameClock:
    """Schedules frames at fixed times, so that without vsync there is still one frame to a tick.

    pyglet's `schedule_interval` adds up each call's lateness, so 60 a second comes out as 59.
    """

    def __init__(self, clock: Clock, frame: Callable[[float], object]) -> None:
        self._clock, self._frame = clock, frame
        self._last = self._due = clock.time()
        self.interval = 0.0

    def start(self, interval: float) -> None:
        """The first frame is due at once."""
        self.stop()
        self.interval, self._due = interval, self._clock.time()
        self._clock.schedule_once(self._wake, 0)

    def stop(self) -> None:
        self._clock.unschedule(self._wake)

    def _wake(self, _: float) -> None:
        now = self._clock.time()
        missed = max(0, (now - self._due) // self.interval)
        self._due += self.interval * (1 + missed)
        self._clock.schedule_once(self._wake, self._due - now)
        elapsed, self._last = now - self._last, now
        self._frame(elapsed)
