"""The runs that a player starts from the title screen, and what each saves."""

from functools import partial
from pathlib import Path

from game.core.dice import fresh_seed
from game.core.words import mark, tr
from game.dungeon.progress.campaign_progress import CampaignProgress, save_of
from game.dungeon.progress.hints import Hint, HintTracker
from game.dungeon.progress.run_medals import RunMedals
from game.dungeon.rules import events
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.world import World
from game.dungeon.runs.log import TryLog
from game.level.campaign.campaign import Campaign
from game.storage.paths import real
from game.storage.preferences.recent import remember
from game.ui.dungeon.effects.painter import RoomPainter
from game.ui.dungeon.play import hud
from game.ui.dungeon.play.briefing import Briefing
from game.ui.dungeon.play.medals import paint_prizes
from game.ui.dungeon.play.screen import Mode, PlayScreen
from game.ui.dungeon.play.strip import Remark
from game.ui.dungeon.play.titles import campaign_title
from game.ui.dungeon.screens.ending import EndingScreen, Haul
from game.ui.dungeon.screens.room_chooser import RoomChooser
from game.ui.platform.window import Window
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.panels import Card, Figures
from game.ui.widgets.screen import Action

_DISPLACED = mark(
    "The campaign has changed since you saved, so you go on from here. "
    "Your save stays as it was until you leave this room."
)


class HintedRun(PlayScreen):
    """Play with hints. By itself it is practice, which leaves the save and the best time alone."""

    briefing: Briefing | None = None

    def __init__(self, world: World, leave: Action, notice: str | None = None) -> None:
        notes = [note for note in world.campaign.notes if note.code != "unknown-setting"]
        notices = filter(None, [notice, *map(str, notes[:1])])
        super().__init__(world, leave, " ".join(notices))

    def start(self, world: World) -> None:
        self._hints = HintTracker(self.window.notify, world.campaign.content)
        super().start(world)
        self._brief(just_entered=True)

    def on_show_view(self) -> None:
        super().on_show_view()
        # The settings may have brought hints back, or switched them off.
        self._hints = HintTracker(self.window.notify, self.world.campaign.content)
        self._brief(just_entered=self.waiting)

    def tick(self) -> None:
        if (briefing := self.briefing) and self.playing and not self.run.transition:
            if not briefing.is_read:
                briefing.tick()
                self.held.read()  # Or a tap would be acted on when play goes on.
            elif any(control in self.held for control in Controls._fields):
                self._go_on(briefing)
        super().tick()

    def on_play_control(self, control: str) -> None:
        if (briefing := self.briefing) and (briefing.is_read or not briefing.hints):
            self._go_on(briefing)

    def react(self, happened: list[events.Event]) -> None:
        super().react(happened)
        self._brief(just_entered=any(isinstance(event, events.Departed) for event in happened))

    def enter_room(self) -> None:
        super().enter_room()
        self.save_progress()

    def _brief(self, just_entered: bool) -> None:
        """Hold play for any warning that is due, or for a new line that enemies would interrupt."""
        state = self.world.room_state
        warnings = self._hints.watch(self.world) if self.window.settings.hints else {}
        has_line = just_entered and self.strip.is_line_new and state.enemies
        self.briefing = Briefing(warnings, state) if warnings or has_line else None
        self.waiting = self.briefing is not None

    def _go_on(self, briefing: Briefing) -> None:
        self._hints.count_as_read(briefing.hints)
        self._brief(just_entered=False)

    def save_progress(self) -> None:
        """Called at each room's entrance, and whenever play stops."""
        self._hints.save()

    def keep(self) -> None:
        super().keep()
        self.save_progress()

    def hints(self) -> list[Remark]:
        hint = self._hints.hint
        return [self._remark(hint)] if hint else []

    def paint_strip(self) -> None:
        if not (briefing := self.briefing) or not self.playing:
            super().paint_strip()
        elif not self.run.transition:
            remarks = [*map(self._remark, briefing.hints.values()), briefing.footer]
            if strip := self.strip.paint(remarks, briefing.subjects):
                briefing.paint_time_left(self.canvas, strip)

    def paint_over_room(self, painter: RoomPainter) -> None:
        if self.briefing and self.playing:
            self.briefing.paint_pointers(painter)

    def _remark(self, hint: Hint) -> Remark:
        if hint.is_plain:
            return Remark(tr(hint.text), hint.token)
        return Remark(self.in_own_keys(hint.text, **hint.nouns), hint.token)


class CampaignRun(HintedRun):
    log: TryLog

    def __init__(self, progress: CampaignProgress, leave: Action, notice: str = "") -> None:
        self.progress, self.log = progress, TryLog(progress.book, Window.current.notify)
        super().__init__(progress.world, leave, tr(_DISPLACED) if progress.displaced else notice)
        remember(real(progress.folder), self.window.notify)
        self.totals, self.gems, self.eased = progress, progress.gems, progress.eased
        self.run.view.golden = progress.book.golden or self.gems.all_found(self.world)
        self._owes_ending = False
        self._medals = RunMedals(progress.book, self.world)

    def tick(self) -> None:
        super().tick()
        if self._owes_ending and self.choices():
            self._owes_ending = False
            haul = Haul(self.gems.found(self.world), self.gems.total, self.run.view.golden)
            EndingScreen(self.world.campaign, self._title, haul, self.show).show()

    def react(self, happened: list[events.Event]) -> None:
        self._medals.watch(happened, self.eased)
        if won := events.Won() in happened:
            self.progress.finish()
        super().react(happened)
        if won:  # The ending scene tells the story, so there is no card for it.
            self.story, self._owes_ending = None, True
        taken = any(isinstance(event, events.Taken) for event in happened)
        if taken and not self.run.view.golden and self.gems.all_found(self.world):
            self.run.view.golden = True
            self.progress.note_finds()
            self.window.speaker.play("chest")
            self.window.notify(tr("That was the last treasure. You are golden from now on!"))

    def keep(self) -> None:
        super().keep()
        self.progress.note_finds()

    def mark_eased(self) -> None:
        super().mark_eased()
        self.progress.eased = True
        self.progress.save()

    def continue_choices(self) -> Choices:
        if self.mode is not Mode.WON:
            return super().continue_choices()
        return [*super().continue_choices(), Choice(tr("Rooms and medals"), self._choose_a_room)]

    def _choose_a_room(self) -> None:
        RoomChooser(self.progress.book, self._title, self.show).show()

    def outcome(self) -> Card:
        if self.mode is not Mode.WON:
            return super().outcome()
        prizes = partial(paint_prizes, book=self.progress.book, world=self.world, gems=self.gems)
        return super().outcome()._replace(figures=self.figures(), prizes=prizes)

    @property
    def _title(self) -> str:
        return campaign_title(self.world.campaign, self.progress.folder)

    def save_progress(self) -> None:
        super().save_progress()
        self.progress.save()
        self.log.save(in_play=True)

    def figures(self) -> Figures:
        figures, best = super().figures(), self.progress.best
        if best.now is not None and self.progress.is_timed:
            figures.append((hud.best_label(best.beaten, best.eased), hud.clock_time(best.now)))
        return figures


def new_run(window: Window, folder: Path, campaign: Campaign, leave: Action) -> CampaignRun:
    world = World(campaign, fresh_seed(), window.settings.difficulty)
    return CampaignRun(CampaignProgress(folder, world, window.notify), leave)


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
        notice = tr(
            "Going on from your save. To start again, choose New campaign on the title screen."
        )
        return CampaignRun(CampaignProgress.resumed(save, campaign, window.notify), leave, notice)
    difficulty = difficulty or window.settings.difficulty
    world = World(campaign, fresh_seed() if seed is None else seed, difficulty, number or 0)
    world.come_in_as_the_campaign_does()
    if number is None and save is None:
        return CampaignRun(CampaignProgress(folder, world, window.notify), leave)
    return HintedRun(world, leave, tr("This run is practice, so nothing is saved."))
