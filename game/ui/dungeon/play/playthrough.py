"""Steps and records a run from the keys, with its sounds, room changes and pauses on a blow."""

from game.core.cells import SIDE_NAMES, SIDES, beside
from game.dungeon.replay.files import keep_recent, recent_path
from game.dungeon.replay.replay import Recording
from game.dungeon.rules import events
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.world import World
from game.dungeon.runs.log import TryLog
from game.storage.json_store import not_saved
from game.ui.dungeon.effects.room_effects import freeze_ticks
from game.ui.dungeon.play.room_view import RoomView
from game.ui.dungeon.play.sounds import music_of, sounds_of
from game.ui.dungeon.play.transition import Transition
from game.ui.widgets.menu import MenuScreen


class Playthrough:
    def __init__(
        self, screen: MenuScreen, world: World, replay_kind: str, log: TryLog | None
    ) -> None:
        self._screen, self._world, self.log = screen, world, log
        self.recording = Recording(world)
        self._replay_path = recent_path(replay_kind)
        self.view = RoomView(screen.canvas, world.campaign.manifest)
        self.transition: Transition | None = None
        self.frozen = 0
        """The ticks for which the rules still wait after a blow."""
        self._boss_phase: int | None = None

    def wait(self, won: bool) -> bool:
        """Use up a tick of a change of room or of a freeze. False if neither is under way."""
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
        down = self._screen.held.read() - {"restart"}  # The screen says when that may be done.
        return Controls(*(name in down for name in Controls._fields))

    def step(self, controls: Controls) -> list[events.Event]:
        world, room = self._world, self._world.room_state.room
        if self.log:
            self.log.note(world, controls)
        happened = self.recording.step(controls)
        self.transition = None
        self.frozen = freeze_ticks(happened, world.room_state)
        for sound in sounds_of(happened, world.room_state):
            self._screen.window.speaker.play(sound)
        for event in happened:
            if isinstance(event, events.Departed):
                self.transition = Transition(room, event.exit)
                self._release_stale_keys()
        return happened

    def follow_the_boss(self, won: bool) -> None:
        """Play a boss's sound as each of its phases begins, and the music for the room."""
        screen, world = self._screen, self._world
        boss = None if won else world.room_state.boss
        if boss and boss.phase != self._boss_phase:
            screen.window.speaker.play(boss.type.sounds.new_phase)
        self._boss_phase = boss.phase if boss else None
        if screen.music and screen.music != (music := music_of(world, with_enemies=not won)):
            screen.music = music
            screen.window.speaker.play_music(music)

    def save_replay(self) -> None:
        if self._world.ticks:
            try:
                keep_recent(self.recording.replay(), self._replay_path)
            except OSError as error:
                self._screen.window.notify(not_saved(self._replay_path, error))

    def _release_stale_keys(self) -> None:
        """A key held from the last room must not dash, or walk the player straight back out."""
        self._screen.held.release_all("dash")
        for side in SIDES:
            if beside(self._world.player.cell, side) in self._world.room_state.plan.exits:
                self._screen.held.release_all(SIDE_NAMES[side])
