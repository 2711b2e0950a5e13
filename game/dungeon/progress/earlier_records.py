"""Medals and bests that no longer count, because the rules or a room have changed since."""

from typing import NamedTuple

from game.core.words import mark
from game.dungeon.analysis.challenges.attempt import Medals
from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.progress.part_two import RULES_OF_PART_ONE
from game.dungeon.progress.stores.bests import EASED, ENDLESS, ENDLESS_GEMS, stored_bests
from game.dungeon.progress.stores.saves import BUNDLED
from game.dungeon.rules.versions import CURRENT
from game.storage.json_store import Report


class EarlierRecord(NamedTuple):
    what: str | int
    """A marked name, or the number of a room."""
    difficulty: str
    rules: int
    figure: int
    is_time: bool = True
    medals: Medals | None = None


def campaign_records(key: str, book: MedalBook, report: Report) -> list[EarlierRecord]:
    """`key` is the campaign's `progress_key`. Whole runs come first, and then rooms in order."""

    def name(rules: int) -> str:
        is_part = key == BUNDLED and rules == RULES_OF_PART_ONE
        return mark("Part one") if is_part else mark("The whole campaign")

    runs = [best._replace(what=name(best.rules)) for best in _bests(key, "", report)]
    rooms = [
        EarlierRecord(number, held.difficulty, held.rules, best.ticks, medals=standing.medals)
        for number, held, standing in book.outdated()
        if (best := standing.best)
    ]
    gone = mark("A room that is gone")
    return runs + [room._replace(what=gone) if room.what == -1 else room for room in rooms]


def endless_records(report: Report) -> list[EarlierRecord]:
    contests = {ENDLESS: mark("Best depth"), ENDLESS_GEMS: mark("Most gems")}
    bests = (best for contest, what in contests.items() for best in _bests(contest, what, report))
    return [best._replace(is_time=False) for best in bests]


def _bests(contest: str, what: str, report: Report) -> list[EarlierRecord]:
    return [
        EarlierRecord(what, difficulty.removesuffix(EASED), rules, figure)
        for (of, difficulty, rules), figure in sorted((stored_bests(report).read() or {}).items())
        if of == contest and rules < CURRENT.version
    ]
