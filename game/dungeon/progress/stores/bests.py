"""The best time through each campaign, and the deepest endless run."""

from collections.abc import Callable

from msgspec import Struct

from game.dungeon.rules.versions import CURRENT
from game.storage.json_store import JsonStore, Report
from game.storage.paths import home
from game.storage.schema import Count, Record

BestTable = dict[tuple[str, str, int], int]
"""The best figure for each contest (a campaign's key, or "endless"), difficulty and rules."""
ENDLESS, ENDLESS_GEMS = "endless", "endless gems"  # Not translated
EASED = "+eased"
"""Added to the key of an eased run, so that its figure never displaces another."""


class _Row(Struct):
    contest: str
    difficulty: str
    best: Count
    rules: int = 1


class _Bests(Record, frozen=True):
    VERSION = 2  # A release that knows no `rules` would merge the rows.
    bests: list[_Row]


class Best:
    """The stored best time or depth for one contest and difficulty, under the current rules."""

    def __init__(self, contest: str, difficulty: str, report: Report, eased: bool = False) -> None:
        self.eased, self._better = eased, better_in(contest)
        self._key = (contest, difficulty + EASED * eased, CURRENT.version)
        self._stored = stored_bests(report)
        self._table = self._stored.read() or {}
        self.before = self._table.get(self._key)
        """The best when the run began."""
        self.now = self.before

    @property
    def beaten(self) -> bool:
        return self.now != self.before

    def under(self, rules: int) -> int | None:
        return self._table.get((*self._key[:2], rules))

    def offer(self, figure: int) -> None:
        if self.now is not None and self._better(self.now, figure) == self.now:
            return
        self.now = figure

        def entered(table: BestTable | None) -> BestTable:
            table = table or {}
            return table | {self._key: self._better(table.get(self._key, figure), figure)}

        self._stored.change(entered)


def better_in(contest: str) -> Callable[[int, int], int]:
    """Chooses the greater of two depths, or the lesser of two times."""
    return max if contest.startswith(ENDLESS) else min


def best_time(key: str, difficulty: str, report: Report, eased: bool = False) -> Best:
    """The shortest time through the campaign with this `progress_key`, in ticks."""
    return Best(key, difficulty, report, eased)


def copy_best_times(old: str, new: str, report: Report) -> None:
    """Copy the times under the key `old` to the key `new`. A time that `new` has is kept."""
    stored = stored_bests(report)
    table = stored.read() or {}
    if copies := {(new, *row[1:]): best for row, best in table.items() if row[0] == old}:
        stored.change(lambda now: copies | (now or {}))


def best_depth(difficulty: str, report: Report, eased: bool = False) -> Best:
    return Best(ENDLESS, difficulty, report, eased)


def best_gems(difficulty: str, report: Report, eased: bool = False) -> Best:
    return Best(ENDLESS_GEMS, difficulty, report, eased)


def best_depth_of_the_day(seed: int, difficulty: str, report: Report, eased: bool = False) -> Best:
    return Best(f"{ENDLESS} {seed}", difficulty, report, eased)


def stored_bests(report: Report) -> JsonStore[BestTable]:
    return JsonStore(home() / "bests.json", _Bests, _decode, _encode, report)


def _encode(table: BestTable) -> _Bests:
    return _Bests([_Row(*key[:2], best, key[2]) for key, best in table.items()])


def _decode(record: _Bests) -> BestTable:
    return {(row.contest, row.difficulty, row.rules): row.best for row in record.bests}
