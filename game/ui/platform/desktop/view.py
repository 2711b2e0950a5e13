"""The events that the window sends to its current screen, besides arcade's own."""

from collections.abc import Hashable

import arcade


class View(arcade.View):
    slows_when_idle = False
    """Whether a few updates a second will do while nothing changes."""

    def update_timers(self, delta_time: float) -> None:
        """Called every frame, separately from `on_update`."""

    def is_bound(self, symbol: int) -> bool:
        """Whether this key now steers a game."""
        return False

    def on_mouse_cancel(self) -> None:
        """A second button went down during a drag. The first one's release comes next."""

    def hold(self, source: Hashable, control: str) -> None:
        """A control went down. `source` is its key or its gamepad button."""

    def release(self, source: Hashable) -> None:
        """That key or button came up."""

    def release_all(self) -> None:
        """End every hold and gesture."""

    def on_deactivate(self) -> None:
        self.release_all()
