"""The events that the window sends to its current screen, besides arcade's own."""

from collections.abc import Hashable

import arcade


class View(arcade.View):
    slows_when_idle = False
    """Whether a few updates a second will do while nothing changes."""

    def update_timers(self, delta_time: float) -> None:
        """Called every frame, apart from `on_update`."""

    def hold(self, source: Hashable, control: str) -> None:
        """A control went down. `source` is its key or its gamepad button."""

    def release(self, source: Hashable) -> None:
        """That key or button came up."""

    def release_all(self) -> None:
        """Treat every key as released."""

    def on_deactivate(self) -> None:
        """Releases that happen in another window never reach this one."""
        self.release_all()
