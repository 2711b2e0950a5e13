"""The form's picture: a file that is chosen or dropped, or a template to paint over."""

from pathlib import Path
from typing import Protocol

from editor.files import pictures
from editor.ui.dialogs.browser import Browser
from editor.ui.dialogs.own.inputs import Focus, Input, Stop
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.toolkit import NOTE, Command, Widgets
from game.art.templates import template
from game.content.declarations import Declaration, Declarations, Kind, Unread, Value
from game.content.own.layouts import sheet_layout
from game.content.own.rows import AnyRow
from game.core import colours
from game.core.words import mark, tr, trc
from game.level.formats.picture_files import read_pictures
from game.storage.paths import working_folder
from game.ui.render.rect import Rect
from game.ui.widgets.screen import Action

_REREAD = 0.5
_TIPS = (
    mark("Choose a PNG file. It is copied into the campaign's folder."),
    mark("Make a PNG file of how it looks now, with every frame, to paint over."),
    mark("Go back to the picture that it inherits. No file is deleted."),
)


class Subject(Protocol):
    """What the picture is for."""

    @property
    def code(self) -> str: ...
    @property
    def row(self) -> AnyRow: ...
    def show_over(self, dialog: Dialog) -> None: ...


class PictureInput(Input):
    """A new picture stays in memory until the form is accepted, so Cancel leaves no file."""

    data: bytes | Unread | None
    source: str
    """The name of the file that is to be copied, if there is one."""

    def __init__(self, folder: Path, written: Value | None, subject: Subject) -> None:
        self._folder, self._subject = folder, subject
        self._is_template = False
        self._use(written)
        actions: tuple[Action, ...] = (self._browse, self._make_template, lambda: self._use(None))
        self.stops = [Stop(push=action) for action in actions]

    @property
    def value(self) -> Value | None:
        if self._is_new:
            stem = "".join(c for c in self._subject.code.lower() if c.isalnum() or c == "_")
            return pictures.free_path(self._folder, stem[:32] or "hero")
        return self._written

    @property
    def new_files(self) -> dict[str, bytes]:
        return {str(self.value): self.data} if self._is_new and isinstance(self.data, bytes) else {}

    @property
    def about(self) -> str:  # type: ignore[override]
        if self._is_template:
            return tr("OK writes this file. Paint over it in any program, and it shows at once.")
        if self._is_new:
            return tr("OK copies the picture to this file.")
        if self._written:
            return tr("Change the file in any program, and it shows at once.")
        wide, high = sheet_layout(self._subject.row).size
        text = mark("Drop a PNG file here: one frame of 16 by 16, or a sheet of {wide} by {high}.")
        return tr(text, wide=wide, high=high)

    def take(self, file: Path) -> None:
        self._use(path := pictures.path_within(self._folder, file))
        if path is None:
            self._is_new, self.data, self.source = True, pictures.read_picture(file), file.name

    def advance(self, seconds: float) -> None:
        self._since_read += seconds
        if self._since_read > _REREAD and not self._is_new:
            self._use(self._written)

    def paint(self, ui: Widgets, rect: Rect, focus: Focus) -> Rect:
        title, rest = rect.cut_top(22)
        heading, path = title.cut_left(80)
        ui.heading(tr("Picture"), heading)
        ui.label(str(self.value or ""), path, NOTE, colours.TEXT)
        buttons, rest = rest.cut_top(28)
        texts = (tr("Choose..."), tr("Template"), trc("no picture", "None"))
        places = ui.shares(buttons, texts)
        for stop, box, text, tip in zip(self.stops, places, texts, _TIPS, strict=True):
            assert stop.push is not None
            ui.button(box, Command(tip, stop.push), text)
            focus.outline(ui, stop, box)
        return rest.cut_top(6)[1]

    def _use(self, written: Value | None) -> None:
        """A path in the folder, or no picture."""
        self._written, self._is_new, self._is_template = written, False, False
        entry = Declaration(Kind.PLAYER, "").put("picture", written)
        found = read_pictures(Declarations((entry,)), self._folder)
        self.data = next(iter(found.values()), None)
        self.source, self._since_read = "", 0.0

    def _make_template(self) -> None:
        self.data, self.source = template(self._subject.row), ""
        self._is_new = self._is_template = True

    def _browse(self) -> None:
        def accept(file: Path) -> None:
            file.stat()  # A path that leads nowhere is refused in the browser.
            self.take(file)

        start = self._folder if self._folder.is_dir() else working_folder()
        self._subject.show_over(Browser(tr("Choose a picture"), tr("Open"), start, accept, ".png"))
