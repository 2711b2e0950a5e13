"""A friend who plays a campaign with no window, and sends their runs."""

import time
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from game.core.generators import finish
from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.replay.files import write_replay
from game.dungeon.replay.replay import Recording
from game.dungeon.rules.controls import each_tick, parse_steps
from game.dungeon.rules.world import World
from game.dungeon.runs.figures import sum_up
from game.dungeon.runs.files import read_runs
from game.dungeon.runs.log import TryLog
from game.dungeon.runs.players import players_in
from game.dungeon.runs.playing import play
from game.level.campaign.loading import load_campaign
from tests.support.rooms import valid

# Each room is crossed by holding right. In level 1 there is fire just below the way.
ROOMS = {0: valid(0, A5="W", T6=1), 1: valid(1, C6="F"), 2: valid(2, R2="M")}
CROSS = "right"
BURN = "right:15 down:15 wait"
"""From the entrance of level 1 onto its fire, C6."""


class Friend:
    def __init__(self, home, campaign, seed=1, difficulty="normal"):
        """`home` is their own data folder."""
        self.home, self.place, self.reports = home, campaign, []
        self.sit(World(load_campaign(campaign), seed, difficulty))

    @contextmanager
    def _at_home(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("INFAME_HOME", str(self.home))
            yield

    def sit(self, world=None):
        """Begin another sitting, as from a save unless a `world` is given."""
        if world is None:
            self.log.save()
            old = self.world
            world = World(load_campaign(self.place), old.seed, old.difficulty)
            world.enter(old.retry_checkpoint)
        self.world, self.recording = world, Recording(world)
        with self._at_home():
            book = MedalBook(self.place, world.campaign, self.reports.append)
            self.log = TryLog(book, self.reports.append)
        return self

    def step(self, controls):
        if self.world.dead:
            self.world.retry()
        self.log.note(self.world, controls)
        return self.recording.step(controls)

    def play(self, *scripts):
        """Steps as `simulate` takes them. A last one with no ticks lasts until the try ends."""
        for script in scripts:
            if self.world.dead:
                self.world.retry()
            state = self.world.room_state
            for controls in each_tick(parse_steps(script + ":3000" * script[-1].isalpha())):
                self.step(controls)
                if self.world.dead or self.world.room_state is not state:
                    break
        return self

    def send(self, path, name="", note=""):
        sender = replace(self.log.sender(), name=name, note=note)
        path.write_bytes(self.log.file_to_send(self.log.tries(), sender))
        return path

    def replay(self, path):
        write_replay(self.recording.replay(), path)
        return path


def summary_of(campaign, *paths):
    players = finish(players_in({path.name: read_runs(path)[0] for path in paths}))
    results = play(each for player in players for each in player.tries)
    return finish(sum_up(players, results, load_campaign(campaign)))


def drop(user, *paths):
    """On the editor, and wait until they are read."""
    user.send("on_file_drop", 0, 0, list(map(str, paths)))
    settle(user)


def settle(user):
    analysis, deadline = user.screen.analysis, time.monotonic() + 120
    while analysis.advance(0) or analysis.runs.busy:
        assert time.monotonic() < deadline, "the runs are never read"
        time.sleep(0.01 * analysis.runs.worker.busy)


def skulls(user):
    """The cells of the editor's grid that have a death's skull on their upper edge."""
    from game.ui.render import textures

    user.screen.lay_out()
    canvas, grid, skull = user.window.frame, user.screen.grid, textures.cutout("hud/skull").texture
    quads = (quad for quad in canvas.quads if quad.texture is skull)
    points = (((q.x + q.width) / canvas.unit, (q.y + q.height) / canvas.unit) for q in quads)
    return [grid.nearest(point).name for point in points if grid.rect.holds(point)]
