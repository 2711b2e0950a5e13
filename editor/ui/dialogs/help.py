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
    ("Esc", "Cancel, or leave a playtest"),
    (FULL_SCREEN, "Full screen"),
)
_COLUMNS, _ROW = 3, 19


class Help(Dialog):
    def __init__(self, commands: Commands) -> None:
        self._keys = [*_GESTURES, *((c.keys, c.label) for c in commands.values() if c.keys)]

    def paint(self, ui: Widgets) -> None:
        rows = -(-len(self._keys) // _COLUMNS)
        body = paint_frame(ui, "Keys", 960, 34 + rows * _ROW, [("Close", self.close)])
        start = "A room needs a button, an enemy and two exits. Level 0 needs a player start too."
        ui.canvas.text(start, (body.x, body.y + 8), BODY, colours.GREEN)
        width = body.width / _COLUMNS
        for column in range(_COLUMNS):
            lines = self._keys[column * rows : (column + 1) * rows]
            indent = max(ui.canvas.measure(shown(keys), NOTE) for keys, _ in lines)
            for row, (keys, label) in enumerate(lines):
                x, y = body.x + column * width + indent, body.y + 34 + (row + 0.5) * _ROW
                ui.canvas.text(shown(keys), (x, y), NOTE, colours.GOLD, "right")
                ui.canvas.text(label, (x + 8, y), NOTE, max_width=width - indent - 10)

    def press(self, keys: str) -> None:
        if keys in ("Esc", "Enter", *HELP_KEYS.split(" or ")):
            self.close()
