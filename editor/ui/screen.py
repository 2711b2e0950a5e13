"""The editor's window: which panel goes where, and who gets each key and click."""

from functools import partial
from pathlib import Path

from arcade import key

from editor.desk import Desk
from editor.errors import EditorError, WriteError
from editor.findings import Finding, Findings
from editor.insight import Insight
from editor.ui import overlays, sidebar
from editor.ui.bars import Bars
from editor.ui.commands import campaign_commands, grid_commands, insight_commands
from editor.ui.dialogs import Entry, Question
from editor.ui.files import Files
from editor.ui.grid import Grid
from editor.ui.hands import Hands
from editor.ui.keys import ARROWS
from editor.ui.map_view import MapView
from editor.ui.playtest import PlaytestScreen, Trial
from editor.ui.rooms import Rooms
from editor.ui.thumbnails import thumbnail_texture
from editor.ui.widgets import Kept, Widgets
from editor.workspace import Workspace
from game.art import colours
from game.level import Room
from game.replay.replay import Replay
from game.ui.rect import Rect
from game.ui.replay import ReplayScreen
from game.ui.screen import Action

SMALLEST = (1024, 600)
_PANEL_HEIGHT = 130
_CURVE_HEIGHT = 110


class EditorScreen(Widgets):
    dozes = True

    def __init__(self, workspace: Workspace, recover_any_folder: bool = False) -> None:
        super().__init__()
        self.desk = desk = Desk(workspace)
        self.files = Files(self, desk)
        self.rooms = Rooms(self, desk, self.files.recovery)
        self.insight = Insight(desk)
        self.trial = Trial(desk, self.insight)
        self.grid = Grid(self, desk)
        self.findings = Findings()
        self.map: MapView | None = None
        self._kept: Kept = {}
        """The outer panels, which a drag cannot change and which are half of a frame's work."""
        on_grid = {
            name: command._replace(run=partial(self._on_grid, command.run))
            for name, command in (grid_commands(self) | insight_commands(self)).items()
        }
        self.commands = on_grid | campaign_commands(self)
        self._sidebar = sidebar.Sidebar(self, desk, self.commands, self.insight)
        self._bars = Bars(self, desk, self.commands)
        self._hands = Hands(desk, self.rooms.follow)
        self._undrawn = workspace.numbers[199::-1]
        self.files.offer_recovery(recover_any_folder)

    @property
    def caption(self) -> str:
        workspace = self.desk.workspace
        return f"{workspace.current.path.name}{' *' * bool(workspace.unsaved)} - Infame Editor"

    def paint_panels(self) -> None:
        self.window.set_title(self.caption)
        if not (self.desk.gesture or (self.map and self.map.grabbed)):
            self._kept.clear()
        workspace = self.desk.workspace
        self.insight.update(workspace.campaign)
        toolbar, rest = self.area.cut_top(44)
        rest, status = rest.cut_top(-28)
        side, main = rest.cut_left(sidebar.WIDTH)
        if self.map:
            chart, curve = main.cut_top(-_CURVE_HEIGHT)
            self.map.paint(chart)
            self.reuse(self._kept, curve, self._paint_curve)
            self.canvas.box(status, colours.NIGHT)
        else:
            self._paint_room(main)
        self.reuse(self._kept, side, self._sidebar.paint)
        self.reuse(self._kept, toolbar, self._bars.paint_toolbar)
        hovered = None if self.map else self.grid.hovered
        self._bars.paint_status(status, hovered or self.desk.cursor, self._hint())

    def _paint_curve(self, rect: Rect) -> None:
        workspace = self.desk.workspace
        overlays.paint_curve(self, rect, self.insight, workspace.numbers, workspace.number)

    def _paint_room(self, main: Rect) -> None:
        desk = self.desk
        painted, selection = desk.preview()
        if desk.gesture:
            desk.say(painted.refusal or "", refused=True)
        self.findings.update(desk.workspace, painted.room)
        self.grid.fit(main.cut_top(-_PANEL_HEIGHT)[0])
        # Height that whole-pixel cells cannot use goes to the problem list.
        spare = main.height - _PANEL_HEIGHT - self.grid.rect.height - 70
        space, below = main.cut_top(-_PANEL_HEIGHT - min(max(spare, 0), 130))
        self.grid.fit(space)
        entrance = self.trial.entrance
        self.grid.paint(
            painted.room,
            selection,
            self.findings,
            entrance.stand if entrance and entrance.exit else None,
        )
        self._paint_overlays(painted.room)
        problems, options = below.cut_left(-250)
        badge = self.insight.badge(desk.workspace.number)
        self._bars.paint_problems(problems.inset(2, 0), self.findings, badge, self._go_to)
        self.reuse(self._kept, options, lambda rect: self._bars.paint_trial(rect, self.trial))

    def _paint_overlays(self, room: Room) -> None:
        insight, grid, number = self.insight, self.grid, self.desk.workspace.number
        if insight.show_heat and (rating := insight.assessment(number).rating):
            overlays.paint_heat(self, grid, rating.hurts)
        if insight.show_trail and insight.playtest:
            overlays.paint_trail(self, grid, insight.playtest, number)
        if routes := insight.routes(room, grid.hovered or self.desk.cursor):
            overlays.paint_routes(self, grid, routes)

    def _hint(self) -> str:
        if self.map:
            return "Click a room to edit it. Drag to move the map, and scroll to zoom."
        if isinstance(self.dialog, Entry):
            return "Type a token such as W, K2 or 3, or - for floor, then Enter."
        if self._hands.awaits_space:
            return "Move the cursor, then press Space again. Esc cancels."
        return "Left drag paints, right drag erases. F1 shows every key."

    def attempt(self, action: Action) -> None:
        self._kept.clear()
        try:
            action()
        except WriteError as error:
            self.open(Question("Nothing was changed", str(error)))
        except EditorError as error:
            self.desk.say(str(error), refused=True)
        self.refresh()

    def toggle_map(self) -> None:
        self.map = None if self.map else MapView(self, self.desk, self._visit)

    def ask_value(self) -> None:
        self.open(Entry(lambda: self.grid.box(self.desk.cursor), self.desk.type_value))

    def playtest(self, from_cursor: bool = False) -> None:
        worlds = self.trial.worlds(from_cursor)
        self.files.keep_safe()

        def back() -> None:
            self.insight.playtest = trying.recording.replay()
            self.window.show_view(self)

        trying = PlaytestScreen(worlds, self.caption, back, self.files.close)
        self.window.show_view(trying)

    def watch(self, replay: Replay) -> None:
        self.files.keep_safe()
        back = partial(self.window.show_view, self)
        self.window.show_view(ReplayScreen(replay, self.caption, back, self.files.close))

    def press(self, keys: str) -> None:
        desk = self.desk
        held, _, last = keys.rpartition("+")
        if command := next((c for c in self.commands.values() if keys in c.keys), None):
            if self.map and keys == "Enter":
                self.map = None
                return
            desk.release()
            desk.say()
            command.run()
        elif keys == "Esc":
            self._cancel()
        elif self.map:
            if keys in ARROWS:
                self.map.step(*ARROWS[keys])
            elif keys in ("Ctrl+Up", "Ctrl+Down"):
                self.map.zoom(-ARROWS[last][1])
        elif keys == "Space":
            self._hands.space_down()
        elif last in ARROWS:
            self._hands.arrow(held, *ARROWS[last])

    def _cancel(self) -> None:
        if self.desk.gesture is None:
            self.desk.select(None)
        self.desk.gesture = self.map = None
        self.desk.say()

    def _on_grid(self, action: Action) -> None:
        self.map = None
        action()

    def _visit(self, number: int) -> None:
        self.map = None
        self.desk.workspace.visit(number)

    def _go_to(self, finding: Finding) -> None:
        if finding.level in self.desk.workspace.documents and finding.level is not None:
            self.desk.workspace.number = finding.level
        self.desk.cursor = finding.cell or self.desk.cursor
        self.desk.say(finding.message)

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        self.files.tend(delta_time)
        if self.insight.tend(delta_time):
            self.refresh()
        if self._undrawn and not self.window.stale:  # Idle moments get the map's pictures ready.
            number = self._undrawn.pop()
            if document := self.desk.workspace.documents.get(number):
                thumbnail_texture(document.room, number, 0)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        super().on_key_release(symbol, modifiers)
        if symbol == key.SPACE:
            self.attempt(self._hands.space_up)

    @property
    def scene(self) -> object:
        return (super().scene, self.map, len(self.desk.workspace.documents))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.point_at(x, y)
        if self.is_stray_click():
            return
        self.desk.release()
        self.lay_out()
        if self.dialog or self.hotspot():
            super().on_mouse_press(x, y, button, modifiers)
        elif self.map:
            self.map.grab()
        elif cell := self.grid.hovered:
            self.attempt(partial(self._hands.click, cell, button, modifiers))

    def on_mouse_drag(
        self, x: int, y: int, dx: int, dy: int, _buttons: int, _modifiers: int
    ) -> None:
        before = self.pointer
        self.point_at(x, y)
        if self.pointer and before and self.map:
            self.map.drag(self.pointer[0] - before[0], self.pointer[1] - before[1])
        elif self.pointer and self.desk.gesture:
            self.desk.move_to(self.grid.nearest(self.pointer))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.on_mouse_drag(x, y, 0, 0, button, modifiers)
        self.attempt(self.map.let_go if self.map else self.desk.release)
        self.end_click()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._kept.clear()
        super().on_mouse_scroll(x, y, scroll_x, scroll_y)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths and self.dialog is None:
            path = Path(paths[0])
            take = self.rooms.take_in if path.suffix.lower() == ".tmx" else self.files.open
            self.desk.release()
            self.attempt(partial(take, path))

    def on_close(self) -> bool:
        self.files.close()
        return True
