"""The dialog that lists every key."""

from editor.ui.dialogs.basic import paint_frame
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.toolkit import BODY, NOTE, Commands, Widgets
from game.core import colours
from game.ui.platform.keyboard import FULL_SCREEN, shown

HELP_KEYS = "F1 or Ctrl+K"
_GESTURES = (
    ("Left drag", "Use the tool"),
    ("Right drag", "Erase"),
    ("Alt+click", "Pick a cell's token"),
    ("Double-click", "Go through an exit"),
    ("Arrows", "Move the cursor"),
    ("Space", "Use the tool at the cursor"),
    ("Shift+arrows", "Select"),
    ("Alt+arrows", "Move the selection"),
    ("Ctrl+Up, Down", "Choose a token"),
    ("1-7, Shift+1-7", "Choose a tile, or an enemy"),
    ("Esc", "Cancel, or leave a playtest"),
    (FULL_SCREEN, "Full screen"),
)
_MAP_GESTURES = (
    ("Click a room", "Edit it, making it if need be"),
    ("Right-click a room", "Its menu"),
    ("Drag a room to another", "Join them"),
    ("Drag a room to a space", "Make a new room there"),
    ("Click a link", "Choose it"),
    ("Drag a space", "Move the map"),
    ("Wheel, Ctrl+Up, Down", "Zoom"),
    ("Arrows, Enter", "Choose a room, edit it"),
    ("Shift+arrows", "Join or make a room that way"),
    ("Alt+arrows", "Choose the link that way"),
    ("I", "Insert a room into the link"),
    ("Delete", "Cut the link"),
    ("Esc", "Cancel, or leave the map"),
    (FULL_SCREEN, "Full screen"),
)
_NEEDS = "A room needs a button, an enemy and two exits. Level 0 needs a player start too."
_ON_MAP = "Each edit on the map is one step to undo. New rooms come with a button and a skeleton."
_COLUMNS, _ROW = 3, 19


class Help(Dialog):
    def __init__(self, commands: Commands, on_map: bool) -> None:
        self._title, self._start = ("Keys on the map", _ON_MAP) if on_map else ("Keys", _NEEDS)
        gestures = _MAP_GESTURES if on_map else _GESTURES
        self._keys = [*gestures, *((c.keys, c.label) for c in commands.values() if c.keys)]

    def paint(self, ui: Widgets) -> None:
        rows = -(-len(self._keys) // _COLUMNS)
        pitch = min(_ROW, (ui.area.height - 170) // rows)
        body = paint_frame(ui, self._title, 960, 34 + rows * pitch, [("Close", self.close)])
        ui.canvas.text(self._start, (body.x, body.y + 8), BODY, colours.GREEN)
        width = body.width / _COLUMNS
        for column in range(_COLUMNS):
            lines = self._keys[column * rows : (column + 1) * rows]
            indent = max(ui.canvas.measure(shown(keys), NOTE) for keys, _ in lines)
            for row, (keys, label) in enumerate(lines):
                x, y = body.x + column * width + indent, body.y + 34 + (row + 0.5) * pitch
                ui.canvas.text(shown(keys), (x, y), NOTE, colours.GOLD, "right")
                ui.canvas.text(label, (x + 8, y), NOTE, max_width=width - indent - 10)

    def press(self, keys: str) -> None:
        if keys in ("Esc", "Enter", *HELP_KEYS.split(" or ")):
            self.close()
