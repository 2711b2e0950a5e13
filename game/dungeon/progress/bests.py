"""The best time through each campaign, and the deepest endless run."""

from collections.abc import Callable
from pathlib import Path

from game.dungeon.progress.saves import campaign_key
from game.storage.home import Record, home
from game.storage.json_store import JsonStore, Report, typed, whole

_Table = dict[tuple[str, str], int]
"""By contest and difficulty."""
_ENDLESS = "endless"


class Best:
    """One figure to beat."""

    def __init__(
        self, contest: str, difficulty: str, better: Callable[[int, int], int], report: Report
    ) -> None:
        self._key, self._better = (contest, difficulty), better
        self._stored = JsonStore(home() / "bests.json", 1, _decode, _encode, report)
        self.before = (self._stored.read() or {}).get(self._key)
        """What stood when the run began."""
        self.now = self.before

    @property
    def beaten(self) -> bool:
        return self.now != self.before

    def offer(self, figure: int) -> None:
        if self.now is not None and self._better(self.now, figure) == self.now:
            return
        self.now = figure

        def entered(table: _Table | None) -> _Table:
            table = table or {}
            return table | {self._key: self._better(table.get(self._key, figure), figure)}

        self._stored.change(entered)


def best_time(folder: Path, difficulty: str, report: Report) -> Best:
    """In ticks."""
    return Best(campaign_key(folder), difficulty, min, report)


def best_depth(difficulty: str, report: Report) -> Best:
    return Best(_ENDLESS, difficulty, max, report)


def _encode(table: _Table) -> Record:
    rows = [{"contest": c, "difficulty": d, "best": best} for (c, d), best in table.items()]
    return {"bests": rows}


def _decode(record: Record) -> _Table:
    return {
        (typed(row, "contest", str), typed(row, "difficulty", str)): whole(row, "best")
        for row in typed(record, "bests", list)
    }
