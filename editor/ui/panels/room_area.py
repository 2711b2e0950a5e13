"""The room being edited: its grid, and under it the problems, rating and playtest options."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from editor.analysis.findings import Finding, Findings, stop_findings, verdict_findings
from editor.analysis.fire_reach import fires_in_question
from editor.analysis.rating_summary import heat
from editor.analysis.verdict_words import verdict_word
from editor.model.drawing.tools import ToolResult
from editor.ui.panels import overlays
from editor.ui.panels.grid import Grid
from editor.ui.panels.panel import Panel
from editor.ui.panels.rating import RatingPanel
from editor.ui.panels.room_runs import RoomRunsPanel
from editor.ui.panels.runs_overlays import paint_trails
from editor.ui.playtest_options import PLAYTEST_KEYS, PlaytestOptions
from editor.ui.widgets.toolkit import BODY, NOTE, SEVERITY, STRONG
from game.core import colours
from game.core.words import mark, tr
from game.dungeon.analysis.solution import describe_solution
from game.dungeon.runs.figures import RoomRuns
from game.level import Room
from game.storage.preferences.settings import difficulty_name
from game.ui.platform.keyboard import handiest
from game.ui.render.rect import Rect
from game.ui.widgets.scroller import Scroller

_OPTIONS_WIDTH, _OPTIONS_HEIGHT = 250, 36
_WIDE = 960  # In less, the playtest's options go in a row below the others.
_LINE, _INDENT = 17, 86
_PROVED = mark(
    "Proved means that each way through the room has been won, by the bot or in a playtest of "
    "yours that starts at an entrance."
)


@dataclass(eq=False)
class RoomArea(Panel):
    _grid: Grid
    _rating: RatingPanel
    _runs: RoomRunsPanel
    _options: PlaytestOptions
    _go_to: Callable[[Finding], None]
    findings: Findings = field(default_factory=Findings)
    is_behind: bool = False
    """Whether the problems shown are those from before the stroke's last cell."""
    _painted: Room | None = None
    _scroller: Scroller = field(default_factory=Scroller)

    def paint(self, main: Rect, shown: ToolResult) -> None:
        """`shown` has the room with any stroke or paste that is under way."""
        # A stroke's new cell is drawn in one frame and checked in the next, so neither is late.
        is_new = bool(self._session.stroke) and shown.room != self._painted
        self.is_behind, self._painted = is_new and not self.is_behind, shown.room
        if not self.is_behind:
            self.findings.update(self._workspace, shown.room)
        least = RatingPanel.HEIGHT + _OPTIONS_HEIGHT * (main.width < _WIDE)
        self._grid.fit(main.cut_top(-least)[0])
        # Height that whole-pixel cells cannot use goes to the problem list.
        spare = main.height - least - self._grid.rect.height - 70
        space, below = main.cut_top(-least - min(max(spare, 0), 130))
        self._grid.fit(space)
        entrance = self._options.entrance
        start = entrance.start_cell if entrance and entrance.exit else None
        self._grid.paint(shown.room, shown.selection, self.findings, start)
        self._paint_overlays(shown.room)
        # What is wrong with a room comes before how it was played.
        if (played := self._runs.room) and self.findings.room_is_valid:
            self._ui.cached(below, partial(self._paint_runs, played))
        else:
            self._paint_below(below)

    def _paint_runs(self, room: RoomRuns, rect: Rect) -> None:
        runs, rating = rect.cut_left(-RatingPanel.WIDTH)
        problems = partial(self._paint_problems, findings=self.findings)
        paint_trails(self._grid, room, self._runs.paint(runs.inset(2, 0), room, problems))
        self._rating.paint(rating)

    def _paint_overlays(self, room: Room) -> None:
        analysis, grid, number = self._analysis, self._grid, self._workspace.number
        if analysis.show_heat and (rating := analysis.bot_result(number).rating):
            overlays.paint_heat(grid, heat(rating, analysis.heat_cause))
        session, reach = self._session, analysis.fire_reach
        is_busy = session.stroke or session.floating
        reach.ask(room, () if is_busy else fires_in_question(room, session.brush, grid.hovered))
        if reach.shown:
            overlays.paint_fire_reach(grid, room, reach.shown)
        if analysis.show_trail and (playtest := analysis.playtest):
            self._ui.cached(grid.rect, lambda _: overlays.paint_trail(grid, playtest, number))
        if analysis.show_routes:
            overlays.paint_lines_of_fire(grid, room)
        if routes := analysis.routes(room, grid.hovered or self._session.cursor):
            overlays.paint_routes(grid, routes)

    def _paint_below(self, rect: Rect) -> None:
        if rect.width < _WIDE:
            rest, options = rect.cut_top(-_OPTIONS_HEIGHT)
            self._ui.cached(options.cut_left(2)[1].cut_top(2)[1], self._paint_options_in_a_row)
        else:
            rest, options = rect.cut_left(-_OPTIONS_WIDTH)
            self._ui.cached(options.cut_left(2)[1], self._paint_options)
        problems, rating = rest.cut_left(-RatingPanel.WIDTH)
        self._paint_problems(problems.inset(2, 0), self.findings)
        self._ui.cached(rating, self._rating.paint)

    def _paint_problems(self, rect: Rect, findings: Findings) -> None:
        ui, canvas, workspace = self._ui, self._ui.canvas, self._workspace
        canvas.box(rect, colours.PANEL)
        title, rest = rect.inset(10, 2).cut_top(28)
        self._paint_verdict(title, findings.room_is_valid)
        badge, whole = self._analysis.badge(workspace.number), self._analysis.campaign_badge
        found = verdict_findings(badge, tr("Bot")) if findings.room_is_valid else []
        found += findings.in_room
        found += stop_findings(whole, [workspace.number] if badge.reason else [])
        found += findings.in_campaign
        found += [Finding("warning", tr("Clears"), warning) for warning in workspace.wins.warnings]
        if not found:
            text = tr("No problems. Press {keys} to play it.", keys=handiest(PLAYTEST_KEYS))
            canvas.text(text, (rest.x, rest.y + 11), BODY, colours.MUTED)
            rest = rest.cut_top(24)[1]
        if steps := self._analysis.bot_result(workspace.number).steps:
            puzzle = Finding("ok", tr("Puzzle"), describe_solution(steps), None, steps[0].cell)
            found.append(puzzle)
        # Only the first few are wrapped, as a campaign may have hundreds.
        width = rest.width - _INDENT - 12
        lines = [
            (finding, place, line)
            for index, finding in enumerate(found)
            for place, line in enumerate(
                canvas.wrap(finding.message, NOTE, width) if index < 20 else [finding.message]
            )
        ]
        for index, row in ui.rows(rest, _LINE, len(lines), self._scroller):
            (finding, place, line), y = lines[index], row.centre[1]
            tip = line if canvas.measure(line, NOTE) > width else ""
            ui.list_item(row, partial(self._go_to, finding), tip=tip)
            if place == 0:
                canvas.sprite(f"icons/{finding.severity}", (row.x + 7, y))
                colour = SEVERITY.get(finding.severity, colours.GREEN)
                canvas.text(finding.place, (row.x + 18, y), NOTE, colour, max_width=_INDENT - 22)
            canvas.text(line, (row.x + _INDENT, y), NOTE, max_width=width + 1)

    def _paint_verdict(self, row: Rect, is_valid: bool) -> None:
        ui, document, y = self._ui, self._workspace.current, row.centre[1]
        proof = self._analysis.bot_result(document.number).proof
        verdict = proof.verdict if proof else "checking"
        word, colour = verdict_word(verdict).capitalize(), overlays.VERDICTS[verdict]
        text, label = tr("Valid. {verdict}", verdict=word), tr("Watch the bot")
        if not is_valid:
            text, colour = tr("Invalid: see below"), colours.RED
        elif proof and proof.by == "designer":
            unsaved = document.room in self._workspace.wins.needed
            text, label = tr("Proved by you") + " *" * unsaved, tr("Watch the win")
        elif verdict == "proved":
            text = word
        elif verdict == "unproved":
            label = tr("Best attempt")
        row = ui.buttons_at_right(row.inset(0, 2), (self._commands["watch"], label))
        name = document.path.name + " *" * document.unsaved
        x = row.x + ui.canvas.text(name, (row.x, y), STRONG, max_width=row.width * 0.45) + 10
        ui.canvas.text(text, (x, y), BODY, colour, max_width=row.right - x - 4)
        ui.clickable(row, None, tr(_PROVED))

    @property
    def _option_rows(self) -> tuple[dict[str, str], ...]:
        return (
            {"entrance": self._options.entrance_label},
            {
                "difficulty": difficulty_name(self._analysis.difficulty).capitalize(),
                "boots": tr("Boots"),
                "from_cursor": tr("From the cursor"),
            },
            {
                "routes": tr("Routes"),
                "heat": tr("Heat"),
                "trail": tr("Trail"),
                "replay": tr("Replay"),
            },
        )

    def _paint_options(self, rect: Rect) -> None:
        self._ui.canvas.box(rect, colours.PANEL)
        title, rest = rect.inset(8, 2).cut_top(28)
        self._ui.heading(tr("Playtest"), title)
        for texts in self._option_rows:
            row, rest = rest.cut_top(32)
            self._paint_buttons(row._replace(height=28), texts)

    def _paint_options_in_a_row(self, rect: Rect) -> None:
        self._ui.canvas.box(rect, colours.PANEL)
        rest = rect.inset(10, 4)
        for texts, share in zip(self._option_rows, (0.3, 0.5, 1), strict=True):
            group, rest = rest.cut_left(rest.width * share)
            self._paint_buttons(group.cut_left(-4)[0] if share < 1 else group, texts)

    def _paint_buttons(self, row: Rect, texts: dict[str, str]) -> None:
        for box, name in zip(self._ui.shares(row, texts.values()), texts, strict=True):
            self._ui.button(box, self._commands[name], texts[name])
