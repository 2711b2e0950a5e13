"""The middle of the window while a room is edited: its grid, the overlays and the panels below."""

from collections.abc import Callable

from editor.analysis.findings import Finding, Findings
from editor.analysis.play_analysis import PlayAnalysis
from editor.analysis.rating_summary import heat
from editor.model.drawing.session import EditSession
from editor.model.drawing.tools import ToolResult
from editor.ui.panels import overlays
from editor.ui.panels.grid import Grid
from editor.ui.panels.room_panels import RoomPanels
from editor.ui.playtest_options import PlaytestOptions
from editor.ui.widgets.toolkit import Commands, Widgets
from game.level import Room
from game.ui.render.rect import Rect


class RoomArea:
    def __init__(
        self,
        ui: Widgets,
        session: EditSession,
        commands: Commands,
        analysis: PlayAnalysis,
        options: PlaytestOptions,
    ) -> None:
        self._ui, self._session, self._analysis, self._options = ui, session, analysis, options
        self._panels = RoomPanels(ui, session, commands, analysis, options)
        self.grid = Grid(ui, session)
        self.findings = Findings()

    def paint(self, main: Rect, shown: ToolResult, go_to: Callable[[Finding], None]) -> None:
        """`shown` has the room with any stroke or paste that is under way."""
        self.findings.update(self._session.workspace, shown.room)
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
        self._panels.paint(below, self.findings, go_to)

    def _paint_overlays(self, room: Room) -> None:
        analysis, grid, number = self._analysis, self.grid, self._session.workspace.number
        if analysis.show_heat and (rating := analysis.bot_result(number).rating):
            overlays.paint_heat(grid, heat(rating, analysis.heat_cause))
        if analysis.show_trail and (playtest := analysis.playtest):
            self._ui.cached(grid.rect, lambda _: overlays.paint_trail(grid, playtest, number))
        if analysis.show_routes:
            overlays.paint_lines_of_fire(grid, room)
        if routes := analysis.routes(room, grid.hovered or self._session.cursor):
            overlays.paint_routes(grid, routes)
