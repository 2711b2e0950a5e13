"""Sharing a campaign: what a friend would run into, and then the file to send."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from editor.analysis.findings import Finding
from editor.analysis.play_analysis import PlayAnalysis
from editor.analysis.readiness import readiness
from editor.files.folders import is_pack_of, pack_path, write_pack
from editor.model.errors import EditorError
from editor.model.workspace import Workspace
from editor.ui.dialogs.basic import Answers, Question, paint_frame
from editor.ui.dialogs.browser import Browser
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.toolkit import BODY, NOTE, SEVERITY, STRONG, Widgets
from game.core import colours
from game.core.words import tr, trn
from game.level.formats.packs import SUFFIX, SUFFIXES
from game.ui.dungeon.play.story import by_line
from game.ui.render.rect import Rect
from game.ui.widgets.screen import Action
from game.ui.widgets.scroller import Scroller

_WIDTH, _ROW, _ROWS = 700, 42, 6


class Share(Dialog):
    """Its list grows as the bot's verdicts come in."""

    def __init__(
        self,
        workspace: Workspace,
        analysis: PlayAnalysis,
        save: Callable[[Action], object],
        go_to: Callable[[Finding], object],
        edit_story: Action,
    ) -> None:
        self._workspace, self._analysis = workspace, analysis
        self._save, self._go_to, self._edit_story = save, go_to, edit_story
        self._scroller = Scroller()

    def paint(self, ui: Widgets) -> None:
        canvas, campaign = ui.canvas, self._workspace.campaign
        found, proved, waiting, verdict = readiness(self._workspace, self._analysis)
        if self._workspace.has_unsaved_work:
            proceed = tr("Save and share anyway...") if found else tr("Save and share...")
        else:
            proceed = tr("Share anyway...") if found else tr("Share...")
        answers: Answers = [
            (tr("Title and story..."), partial(self.close, self._edit_story)),
            (proceed, self._proceed),
            (tr("Cancel"), self.close),
        ]
        rest = paint_frame(ui, tr("Share"), _WIDTH, 76 + _ROW * _ROWS, answers, 1)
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
        heading, rows = rest.cut_top(50)[1].cut_top(26)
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
        if keys == "Enter":
            self._proceed()
        elif keys == "Esc":
            self.close()

    def _paint_finding(self, ui: Widgets, row: Rect, finding: Finding) -> None:
        canvas, y = ui.canvas, row.centre[1]
        lines = canvas.wrap(finding.message, NOTE, row.width - 116)
        tip = finding.message if lines[2:] else ""
        ui.list_item(row, partial(self.close, partial(self._go_to, finding)), tip=tip)
        canvas.sprite(f"icons/{finding.severity}", (row.x + 16, y))
        canvas.text(finding.place, (row.x + 30, y), NOTE, SEVERITY[finding.severity], max_width=70)
        canvas.lines(lines[:2], (row.x + 104, y - 8 * bool(lines[1:])), 16, NOTE)

    def _proceed(self) -> None:
        self.close(partial(self._save, self._ask_where))

    def _ask_where(self) -> None:
        path, heading = pack_path(self._workspace), tr("The file to send")
        self.open(Browser(heading, tr("Write"), path.parent, self._write, SUFFIX, path.name))

    def _write(self, path: Path, force: bool = False) -> None:
        if os.path.isdir(path):
            raise EditorError(tr("{path} is a folder. Add a name for the file.", path=path))
        if path.suffix.lower() not in SUFFIXES:
            path = path.with_name(path.name + SUFFIX)
        if os.path.lexists(path) and not force:
            self._ask_to_replace(path)
            return
        warnings = write_pack(self._workspace, path)
        text = tr(
            "Wrote {path}\n\nYour friend drops it on the game's title screen, or finds it under "
            "Open a campaign. If you send a corrected one later, they keep their progress.",
            path=path,
        )
        self.open(Question(tr("Ready to send"), "\n\n".join([text, *warnings[:1]])))

    def _ask_to_replace(self, path: Path) -> None:
        replace = (tr("Replace"), partial(self._write, path, True))
        rename = (tr("Choose another name"), self._ask_where)
        if is_pack_of(self._workspace, path):
            text = tr("{path} is this campaign, as you last sent it.", path=path)
            self.open(Question(tr("Replace the file?"), text, replace, rename))
        else:
            text = tr("{path} already exists, and is not a pack of this campaign.", path=path)
            answers = (rename, replace, (tr("Cancel"), self._ask_where))
            self.open(Question(tr("Replace the file?"), text, *answers))


def _bot_work(waiting: int, verdict: str) -> str:
    """What the bot has still to do. Empty once it has finished."""
    if waiting:
        return trn(
            "The bot has {count} still to play.", "The bot has {count} still to play.", waiting
        )
    if verdict in ("checking", "unchecked"):
        return tr("The bot is playing the whole campaign.")
    return ""
