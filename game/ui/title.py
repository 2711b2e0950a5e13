"""The title screen."""

import subprocess
import sys
from functools import partial
from pathlib import Path

from game.art import colours
from game.dungeon.tuning import FULL_HEALTH, TICKS_PER_SECOND
from game.dungeon.world import World
from game.level import Room
from game.level._campaign import Campaign, load_campaign
from game.level._dice import fresh_seed
from game.level._tokens import ENEMIES, FIRE, TOKENS
from game.storage.bundle import bundled
from game.ui.menu import PICTURE, ROW, SMALL, Choices, MenuScreen
from game.ui.play import PlayScreen
from game.ui.rect import Rect
from game.ui.stage import Stage

_TORCHES = ((2, 2), (17, 2), (2, 6), (17, 6))


class TitleScreen(MenuScreen):
    def __init__(self, folder: Path, difficulty: str = "normal") -> None:
        super().__init__()
        self._folder = folder.resolve()
        self._difficulty = difficulty
        self._time = 0.0
        self._stage = Stage(self.canvas)
        self._hall = Room.empty()
        for cell in _TORCHES:
            self._hall = self._hall.put(cell, FIRE)

    def play(self, campaign: Campaign, number: int = 0, seed: int | None = None) -> None:
        seed = fresh_seed() if seed is None else seed
        world = World(campaign, seed, self._difficulty, number)
        notice = str(campaign.notes[0]) if campaign.notes else None
        self.window.show_view(PlayScreen(world, partial(self.window.show_view, self), notice))

    def choices(self) -> Choices:
        own = bundled("levels")
        campaigns = [("Play", own)]
        if self._folder != own:
            campaigns = [(f'Play "{self._folder.name}"', self._folder), ("Play Infame's own", own)]
        hearts = FULL_HEALTH[self._difficulty] // 2
        return [
            *((label, partial(self._play_folder, folder)) for label, folder in campaigns),
            (f"{self._difficulty.title()}: {hearts} hearts", self._change_difficulty),
            ("Room editor", self._start_editor),
            ("Quit", self.window.close),
        ]

    def on_show_view(self) -> None:
        super().on_show_view()
        self.window.set_title("Infame")

    def on_update(self, delta_time: float) -> None:
        self._time += delta_time
        self._stage.clock = int(self._time * TICKS_PER_SECOND)
        self.refresh()

    def paint(self) -> None:
        canvas, middle = self.canvas, PICTURE.centre[0]
        self._stage.paint_room(self._hall, opened=False, shift=(0, -20))
        self._paint_chase()
        canvas.sprite("hud/logo", (middle, 34))
        height = ROW * len(self.choices())
        card = Rect(middle - 64, 94 - height / 2 - 3, 128, height + 6)
        canvas.box(card, colours.faded(colours.NIGHT, 0.9))
        self.paint_menu(card.y + 3, card.width - 6)
        canvas.text(
            "Find the button. Open the exits. Get out.", (middle, 166), SMALL, align="centre"
        )
        keys = "Arrows: choose      Enter: confirm      F11: full screen"
        canvas.text(keys, (middle, 174), SMALL, colours.FAINT, "centre")

    def _paint_chase(self) -> None:
        """The whole cast, running along the bottom of the hall and back."""
        lap, along = divmod(self._time * 2.2 + 13, 30)
        for place, kind in enumerate(("P", *ENEMIES)):
            x = 1.5 + along - 1.3 * place - (0.9 if place else 0)
            fade = colours.faded(colours.WHITE, 2 * min(x - 1.5, 18.5 - x))
            name = f"{TOKENS[kind].sheet}/{'left' if lap % 2 else 'right'}"
            at = (20 - x if lap % 2 else x, 8.5)
            self._stage.put(name, at, self._stage.clock // 7 + place, tint=fade)

    def _play_folder(self, folder: Path) -> None:
        # Read afresh each time, since the editor may be open on the same folder.
        self.play(load_campaign(folder))

    def _change_difficulty(self) -> None:
        names = list(FULL_HEALTH)
        self._difficulty = names[(names.index(self._difficulty) + 1) % len(names)]

    def _start_editor(self) -> None:
        folder = [] if self._folder == bundled("levels") else [str(self._folder)]
        # -P keeps a folder called "editor" in the working directory from shadowing ours.
        subprocess.Popen([sys.executable, "-P", "-m", "editor", *folder])
