"""The file that holds one campaign's rooms reached, medals and gems."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from msgspec import Struct

from game.dungeon.analysis.challenges.attempt import HarmTaken, Medals, Score, medals_for
from game.dungeon.replay.records import LevelNumber
from game.dungeon.rules.versions import DIFFICULTIES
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


class StandingKey(NamedTuple):
    shape: str
    terms: str
    difficulty: str
    rules: int


@dataclass(frozen=True)
class StoredMedals:
    reached: Mapping[str, int] = field(default_factory=dict)
    """The number that each shape of room had when it was last reached."""
    standings: Mapping[StandingKey, Standing] = field(default_factory=dict)
    gems: int = 0
    golden: bool = False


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


class _MedalsRecord(Record, frozen=True):
    reached: list[_ReachedRecord]
    rooms: list[_StandingRecord]
    gems: Count
    golden: bool


def stored_medals(name: str, report: Report) -> JsonStore[StoredMedals]:
    return JsonStore(home() / "medals" / f"{name}.json", _MedalsRecord, _decode, _encode, report)


def _encode(book: StoredMedals) -> _MedalsRecord:
    def record(score: Score) -> _ScoreRecord:
        return _ScoreRecord(score.ticks, *score.harm)

    rooms = [
        _StandingRecord(*key, record(best), record(par) if par else None)
        for key, (best, par) in book.standings.items()
        if best
    ]
    reached = [_ReachedRecord(*pair) for pair in book.reached.items()]
    return _MedalsRecord(reached, rooms, book.gems, book.golden)


def _decode(record: _MedalsRecord) -> StoredMedals:
    def score(part: _ScoreRecord | None) -> Score | None:
        return Score(part.ticks, HarmTaken(part.blows, part.burns)) if part else None

    standings = {
        StandingKey(r.shape, r.terms, r.difficulty, r.rules): Standing(score(r.best), score(r.par))
        for r in record.rooms
    }
    reached = {room.shape: room.number for room in record.reached}
    return StoredMedals(reached, standings, record.gems, record.golden)
