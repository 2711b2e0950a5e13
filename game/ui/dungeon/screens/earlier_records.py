"""The one page that shows what was won under older rules, or in rooms that have changed."""

from collections.abc import Callable
from functools import partial

from game.core.words import mark, tr
from game.dungeon.progress.earlier_records import EarlierRecord
from game.dungeon.rules.versions import CURRENT
from game.level.manifest import Manifest
from game.storage.preferences.settings import difficulty_name
from game.ui.dungeon.play import hud, medals
from game.ui.dungeon.play.titles import room_name
from game.ui.render.rect import Rect
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.screen import Action
from game.ui.widgets.table import Column, TablePage

_COLUMNS = (
    Column("", 98),
    Column(mark("Difficulty"), 42),
    Column(mark("Since then"), 76),
    Column(mark("Best"), 36, "right"),
    Column(mark("Medals"), 36, "right"),
)
_STEPS = {"up": -1, "down": 1, "left": -10, "right": 10}


def earlier_choices(
    records: list[EarlierRecord], manifest: Manifest, back: Callable[[], object]
) -> Choices:
    """A row that opens the page, if there is anything on it."""
    page = partial(EarlierRecordsScreen, records, manifest, back)
    note = tr("What you won before the rules or the rooms changed.")
    return [Choice(tr("Earlier records"), lambda: page().show(), note=note)] if records else []


class EarlierRecordsScreen(TablePage):
    repeats = True

    def __init__(self, records: list[EarlierRecord], manifest: Manifest, leave: Action) -> None:
        super().__init__(leave)
        self._records, self._manifest = records, manifest

    def paint(self) -> None:
        footer = tr("They are yours to keep, but cannot be compared with today's.")
        body = self.paint_page(tr("Earlier records"), 304, 40 + 9 * len(self._records), footer)
        self.paint_table(body, _COLUMNS, self._records, self._cells, draw=self._paint_medals)

    def on_control(self, control: str) -> None:
        if control in _STEPS:
            self.scroll(_STEPS[control])
        else:
            self.on_escape()

    def _cells(self, _rank: int, record: EarlierRecord) -> list[str]:
        what, is_room = record.what, record.medals is not None
        time = hud.exact_time if is_room else hud.clock_time
        return [
            room_name(self._manifest, what) if isinstance(what, int) else tr(what),
            difficulty_name(record.difficulty).capitalize(),
            tr("The rules changed") if record.rules < CURRENT.version else tr("The room changed"),
            time(record.figure) if record.is_time else str(record.figure),
            "",
        ]

    def _paint_medals(self, row: Rect, record: EarlierRecord) -> None:
        for place, won in enumerate(record.medals or ()):
            at = (row.right - 22 + 8 * place, row.centre[1])
            medals.paint_medal(self.canvas, place, won, at, 0.5)
