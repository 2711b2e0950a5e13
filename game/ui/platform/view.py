"""The events that a window sends to its current screen."""

from collections.abc import Hashable

from game.ui.platform.touch_panel import TouchPanel


class View:
    slows_when_idle = False
    """Whether a few updates a second will do while nothing changes."""

    def on_show_view(self) -> None: ...

    def on_hide_view(self) -> None: ...

    def on_close(self) -> bool | None:
        """The user is closing the window. True keeps it open."""

    def on_update(self, delta_time: float) -> None: ...

    def update_timers(self, delta_time: float) -> None:
        """Called every frame, separately from `on_update`."""

    def on_draw(self) -> None: ...

    def is_bound(self, symbol: int) -> bool:
        """Whether this key now steers a game."""
        return False

    def on_key_press(self, symbol: int, modifiers: int) -> None: ...

    def on_key_release(self, symbol: int, modifiers: int) -> None: ...

    def on_text(self, text: str) -> None: ...

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None: ...

    def on_mouse_leave(self, x: int, y: int) -> None: ...

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None: ...

    def on_mouse_drag(
        self, x: int, y: int, dx: int, dy: int, _buttons: int, _modifiers: int
    ) -> None: ...

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None: ...

    def on_mouse_cancel(self) -> None:
        """A second button went down during a drag. The first one's release comes next."""

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None: ...

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None: ...

    def touch_panel(self) -> TouchPanel:
        return TouchPanel()

    def on_row(self, index: int, step: int) -> None:
        """A row of the touch panel was tapped: on an arrow, -1 or 1, or else 0."""

    def on_field(self, text: str, start: int, end: int) -> None:
        """The touch panel's field now holds this text, with this part selected."""

    def on_button_press(self, source: Hashable, button: str) -> None:
        """One of a gamepad's `BUTTONS` went down."""

    def hold(self, source: Hashable, control: str) -> None:
        """A control went down. `source` is its key, or its button on a gamepad or the screen."""

    def release(self, source: Hashable) -> None:
        """That key or button came up."""

    def release_all(self) -> None:
        """End every hold and gesture."""

    def on_deactivate(self) -> None:
        self.release_all()
