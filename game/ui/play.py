"""A run on screen: play, transitions, pause, death and the win."""

import sys
from enum import Enum, auto

from arcade import key

from game.art import colours
from game.dungeon import events
from game.dungeon.tuning import TICKS_PER_SECOND, seconds
from game.dungeon.world import World
from game.level._room import SIDE_NAMES, SIDES, beside
from game.replay.files import keep_recent, recent_path
from game.replay.replay import Recording
from game.ui import hud
from game.ui.keyboard import Keyboard
from game.ui.menu import Choices, MenuScreen
from game.ui.pace import Pace
from game.ui.screen import Action
from game.ui.stage import Stage
from game.ui.transition import Transition

CONTROLS = "Arrows or WASD: move      Space: sword"
_MENU_DELAY = seconds(0.8)  # So that a last frantic swing does not answer the menu.
_NOTICE_TICKS = seconds(12)
_HINT_TICKS = seconds(6)


class Mode(Enum):
    PLAYING = auto()
    PAUSED = auto()
    DEAD = auto()
    WON = auto()


class PlayScreen(MenuScreen):
    leave_label = "Quit to title"
    replay_kind = "run"

    def __init__(self, world: World, leave: Action, notice: str | None = None) -> None:
        super().__init__()
        self._leave = leave
        self._keyboard = Keyboard()
        self._opening_notice = notice
        self._menu_delay = 0
        self.start(world)

    def start(self, world: World) -> None:
        self.world = world
        self.recording = Recording(world)
        self._replay_path = recent_path(self.replay_kind)
        self._stage = Stage(self.canvas)
        self._transition: Transition | None = None
        self._pace = Pace()
        self._switch(Mode.PLAYING)

    def caption(self) -> str:
        return f"Infame - {hud.room_title(self.world)}"

    def hint(self) -> str | None:
        return f"{CONTROLS}      Esc: pause" if self.world.ticks < _HINT_TICKS else None

    def choices(self) -> Choices:
        leave = (self.leave_label, self._leave)
        if self.mode is Mode.PLAYING or self._menu_delay:
            return []
        if self.mode is Mode.DEAD:
            return [("Try again", self._retry), leave]
        if self.mode is Mode.WON:
            return [("Go deeper", self._resume), leave]
        return [("Resume", self._resume), leave, ("Quit game", self._quit)]

    def on_update(self, delta_time: float) -> None:
        for _ in range(self._pace.ticks_due(delta_time)):
            self.tick()
        self.window.set_title(self.caption())

    def tick(self) -> None:
        if self.mode is Mode.PAUSED:
            return
        self.refresh()
        happened: list[events.Event] = []
        if self._transition:
            self._transition.ticks_left -= 1
            if not self._transition.ticks_left:
                self._transition = None
        elif self.mode is Mode.PLAYING:
            happened = self._step()
        self._menu_delay = max(0, self._menu_delay - 1)
        self._stage.advance(self.world.chamber, happened)

    def _step(self) -> list[events.Event]:
        room = self.world.chamber.plan.room
        happened = self.recording.step(self._keyboard.read())
        for event in happened:
            match event:
                case events.Departed(door):
                    self._transition = Transition(self.canvas, room, door)
                    self._stop_short_of_exits()
                case events.Died():
                    self._switch(Mode.DEAD, _MENU_DELAY)
                case events.Won():
                    self._switch(Mode.WON, _MENU_DELAY)
        return happened

    def _stop_short_of_exits(self) -> None:
        """A key still held from the last room must not walk the player straight back out."""
        for side in SIDES:
            if beside(self.world.player.cell, side) in self.world.chamber.plan.exits:
                self._keyboard.let_go(SIDE_NAMES[side])

    def paint(self) -> None:
        if self._transition:
            self._transition.paint(self._stage, self.world.chamber)
        else:
            self._stage.paint(self.world.chamber)
        hud.paint_hud(self.canvas, self.world)
        if choices := self.choices():
            self.paint_menu(hud.paint_card(self.canvas, *self._card(), len(choices)))
        first = self._opening_notice if self.world.threshold.previous is None else None
        notice = self.world.notice or first
        if notice and (self.world.chamber.tick < _NOTICE_TICKS or self.mode is Mode.PAUSED):
            hud.paint_notice(self.canvas, notice, colours.GOLD, hud.EXACT)
        elif not choices and (hint := self.hint()):
            hud.paint_notice(self.canvas, hint, colours.TEXT)

    def _card(self) -> tuple[str, colours.Colour, list[str]]:
        world = self.world
        if self.mode is Mode.DEAD:
            return "You fell", colours.RED, ["You start again at this room's entrance."]
        if self.mode is Mode.PAUSED:
            return "Paused", colours.TEXT, [CONTROLS, f"F11: full screen      Seed: {world.seed}"]
        minutes, rest = divmod(world.ticks // TICKS_PER_SECOND, 60)
        results = f"Time {minutes}:{rest:02}      Slain {world.kills}      Deaths {world.deaths}"
        beaten = world.campaign.manifest.title or "the campaign"
        return "Victory!", colours.GOLD, [f"You have beaten {beaten}.", results]

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.ESCAPE:
            self.on_escape()
        elif self.mode is Mode.PLAYING:
            self._keyboard.press(symbol)
        else:
            super().on_key_press(symbol, modifiers)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._keyboard.release(symbol)

    def on_escape(self) -> None:
        if self.mode in (Mode.PLAYING, Mode.PAUSED):
            self._switch(Mode.PAUSED if self.mode is Mode.PLAYING else Mode.PLAYING)

    def on_deactivate(self) -> None:
        """Releases that happen in another window never reach this one."""
        self._keyboard.let_go()

    def on_hide_view(self) -> None:
        self.keep_replay()

    def on_close(self) -> bool:
        self.keep_replay()
        return False

    def keep_replay(self) -> None:
        if self.world.ticks:
            try:
                keep_recent(self.recording.replay(), self._replay_path)
            except OSError as error:
                print(f"{self._replay_path} was not kept: {error.strerror}.", file=sys.stderr)

    def _quit(self) -> None:
        self.keep_replay()
        self.window.close()

    def _resume(self) -> None:
        self._switch(Mode.PLAYING)

    def _retry(self) -> None:
        self.world.retry()
        self._resume()

    def _switch(self, mode: Mode, menu_delay: int = 0) -> None:
        self.mode, self.chosen, self._menu_delay = mode, 0, menu_delay
        self._keyboard.let_go()
        self.refresh()
        if mode is not Mode.PLAYING:
            self.keep_replay()
