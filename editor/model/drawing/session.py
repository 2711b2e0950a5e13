"""The state of editing: the tool, brush, cursor, selection and the stroke under way."""

from typing import NamedTuple

from editor.model.drawing import tools
from editor.model.drawing.cell_rect import CellRect, line_between, nearest_cell
from editor.model.drawing.selection import Paste, Selection, placed
from editor.model.drawing.tools import Gesture, Mirror, Tool, ToolResult
from editor.model.errors import EditorError
from editor.model.workspace import Workspace
from game.content.tiles import WALL
from game.core.words import mark, tr
from game.level import Cell, Room
from game.level.tokens import describe, is_exit, is_known, normalise


class Message(NamedTuple):
    text: str = ""
    refused: bool = False


class Stroke(NamedTuple):
    """The cells that a tool has crossed between a press and its release."""

    tool: Tool
    brush: str
    path: list[Cell]


class EditSession:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.tool = tools.brush
        self.brush = WALL
        self.exit_number = 1
        self.mirror = Mirror()
        self.cursor = Cell(0, 0)
        self.message = Message()
        self.stroke: Stroke | None = None
        self.floating: Paste | None = None
        self._selected: tuple[int, Room, Selection] | None = None

    @property
    def room(self) -> Room:
        return self.workspace.current.room

    @property
    def brush(self) -> str:
        """Walls, while the chosen token is one that the campaign no longer has."""
        return self._brush if is_known(self._brush, self.workspace.content) else WALL

    @brush.setter
    def brush(self, value: str) -> None:
        self._brush = value

    @property
    def selection(self) -> Selection | None:
        if self._selected is None or self._selected[0] != self.workspace.number:
            return None
        _, room, selection = self._selected
        # Once undone or painted over, it no longer floats: it is whatever its cells now hold.
        return selection if room == self.room else Selection.of(self.room, selection.cells)

    def land_selection(self) -> None:
        """Call after an undo or a redo, so that a later one cannot make it float again."""
        if self.selection:
            self._set_selection(self.selection)

    def say(self, text: str = "", refused: bool = False) -> None:
        self.message = Message(text, refused)

    def choose_tool(self, tool: Tool) -> None:
        self.stroke, self.tool = None, tool
        if not tool.selects:
            self.select(None)

    def choose_brush(self, value: str) -> None:
        self.brush = value
        self.exit_number = int(value) if is_exit(value) else self.exit_number
        if not self.tool.uses_brush:
            self.choose_tool(tools.brush)

    def press(self, cell: Cell, tool: Tool | None = None) -> None:
        """Begin a stroke. `tool` overrides the chosen one, as the right mouse button does."""
        self.cursor, self.stroke = cell, Stroke(tool or self.tool, self.brush, [cell])
        self.say()
        if self.stroke.tool.instant:
            self.release()

    def move_to(self, cell: Cell) -> None:
        self.cursor = cell
        if self.stroke:  # A fast pointer skips cells, so fill in the line between.
            self.stroke.path.extend(line_between(self.stroke.path[-1], cell)[1:])

    def move_cursor(self, dx: int, dy: int) -> None:
        self.move_to(nearest_cell(self.cursor.x + dx, self.cursor.y + dy))

    def release(self) -> None:
        """End the stroke. Whatever it did is one undo step."""
        if self.stroke:
            result, tool, self.stroke = self.preview(self.stroke), self.stroke.tool, None
            self._commit(result, tool.undo_label)

    def preview(self, stroke: Stroke | None) -> ToolResult:
        """The edit that the stroke would make if it ended now."""
        if self.floating:
            selection, (room, refusal) = placed(self.floating, self.room, self.workspace.number)
            return ToolResult(room, refusal, selection)
        if stroke is None:
            return ToolResult(self.room, selection=self.selection)
        state = (self.room, self.workspace.number, self.mirror, self.selection)
        return stroke.tool.apply(Gesture(stroke.path, stroke.brush, *state))

    def type_value(self, text: str) -> None:
        room, number = self.room, self.workspace.number
        gesture = Gesture(
            [self.cursor], normalise(text, room.content), room, number, Mirror(), None
        )
        result = gesture.paint(gesture.path)
        selection = self.selection and Selection.of(result.room, self.selection.cells)
        self._commit(
            result._replace(selection=selection), mark("the typed value in level {number}")
        )

    def select(self, area: CellRect | None) -> None:
        self._set_selection(area and Selection.of(self.room, area.cells))
        self.tool = tools.select if area else self.tool

    def stretch_selection(self, dx: int, dy: int) -> None:
        """Move the cursor, and select from it to the selection's far corner."""
        x, y = anchor = self.cursor
        if (selection := self.selection) and selection.area.holds(anchor):
            left, top, width, height = selection.area
            anchor = Cell(left + (width - 1) * (x == left), top + (height - 1) * (y == top))
        self.move_cursor(dx, dy)
        self.select(CellRect.between(anchor, self.cursor))

    def shift_selection(self, dx: int, dy: int) -> None:
        self._put(self._movable.shifted(dx, dy), tools.MOVE)

    def flip_selection(self, across: bool) -> None:
        self._put(self._movable.flipped(across), mark("the flip in level {number}"))

    def turn_selection(self, clockwise: bool) -> None:
        self._put(self._movable.turned(clockwise), mark("the turn in level {number}"))

    def clear_selection(self) -> None:
        selection = self.require_selection()
        emptied = Selection.of(selection.beneath, selection.cells)
        self._put(emptied, mark("erasing the selection in level {number}"))

    def paste(self, text: str, pointer: Cell | None = None) -> None:
        """Float the cells: under the pointer, or else on the selection or at the cursor."""
        paste = Paste.of(text, Cell(*self.selection.area[:2]) if self.selection else self.cursor)
        self.floating = paste.centred(pointer) if pointer else paste
        self.say()

    def place(self) -> None:
        """Put down the floating paste, if there is one. It is then the selection."""
        if self.floating:
            result, self.floating = self.preview(None), None
            self._commit(result, mark("the paste in level {number}"))
            self.tool = tools.select

    def require_selection(self) -> Selection:
        if self.selection is None:
            raise EditorError(tr("Nothing is selected. Press S and drag over some cells first."))
        return self.selection

    @property
    def _movable(self) -> Paste | Selection:
        return self.floating or self.require_selection()

    def _put(self, cells: Paste | Selection, label: str) -> None:
        if isinstance(cells, Paste):
            self.floating = cells
        else:
            self._commit(ToolResult(cells.room, selection=cells), label)

    def _commit(self, result: ToolResult, label: str) -> None:
        self.workspace.current.commit(result.room, label)
        self._set_selection(result.selection)
        self.say(result.refusal or "", refused=result.refusal is not None)
        if result.picked is not None:
            self.choose_brush(result.picked)
            self.say(tr("Picked: {name}", name=describe(result.picked, result.room.content)))

    def _set_selection(self, selection: Selection | None) -> None:
        self._selected = (self.workspace.number, self.room, selection) if selection else None
