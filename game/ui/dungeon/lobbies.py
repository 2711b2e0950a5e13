"""The pages from which a campaign or an endless run is started."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.core import colours
from game.core.dice import fresh_seed
from game.dungeon.progress.bests import Best, best_time
from game.dungeon.progress.campaign_progress import CampaignProgress
from game.dungeon.progress.resuming import resume
from game.dungeon.progress.saves import Save, save_of
from game.dungeon.rules import DIFFICULTIES
from game.dungeon.world import World
from game.level.campaign import Campaign, load_campaign
from game.storage.paths import real
from game.ui.dungeon import hud
from game.ui.dungeon.runs import CampaignRun
from game.ui.dungeon.story import by_line
from game.ui.settings.screen import difficulty_choice
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.page import PageScreen
from game.ui.widgets.panels import paint_figures
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import MEDIUM, ROW

_BY_LINE = 12


def campaign_title(campaign: Campaign, folder: Path) -> str:
    return (
        campaign.manifest.title
        or (folder.stem if campaign.identity else real(folder).name)
        or str(folder)
    )


def describe_save(save: Save, campaign: Campaign) -> str:
    number = resume(save, campaign).checkpoint.number
    room = campaign.name_of(number) or f"level {number}"
    return f"{room}, after {hud.clock_time(save.ticks)} on {save.difficulty}"


def best_figure(label: str, best: Best, show: Callable[[int], str]) -> tuple[str, str]:
    if best.now is not None:
        return label, show(best.now)
    if best.under_old_rules is not None:
        return f"{label}, under the old rules", show(best.under_old_rules)
    return label, "-"


class CampaignLobby(PageScreen):
    def __init__(self, folder: Path, leave: Action, home: Action, anew: bool = False) -> None:
        super().__init__(leave)
        self._folder, self._home = folder, home
        # Read afresh each time, since the editor may be open on the same folder.
        self._campaign = load_campaign(folder)
        self._save = save_of(folder, self._campaign, self.window.notify)
        self.chosen = 1 if anew and self._save else 0
        self._where = describe_save(self._save, self._campaign) if self._save else ""
        identity = self._campaign.identity
        self._bests = {d: best_time(folder, d, self.window.notify, identity) for d in DIFFICULTIES}

    def choices(self) -> Choices:
        if self._save is None:
            return [Choice("Begin", self._begin), difficulty_choice(self.window)]
        warning = "This replaces your saved progress, once you leave the first room."
        return [
            Choice("Continue", partial(self._resume, self._save), note=self._where),
            Choice("Start again", self._begin, note=warning),
            difficulty_choice(self.window),
        ]

    def paint(self) -> None:
        campaign, best = self._campaign, self._bests[self.window.settings.difficulty]
        author = by_line(campaign.manifest)
        height = 80 + ROW * len(self.choices()) + (_BY_LINE if author else 0)
        body = self.paint_page(campaign_title(campaign, self._folder), 200, height)
        if author:
            line, body = body.cut_top(_BY_LINE)
            self.canvas.text(author, line.centre, MEDIUM, align="centre", max_width=line.width)
        about, rest = body.cut_top(22)
        if invalid := sum(not level.valid for level in campaign.levels.values()):
            warning = f"Invalid rooms: {invalid}. Generated ones stand in; infame check says why."
            self.paint_lines(warning, about, colours.RED, most=2)
        else:
            self.paint_lines("In each room, find the button and get out alive.", about.inset(0, 4))
        figures = [
            ("Rooms", str(len(campaign.levels))),
            best_figure("Best time", best, hud.clock_time),
        ]
        paint_figures(self.canvas, rest, figures)
        self.paint_menu(rest.y + 30, body.width)

    def _begin(self) -> None:
        world = World(self._campaign, fresh_seed(), self.window.settings.difficulty)
        CampaignRun(CampaignProgress(self._folder, world, self.window.notify), self._home).show()

    def _resume(self, save: Save) -> None:
        progress = CampaignProgress.resumed(save, self._campaign, self.window.notify)
        CampaignRun(progress, self._home).show()
