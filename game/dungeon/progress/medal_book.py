"""What a player keeps of a campaign from run to run: the rooms reached, medals and gems."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Struct

from game.dungeon.bot.clear_files import Clears, read_clears
from game.dungeon.challenges.attempt import HarmTaken, Medals, Score, medals_for
from game.dungeon.challenges.challenge import Challenges, shape_digest
from game.dungeon.progress.resuming import ways_to_the_end
from game.dungeon.progress.saves import stored_name
from game.dungeon.replay.records import LevelNumber
from game.dungeon.room_state import Visit
from game.dungeon.rules import CURRENT, DIFFICULTIES
from game.level.campaign import Campaign
from game.storage.json_store import JsonStore, Report
from game.storage.paths import home
from game.storage.schema import Count, Record, one_of


class Standing(NamedTuple):
    best: Score | None = None
    par: Score | None = None
    """Kept with the score, so that a better bot never takes a medal back."""

    @property
    def medals(self) -> Medals:
        return medals_for(self.best, self.par)


class _Key(NamedTuple):
    shape: str
    terms: str
    difficulty: str
    rules: int


@dataclass(frozen=True)
class _Book:
    reached: Mapping[str, int] = field(default_factory=dict)
    """The number that each shape of room had when it was last reached."""
    standings: Mapping[_Key, Standing] = field(default_factory=dict)
    gems: int = 0
    golden: bool = False


class MedalBook:
    """A room is known by its shape, so its medals follow a new number and wait out a repainting."""

    def __init__(self, folder: Path, campaign: Campaign, report: Report) -> None:
        self.folder, self.campaign = folder, campaign
        self.name = stored_name(folder, campaign.identity)
        self._stored = stored_medals(self.name, report)
        self._book = self._stored.read() or _Book()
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
        return read_clears(self.folder)

    @cached_property
    def rooms(self) -> list[int]:
        """The designed rooms that a run can come to before it wins."""
        ways = ways_to_the_end(self.campaign)
        return [n for n, level in self.campaign.levels.items() if level.valid and n in ways]

    def reached(self) -> set[int]:
        shapes, known = self._shapes, self._book.reached
        repainted = {known[shape] for shape in known.keys() - shapes.values()}
        return {n for n, shape in shapes.items() if n == 0 or shape in known or n in repainted}

    def standing(self, number: int, difficulty: str) -> Standing:
        return self._book.standings.get(self._key(number, difficulty), Standing())

    def medals(self, difficulty: str) -> dict[int, Medals]:
        """Of each room that has any."""
        if difficulty not in self._medals:
            played = {key.shape for key in self._book.standings if key.difficulty == difficulty}
            rooms = [n for n, shape in self._shapes.items() if shape in played] if played else []
            held = {number: self.standing(number, difficulty).medals for number in rooms}
            self._medals[difficulty] = {number: won for number, won in held.items() if any(won)}
        return self._medals[difficulty]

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
        self, number: int, difficulty: str, score: Score | None, par: Score | None
    ) -> None:
        """Either may be unknown as yet. A par is kept only for a room that has been cleared."""
        key = self._key(number, difficulty)

        def entered(book: _Book) -> _Book:
            old = book.standings.get(key, Standing())
            new = Standing(score.best_of(old.best) if score else old.best, old.par or par)
            return replace(book, standings={**book.standings, key: new}) if new.best else book

        self._change(entered)

    @cached_property
    def _shapes(self) -> dict[int, str]:
        return {number: shape_digest(self.campaign.levels[number].room) for number in self.rooms}

    def _key(self, number: int, difficulty: str) -> _Key:
        return _Key(*self.challenges[number].fingerprint, difficulty, CURRENT.version)

    def _change(self, change: Callable[[_Book], _Book]) -> None:
        """It holds for this sitting even if it cannot be stored."""
        if (changed := change(self._book)) != self._book:
            self._book, self._medals = changed, {}
            self._stored.change(lambda stored: change(stored) if stored else changed)


class _ScoreRecord(Struct):
    ticks: Count
    blows: Count
    burns: Count


class _StandingRecord(Struct):
    shape: str
    terms: str
    difficulty: Annotated[str, one_of(DIFFICULTIES)]
    rules: Count
    best: _ScoreRecord
    par: _ScoreRecord | None


class _ReachedRecord(Struct):
    shape: str
    number: LevelNumber


class _BookRecord(Record, frozen=True):
    reached: list[_ReachedRecord]
    rooms: list[_StandingRecord]
    gems: Count
    golden: bool


def stored_medals(name: str, report: Report) -> JsonStore[_Book]:
    return JsonStore(home() / "medals" / f"{name}.json", _BookRecord, _decode, _encode, report)


def _encode(book: _Book) -> _BookRecord:
    def record(score: Score) -> _ScoreRecord:
        return _ScoreRecord(score.ticks, *score.harm)

    rooms = [
        _StandingRecord(*key, record(best), record(par) if par else None)
        for key, (best, par) in book.standings.items()
        if best
    ]
    reached = [_ReachedRecord(*pair) for pair in book.reached.items()]
    return _BookRecord(reached, rooms, book.gems, book.golden)


def _decode(record: _BookRecord) -> _Book:
    def score(part: _ScoreRecord | None) -> Score | None:
        return Score(part.ticks, HarmTaken(part.blows, part.burns)) if part else None

    standings = {
        _Key(r.shape, r.terms, r.difficulty, r.rules): Standing(score(r.best), score(r.par))
        for r in record.rooms
    }
    reached = {room.shape: room.number for room in record.reached}
    return _Book(reached, standings, record.gems, record.golden)
