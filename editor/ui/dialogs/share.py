"""The dialog that lists what a friend would run into, before a campaign is shared."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import eq

from editor.analysis.findings import Finding
from editor.analysis.play_analysis import PlayAnalysis
from editor.analysis.readiness import readiness
from editor.model.workspace import Workspace
from editor.ui.dialogs.basic import Answers, paint_frame
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.toolkit import BODY, NOTE, SEVERITY, STRONG, Command, Widgets
from game.core import colours
from game.core.words import mark, tr, trn
from game.ui.dungeon.play.titles import by_line
from game.ui.render.rect import Rect
from game.ui.widgets.menu import turned
from game.ui.widgets.screen import Action
from game.ui.widgets.scroller import Scroller

_WIDTH, _ROW, _ROWS = 700, 42, 6
_FORMS = {
    "file": (mark("A file"), mark("A small file, for a friend who has the game.")),
    "page": (mark("A web page"), mark("The game and your campaign together, for any browser.")),
    "link": (mark("A link"), mark("Your campaign in a link to a page that is already online.")),
}


@dataclass(eq=False)
class Share(Dialog):
    """Its list grows as the bot's verdicts come in."""

    _workspace: Workspace
    _analysis: PlayAnalysis
    _proceed: Callable[[str], object]
    """Is given one of `_FORMS`, or "preview"."""
    _go_to: Callable[[Finding], object]
    _edit_story: Action

    def __post_init__(self) -> None:
        self._scroller, self._form = Scroller(), "file"

    def paint(self, ui: Widgets) -> None:
        canvas, campaign = ui.canvas, self._workspace.campaign
        found, proved, waiting, verdict = readiness(self._workspace, self._analysis)
        if self._workspace.has_unsaved_work:
            proceed = tr("Save and share anyway...") if found else tr("Save and share...")
        else:
            proceed = tr("Share anyway...") if found else tr("Share...")
        answers: Answers = [
            (tr("Title and story..."), partial(self.close, self._edit_story)),
            (proceed, self.submit),
            (tr("Cancel"), self.close),
        ]
        rest = paint_frame(ui, tr("Share"), _WIDTH, 152 + _ROW * _ROWS, answers, 1)
        rest, forms = rest.cut_top(-64)
        self._paint_forms(ui, forms)
        title = campaign.manifest.title or self._workspace.folder.name
        name = ", ".join(filter(None, (title[:80], by_line(campaign.manifest))))
        canvas.text(name, (rest.x, rest.y + 8), STRONG, max_width=rest.width)
        rooms, busy = len(campaign.levels), _bot_work(waiting, verdict)
        tally = trn(
            "{count} room, {proved} proved.",
            "{count} rooms, {proved} proved.",
            rooms,
            proved=proved,
        )
        canvas.text(f"{tally} {busy}".rstrip(), (rest.x, rest.y + 30), BODY, colours.MUTED)
        heading, rows = rest.cut_top(50)[1].cut_top(-12)[0].cut_top(26)
        ui.heading(tr("What a friend would run into"), heading)
        canvas.box(rows, colours.NIGHT)
        if not found:
            text, colour = tr("Nothing. Every room and the campaign are proved."), colours.GREEN
            if busy:
                text, colour = tr("Nothing so far."), colours.MUTED
            canvas.text(text, rows.centre, BODY, colour, "centre")
        for index, row in ui.rows(rows, _ROW, len(found), self._scroller):
            self._paint_finding(ui, row, found[index])

    def press(self, keys: str) -> None:
        self._scroller.scroll({"Down": 1, "Up": -1}.get(keys, 0))
        step = {"Right": 1, "Tab": 1, "Left": -1, "Shift+Tab": -1}.get(keys, 0)
        self._form = turned(list(_FORMS), self._form, step)
        if keys == "P":
            self._preview()
        else:
            super().press(keys)

    def submit(self) -> None:
        self.close(partial(self._proceed, self._form))

    def _preview(self) -> None:
        self.close(partial(self._proceed, "preview"))

    def _paint_forms(self, ui: Widgets, rect: Rect) -> None:
        row, note = rect.cut_top(32)
        preview = Command(mark("Preview in the browser"), self._preview, "P")
        row = ui.buttons_at_right(row, (preview, tr(preview.label))).cut_left(-24)[0]
        labels = [tr(label) for label, _ in _FORMS.values()]
        for form, label, box in zip(_FORMS, labels, ui.shares(row, labels), strict=True):
            choose, is_chosen = partial(setattr, self, "_form", form), partial(eq, form, self._form)
            ui.button(box, Command(_FORMS[form][0], choose, active=is_chosen), label)
        ui.label(tr(_FORMS[self._form][1]), note, BODY)

    def _paint_finding(self, ui: Widgets, row: Rect, finding: Finding) -> None:
        canvas, y = ui.canvas, row.centre[1]
        lines = canvas.wrap(finding.message, NOTE, row.width - 116)
        tip = finding.message if lines[2:] else ""
        ui.list_item(row, partial(self.close, partial(self._go_to, finding)), tip=tip)
        canvas.sprite(f"icons/{finding.severity}", (row.x + 16, y))
        canvas.text(finding.place, (row.x + 30, y), NOTE, SEVERITY[finding.severity], max_width=70)
        canvas.lines(lines[:2], (row.x + 104, y - 8 * bool(lines[1:])), 16, NOTE)


def _bot_work(waiting: int, verdict: str) -> str:
    """What the bot has still to do. Empty once it has finished."""
    if waiting:
        return trn(
            "The bot has {count} still to play.", "The bot has {count} still to play.", waiting
        )
    if verdict in ("checking", "unchecked"):
        return tr("The bot is playing the whole campaign.")
    return ""
