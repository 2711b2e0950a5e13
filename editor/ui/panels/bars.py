"""The bars round the grid: toolbar, problems, playtest options and the status line."""

from collections.abc import Callable
from functools import partial

from editor.analysis.findings import Finding, Findings
from editor.analysis.play_analysis import PlayAnalysis
from editor.model.session import EditSession
from editor.ui.panels.overlays import VERDICTS
from editor.ui.playtest import PLAYTEST_KEYS, PlaytestOptions
from editor.ui.widgets.toolkit import BODY, NOTE, SEVERITY, STRONG, Commands, Widgets
from game.content.enemies import ENEMIES
from game.core import colours
from game.level import Cell
from game.level.tokens import describe
from game.ui.platform.keyboard import handiest
from game.ui.render.rect import Rect
from game.ui.widgets.scroller import Scroller

_BUTTON_GROUPS = (
    (("campaign", "Campaign"), ("open", "Open"), ("save", "Save"), ("share", "Share")),
    (("undo", ""), ("redo", "")),
    (("cut", ""), ("copy", ""), ("paste", ""), ("clear", ""), ("all", "All")),
    (("flip across", ""), ("flip down", ""), ("turn back", ""), ("turn", "")),
    (("mirror across", ""), ("mirror down", "")),
)
_RIGHT_BUTTONS = (("help", ""), ("playtest", "Playtest"), ("map", "Map"))
_PLAIN_ICONS, _WIDE = ("open", "save"), 1160  # In a narrower window these go without words.
_PROBLEM_ROW = 22
_NO_PROBLEMS = f"No problems. Press {handiest(PLAYTEST_KEYS)} to play it."
_ESTIMATE = (
    "Proved means that the bot has beaten the room from every entrance. The figures are from 20 "
    "runs with a person's reaction time: an estimate, not data from players."
)


class Bars:
    def __init__(
        self, ui: Widgets, session: EditSession, commands: Commands, analysis: PlayAnalysis
    ) -> None:
        self._ui, self._session, self._commands, self._analysis = ui, session, commands, analysis
        self._scroller = Scroller()

    def paint_toolbar(self, rect: Rect) -> None:
        self._ui.canvas.box(rect, colours.PANEL)
        x, top = rect.x + 8, rect.y + 6
        for group in _BUTTON_GROUPS:
            for name, label in group:
                text = "" if rect.width < _WIDE and name in _PLAIN_ICONS else label
                width = self._button_width(name, text)
                self._ui.button(Rect(x, top, width, 32), self._commands[name], text)
                x += width + 3
            x += 9
        x = rect.right - 8
        for name, text in _RIGHT_BUTTONS:
            x -= (width := self._button_width(name, text))
            self._ui.button(Rect(x, top, width, 32), self._commands[name], text, name == "playtest")
            x -= 3

    def paint_problems(self, rect: Rect, findings: Findings, go: Callable[[Finding], None]) -> None:
        ui, canvas = self._ui, self._ui.canvas
        canvas.box(rect, colours.PANEL)
        title, rest = rect.inset(10, 2).cut_top(26)
        document, y = self._session.workspace.current, title.centre[1]
        name = document.path.name + " *" * document.unsaved
        x = title.x + canvas.text(name, (title.x, y), STRONG, max_width=title.width / 2) + 12
        title, watch = title.cut_left(-112)
        found = findings.in_room + findings.in_campaign
        badge = self._analysis.badge(document.number)
        colour = VERDICTS[badge.verdict]
        if not findings.room_is_valid:
            verdict, colour = "Invalid: see below", colours.RED
        elif badge.verdict == "proved":
            verdict = f"Proved: {badge.detail}" if badge.detail else "Proved"
        else:
            verdict = f"Valid. {badge.verdict.title()}"
            found = [Finding("warning", "Bot", badge.detail)] * bool(badge.detail) + found
        canvas.text(verdict, (x, y), BODY, colour, max_width=title.right - x - 6)
        ui.clickable(title, None, f"{verdict}\n{_ESTIMATE}")
        ui.button(watch.inset(0, 1), self._commands["watch"], "Watch the bot")
        if not found:
            canvas.text(_NO_PROBLEMS, (rest.x, rest.y + 11), BODY, colours.MUTED)
        for index, row in ui.rows(rest, _PROBLEM_ROW, len(found), self._scroller):
            finding, y = found[index], row.centre[1]
            colour, max_width = SEVERITY[finding.severity], row.width - 92
            tip = finding.message if canvas.measure(finding.message, NOTE) > max_width else ""
            ui.list_item(row, partial(go, finding), tip=tip)
            canvas.sprite(f"icons/{finding.severity}", (row.x + 7, y))
            canvas.text(finding.place, (row.x + 20, y), NOTE, colour, max_width=68)
            canvas.text(finding.message, (row.x + 90, y), NOTE, max_width=max_width)

    def paint_playtest_options(self, rect: Rect, options: PlaytestOptions) -> None:
        ui, commands = self._ui, self._commands
        ui.canvas.box(rect, colours.PANEL)
        title, rest = rect.inset(10, 2).cut_top(26)
        ui.heading("Playtest", title)
        rows = (
            {"entrance": f"Enter at {options.entrance_name}"},
            {"difficulty": self._analysis.difficulty.title(), "from cursor": "From the cursor"},
            {"routes": "Routes", "heat": "Heat", "trail": "Trail", "replay": "Replay"},
        )
        for texts in rows:
            row, rest = rest.cut_top(32)
            pitch = (row.width + 4) / len(texts)
            for index, (name, text) in enumerate(texts.items()):
                ui.button(Rect(row.x + pitch * index, row.y, pitch - 4, 28), commands[name], text)

    def paint_status(self, rect: Rect, cell: Cell, hint: str) -> None:
        ui, session, y = self._ui, self._session, rect.centre[1]
        rest, buttons = rect.inset(8, 2).cut_left(-210)
        typing, following = buttons.cut_left(100)
        ui.button(typing, self._commands["type"], "Type a value")
        ui.button(following.cut_left(3)[1], self._commands["follow"], "Go through")
        value = session.room[cell]
        ui.canvas.text(cell.name, (rest.x, y), STRONG, colours.GOLD)
        ui.canvas.text(describe(value), (rest.x + 38, y), BODY, max_width=150)
        about = ENEMIES[value].about if value in ENEMIES else hint
        self._paint_message(rest.cut_left(196)[1], about)

    def paint_map_status(self, rect: Rect, hint: str) -> None:
        ui, commands = self._ui, self._commands
        ui.canvas.box(rect, colours.NIGHT)
        rest, buttons = rect.inset(8, 2).cut_left(-230)
        final, fit = buttons.cut_left(120)
        ui.button(final, commands["final"], "Make final")
        ui.button(fit.cut_left(3)[1], commands["fit"], "Fit to window")
        self._paint_message(rest, hint)

    def _paint_message(self, rect: Rect, otherwise: str) -> None:
        ui, (text, refused) = self._ui, self._session.message
        colour = colours.RED if refused else colours.TEXT if text else colours.MUTED
        line = rect._replace(width=rect.width - 8)
        at = (line.x, line.centre[1])
        ui.canvas.text(text or otherwise, at, BODY, colour, max_width=line.width)
        ui.clickable(line, None, text if ui.canvas.measure(text, BODY) > line.width else "")

    def _button_width(self, name: str, text: str) -> float:
        icon = 28 if self._commands[name].icon else 0
        return round(self._ui.canvas.measure(text, BODY)) + icon + 16 if text else 32
