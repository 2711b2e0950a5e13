"""The screen on which the dungeon is played, with its transitions, pause, death and win."""

from enum import Enum, auto
from functools import cached_property

from game.core import colours
from game.core.cells import SIDE_NAMES, SIDES, beside
from game.core.ticks import seconds
from game.core.words import mark, tr
from game.dungeon.progress.gems import Gems
from game.dungeon.replay.files import keep_recent, recent_path
from game.dungeon.replay.replay import Recording
from game.dungeon.rules import events
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.world import World
from game.storage.json_store import not_saved
from game.ui.dungeon.effects.painter import RoomPainter
from game.ui.dungeon.effects.room_effects import freeze_ticks
from game.ui.dungeon.play import hud, story
from game.ui.dungeon.play.medals import out_of
from game.ui.dungeon.play.room_view import RoomView
from game.ui.dungeon.play.run_map import RunMap
from game.ui.dungeon.play.sounds import music_of, sounds_of
from game.ui.dungeon.play.transition import Transition
from game.ui.platform.desktop.bindings import control_names
from game.ui.platform.tick_timer import TickTimer
from game.ui.settings.screen import SettingsScreen
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.panels import paint_card, paint_notice
from game.ui.widgets.pausable import PausableScreen
from game.ui.widgets.screen import Action

MENU_DELAY = seconds(1)  # So that a last frantic swing does not answer the menu.
_NOTICE_TICKS = seconds(8)
_KEYS = mark("{move}: move      {attack}: sword      {full_screen}: full screen")
Figures = list[tuple[str, str]]


class Mode(Enum):
    PLAYING = auto()
    DEAD = auto()
    WON = auto()


class PlayScreen(PausableScreen):
    """Stores only the replay. A campaign, an endless run and a playtest each subclass it."""

    music: str | None = "dungeon"
    leave_label = mark("Quit to title")
    replay_kind = "run"
    restarts = True
    timer_settings: tuple[str, ...] = ("always",)
    """Those under which it shows a clock."""
    waiting = False
    """Whether the room stands still until the player's first move."""

    def __init__(self, world: World, leave: Action, notice: str | None = None) -> None:
        super().__init__()
        self._leave = leave
        self._opening_notice = notice
        self._menu_delay = 0
        self.start(world)
        self._story = story.introduction(world)

    def start(self, world: World) -> None:
        self.world = world
        self.recording = Recording(world)
        self._first_room = world.checkpoint.rooms_entered
        self._replay_path = recent_path(self.replay_kind)
        self.view = RoomView(self.canvas, world.campaign.manifest)
        self._transition: Transition | None = None
        self._frozen = 0
        self._story = None
        self._room_text = story.RoomText(world)
        self._timer = TickTimer()
        self._phase: int | None = None
        self.switch(Mode.PLAYING)

    def room_title(self) -> str:
        return hud.room_title(self.world)

    def won_title(self) -> str:
        return story.title_of(self.world.campaign.manifest) or tr("Campaign complete")

    def timer_text(self) -> str:
        return hud.exact_time(self.world.ticks)

    def caption(self) -> str:
        return f"Infame - {self.room_title()}"

    def figures(self) -> Figures:
        return self.figures_for(self.world.ticks, self.world.deaths)

    def pause_figures(self) -> Figures:
        return [*self.figures()[:3], (tr("Seed"), str(self.world.seed))]

    def figures_for(self, ticks: int, deaths: int) -> Figures:
        time, kills = hud.clock_time(ticks), self.world.kills
        return [(tr("Time"), time), (tr("Deaths"), str(deaths)), (tr("Slain"), str(kills))]

    def menu(self) -> Choices:
        if self._story and not self._menu_delay:
            return [Choice(self._story.label, self._turn_page)]
        leave = Choice(tr(self.leave_label), self._leave)
        return [] if self._menu_delay else [*self.continue_choices(), leave, *self.quit_choices()]

    def continue_choices(self) -> Choices:
        if self.mode is Mode.DEAD:
            return [Choice(tr("Try again"), self._retry)]
        if self.mode is Mode.WON:
            return [Choice(tr("Go deeper"), self._resume)]
        settings = Choice(tr("Settings"), lambda: SettingsScreen(self.show).show())
        restart = [Choice(tr("Restart room"), self.restart_room)] if self.restarts else []
        return [Choice(tr("Resume"), self._resume), *restart, settings]

    def quit_choices(self) -> Choices:
        return [Choice(tr("Quit game"), self._quit)] if self.paused else []

    def advance(self, delta_time: float) -> None:
        for _ in range(self._timer.ticks_due(delta_time)):
            self.tick()
        self.window.set_title(self.caption())

    def tick(self) -> None:
        self.refresh()
        happened: list[events.Event] = []
        if self._transition and self.mode is not Mode.WON:  # A win is shown in the final room.
            self._transition.ticks_left -= 1
            if not self._transition.ticks_left:
                self._transition = None
        elif self._frozen:
            self._frozen -= 1
        elif self.mode is Mode.PLAYING and not (self._story or self.waiting):
            self._room_text.ticks_left -= self._shows_room_text
            room = self.world.room_state.room
            happened = self.recording.step(self.read_controls())
            for event in happened:
                if isinstance(event, events.Departed):
                    self._transition = Transition(self.canvas, room, event.exit)
            self._frozen = freeze_ticks(happened, self.world.room_state)
            self.react(happened)
            self._follow_the_boss()
        self._menu_delay = max(0, self._menu_delay - 1)
        self.view.advance(self.world.room_state, happened)

    def read_controls(self) -> Controls:
        down = self.held.read()
        return Controls(*(name in down for name in Controls._fields))

    def react(self, happened: list[events.Event]) -> None:
        """Called after each step of the rules."""
        for sound in sounds_of(happened, self.world.room_state):
            self.window.speaker.play(sound)
        for event in happened:
            match event:
                case events.Departed():
                    self._stop_short_of_exits()
                    self._room_text.enter()
                case events.Died():
                    self.switch(Mode.DEAD, MENU_DELAY)
                case events.Won():
                    self._story = self.closing_story()
                    self.switch(Mode.WON, MENU_DELAY)

    def closing_story(self) -> story.Story | None:
        return story.ending(self.world)

    def _follow_the_boss(self) -> None:
        """A boss is heard as each phase begins, and may have its own music."""
        fighting = self.mode is not Mode.WON
        boss = self.world.room_state.boss if fighting else None
        if boss and boss.phase != self._phase:
            self.window.speaker.play(boss.type.sounds.new_phase)
        self._phase = boss.phase if boss else None
        if self.music:
            self.music = music_of(self.world, with_enemies=fighting)
            self.window.speaker.play_music(self.music)

    def _stop_short_of_exits(self) -> None:
        """A key still held from the last room must not walk the player straight back out."""
        for side in SIDES:
            if beside(self.world.player.cell, side) in self.world.room_state.plan.exits:
                self.held.release_all(SIDE_NAMES[side])

    def paint(self) -> None:
        canvas, world, choices = self.canvas, self.world, self.choices()
        if self._transition:
            self._transition.paint(self.view, world.room_state)
        else:
            self.view.paint(world.room_state)
            self.paint_over_room(self.view.painter)
        if self.mode is Mode.WON:
            hud.paint_hud(canvas, world, self.won_title(), goal=False)
        else:
            timed = self.window.settings.timer in self.timer_settings
            hud.paint_hud(canvas, world, self.room_title(), timer=self.timer_text() * timed)
        if self._story and choices:
            self.paint_menu(self._story.paint(canvas), 100)
            return
        if self.paused:
            hud.paint_pause(self, self._map, self.pause_figures(), self.in_own_keys(_KEYS))
        elif choices:
            self.paint_outcome()
        if notice := self._notice:
            paint_notice(canvas, notice, () if choices else world.room_state.plan.exits)
        if self._shows_room_text:
            self._room_text.paint(canvas, world.room_state.plan.exits)
        elif self.has_room_for_hint:
            self.paint_hint()

    @property
    def _notice(self) -> str | None:
        world = self.world
        if world.room_state.tick >= _NOTICE_TICKS and not self.paused:
            return None
        first = self._opening_notice if world.checkpoint.rooms_entered == self._first_room else None
        return world.notice or first

    @property
    def _shows_room_text(self) -> bool:
        return self._room_text.ticks_left > 0 and self._strip_is_free

    @property
    def has_room_for_hint(self) -> bool:
        return self._strip_is_free and not self._room_text.ticks_left

    @property
    def _strip_is_free(self) -> bool:
        return self.playing and not (self._notice or self.window.notifications.current)

    @property
    def playing(self) -> bool:
        return self.mode is Mode.PLAYING and not (self.paused or self._story)

    def paint_hint(self) -> None:
        """Called when the screen has room for a hint."""

    def paint_over_room(self, painter: RoomPainter) -> None:
        """Called after the room and its bodies are painted."""

    def paint_outcome(self) -> None:
        heading, colour, line, figures = self.outcome()
        top = paint_card(self.canvas, heading, colour, [line], len(self.choices()), figures)
        self.paint_menu(top)

    def outcome(self) -> tuple[str, colours.Colour, str, Figures]:
        """What the card says after a death or a win."""
        if self.mode is Mode.DEAD:
            return tr("You died"), colours.RED, tr("You start again at this room's entrance."), []
        title = story.title_of(self.world.campaign.manifest)
        line = (
            tr("You have beaten {title}.", title=title)
            if title
            else tr("You have beaten the campaign.")
        )
        total = self.gems.total
        gems = [(tr("Gems"), out_of(self.gems.found(self.world), total))] if total else []
        return tr("Victory!"), colours.GOLD, line, [*self.figures(), *gems]

    @cached_property
    def gems(self) -> Gems:
        return Gems(self.world.campaign)

    def in_own_keys(self, text: str, **places: str) -> str:
        keys = control_names(self.window.settings.keys, self.window.on_gamepad)
        return tr(text, **keys, **places)

    def on_control(self, control: str) -> None:
        if self.paused and control in ("left", "right"):
            self._map.look_round(1 if control == "right" else -1)
        else:
            super().on_control(control)

    def on_escape(self) -> None:
        if self._story:
            self._close_story()
        elif self.mode is Mode.PLAYING:
            self.window.speaker.play("back")
            super().on_escape()

    def set_paused(self, paused: bool) -> None:
        super().set_paused(paused)
        self._apply_settings()
        if paused:
            self._map = RunMap(self.world, self.gems)
        if not self.playing:
            self.keep()

    def on_show_view(self) -> None:
        super().on_show_view()
        self._apply_settings()

    def on_hide_view(self) -> None:
        self.keep()

    def on_close(self) -> bool:
        self.keep()
        return False

    def keep(self) -> None:
        """Store whatever would be lost if the game ended now."""
        if self.world.ticks:
            try:
                keep_recent(self.recording.replay(), self._replay_path)
            except OSError as error:
                self.window.notify(not_saved(self._replay_path, error))

    def _apply_settings(self) -> None:
        settings = self.window.settings
        self.view.shake, self.view.flashes = settings.shake, settings.flashes

    def _quit(self) -> None:
        self.keep()
        self.window.close()

    def _turn_page(self) -> None:
        if self._story and not self._story.turn():
            self._close_story()

    def _close_story(self) -> None:
        self._story = None
        self.set_paused(False)

    def _resume(self) -> None:
        self.switch(Mode.PLAYING)

    def restart_room(self) -> None:
        self._transition, self._frozen = None, 0
        self._resume()
        happened = self.recording.step(Controls(restart=True))
        self.react(happened)
        self.view.advance(self.world.room_state, happened)

    def _retry(self) -> None:
        self.world.retry()
        self._resume()

    def switch(self, mode: Mode, menu_delay: int = 0) -> None:
        self.mode, self._menu_delay = mode, menu_delay
        self.set_paused(False)
