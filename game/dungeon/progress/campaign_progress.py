"""A campaign run that is saved, and resumed in later sessions."""

from dataclasses import replace
from pathlib import Path

from game.core.words import tr
from game.dungeon.progress.gems import Gems
from game.dungeon.progress.identity import progress_key
from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.progress.part_two import rooms_won
from game.dungeon.progress.resuming import follow_edits, resume
from game.dungeon.progress.stores.bests import Best, best_time
from game.dungeon.progress.stores.saves import Save, recent_saves, stored_save
from game.dungeon.rules.world import World
from game.level.campaign.campaign import Campaign
from game.level.campaign.loading import load_campaign
from game.storage.json_store import Report


class CampaignProgress:
    def __init__(self, folder: Path, world: World, report: Report) -> None:
        self.folder, self.world = folder, world
        self._key, self._report = progress_key(folder, world.campaign, report), report
        self.eased = False
        self._bests: dict[tuple[str, bool], Best] = {}
        self._stored = stored_save(self._key, world.campaign.content, report)
        self._last_seen = self._stored.read()
        """The save that this run began from or last wrote. Any other is another window's."""
        self._told_of_other = False
        self.book, self.gems = MedalBook(folder, world.campaign, report), Gems(world.campaign)
        self._ticks, self._deaths = 0, 0
        self._began_under: object = world.rules.version
        self.displaced = False
        # The old save is kept until the player leaves this room: a fresh start may be a mistake,
        # and the edit that displaced a run may be undone.
        self._spare_until = world.checkpoint.rooms_entered

    @classmethod
    def resumed(
        cls, save: Save, campaign: Campaign, report: Report, is_stored: bool = True
    ) -> "CampaignProgress":
        checkpoint, displaced = resume(save, campaign)
        world = World(campaign, save.seed, save.difficulty)
        world.enter(checkpoint)
        progress = cls(save.folder, world, report)
        progress._ticks, progress._deaths, progress.displaced = save.ticks, save.deaths, displaced
        progress._began_under, progress.eased = save.rules, save.eased
        if is_stored:
            progress._last_seen = save
        if is_stored and not displaced:
            progress._spare_until = 0
        return progress

    @property
    def ticks(self) -> int:
        """Time spent on deaths and on rooms given up half-way counts too."""
        return self._ticks + self.world.ticks

    @property
    def deaths(self) -> int:
        return self._deaths + self.world.deaths

    @property
    def best(self) -> Best:
        """The time to beat for the run as it is now played."""
        difficulty, eased = terms = self.world.difficulty, self.eased
        if terms not in self._bests:
            self._bests[terms] = best_time(self._key, difficulty, self._report, eased)
        return self._bests[terms]

    @property
    def is_timed(self) -> bool:
        """False for a run that began under other rules, whose time compares with no other."""
        return self._began_under == self.world.rules.version

    def save(self) -> None:
        world = self.world
        if not world.won and world.checkpoint.rooms_entered > self._spare_until:
            checkpoint = world.retry_checkpoint if world.dead else world.checkpoint
            run = world.seed, world.difficulty, self.ticks, self.deaths
            save = Save(self.folder, *run, checkpoint, self._began_under, self._key, self.eased)
            if self._stored.change(lambda stored: self._to_keep(save, stored)) is save:
                self._last_seen = save

    def note_finds(self) -> None:
        """Add this run's rooms and gems to the medal book. Until then only the save has them."""
        world, gems = self.world, self.gems
        self.book.note_run(world.checkpoint.visits, gems.found(world), gems.all_found(world))

    def finish(self) -> None:
        self.note_finds()
        if self.is_timed:
            self.best.offer(self.ticks)
        self._stored.change(lambda stored: None if self._is_own(stored) else stored)

    def _is_own(self, stored: Save | None) -> bool:
        return _stamp(stored) == _stamp(self._last_seen)

    def _to_keep(self, own: Save, stored: Save | None) -> Save | None:
        """The save to store. Another window's save or win stands until this run gets further."""
        if self._is_own(stored) or (stored is None and self._stored.was_set_aside):
            return own
        other = stored or self._last_seen
        assert other, "they differ, so one of them is a save"
        if own.distance > other.distance:
            return own
        if stored and not self._told_of_other:
            self._told_of_other = True
            self._report(tr("Another window's save is kept, until you get further than it."))
        return stored


def _stamp(save: Save | None) -> object:
    return save and (save.seed, save.difficulty, save.ticks, save.checkpoint.rooms_entered)


def save_of(folder: Path, campaign: Campaign, report: Report) -> Save | None:
    """The save of the campaign at `folder`, which may have been made somewhere else."""
    save = stored_save(progress_key(folder, campaign, report), campaign.content, report).read()
    return save and replace(save, folder=folder)


def latest_run(report: Report) -> tuple[Save, Campaign] | None:
    """The latest save whose campaign is still where it was played."""
    for latest in recent_saves(report):
        campaign = load_campaign(latest.folder)
        if campaign.levels and (save := save_of(latest.folder, campaign, report)):
            return save, campaign
    return None


def open_book(folder: Path, campaign: Campaign, report: Report) -> MedalBook:
    """The campaign's book, with every room that its save or a win of part one shows was reached."""
    book, save = MedalBook(folder, campaign, report), save_of(folder, campaign, report)
    visits = follow_edits(save, campaign).checkpoint.visits if save else {}
    book.note_run({**rooms_won(folder, campaign, report), **visits})
    return book
