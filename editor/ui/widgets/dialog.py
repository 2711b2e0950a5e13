"""The base class of modal dialogs."""

from collections.abc import Callable
from pathlib import Path

from editor.ui.widgets.toolkit import Widgets
from game.ui.widgets.screen import Action
from game.ui.widgets.text_field import TextField


class Dialog:
    """Takes all input while it is open."""

    open: Callable[["Dialog | None"], None]
    """Puts another dialog in its place, or none."""
    beneath: "Dialog | None" = None
    field: TextField | None = None
    """Where typing goes."""
    page: object = None
    """What it is showing, if that can change. Part of the screen's `layout_key`."""

    waits = False
    """Whether it waits for other work, so that `poll` must be called in each frame."""

    def poll(self) -> None:
        pass

    def advance(self, seconds: float) -> bool:
        """Move whatever moves in it. Says whether it must be painted again."""
        return False

    def drop(self, path: Path) -> None:
        """Take a file that was dropped on the window, if it has a use for one."""

    def paint(self, ui: Widgets) -> None:
        raise NotImplementedError

    def press(self, keys: str) -> None:
        if keys == "Enter":
            self.submit()
        elif keys == "Esc":
            self.close()

    def submit(self) -> None:
        self.close()

    def show_over(self, dialog: "Dialog") -> None:
        """Open another dialog, and come back to this one when it closes."""
        dialog.beneath = self
        self.open(dialog)

    def on_close(self) -> None:
        """Called when it is closed, or another dialog takes its place."""

    def close(self, then: Action | None = None) -> None:
        self.open(self.beneath)
        if then:
            then()
