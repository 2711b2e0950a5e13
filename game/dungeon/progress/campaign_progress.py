"""A campaign run that is saved, and resumed in later sessions."""

from dataclasses import replace
from pathlib import Path

from game.dungeon.progress.bests import best_time
from game.dungeon.progress.gems import Gems
from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.progress.part_two import rooms_won
from game.dungeon.progress.resuming import resume
from game.dungeon.progress.saves import Save, save_of, stored_save
from game.dungeon.world import World
from game.level.campaign import Campaign
from game.storage.json_store import Report


class CampaignProgress:
    def __init__(self, folder: Path, world: World, report: Report) -> None:
        self.folder, self.world = folder, world
        identity = world.campaign.identity
        self.best = best_time(folder, world.difficulty, report, identity)
        self._stored = stored_save(folder, report, identity)
        self.book, self.gems = MedalBook(folder, world.campaign, report), Gems(world.campaign)
        self._ticks, self._deaths = 0, 0
        self._began_under: object = world.rules.version
        self.displaced = False
        # A fresh start spares the old save until there is something to put in its place. So does
        # a run that an edit has displaced, since the edit may be undone.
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
        progress._began_under = save.rules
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
    def is_timed(self) -> bool:
        """False for a run that began under other rules, whose time compares with no other."""
        return self._began_under == self.world.rules.version

    def save(self) -> None:
        world = self.world
        if not world.won and world.checkpoint.rooms_entered > self._spare_until:
            checkpoint = world.retry_checkpoint if world.dead else world.checkpoint
            seed, difficulty, rules = world.seed, world.difficulty, self._began_under
            save = Save(self.folder, seed, difficulty, self.ticks, self.deaths, checkpoint, rules)
            self._stored.change(lambda _: replace(save, identity=world.campaign.identity))

    def note_finds(self) -> None:
        """Rooms and gems count beyond this run. Between calls, the save holds them."""
        world, gems = self.world, self.gems
        self.book.note_run(world.checkpoint.visits, gems.found(world), gems.all_found(world))

    def finish(self) -> None:
        self.note_finds()
        if self.is_timed:
            self.best.offer(self.ticks)
        self._stored.change(lambda _: None)


def open_book(folder: Path, campaign: Campaign, report: Report) -> MedalBook:
    """The campaign's book, with every room that its save or a win of part one shows was reached."""
    book, save = MedalBook(folder, campaign, report), save_of(folder, campaign, report)
    visits = resume(save, campaign).checkpoint.visits if save else {}
    book.note_run({**rooms_won(folder, campaign, report), **visits})
    return book
