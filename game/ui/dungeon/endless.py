"""An endless run, and the page from which it is started."""

from functools import partial

from game.content.tiles import WALL
from game.core import colours
from game.core.dice import fresh_seed
from game.dungeon.progress.bests import best_depth
from game.dungeon.room_state import Visit
from game.dungeon.rules import DIFFICULTIES
from game.dungeon.world import World
from game.level.campaign import Campaign
from game.level.generator import generate_room
from game.ui.dungeon.lobbies import best_figure
from game.ui.dungeon.play import Figures, Mode
from game.ui.dungeon.runs import HintedRun
from game.ui.settings.screen import difficulty_choice
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.page import PageScreen
from game.ui.widgets.panels import paint_figures
from game.ui.widgets.prompt import ask_seed
from game.ui.widgets.screen import Action


def endless_world(seed: int, difficulty: str) -> World:
    """A generated level 0 also has a door to 2, which would skip a depth."""
    first = generate_room(0, seed)
    for door in first.find("2"):
        first = first.put(door, WALL)
    return World(Campaign(), seed, difficulty, known={0: Visit(first, generated=True)})


class EndlessRun(HintedRun):
    """Generated rooms, with one life."""

    restarts = False

    def __init__(self, seed: int, difficulty: str, leave: Action) -> None:
        super().__init__(endless_world(seed, difficulty), leave)

    def start(self, world: World) -> None:
        self._best = best_depth(world.difficulty, self.window.notify)
        super().start(world)

    @property
    def depth(self) -> int:
        return max(self.world.checkpoint.visits) + 1

    def room_title(self) -> str:
        return f"Depth {self.world.number + 1}"

    def save_progress(self) -> None:
        super().save_progress()
        self._best.offer(self.depth)

    def menu(self) -> Choices:
        if self.paused:  # It cannot be continued later, so leaving shows its results first.
            return [*self.continue_choices(), Choice("End the run", lambda: self.switch(Mode.DEAD))]
        return super().menu()

    def continue_choices(self) -> Choices:
        if self.mode is not Mode.DEAD:
            return super().continue_choices()
        return [
            Choice("Same seed again", lambda: self._restart(self.world.seed)),
            Choice("New seed", lambda: self._restart(fresh_seed())),
        ]

    def outcome(self) -> tuple[str, colours.Colour, str, Figures]:
        time, _, slain = self.figures()
        best = ("New best!" if self._best.beaten else "Best", str(self._best.now))
        figures = [("Depth", str(self.depth)), best, time, slain]
        heading = "You died" if self.world.dead else "Run over"
        return heading, colours.RED, f"Seed {self.world.seed}", figures

    def _restart(self, seed: int) -> None:
        self.start(endless_world(seed, self.world.difficulty))


class EndlessLobby(PageScreen):
    def __init__(self, leave: Action) -> None:
        super().__init__(leave)
        self._seed = fresh_seed()
        self._bests = {d: best_depth(d, self.window.notify) for d in DIFFICULTIES}

    def choices(self) -> Choices:
        ask = partial(ask_seed, self, self._seed, self._set_seed)
        return [
            Choice("Begin", self._begin),
            Choice("Seed", ask, str(self._seed), note="Enter one to race a friend's rooms."),
            difficulty_choice(self.window),
        ]

    def paint(self) -> None:
        best = self._bests[self.window.settings.difficulty]
        body = self.paint_page("Endless", 200, 108)
        about, rest = body.cut_top(22)
        self.paint_lines("Generated rooms, ever harder. One life, and no saves.", about.inset(0, 4))
        paint_figures(self.canvas, rest, [best_figure("Best depth", best, str)])
        self.paint_menu(rest.y + 19, body.width)

    def _set_seed(self, seed: int) -> None:
        self._seed = seed

    def _begin(self) -> None:
        EndlessRun(self._seed, self.window.settings.difficulty, self.leave).show()
