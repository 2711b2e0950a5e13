"""The screen on which a maze is run."""

from collections.abc import Callable
from typing import NamedTuple

from game.core import colours
from game.core.cells import DIRECTIONS
from game.core.words import tr
from game.labyrinth.run import Run
from game.labyrinth.steering import Steering
from game.ui.labyrinth import hud
from game.ui.labyrinth.maze_view import MazeView
from game.ui.labyrinth.sizes import maze_caption, size_words
from game.ui.platform.bindings import control_names
from game.ui.platform.device import Device
from game.ui.platform.tick_timer import TickTimer
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.panels import Card
from game.ui.widgets.pausable import PausableScreen
from game.ui.widgets.screen import Action

NAME = "Labirint Legends"  # Not translated
TITLE = f"Infame - {NAME}"
_ENDING_TICKS = 75
_SOUNDS = {"banana": "slip", "duel": "clash", "guard": "die", "exit": "win", "ignored": "spell"}


class NextActions(NamedTuple):
    """Where a player can go from a run, or from its result."""

    retry: Action
    new_maze: Action
    leave: Action


class RaceScreen(PausableScreen):
    music = "dungeon"

    def __init__(
        self, par: Run, next_actions: NextActions, finish: Callable[[Run, Run], Action]
    ) -> None:
        """A race in the maze of `par`, with its runner.

        `finish` takes the run and the par, stores the result, and returns the action that shows it.
        """
        super().__init__()
        self.run, self._par = Run(par.maze, par.runner), par
        self._next, self._finish = next_actions, finish
        self._steering = Steering(self.run)
        self._view = MazeView(self.canvas, self.run)
        self._timer = TickTimer()
        self._show_result: Action | None = None
        self._ending = _ENDING_TICKS

    def menu(self) -> Choices:
        return [
            Choice(tr("Resume"), self.on_escape),
            Choice(tr("Start again"), self._next.retry),
            Choice(tr("New maze"), self._next.new_maze),
            Choice(tr("Give up"), self._next.leave),
        ]

    def advance(self, delta_time: float) -> None:
        for _ in range(self._timer.ticks_due(delta_time)):
            self._tick()
        self._set_title()
        if self._show_result and self._ending <= 0:
            self._show_result()

    def _tick(self) -> None:
        self.refresh()
        happened = self._steering.tick([way for way in DIRECTIONS if way in self.held])
        self._view.effects.advance(happened, self.window.settings.flashes)
        for event in happened:
            self.window.speaker.play(_SOUNDS.get(event.name, event.name))
        if self._show_result:
            self._ending -= 1
        elif self.run.over:
            # Stored now, since the window may be closed before the result is shown.
            self._show_result = self._finish(self.run, self._par)

    def paint(self) -> None:
        window, run = self.window, self.run
        keys = control_names(window.settings, window.device)["move"]
        self._view.paint(window.settings.shake)
        hud.paint_legend(self.canvas)
        hud.paint_status(self.canvas, run, self._par, keys)
        if self.paused:
            maze = maze_caption(run.maze.size, run.maze.seed)
            lines = [tr("{keys}: tap to step, hold to run", keys=keys), maze]
            if window.device is Device.TOUCH:
                lines[0] = tr("Flick a thumb to step, or drag and hold to run")
            card = Card(tr("Paused"), colours.TEXT, lines)
            self.paint_menu(card.paint(self.canvas, len(self.choices())))

    @property
    def clock_is_running(self) -> bool:
        return self.playing and self.run.ticks > 0 and not self.run.over

    def on_play_control(self, control: str) -> None:
        if control in DIRECTIONS:
            self._steering.press(control)

    def on_escape(self) -> None:
        if self.run.over:
            self._ending = 0
        else:
            super().on_escape()

    def set_paused(self, paused: bool) -> None:
        super().set_paused(paused)
        self._steering.forget()
        self._set_title()

    def _set_title(self) -> None:
        maze, state = self.run.maze, f" - {tr('Paused')}" if self.paused else ""
        self.window.set_title(f"{TITLE} - {size_words(maze.size).maze} {maze.seed}{state}")
