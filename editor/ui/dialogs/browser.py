"""Choosing a folder or a file."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from editor.model.errors import EditorError
from editor.ui.dialogs.basic import Answers, SubmitDialog, paint_frame
from editor.ui.widgets.toolkit import BODY, Widgets
from game.core import colours
from game.core.words import tr
from game.storage.paths import working_folder
from game.storage.preferences.recent import recent_folders
from game.storage.reasons import reason
from game.ui.render.rect import Rect
from game.ui.widgets.folder_browser import FolderBrowser, name_of
from game.ui.widgets.scroller import Scroller
from game.ui.widgets.text_field import TextField

_ROW = 28


class Browser(SubmitDialog):
    """The path in the field is what gets chosen. The lists are ways to fill it in."""

    field: TextField
    _entries: list[tuple[Path, str]]
    """Each with the name of its icon."""
    _marked: int | None

    def __init__(
        self,
        title: str,
        verb: str,
        start: Path,
        accept: Callable[[Path], object],
        suffix: str | tuple[str, ...] = (),
        name: str = "",
    ) -> None:
        """List files that end in `suffix`. `name` proposes a new file or folder."""
        self.title, self._verb, self._accept = title, verb, accept
        self._name, self._browser, self.field = name, FolderBrowser(start, suffix), TextField()
        # Opening the campaign has already reported any fault in this file.
        self._recent = list(filter(os.path.isdir, recent_folders(lambda _: None)))
        self._list()

    def accept(self) -> None:
        path = self._browser.resolve(self.field.text)
        try:
            self._accept(path)
        except OSError as error:
            text = tr("{path}: {reason}. Choose another path.", path=path, reason=reason(error))
            raise EditorError(text) from error

    def paint(self, ui: Widgets) -> None:
        answers: Answers = [(self._verb, self.submit), (tr("Cancel"), self.close)]
        top, rest = paint_frame(ui, self.title, 760, 400, answers).cut_top(42)
        ui.text_field(top._replace(height=32), self.field)
        lists, note = rest.cut_top(-44)
        places, entries = lists.cut_left(220)
        self._paint_places(ui, places._replace(width=210))
        ui.canvas.box(entries, colours.NIGHT)
        for index, row in ui.rows(entries, _ROW, len(self._entries), self._scroller, self._marked):
            path, icon = self._entries[index]
            action = partial(self._choose_file if icon == "file" else self._enter, path)
            label = tr("Up one folder") if icon == "up" else name_of(path)
            _paint_row(ui, row, icon, label, ui.clickable(row, action) or index == self._marked)
        hint = tr("Click, or type a path. Up and Down choose, Tab goes into a folder.")
        self._paint_note(ui, hint, note.inset(0, 4))

    def press(self, keys: str) -> None:
        if keys == "Tab" and self._browser.enter_typed(self.field.text):
            self._list()
        elif keys in ("Up", "Down") and self._entries:
            marked = 0 if self._marked is None else self._marked + (1 if keys == "Down" else -1)
            self._marked = marked % len(self._entries)
            self.field.set(str(self._entries[self._marked][0]))
        else:
            super().press(keys)

    def _choose_file(self, path: Path) -> None:
        self.field.set(str(path))
        self.submit()

    def _enter(self, folder: Path) -> None:
        self._browser.enter(folder)
        self._list()

    def _list(self) -> None:
        browser = self._browser
        self.page, self.error, self._scroller = browser.folder, browser.error, Scroller()
        self._marked = None
        self.field.set(str(browser.folder / self._name))
        self._entries = [(browser.parent, "up")] if browser.parent else []
        self._entries += [(path, "folder") for path in browser.folders]
        self._entries += [(path, "file") for path in browser.files]

    def _paint_places(self, ui: Widgets, rect: Rect) -> None:
        groups = {tr("Places"): [Path.home(), working_folder()], tr("Recent"): self._recent}
        for title, folders in groups.items():
            row, rect = rect.cut_top(22)
            ui.heading(title if folders else "", row)
            for folder in dict.fromkeys(folders):
                row, rect = rect.cut_top(26)
                hovered = ui.clickable(row, partial(self._enter, folder), str(folder))
                _paint_row(ui, row, "folder", str(Path(*folder.parts[-2:])), hovered)


def _paint_row(ui: Widgets, row: Rect, icon: str, label: str, highlighted: bool) -> None:
    if highlighted:
        ui.canvas.box(row, colours.RAISED)
    ui.canvas.sprite(f"icons/{icon}", (row.x + 16, row.centre[1]), zoom=2)
    ui.canvas.text(label, (row.x + 36, row.centre[1]), BODY, max_width=row.width - 42)
