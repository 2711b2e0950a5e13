"""The F1 dialog, which lists every key."""

from editor.ui.dialogs.basic import paint_frame
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.toolkit import BODY, NOTE, Commands, Widgets
from game.core import colours
from game.ui.platform.keyboard import shown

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
    ("F11", "Full screen"),
)
_COLUMNS, _ROW = 3, 19


class Help(Dialog):
    def __init__(self, commands: Commands) -> None:
        self._keys = [*_GESTURES, *((c.chords[0], c.label) for c in commands.values() if c.keys)]

    def paint(self, ui: Widgets) -> None:
        rows = -(-len(self._keys) // _COLUMNS)
        body = paint_frame(ui, "Keys", 930, 34 + rows * _ROW, [("Close", self.close)])
        start = "A room needs a button, an enemy and two exits. Level 0 needs a player start too."
        ui.canvas.text(start, (body.x, body.y + 8), BODY, colours.GREEN)
        width = body.width / _COLUMNS
        for index, (keys, label) in enumerate(self._keys):
            column, row = divmod(index, rows)
            x, y = body.x + column * width, body.y + 34 + row * _ROW + _ROW / 2
            ui.canvas.text(shown(keys), (x + 92, y), NOTE, colours.GOLD, "right")
            ui.canvas.text(label, (x + 102, y), NOTE, max_width=width - 104)

    def press(self, keys: str) -> None:
        if keys in ("Esc", "Enter", "F1"):
            self.close()
