"""The designer's hands on the grid: tool, brush, cursor, selection and the stroke under way."""

from collections.abc import Callable
from typing import NamedTuple

from editor.model.area import Area, nearest_cell
from editor.model.errors import EditorError
from editor.model.history import History
from editor.model.painting import Painted, paint
from editor.model.selection import Selection, paste
from editor.model.tools import Gesture, Mirror, Tool
from editor.model.workspace import Workspace
from game.content.tiles import FLOOR, WALL
from game.level import Cell, Room
from game.level.room import border_side
from game.level.tokens import describe, explain_unknown, is_exit, is_known, normalise


class Message(NamedTuple):
    text: str = ""
    refused: bool = False


class EditSession:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.tool = Tool.BRUSH
        self.brush = WALL
        self.exit_number = 1
        self.mirror = Mirror()
        self.cursor = Cell(0, 0)
        self.message = Message()
        self.gesture: Gesture | None = None
        self._carrying = False
        self._held: tuple[int, Room, Selection] | None = None

    @property
    def room(self) -> Room:
        return self.workspace.current.room

    @property
    def selection(self) -> Selection | None:
        if self._held is None or self._held[0] != self.workspace.number:
            return None
        if self._held[1] != self.room:  # Undone or painted over, so it no longer floats.
            self._hold(Selection.of(self.room, self._held[2].area))
        return self._held[2]

    def say(self, text: str = "", refused: bool = False) -> None:
        self.message = Message(text, refused)

    def choose_tool(self, tool: Tool) -> None:
        self.gesture, self.tool = None, tool
        if tool is not Tool.SELECT:
            self.select(None)

    def choose_brush(self, value: str) -> None:
        self.brush = value
        self.exit_number = int(value) if is_exit(value) else self.exit_number
        if self.tool in (Tool.ERASER, Tool.PICKER, Tool.SELECT):
            self.choose_tool(Tool.BRUSH)

    def press(self, cell: Cell, tool: Tool | None = None) -> None:
        """Begin a gesture, with another tool than the chosen one if the button says so."""
        tool = tool or self.tool
        self.cursor, self.gesture = cell, None
        self.say()
        if tool is Tool.PICKER:
            self._pick(self.room[cell])
            return
        selection = self.selection
        self._carrying = tool is Tool.SELECT and bool(selection and selection.area.holds(cell))
        self.gesture = Gesture(tool, FLOOR if tool is Tool.ERASER else self.brush, cell)

    def move_to(self, cell: Cell) -> None:
        self.cursor = cell
        if self.gesture:
            self.gesture.drag_to(cell)

    def move_cursor(self, dx: int, dy: int) -> None:
        self.move_to(nearest_cell(self.cursor.x + dx, self.cursor.y + dy))

    def release(self) -> None:
        """End the gesture. Whatever it did is one undo step."""
        if self.gesture is None:
            return
        painted, selection = self.preview()
        self.gesture = None
        self._commit(painted)
        self._hold(selection)

    def preview(self) -> tuple[Painted, Selection | None]:
        """The room and the selection as they would be if the gesture ended now."""
        gesture, selection, room = self.gesture, self.selection, self.room
        if gesture is None:
            return Painted(room), selection
        start, end = gesture.start, gesture.end
        if gesture.tool is not Tool.SELECT:
            return self._paint(gesture.cells(room, self.mirror), gesture.value), None
        if not (selection and self._carrying):
            return Painted(room), Selection.of(room, Area.between(start, end))
        try:
            selection = selection.shifted(end.x - start.x, end.y - start.y)
        except EditorError as error:
            return Painted(room, str(error)), selection
        return Painted(selection.room), selection

    def type_value(self, text: str) -> None:
        self._commit(self._paint([self.cursor], normalise(text)))

    def undo(self) -> None:
        self._travel(self.workspace.current.history.undone(), "undo")

    def redo(self) -> None:
        self._travel(self.workspace.current.history.redone(), "redo")

    def select(self, area: Area | None) -> None:
        self._hold(area and Selection.of(self.room, area))
        self.tool = Tool.SELECT if area else self.tool

    def stretch_selection(self, dx: int, dy: int) -> None:
        """Move the cursor, and select from it to the selection's far corner."""
        x, y = anchor = self.cursor
        if (selection := self.selection) and selection.area.holds(anchor):
            left, top, width, height = selection.area
            anchor = Cell(left + (width - 1) * (x == left), top + (height - 1) * (y == top))
        self.move_cursor(dx, dy)
        self.select(Area.between(anchor, self.cursor))

    def change_selection(self, change: Callable[[Selection], Selection]) -> None:
        selection = change(self.require_selection())
        self._commit(Painted(selection.room))
        self._hold(selection)

    def clear_selection(self) -> None:
        self._commit(Painted(self.require_selection().beneath))

    def paste(self, text: str) -> None:
        corner = Cell(*self.selection.area[:2]) if self.selection else self.cursor
        selection, painted = paste(self.room, self.workspace.number, text, corner)
        self._commit(painted)
        self._hold(selection)
        self.tool = Tool.SELECT

    def require_selection(self) -> Selection:
        if self.selection is None:
            raise EditorError("Nothing is selected. Press S and drag over some cells first.")
        return self.selection

    def _paint(self, cells: list[Cell], value: str) -> Painted:
        painted = paint(self.room, self.workspace.number, ((cell, value) for cell in cells))
        if value == FLOOR and painted.room == self.room and all(map(border_side, cells)):
            return Painted(self.room, f"{cells[-1].name}: The border holds only walls and exits.")
        return painted

    def _commit(self, painted: Painted) -> None:
        self.workspace.current.commit(painted.room)
        self.say(painted.refusal or "", refused=painted.refusal is not None)

    def _hold(self, selection: Selection | None) -> None:
        self._held = (self.workspace.number, self.room, selection) if selection else None

    def _pick(self, value: str) -> None:
        if is_known(value):
            self.choose_brush(value)
            self.say(f"Picked: {describe(value)}")
        else:
            self.say(explain_unknown(value), refused=True)

    def _travel(self, history: History, verb: str) -> None:
        document = self.workspace.current
        self.say(f"Nothing to {verb}." if history is document.history else "")
        document.history, self.gesture = history, None
