"""Sharing a campaign: what a friend would run into, and then the file to send."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from editor.analysis.findings import Finding
from editor.analysis.play_analysis import PlayAnalysis
from editor.analysis.readiness import readiness
from editor.files.folders import write_pack
from editor.model.errors import EditorError
from editor.model.workspace import Workspace
from editor.ui.dialogs.basic import Answers, Question, paint_frame
from editor.ui.dialogs.browser import Browser
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.toolkit import BODY, NOTE, SEVERITY, STRONG, Widgets
from game.cli.shared import counted
from game.core import colours
from game.level.packs import SUFFIX, SUFFIXES
from game.ui.dungeon.story import by_line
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
        verb = "Save and share" if self._workspace.unsaved else "Share"
        answers: Answers = [
            ("Title and story...", partial(self.close, self._edit_story)),
            (f"{verb} anyway..." if found else f"{verb}...", self._proceed),
            ("Cancel", self.close),
        ]
        rest = paint_frame(ui, "Share", _WIDTH, 76 + _ROW * _ROWS, answers, 1)
        title = campaign.manifest.title or self._workspace.folder.name
        name = f"{title[:80]} {by_line(campaign.manifest)}"
        canvas.text(name, (rest.x, rest.y + 8), STRONG, max_width=rest.width)
        tally = f"{counted(len(campaign.levels), 'room')}, {proved} proved."
        busy = f" The bot has {waiting} still to play." if waiting else ""
        if not waiting and verdict in ("checking", "unchecked"):
            busy = " The bot is playing the whole campaign."
        canvas.text(tally + busy, (rest.x, rest.y + 30), BODY, colours.MUTED)
        heading, rows = rest.cut_top(50)[1].cut_top(26)
        ui.heading("What a friend would run into", heading)
        canvas.box(rows, colours.NIGHT)
        if not found:
            text = "Nothing so far." if busy else "Nothing. Every room and the campaign are proved."
            canvas.text(text, rows.centre, BODY, colours.MUTED if busy else colours.GREEN, "centre")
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
        folder, title = self._workspace.folder, self._workspace.campaign.manifest.title or ""
        name = ("-".join(re.findall(r"\w+", title))[:50] or folder.name) + SUFFIX
        self.open(Browser("The file to send", "Write", folder.parent, self._write, SUFFIX, name))

    def _write(self, path: Path, force: bool = False) -> None:
        if os.path.isdir(path):
            raise EditorError(f"{path} is a folder. Add a name for the file.")
        if path.suffix.lower() not in SUFFIXES:
            path = path.with_name(path.name + SUFFIX)
        if os.path.lexists(path) and not force:
            again = ("Replace", partial(self._write, path, True))
            self.open(
                Question("Replace the file?", f"{path} already exists.", again, ("Cancel", None))
            )
            return
        write_pack(self._workspace, path)
        text = (
            f"Wrote {path}\n\nYour friend drops it on the game's title screen, or finds it under "
            "Open a campaign. If you send a corrected one later, they keep their progress."
        )
        self.open(Question("Ready to send", text))
