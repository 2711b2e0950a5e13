"""Steps and records a run from the keys, with its sounds, room changes and pauses on a blow."""

from game.content.content import Content
from game.content.tiles import FIRE
from game.core.cells import SIDE_NAMES, SIDES, beside
from game.dungeon.replay.files import keep_recent, recent_path
from game.dungeon.replay.replay import Recording
from game.dungeon.rules import events
from game.dungeon.rules.ai.king import phase_of
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.world import World
from game.storage.json_store import not_saved
from game.ui.dungeon.play import hud
from game.ui.dungeon.play.room_view import RoomView
from game.ui.dungeon.play.sounds import sounds_of
from game.ui.dungeon.play.transition import Transition
from game.ui.widgets.menu import MenuScreen


class Playthrough:
    def __init__(self, screen: MenuScreen, world: World, replay_kind: str) -> None:
        self._screen, self._world = screen, world
        self.recording = Recording(world)
        self._replay_path = recent_path(replay_kind)
        self.view = RoomView(screen.canvas, world.campaign.manifest)
        self.transition: Transition | None = None
        self.frozen = 0
        """The ticks for which the rules still wait after a blow."""
        self._boss_phase: int | None = None

    def wait(self, won: bool) -> bool:
        """Spend a tick on a change of room or a freeze, if there is one. Says whether there was."""
        if self.transition and not won:  # A win is shown in the final room.
            self.transition.ticks_left -= 1
            if not self.transition.ticks_left:
                self.transition = None
        elif self.frozen:
            self.frozen -= 1
        else:
            return False
        return True

    def read_controls(self) -> Controls:
        down = self._screen.held.read()
        return Controls(*(name in down for name in Controls._fields))

    def step(self, controls: Controls) -> list[events.Event]:
        world, room = self._world, self._world.room_state.room
        happened = self.recording.step(controls)
        self.transition = None
        self.frozen = max((_freeze_for(e, world.campaign.content) for e in happened), default=0)
        for sound in sounds_of(happened, world.room_state):
            self._screen.window.speaker.play(sound)
        for event in happened:
            if isinstance(event, events.Departed):
                self.transition = Transition(self._screen.canvas, room, event.exit)
                self._release_keys_toward_exits()
        return happened

    def follow_the_boss(self, won: bool) -> None:
        """A boss has its own music, and roars as each phase begins."""
        screen, world = self._screen, self._world
        boss = None if won else hud.king_of(world.room_state)
        phase = phase_of(boss) if boss else None
        if boss and phase != self._boss_phase:
            screen.window.speaker.play("roar")
        self._boss_phase = phase
        if screen.music:
            theme = world.campaign.manifest.theme_of(world.number)
            screen.music = "king" if boss else world.campaign.content.themes[theme].music
            screen.window.speaker.play_music(screen.music)

    def save_replay(self) -> None:
        if self._world.ticks:
            try:
                keep_recent(self.recording.replay(), self._replay_path)
            except OSError as error:
                self._screen.window.notify(not_saved(self._replay_path, error))

    def _release_keys_toward_exits(self) -> None:
        """A key still held from the last room must not walk the player straight back out."""
        for side in SIDES:
            if beside(self._world.player.cell, side) in self._world.room_state.plan.exits:
                self._screen.held.release_all(SIDE_NAMES[side])


def _freeze_for(event: events.Event, content: Content) -> int:
    """Frames for which the rules wait, to give a blow weight. Keys tapped meanwhile still count."""
    match event:
        case events.Slain(kind=kind) if content.enemies[kind].boss:
            return 10
        case events.Hurt(cause=cause) if cause != FIRE:
            return 5
        case events.Struck() | events.Blocked():
            return 3
    return 0
