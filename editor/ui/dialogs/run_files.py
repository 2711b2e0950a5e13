"""The files of runs that a campaign keeps, with their notes, to add to and to remove from."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from editor.analysis.player_runs import PlayerRuns
from editor.ui.dialogs.basic import LINE, Answers, paint_frame
from editor.ui.panels.runs_overlays import duration
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.toolkit import BODY, NOTE, Widgets
from game.core import colours
from game.core.colours import Colour
from game.core.ticks import TICKS_PER_SECOND
from game.core.words import mark, tr, trn
from game.dungeon.runs.tries import Runs
from game.ui.render.rect import Rect
from game.ui.widgets.screen import Action
from game.ui.widgets.scroller import Scroller

_ROW = 26
_ABOUT = mark(
    "A player chooses Send my runs on the pause screen, and gives you the file. Drop any number "
    "of these, or replays, on the editor. They are kept in the campaign's folder, under runs, "
    "and never go into a pack, a link or a page."
)


class RunFiles(Dialog):
    def __init__(self, runs: PlayerRuns, add: Action, remove: Callable[..., object]) -> None:
        """`remove` is given the paths."""
        self._runs, self._add, self._remove = runs, add, remove
        self._chosen, self._scroller = 0, Scroller()

    @property
    def _entries(self) -> list[tuple[Path | None, Runs | str | None]]:
        """First the files that were refused just now, and so are not kept."""
        kept = self._runs.kept
        refused = (text for text in self._runs.refusals if text not in kept.values())
        return [*((None, text) for text in refused), *kept.items()]

    def paint(self, ui: Widgets) -> None:
        entries, kept = self._entries, self._runs.kept
        self._chosen = max(0, min(self._chosen, len(entries) - 1))
        answers: Answers = [
            *[(tr("Remove all"), partial(self._remove, *kept))] * (len(kept) > 1),
            *[(tr("Remove"), self._remove_chosen)] * bool(entries and entries[self._chosen][0]),
            (tr("Add..."), self._add),
            (tr("Close"), self.close),
        ]
        height = 3 * LINE + (8 * _ROW + 150 if entries else 0)
        rest = paint_frame(ui, tr("Players' runs"), 720, height, answers, len(answers) - 1)
        about, rest = rest.cut_top(3 * LINE)
        _paint_text(ui, tr(_ABOUT), about, colours.MUTED)
        if not entries:
            return
        listed, rest = rest.cut_top(10)[1].cut_top(8 * _ROW)
        ui.canvas.box(listed, colours.NIGHT)
        for index, row in ui.rows(listed, _ROW, len(entries), self._scroller, self._chosen):
            ui.list_item(row, partial(setattr, self, "_chosen", index), index == self._chosen)
            _paint_entry(ui, row.inset(8, 0), *entries[index])
        match entries[self._chosen][1]:
            case Runs(note=note):
                shade = colours.TEXT if note else colours.MUTED
                _paint_text(ui, note or tr("It has no note."), rest.cut_top(10)[1], shade)
            case str(refusal):
                _paint_text(ui, refusal, rest.cut_top(10)[1], colours.RED)

    def press(self, keys: str) -> None:
        self._chosen += {"Down": 1, "Up": -1}.get(keys, 0)
        if keys == "Delete":
            self._remove_chosen()
        elif keys == "Ctrl+O":
            self._add()
        else:
            super().press(keys)

    def _remove_chosen(self) -> None:
        entries = self._entries
        if entries and (path := entries[max(0, min(self._chosen, len(entries) - 1))][0]):
            self._remove(path)


def _paint_entry(ui: Widgets, row: Rect, path: Path | None, runs: Runs | str | None) -> None:
    if isinstance(runs, str):
        ui.label(runs, row, BODY, colours.RED)
        return
    file, rest = row.cut_left(200)
    ui.label(path.name if path else "", file.cut_left(-8)[0], BODY, colours.TEXT)
    if runs:
        name, rest = rest.cut_left(130)
        length, note = rest.cut_left(140)
        time = duration(runs.ticks / TICKS_PER_SECOND)
        ui.label(runs.name, name.cut_left(-8)[0], BODY, colours.TEXT)
        ui.label(
            trn("{count} try, {time}", "{count} tries, {time}", len(runs.tries), time=time), length
        )
        ui.label(runs.note, note, NOTE, colours.TEXT)


def _paint_text(ui: Widgets, text: str, rect: Rect, colour: Colour) -> None:
    """In smaller letters, if that is what it takes to show all of it."""
    style, pitch = BODY, LINE
    if len(ui.canvas.wrap(text, style, rect.width)) * pitch > rect.height:
        style, pitch = NOTE, 14
    lines = ui.canvas.wrap(text, style, rect.width)[: int(rect.height // pitch)]
    ui.canvas.lines(lines, (rect.x, rect.y + pitch / 2), pitch, style, colour)
