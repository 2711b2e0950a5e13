"""Choosing a folder or a file."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from editor.model.errors import EditorError
from editor.ui.dialogs.basic import Submitting, paint_frame, paint_lines
from editor.ui.widgets.field import Field
from editor.ui.widgets.toolkit import BODY, Scroll, Widgets
from game.core import colours
from game.storage.paths import listing, real, working_folder
from game.storage.recent import recent_folders
from game.ui.render.rect import Rect

_ROW = 28


class Browser(Submitting):
    """The path in the field is what gets chosen. The lists are ways to fill it in."""

    def __init__(
        self,
        title: str,
        verb: str,
        start: Path,
        accept: Callable[[Path], object],
        suffix: str | None = None,
        name: str = "",
    ) -> None:
        """List files that end in `suffix`. `name` proposes a new file or folder."""
        self.title, self._verb, self._accept = title, verb, accept
        self._suffix, self._name = suffix, name
        self._field = Field()
        self._recent = recent_folders(
            lambda _: None
        )  # Opening the campaign has reported any fault.
        self._entries: list[tuple[Path, bool]] = []
        self._marked: int | None = None
        self._enter(next(folder for folder in (start, *start.parents) if os.path.isdir(folder)))

    def paint(self, ui: Widgets) -> None:
        answers = [(self._verb, partial(self.submit, ui, self._choose)), ("Cancel", None)]
        body = paint_frame(ui, self.title, 760, 400, answers)
        top, rest = body.cut_top(42)
        self._field.paint(ui, top._replace(height=32))
        lists, note = rest.cut_top(-44)
        places, entries = lists.cut_left(220)
        self._paint_places(ui, places._replace(width=210))
        ui.canvas.box(entries, colours.NIGHT)
        for index, row in ui.rows(entries, _ROW, len(self._entries), self._scroll, self._marked):
            path, is_folder = self._entries[index]
            action = partial(self._enter, path) if is_folder else partial(self._take, ui, path)
            up = path == self._folder.parent
            icon = "up" if up else "folder" if is_folder else "file"
            label = "Up one folder" if up else path.name
            _paint_row(ui, row, icon, label, ui.clickable(row, action) or index == self._marked)
        hint = "Click, or type a path. Up and Down choose, Tab goes into a folder."
        lines = ui.canvas.wrap(self.error or hint, BODY, note.width)[:2]
        paint_lines(ui, lines, note.inset(0, 4), colours.RED if self.error else colours.MUTED)

    def press(self, ui: Widgets, keys: str) -> None:
        if keys == "Enter":
            self.submit(ui, self._choose)
        elif keys == "Esc":
            ui.open(None)
        elif keys == "Tab" and os.path.isdir(self._typed):
            self._enter(real(self._typed))
        elif keys in ("Up", "Down") and self._entries:
            marked = 0 if self._marked is None else self._marked + (1 if keys == "Down" else -1)
            self._marked = marked % len(self._entries)
            self._field.set(str(self._entries[self._marked][0]))
        else:
            self._field.press(ui, keys)

    def type(self, text: str) -> None:
        self._field.type(text)

    @property
    def _typed(self) -> Path:
        return self._folder / os.path.expanduser(self._field.text.strip())

    def _choose(self) -> None:
        try:
            self._accept(self._typed)
        except OSError as error:
            raise EditorError(f"{self._typed}: {error.strerror}. Choose another path.") from error

    def _take(self, ui: Widgets, path: Path) -> None:
        self._field.set(str(path))
        self.submit(ui, self._choose)

    def _enter(self, folder: Path) -> None:
        self._folder, self._scroll, self.error = folder, Scroll(), ""
        self.page, self._marked = folder, None
        self._field.set(str(folder / self._name))
        self._entries = [(folder.parent, True)] * (folder.parent != folder)
        try:
            self._entries += [
                (path, is_folder)
                for path, is_folder in listing(folder)
                if is_folder or path.suffix.lower() == self._suffix
            ]
        except OSError as error:
            self.error = f"This folder cannot be opened: {error.strerror}."

    def _paint_places(self, ui: Widgets, rect: Rect) -> None:
        groups = {"Places": [Path.home(), working_folder()], "Recent": self._recent}
        for title, folders in groups.items():
            row, rect = rect.cut_top(22)
            ui.heading(title if folders else "", row)
            for folder in dict.fromkeys(folders):
                row, rect = rect.cut_top(26)
                lit = ui.clickable(row, partial(self._enter, folder), str(folder))
                _paint_row(ui, row, "folder", str(Path(*folder.parts[-2:])), lit)


def _paint_row(ui: Widgets, row: Rect, icon: str, label: str, lit: bool) -> None:
    if lit:
        ui.canvas.box(row, colours.RAISED)
    ui.canvas.sprite(f"icons/{icon}", (row.x + 16, row.centre[1]), zoom=2)
    ui.canvas.text(label, (row.x + 36, row.centre[1]), BODY, max_width=row.width - 42)
