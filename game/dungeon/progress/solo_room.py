"""One room on one difficulty, tried alone again and again: its par, its medals and its ghost."""

from game.dungeon.analysis.challenges.attempt import Attempt, Medals, Score
from game.dungeon.analysis.challenges.par import ParSearch
from game.dungeon.analysis.clears import LONGEST_CLEAR
from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.progress.stores.ghosts import BestTrail, Footprint, stored_ghost
from game.dungeon.progress.stores.medal_file import Standing
from game.dungeon.rules.versions import CURRENT
from game.storage.json_store import Report


class SoloRoom:
    def __init__(self, book: MedalBook, number: int, difficulty: str, report: Report) -> None:
        self.book, self.number, self.difficulty = book, number, difficulty
        self.challenge = book.challenges[number]
        self._search = ParSearch(self.challenge, difficulty, book.clears.of(self.challenge.room))
        stem = "-".join((*self.challenge.fingerprint, difficulty, str(CURRENT.version)))
        self.stored_ghost = stored_ghost(f"{book.name}/{stem}", report)

    @property
    def standing(self) -> Standing:
        best, par = self.book.standing(self.number, self.difficulty)
        return Standing(best, par or self._search.par)

    @property
    def eased_standing(self) -> Standing:
        return self.book.standing(self.number, self.difficulty, eased=True)

    @property
    def medals(self) -> Medals:
        return self.book.medals_in(self.number, self.difficulty)

    @property
    def awaits_par(self) -> bool:
        return not (self._search.finished or self.standing.par)

    def work_out_par(self, for_seconds: float) -> None:
        if self.awaits_par:
            self._search.work(for_seconds)
            for eased in (False, True):
                self.book.note_try(self.number, self.difficulty, None, self._search.par, eased)

    def attempt(self) -> Attempt:
        manifest = self.book.campaign.manifest
        return Attempt(self.challenge, self._search.seed, self.difficulty, manifest)

    def note_clear(self, score: Score, trail: list[Footprint], eased: bool = False) -> None:
        self.book.note_try(self.number, self.difficulty, score, self.standing.par, eased)
        if not eased and score.ticks <= LONGEST_CLEAR:
            new = BestTrail(score.ticks, trail)
            self.stored_ghost.change(lambda old: old if old and old.ticks <= new.ticks else new)
