"""The runs that a player starts from the title screen, and what each saves."""

from pathlib import Path

from game.core.dice import fresh_seed
from game.dungeon import events
from game.dungeon.progress.campaign_progress import CampaignProgress
from game.dungeon.progress.hints import HintTracker
from game.dungeon.progress.saves import save_of
from game.dungeon.world import World
from game.level.campaign import Campaign
from game.storage.paths import real
from game.storage.recent import remember
from game.ui.dungeon import hud
from game.ui.dungeon.play import Figures, PlayScreen
from game.ui.platform.window import Window
from game.ui.widgets.screen import Action

_DISPLACED = (
    "The campaign has been edited, so you go on from here. "
    "Your save stays as it was until you leave this room."
)


class HintedRun(PlayScreen):
    """Play with hints. By itself it is practice, which leaves the save and the best time alone."""

    def __init__(self, world: World, leave: Action, notice: str | None = None) -> None:
        notes = [note for note in world.campaign.notes if note.code != "unknown-setting"]
        notices = filter(None, [notice, *map(str, notes[:1])])
        super().__init__(world, leave, " ".join(notices))

    def on_show_view(self) -> None:
        super().on_show_view()
        self._hints = HintTracker(self.window.notify)  # The settings may have brought hints back.

    def react(self, happened: list[events.Event]) -> None:
        if self.window.settings.hints and self.has_room_for_hint:
            self._hints.watch(self.world)
        super().react(happened)
        if any(isinstance(event, events.Departed) for event in happened):
            self.save_progress()

    def save_progress(self) -> None:
        """Called at each room's entrance, and whenever play stops."""
        self._hints.save()

    def keep(self) -> None:
        super().keep()
        self.save_progress()

    def paint_hint(self) -> None:
        if hint := self._hints.hint:
            hud.paint_hint(self.canvas, self.world, self.in_own_keys(hint.text), hint.token)


class CampaignRun(HintedRun):
    def __init__(self, progress: CampaignProgress, leave: Action, notice: str = "") -> None:
        self.progress = progress
        super().__init__(progress.world, leave, _DISPLACED if progress.displaced else notice)
        remember(real(progress.folder), self.window.notify)

    def react(self, happened: list[events.Event]) -> None:
        if events.Won() in happened:
            self.progress.finish()
        super().react(happened)

    def save_progress(self) -> None:
        super().save_progress()
        self.progress.save()

    def figures(self) -> Figures:
        progress, best = self.progress, self.progress.best
        figures = self.figures_for(progress.ticks, progress.deaths)
        if best.now is not None and progress.is_timed:
            figures.append(("New best!" if best.beaten else "Best", hud.clock_time(best.now)))
        return figures


def asked_run(
    window: Window,
    folder: Path,
    campaign: Campaign,
    leave: Action,
    number: int | None = None,
    seed: int | None = None,
    difficulty: str | None = None,
) -> HintedRun:
    """The run that a command line asks for. An option that was not given is None."""
    save = save_of(folder, campaign, window.notify) if number is None else None
    if save and seed in (None, save.seed) and difficulty in (None, save.difficulty):
        notice = "Going on from your save. To start again, choose New campaign on the title screen."
        return CampaignRun(CampaignProgress.resumed(save, campaign, window.notify), leave, notice)
    difficulty = difficulty or window.settings.difficulty
    world = World(campaign, fresh_seed() if seed is None else seed, difficulty, number or 0)
    world.come_in_as_the_campaign_does()
    if number is None and save is None:
        return CampaignRun(CampaignProgress(folder, world, window.notify), leave)
    return HintedRun(world, leave, "This run is practice, so nothing is saved.")
