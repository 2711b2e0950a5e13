"""Turning frames of any length into whole ticks."""

from game.core.ticks import TICKS_PER_SECOND

_MOST_CATCH_UP = 6


class TickTimer:
    def __init__(self) -> None:
        self._behind = 0.0
        """Real time not yet counted, in ticks."""
        self._owed = 0.0

    @property
    def share_of_next(self) -> float:
        """How much of the next tick has passed, at a speed below 1."""
        return self._owed

    def ticks_due(self, delta_time: float, speed: float = 1.0) -> int:
        self._behind += min(delta_time * TICKS_PER_SECOND, _MOST_CATCH_UP)
        # A frame that is nearly on time counts as exactly one, or motion would stutter.
        passed = 1 if abs(self._behind - 1) < 0.9 else round(self._behind)
        self._behind -= passed
        due, self._owed = divmod(self._owed + passed * speed, 1)
        return int(due)
