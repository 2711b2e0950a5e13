"""A room that plays itself. The same source runs on the desktop and is sent to the page."""

import pickle

from game.content.content import BUILT_IN
from game.dungeon.replay.files import parse_replay
from game.dungeon.rules.controls import Controls
from game.ui.dungeon.screens.runs import HintedRun


class Bout(HintedRun):
    """`script` pickles an empty replay to start from, the player's way, and if nobody may die."""

    def __init__(self, script):
        start, self._strides, self._endless = pickle.loads(script)
        world = parse_replay(start, "start", BUILT_IN).start()
        super().__init__(world, print)
        self.run.read_controls = lambda: Controls(*self._strides[world.ticks][1])
        self.story, self.frames = None, 0
        self.show()

    def _brief(self, just_entered):
        """Play is never held for a hint."""

    def on_deactivate(self):
        """It would pause."""

    def advance(self, delta_time):
        """One tick to a frame, however late software rasterising makes the frame."""
        world, self.frames = self.world, self.frames + 1
        if self._endless:
            world.player.x, world.player.y = self._strides[world.ticks][0]
            world.player.health, world.room_state.opened = world.player.full_health, False
            for enemy in world.room_state.enemies:
                enemy.health = enemy.type.health
        self.tick()

    def play(self, frames):
        """Tick and paint, without drawing. Returns the world's ticks, which both hosts share."""
        for _ in range(frames):
            self.advance(0)
            self.lay_out()
        return self.world.ticks
