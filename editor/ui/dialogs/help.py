"""The dialog that lists every key."""

from collections.abc import Iterable

from editor.ui.dialogs.basic import paint_frame
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.toolkit import BODY, NOTE, Commands, Widgets
from game.core import colours
from game.core.words import tr
from game.ui.platform.keyboard import FULL_SCREEN, shown

HELP_KEYS = "F1 or Ctrl+K"
_COLUMNS, _ROW = 3, 19


class Help(Dialog):
    def __init__(self, commands: Commands, on_map: bool) -> None:
        if on_map:
            self._title, self._keys = tr("Keys on the map"), _map_gestures()
            self._start = tr(
                "Each edit on the map is one step to undo. "
                "New rooms come with a button and an enemy."
            )
        else:
            self._title, self._keys = tr("Keys"), _room_gestures()
            self._start = tr(
                "A room needs a button, an enemy and two exits. Level 0 needs a player start too."
            )
        self._keys.append((shown(FULL_SCREEN), tr("Full screen")))
        self._keys += [(shown(c.keys), tr(c.label)) for c in commands.values() if c.keys]

    def paint(self, ui: Widgets) -> None:
        def widest(texts: Iterable[str]) -> float:
            return max(ui.canvas.measure(text, NOTE) for text in texts)

        rows = -(-len(self._keys) // _COLUMNS)
        pitch = min(_ROW, (ui.area.height - 170) // rows)
        body = paint_frame(ui, self._title, 960, 34 + rows * pitch, [(tr("Close"), self.close)])
        ui.canvas.text(self._start, (body.x, body.y + 8), BODY, colours.GREEN)
        columns = [self._keys[first : first + rows] for first in range(0, len(self._keys), rows)]
        needs = [[widest(part) for part in zip(*lines, strict=True)] for lines in columns]
        left, spare = body.x, (body.width - sum(map(sum, needs))) / _COLUMNS
        for lines, (indent, labels) in zip(columns, needs, strict=True):
            x, left = left + indent, left + indent + labels + spare
            for row, (keys, label) in enumerate(lines):
                y = body.y + 34 + (row + 0.5) * pitch
                ui.canvas.text(keys, (x, y), NOTE, colours.GOLD, "right")
                ui.canvas.text(label, (x + 8, y), NOTE, max_width=left - x - 10)

    def press(self, keys: str) -> None:
        if keys in ("Esc", "Enter", *HELP_KEYS.split(" or ")):
            self.close()


def _room_gestures() -> list[tuple[str, str]]:
    shift, alt = shown("Shift"), shown("Alt")
    return [
        (tr("Left drag"), tr("Use the tool")),
        (tr("Right drag"), tr("Erase")),
        (tr("{key}+click", key=alt), tr("Pick a cell's token")),
        (tr("Double-click"), tr("Go through an exit, or write a sign")),
        (tr("Arrows"), tr("Move the cursor")),
        (shown("Space"), tr("Use the tool at the cursor")),
        (tr("{key}+arrows", key=shift), tr("Select")),
        (tr("{key}+arrows", key=alt), tr("Move the selection")),
        (shown("Ctrl+Up, Down"), tr("Choose a token")),
        (f"1-7, {shift}+1-7", tr("Choose a tile, or an enemy")),
        (shown("Esc"), tr("Cancel, or leave a playtest")),
    ]


def _map_gestures() -> list[tuple[str, str]]:
    return [
        (tr("Click a room"), tr("Edit it, making it if need be")),
        (tr("Right-click a room"), tr("Its menu")),
        (tr("Drag a room to another"), tr("Join them")),
        (tr("Drag a room to a space"), tr("Make a new room there")),
        (tr("Click a link"), tr("Choose it")),
        (tr("Drag a space"), tr("Move the map")),
        (tr("Wheel, {keys}", keys=shown("Ctrl+Up, Down")), tr("Zoom")),
        (tr("Arrows, Enter"), tr("Choose a room, edit it")),
        (tr("{key}+arrows", key=shown("Shift")), tr("Join or make a room that way")),
        (tr("{key}+arrows", key=shown("Alt")), tr("Choose the link that way")),
        ("I", tr("Insert a room into the link")),
        (shown("Delete"), tr("Cut the link")),
        (shown("Esc"), tr("Cancel, or leave the map")),
    ]
