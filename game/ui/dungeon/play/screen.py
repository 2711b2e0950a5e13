"""The screen on which the dungeon is played: its menus, and which of its parts is shown when."""

from collections.abc import Hashable
from contextlib import nullcontext
from enum import Enum, auto
from functools import cached_property, partial

from msgspec.structs import replace

from game.content.tiles import Pickup
from game.core import colours
from game.core.ticks import seconds
from game.core.words import mark, tr
from game.dungeon.progress.campaign_progress import CampaignProgress
from game.dungeon.progress.gems import Gems
from game.dungeon.progress.struggle import Struggle
from game.dungeon.rules import events
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.world import World
from game.dungeon.runs.log import TryLog
from game.storage.preferences.settings import FULL_SPEED
from game.ui.dungeon.effects.painter import RoomPainter
from game.ui.dungeon.play import hud, story
from game.ui.dungeon.play.help import HelpScreen, easier_choice
from game.ui.dungeon.play.medals import out_of
from game.ui.dungeon.play.pause import paint_pause
from game.ui.dungeon.play.playthrough import Playthrough
from game.ui.dungeon.play.run_map import RunMap
from game.ui.dungeon.play.send_runs import send_choices
from game.ui.dungeon.play.smoothing import LastPlaces
from game.ui.dungeon.play.strip import Remark, Strip
from game.ui.dungeon.play.titles import title_of
from game.ui.dungeon.play.ways_out import WayOut, way_out_of
from game.ui.platform.bindings import control_names, restart_key
from game.ui.platform.device import Device
from game.ui.platform.tick_timer import TickTimer
from game.ui.platform.touch_panel import TouchPanel
from game.ui.settings.screen import SettingsScreen
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.panels import Card, Figures
from game.ui.widgets.pausable import PausableScreen
from game.ui.widgets.screen import Action

MENU_DELAY = seconds(1)  # So that a last frantic swing does not answer the menu.
_OFFER, _OFFER_TICKS = mark("Stuck? {pause}: pause, for a nudge"), seconds(6)
_KEYS = mark("{move}: move      {attack}: sword      {full_screen}: full screen")
_KEYS_WITH_DASH = mark("{move}: move      {attack}: sword      {dash}: dash")
_TOUCH_KEYS = mark("Drag a thumb anywhere to move. Tap the sword to swing.")


class Mode(Enum):
    PLAYING = auto()
    DEAD = auto()
    WON = auto()


class PlayScreen(PausableScreen):
    """Stores only the replay. A campaign, an endless run and a playtest each subclass it."""

    music: str | None = "dungeon"
    leave_label = mark("Quit to title")
    replay_kind = "run"
    can_restart = can_quit = can_lower_difficulty = offers_help = True
    timer_settings: tuple[str, ...] = ("always",)
    """The values of the timer setting under which it shows a clock."""
    log: TryLog | None = None
    """Where a player's tries are kept. Practice, playtests and endless runs have none."""
    waiting = False
    """Whether the room stands still until the player's first move."""

    def __init__(self, world: World, leave: Action, notice: str | None = None) -> None:
        super().__init__()
        self._leave, self._opening_notice, self._menu_delay = leave, notice, 0
        self.struggle = Struggle()
        self.start(world)
        self.story = story.introduction(world)
        self._rooms_begun = set(world.checkpoint.visits) - {world.number}

    def start(self, world: World) -> None:
        self.world, self.story, self._timer = world, None, TickTimer()
        self.totals: World | CampaignProgress = world
        """Where the time and the deaths that are shown come from."""
        self._rooms_entered = world.checkpoint.rooms_entered
        self.eased = False
        """Whether the run has been slowed, made easier or shown a room's solution."""
        self._places: LastPlaces | None = None
        self.run = Playthrough(self, world, self.replay_kind, self.log)
        self.strip = Strip(self, world, self._opening_notice)
        self._apply_settings()
        self.switch(Mode.PLAYING)

    @property
    def playing(self) -> bool:
        return self.mode is Mode.PLAYING and not (self.paused or self.story)

    @cached_property
    def gems(self) -> Gems:
        return Gems(self.world.campaign)

    def room_title(self) -> str:
        return hud.room_title(self.world)

    def won_title(self) -> str:
        return title_of(self.world.campaign.manifest) or tr("Campaign complete")

    def timer_text(self) -> str:
        return hud.exact_time(self.totals.ticks)

    def caption(self) -> str:
        return f"Infame - {self.room_title()}"

    def figures(self) -> Figures:
        time, deaths = hud.clock_time(self.totals.ticks), str(self.totals.deaths)
        return [(tr("Time"), time), (tr("Deaths"), deaths), (tr("Slain"), str(self.world.kills))]

    def pause_figures(self) -> Figures:
        return [*self.figures()[:3], (tr("Seed"), str(self.world.seed))]

    def outcome(self) -> Card:
        if self.mode is Mode.DEAD:
            line = tr("You start again at this room's entrance.")
            return Card(tr("You died"), colours.RED, [line])
        line = tr("You have beaten the campaign.")
        if title := title_of(self.world.campaign.manifest):
            line = tr("You have beaten {title}.", title=title)
        total = self.gems.total
        gems = [(tr("Treasure"), out_of(self.gems.found(self.world), total))] if total else []
        return Card(tr("Victory!"), colours.GOLD, [line], [*self.figures(), *gems])

    def menu(self) -> Choices:
        if self._menu_delay:
            return []
        if self.story:
            return [self.story.choice(self._close_story)]
        can_quit = self.paused and self.can_quit and self.window.host.can_quit
        quit_game = [Choice(tr("Quit game"), self._quit)] if can_quit else []
        leave = Choice(tr(self.leave_label), self._leave)
        return [*self.continue_choices(), *send_choices(self.log, self.show), leave, *quit_game]

    def continue_choices(self) -> Choices:
        if self.mode is Mode.DEAD:
            again = Choice(tr("Try again"), self._retry)
            return [again, self._help_choice()] if self.struggle.is_stuck else [again]
        if self.mode is Mode.WON:
            return [Choice(tr("Go deeper"), lambda: self.switch(Mode.PLAYING))]
        settings = Choice(tr("Settings"), lambda: SettingsScreen(self.show).show())
        restart = [Choice(tr("Restart room"), self.restart_room)] if self.can_restart else []
        if way_out := self.way_out:
            restart = [Choice(tr(way_out.label), self._take_way_out)]
        text = story.room_text(self.world)
        return [
            Choice(tr("Resume"), lambda: self.set_paused(False)),
            *restart,
            *([Choice(tr("Read again"), partial(self.tell, text))] if text else []),
            self._help_choice(),
            settings,
        ]

    @property
    def way_out(self) -> WayOut | None:
        """What a stranded player is offered."""
        return way_out_of(self.world, self.struggle.stranded) if self.mode is Mode.PLAYING else None

    @property
    def restarts_by_key(self) -> bool:
        """Only when nothing can be lost by a slip of the finger."""
        return self.playing and self.way_out is not None

    def touch_panel(self) -> TouchPanel:
        if not self.playing:
            return super().touch_panel()
        dash = tr("Dash") if self.world.player.inventory[Pickup.BOOTS] else ""
        restart = tr(self.way_out.label) if self.way_out else ""
        return replace(super().touch_panel(), attack=tr("Sword"), dash=dash, restart=restart)

    def advance(self, delta_time: float) -> None:
        is_slowed = self.playing and not (self.waiting or self.run.transition)
        speed = self.window.settings.speed / FULL_SPEED if is_slowed else 1
        for _ in range(self._timer.ticks_due(delta_time, speed)):
            self._places = LastPlaces(self.world.room_state) if speed < 1 else None
            self.tick()
        self.refresh()
        self.window.set_title(self.caption())

    def tick(self) -> None:
        self.refresh()
        run, happened = self.run, []
        is_due = not run.wait(won=self.mode is Mode.WON)
        if is_due and self.playing and self.world.number not in self._rooms_begun:
            self._rooms_begun.add(self.world.number)
            self.tell(story.entry_speech(self.world))
        if is_due and self.playing and not self.waiting:
            self.strip.tick()
            if self.window.settings.speed < FULL_SPEED and not self.eased:
                self.mark_eased()
            happened = run.step(run.read_controls())
            self.react(happened)
            run.follow_the_boss(won=self.mode is Mode.WON)
        self._menu_delay = max(0, self._menu_delay - 1)
        run.view.advance(self.world.room_state, happened)

    def react(self, happened: list[events.Event]) -> None:
        """Called after each step of the rules."""
        if self.world.checkpoint.rooms_entered != self._rooms_entered:
            self._rooms_entered = self.world.checkpoint.rooms_entered
            self.enter_room()
        else:
            self.struggle.watch(self.world, happened)
        for event in happened:
            match event:
                case events.Read(kind=sign) if self.world.room_state.tick and not self.world.dead:
                    self.tell(story.speech(self.world, sign))
                case events.Died():
                    self.switch(Mode.DEAD, MENU_DELAY)
                case events.Won():
                    self.story = story.ending(self.world)
                    self.switch(Mode.WON, MENU_DELAY)

    def enter_room(self) -> None:
        """Called at the entrance of each room but the first."""
        self.strip.enter_room()
        self.struggle = Struggle()

    def tell(self, words: story.Story | None) -> None:
        """Play waits until they are closed."""
        if words:
            self.story = words
            self.set_paused(self.paused)

    def paint(self) -> None:
        canvas, world, run, choices = self.canvas, self.world, self.run, self.choices()
        if run.transition:
            run.transition.paint(run.view, world.room_state)
        else:
            share = 1 - self._timer.share_of_next
            with self._places.rewound(share) if self._places else nullcontext():
                run.view.paint(world.room_state)
            self.paint_over_room(run.view.painter)
        if self.mode is Mode.WON:
            hud.paint_hud(canvas, world, self.won_title(), goal=False)
        else:
            timed = self.window.settings.timer in self.timer_settings
            timer = self.timer_text() * timed
            alarm = tr(self.way_out.goal) if self.way_out else ""
            hud.paint_hud(canvas, world, self.room_title(), timer=timer, alarm=alarm)
        if self.story and choices:
            self.paint_menu(self.story.paint(canvas), 100)
            return
        if self.paused:
            keys = _KEYS_WITH_DASH if world.player.inventory[Pickup.BOOTS] else _KEYS
            keys = _TOUCH_KEYS if self.window.device is Device.TOUCH else keys
            paint_pause(self, self._map, self.pause_figures(), self.in_own_keys(keys))
        elif choices:
            self.paint_menu(self.outcome().paint(canvas, len(choices)))
        self.paint_strip()

    def paint_strip(self) -> None:
        if way_out := self.way_out:
            prompt = "" if self.window.device is Device.TOUCH else way_out.prompt
            notice = Remark(f"{tr(way_out.notice)} {self.in_own_keys(prompt)}".strip())
            if (strip := self.strip.paint([notice])) and self.playing:
                self.canvas.outline(strip, colours.RED)
        elif self.offers_help and 0 < self.struggle.ticks_stuck < _OFFER_TICKS:
            self.strip.paint([Remark(self.in_own_keys(_OFFER)), *self.hints()])
        else:
            self.strip.paint(self.hints())

    def hints(self) -> list[Remark]:
        return []

    def paint_over_room(self, painter: RoomPainter) -> None:
        """Called after the room and its bodies are painted."""

    def in_own_keys(self, text: str, **nouns: str) -> str:
        """`text` translated, with the player's keys or buttons in its places such as `{move}`."""
        keys = control_names(self.window.settings, self.window.device)
        return tr(text, **keys, **nouns)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if self.restarts_by_key and symbol == restart_key(self.window.settings.keys):
            self._take_way_out()
        else:
            super().on_key_press(symbol, modifiers)

    def on_button_press(self, source: Hashable, button: str) -> None:
        if not self.playing:
            super().on_button_press(source, button)
            return
        for control, buttons in self.window.settings.buttons.items():
            if button in buttons:
                self.hold(source, control)

    def on_control(self, control: str) -> None:
        if control == "restart":
            if self.restarts_by_key:
                self._take_way_out()
        elif self.paused and control in ("left", "right"):
            self._map.look_round(1 if control == "right" else -1)
        else:
            super().on_control(control)

    def on_escape(self) -> None:
        if self.story:
            self._close_story()
        elif self.mode is Mode.PLAYING:
            self.window.speaker.play("back")
            super().on_escape()

    def on_show_view(self) -> None:
        super().on_show_view()
        self._apply_settings()

    def on_hide_view(self) -> None:
        self.keep()

    def on_close(self) -> bool:
        self.keep()
        return False

    def switch(self, mode: Mode, menu_delay: int = 0) -> None:
        self.mode, self._menu_delay = mode, menu_delay
        self.set_paused(False)

    def set_paused(self, paused: bool) -> None:
        super().set_paused(paused)
        if paused:
            self._map = RunMap(self.world, self.gems)
        if not self.playing:
            self.keep()

    def keep(self) -> None:
        """Store whatever would be lost if the game ended now."""
        self.run.save_replay()
        if self.log:
            self.log.save()

    def restart_room(self) -> None:
        self._step_from_menu(Controls(restart=True))

    def mark_eased(self) -> None:
        self.eased = True

    def _step_from_menu(self, controls: Controls) -> None:
        self.react(happened := self.run.step(controls))
        self.run.view.advance(self.world.room_state, happened)
        self.switch(Mode.PLAYING)

    def _take_way_out(self) -> None:
        if self.way_out and self.way_out.retreats:
            self._step_from_menu(Controls(retreat=True))
        else:
            self.restart_room()

    def _help_choice(self) -> Choice:
        label = tr("Get a nudge") if self.struggle.is_stuck else tr("Make it easier")
        return Choice(label, self._help)

    def _help(self) -> None:
        world = self.world
        rows = easier_choice(world, self._lower_difficulty) if self.can_lower_difficulty else []
        HelpScreen(self, world, self.run.view, self.struggle, rows, self.mark_eased).show()

    def _lower_difficulty(self) -> None:
        self.show()
        self._step_from_menu(Controls(easier=True))
        self.mark_eased()

    def _retry(self) -> None:
        self.world.retry()
        self.switch(Mode.PLAYING)

    def _close_story(self) -> None:
        self.story = None
        self.set_paused(self.paused)

    def _quit(self) -> None:
        self.keep()
        self.window.close()

    def _apply_settings(self) -> None:
        self.run.view.obey(self.window.settings)
