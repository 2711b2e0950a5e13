"""The middle of the window while a room is edited: its grid, the overlays and the panels below."""

from dataclasses import dataclass, field

from editor.analysis.findings import Findings
from editor.analysis.rating_summary import heat
from editor.model.drawing.tools import ToolResult
from editor.ui.panels import overlays
from editor.ui.panels.grid import Grid
from editor.ui.panels.panel import Panel
from editor.ui.panels.room_panels import RoomPanels
from editor.ui.playtest_options import PlaytestOptions
from game.level import Room
from game.ui.render.rect import Rect


@dataclass(eq=False)
class RoomArea(Panel):
    grid: Grid
    _panels: RoomPanels
    _options: PlaytestOptions
    findings: Findings = field(default_factory=Findings)

    def paint(self, main: Rect, shown: ToolResult) -> None:
        """`shown` has the room with any stroke or paste that is under way."""
        self.findings.update(self._workspace, shown.room)
        least = self._panels.least_height(main.width)
        self.grid.fit(main.cut_top(-least)[0])
        # Height that whole-pixel cells cannot use goes to the problem list.
        spare = main.height - least - self.grid.rect.height - 70
        space, below = main.cut_top(-least - min(max(spare, 0), 130))
        self.grid.fit(space)
        entrance = self._options.entrance
        start = entrance.start_cell if entrance and entrance.exit else None
        self.grid.paint(shown.room, shown.selection, self.findings, start)
        self._paint_overlays(shown.room)
        self._panels.paint(below, self.findings)

    def _paint_overlays(self, room: Room) -> None:
        analysis, grid, number = self._analysis, self.grid, self._workspace.number
        if analysis.show_heat and (rating := analysis.bot_result(number).rating):
            overlays.paint_heat(grid, heat(rating, analysis.heat_cause))
        if analysis.show_trail and (playtest := analysis.playtest):
            self._ui.cached(grid.rect, lambda _: overlays.paint_trail(grid, playtest, number))
        if analysis.show_routes:
            overlays.paint_lines_of_fire(grid, room)
        if routes := analysis.routes(room, grid.hovered or self._session.cursor):
            overlays.paint_routes(grid, routes)
