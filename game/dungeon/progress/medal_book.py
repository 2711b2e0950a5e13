"""What a player keeps of a campaign from run to run: the rooms reached, medals and gems."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from game.dungeon.analysis.challenges.attempt import Medals, Score
from game.dungeon.analysis.challenges.challenge import Challenges
from game.dungeon.analysis.clear_files import Clears, read_clears
from game.dungeon.progress.identity import progress_key
from game.dungeon.progress.stores.bests import EASED
from game.dungeon.progress.stores.medal_file import (
    Standing,
    StandingKey,
    StoredMedals,
    stored_medals,
)
from game.dungeon.progress.stores.saves import stored_name
from game.dungeon.rules.room_state import Visit
from game.dungeon.rules.versions import CURRENT
from game.level.campaign.campaign import Campaign
from game.level.fingerprints import shape_digest
from game.storage.json_store import Report


class MedalBook:
    """Medals are keyed by a room's shape, so renumbering keeps them and an undo restores them."""

    def __init__(self, folder: Path, campaign: Campaign, report: Report) -> None:
        self.folder, self.campaign = folder, campaign
        self.name = stored_name(progress_key(folder, campaign, report))
        self._stored = stored_medals(self.name, report)
        self._book = self._stored.read() or StoredMedals()
        self._medals: dict[str, dict[int, Medals]] = {}

    @property
    def most_gems(self) -> int:
        return self._book.gems

    @property
    def golden(self) -> bool:
        """Whether one run has ever held every gem."""
        return self._book.golden

    @cached_property
    def challenges(self) -> Challenges:
        return Challenges(self.campaign)

    @cached_property
    def clears(self) -> Clears:
        return read_clears(self.folder, self.campaign.content)

    @cached_property
    def rooms(self) -> list[int]:
        """The designed rooms that a run can come to before it wins."""
        ways = self.campaign.before_winning.passages
        return [n for n, level in self.campaign.levels.items() if level.valid and n in ways]

    def reached(self) -> set[int]:
        shapes, known = self._shapes, self._book.reached
        repainted = {known[shape] for shape in known.keys() - shapes.values()}
        return {n for n, shape in shapes.items() if n == 0 or shape in known or n in repainted}

    def standing(self, number: int, difficulty: str, eased: bool = False) -> Standing:
        """Eased tries have a best of their own, but share the par."""
        keys = (self._key(number, difficulty, each) for each in (eased, not eased))
        own, other = (self._book.standings.get(key, Standing()) for key in keys)
        return Standing(own.best, own.par or other.par)

    def medals_in(self, number: int, difficulty: str) -> Medals:
        """An eased try wins medals as any other does. Only its time is kept apart."""
        both = (self.standing(number, difficulty, eased).medals for eased in (False, True))
        return Medals(*map(any, zip(*both, strict=True)))

    def medals(self, difficulty: str) -> dict[int, Medals]:
        """The medals won on this difficulty, by room. A room with none is left out."""
        if difficulty not in self._medals:
            played = {key.shape for key in self._book.standings if key.difficulty == difficulty}
            rooms = [n for n, shape in self._shapes.items() if shape in played] if played else []
            held = {number: self.medals_in(number, difficulty) for number in rooms}
            self._medals[difficulty] = {number: won for number, won in held.items() if any(won)}
        return self._medals[difficulty]

    def outdated(self) -> list[tuple[int, StandingKey, Standing]]:
        """What no room of today counts, in order of the room's number. That is -1 if unknown."""
        today = {shape: number for number, shape in reversed(self._shapes.items())}

        def counts(key: StandingKey) -> bool:
            alike = (n for n, shape in self._shapes.items() if shape == key.shape)
            eased = key.terms.endswith(EASED)
            return key.rules >= CURRENT.version and any(
                self._key(number, key.difficulty, eased)[:2] == key[:2] for number in alike
            )

        numbers = {**self._book.reached, **today}
        held = self._book.standings.items()
        return sorted((numbers.get(key.shape, -1), key, s) for key, s in held if not counts(key))

    def note_run(self, visits: Mapping[int, Visit], gems: int = 0, golden: bool = False) -> None:
        reached = {shape_digest(v.room): n for n, v in visits.items() if not v.generated}
        self._change(
            lambda book: replace(
                book,
                reached={**book.reached, **reached},
                gems=max(book.gems, gems),
                golden=book.golden or golden,
            )
        )

    def note_try(
        self,
        number: int,
        difficulty: str,
        score: Score | None,
        par: Score | None,
        eased: bool = False,
    ) -> None:
        """Store a score, a par or both. A par is stored only for a room that has been cleared."""
        key = self._key(number, difficulty, eased)

        def entered(book: StoredMedals) -> StoredMedals:
            old = book.standings.get(key, Standing())
            new = Standing(score.best_of(old.best) if score else old.best, old.par or par)
            return replace(book, standings={**book.standings, key: new}) if new.best else book

        self._change(entered)

    @cached_property
    def _shapes(self) -> dict[int, str]:
        return {number: shape_digest(self.campaign.levels[number].room) for number in self.rooms}

    def _key(self, number: int, difficulty: str, eased: bool) -> StandingKey:
        shape, terms = self.challenges[number].fingerprint
        return StandingKey(shape, terms + EASED * eased, difficulty, CURRENT.version)

    def _change(self, change: Callable[[StoredMedals], StoredMedals]) -> None:
        """The change is kept in memory even if it cannot be stored."""
        if (changed := change(self._book)) != self._book:
            self._book, self._medals = changed, {}
            self._stored.change(lambda stored: change(stored) if stored else changed)
