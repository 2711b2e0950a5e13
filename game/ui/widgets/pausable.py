"""The base of the screens on which a game is played, so that they all pause alike."""

from msgspec.structs import replace

from game.core.words import tr
from game.ui.platform.touch_panel import TouchPanel
from game.ui.widgets.menu import Choices, MenuScreen


class PausableScreen(MenuScreen):
    """Esc and Start pause and resume. Losing the focus also pauses, if a clock is running."""

    paused = False

    @property
    def playing(self) -> bool:
        """Whether the controls go to the game, and not to `menu`."""
        return not self.paused

    @property
    def clock_is_running(self) -> bool:
        return self.playing

    @property
    def steered(self) -> bool:
        return self.playing

    def menu(self) -> Choices:
        raise NotImplementedError

    def advance(self, delta_time: float) -> None:
        """Called every frame, unless paused."""

    def on_play_control(self, control: str) -> None:
        """A control went down in play."""

    def set_paused(self, paused: bool) -> None:
        self.paused, self.chosen = paused, 0
        self.held.release_all()
        self.refresh()

    def choices(self) -> Choices:
        return [] if self.playing else self.menu()

    @property
    def escape_label(self) -> str:
        return tr("Pause") if self.playing else tr("Back") if self.paused else ""

    def touch_panel(self) -> TouchPanel:
        return replace(super().touch_panel(), stick=self.steered)

    def on_update(self, delta_time: float) -> None:
        if not self.paused:
            self.advance(delta_time)

    def on_control(self, control: str) -> None:
        if self.playing and control != "pause":
            self.on_play_control(control)
        else:
            super().on_control(control)

    def on_escape(self) -> None:
        self.set_paused(not self.paused)

    def on_deactivate(self) -> None:
        super().on_deactivate()
        if self.clock_is_running:
            self.set_paused(True)
