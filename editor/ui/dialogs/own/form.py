"""The form that makes or changes one of a campaign's own enemies, tiles or themes, or its hero."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from editor.model.errors import EditorError
from editor.model.own_content import row_name
from editor.model.workspace import Workspace
from editor.ui.dialogs.basic import SubmitDialog, paint_frame
from editor.ui.dialogs.own import preview
from editor.ui.dialogs.own.draft import CODE, LIKE, PICTURE, Draft, Others
from editor.ui.dialogs.own.inputs import Focus, Input, Options, Stop, Words, input_for
from editor.ui.dialogs.own.picture import PictureInput
from editor.ui.widgets.text_area import TextArea
from editor.ui.widgets.toolkit import BODY, NOTE, Widgets
from game.content.declarations import Declaration, Kind, Value
from game.content.own.rows import AnyRow
from game.content.own.settings import SETTINGS, Setting, settings_for
from game.core import colours
from game.core.themes import Theme
from game.core.words import mark, tr, trc
from game.ui.platform.keyboard import shown
from game.ui.render.rect import Rect
from game.ui.widgets.menu import turned
from game.ui.widgets.screen import Action
from game.ui.widgets.text_field import TextField

_WIDTH, _LABEL, _ROW, _LEAST_HEIGHT, _HINT = 940, 112, 30, 350, 44
_REDRAW = 0.05
_NAME = "name"
_TITLES = {
    Kind.ENEMY: mark("Your own enemy"),
    Kind.TILE: mark("Your own tile"),
    Kind.THEME: mark("Your own theme"),
    Kind.PLAYER: mark("The hero"),
}
_ABOUT = {
    CODE: mark("What the files call it. A new code is written into every room that has it."),
    LIKE: mark("It behaves as this does, and has whatever you leave empty."),
    "boss": mark("It gets a bar with its name, and keeps the exits shut."),
    "pace": mark("The share of their speed that bodies keep on it, from 0.2 to 1."),
    "noun": mark('Its name inside a sentence, such as "the wolf".'),
    "torches": mark("Without them, the room is lit evenly."),
}
_KEYS = mark("Tab goes to the next field, and the arrows or {keys} change it. Enter is OK.")
Accept = Callable[..., object]
"""Takes the declaration, and the new pictures by their paths."""


class OwnForm(SubmitDialog):
    def __init__(
        self, workspace: Workspace, entry: Declaration, accept: Accept, delete: Action
    ) -> None:
        """`entry` is one of the campaign's, or the start of a new one."""
        kind, content = entry.kind, workspace.content
        self._entry, self._old = entry, entry if entry in content.own.entries else None
        self._accept, self._buttons = accept, self._make_buttons(delete)
        self._others = Others(content, kind, self._old)
        self._theme = workspace.campaign.manifest.theme_of(workspace.number)
        self._picture = PictureInput(workspace.folder, entry.get(PICTURE), self)
        self._inputs = self._make_inputs()
        self._focus, self._preview, self._since_redraw = Focus(), preview.Preview(), 0.0
        self._last_draft: Draft | None = None
        self._focus.stop = self._stops[0]
        self._focus_on_an_error()

    def _make_inputs(self) -> dict[str, Input]:
        entry, inputs = self._entry, dict[str, Input]()
        if entry.kind is not Kind.PLAYER:
            inputs[_NAME] = Words(entry.get(_NAME), self._name_otherwise)
            inputs[CODE] = Words(entry.key or None, lambda: self.code)
            inputs[LIKE] = Options(entry.get(LIKE), [*self._others.parents], self._name_of_like)
        for setting in SETTINGS[entry.kind]:
            if setting.key not in (_NAME, PICTURE):
                inherited = partial(self._inherited, setting)
                inputs[setting.key] = input_for(setting, entry.get(setting.key), inherited)
        return inputs | {PICTURE: self._picture}

    def _make_buttons(self, delete: Action) -> dict[Stop, str]:
        """Those beside OK and Cancel."""
        buttons = {}
        if self._old:
            buttons[Stop(push=partial(self.close, delete))] = trc("a button", "Delete")
        if self._entry.kind is Kind.THEME:
            use_here = partial(self.submit, partial(self.accept, use_here=True))
            buttons[Stop(push=use_here)] = tr("Use in this room")
        return buttons

    @property
    def field(self) -> TextField | None:  # type: ignore[override]
        return self._focus.stop.field if self._focus.stop else None

    @property
    def code(self) -> str:
        """As it was typed, or else one that is made from the name."""
        if self._entry.kind is Kind.PLAYER:
            return ""
        name = self._inputs[_NAME].value or self._entry.key or row_name(self._parent)
        typed = self._inputs[CODE].value
        if typed is not None and typed == self._entry.key:
            return self._entry.key
        return Declaration(self._entry.kind, str(typed or self._others.code_for(str(name)))).code

    @property
    def row(self) -> AnyRow:
        """As it looks now."""
        return self._draft.shown[1]

    @property
    def _parent(self) -> AnyRow:
        like = self._inputs[LIKE].value if LIKE in self._inputs else None
        return self._others.parent(self._entry.put(LIKE, like).like)

    @property
    def _labels(self) -> dict[str, str]:
        """By its key, each field that means something for what it is now like."""
        settings = {each.key: each.label for each in settings_for(self._entry.kind, self._parent)}
        labels = {_NAME: "", CODE: mark("Code"), LIKE: mark("Like")} | settings
        return {key: labels[key] for key in self._inputs if key in labels}

    @property
    def _stops(self) -> list[Stop]:
        fields = (stop for key in self._labels for stop in self._inputs[key].stops)
        return [*fields, *self._buttons]

    @property
    def _draft(self) -> Draft:
        values = {key: self._inputs[key].value for key in self._labels if key != CODE}
        order = {key: None for key, _ in self._entry.settings} | values  # As the file has them.
        settings = tuple((key, value) for key, value in order.items() if value is not None)
        entry = replace(self._entry, key=self.code, settings=settings)
        draft = Draft(self._others, entry, self._picture.data, self._picture.source)
        if draft != self._last_draft:  # The last one has its errors and its look worked out.
            self._last_draft, self.error = draft, ""
        return self._last_draft or draft

    def accept(self, **options: bool) -> None:
        if self._focus_on_an_error():
            raise EditorError(tr("Mend what is marked in red first."))
        self._accept(self._draft.entry, self._picture.new_files, **options)

    def drop(self, path: Path) -> None:
        self._picture.take(path)

    def advance(self, seconds: float) -> bool:
        self._preview.advance(seconds)
        self._picture.advance(seconds)
        self._since_redraw += seconds
        due, self._since_redraw = divmod(self._since_redraw, _REDRAW)
        return bool(due)

    def press(self, keys: str) -> None:
        stop, in_text = self._focus.stop or self._stops[0], isinstance(self.field, TextArea)
        moves = {"Tab": 1, "Shift+Tab": -1} | ({} if in_text else {"Down": 1, "Up": -1})
        turns = {"PageUp": 1, "PageDown": -1} | ({} if stop.field else {"Right": 1, "Left": -1})
        if keys in moves:
            self._focus.stop = turned(self._stops, stop, moves[keys])
        elif stop.turn and keys in turns:
            stop.turn(turns[keys])
        elif stop.push and (keys == "Space" or (keys == "Enter" and not stop.turn)):
            stop.push()
        elif keys == "Ctrl+Enter":
            self.submit()
        elif not (in_text and keys == "Enter"):
            super().press(keys)

    def paint(self, ui: Widgets) -> None:
        draft, labels = self._draft, self._labels
        del labels[PICTURE]
        height = max(_LEAST_HEIGHT, _ROW * sum(self._inputs[key].lines for key in labels)) + _HINT
        answers = [(text, stop.push) for stop, text in self._buttons.items() if stop.push]
        chosen = [*self._buttons, self._focus.stop].index(self._focus.stop)  # Or else OK.
        title = tr(_TITLES[self._entry.kind])
        body = paint_frame(ui, title, _WIDTH, height, [*answers, *self._ok_cancel], chosen)
        body, hint = body.cut_top(-_HINT)
        fields, side = body.cut_left(-preview.SIZE[0])
        fields = fields.cut_left(-12)[0]
        for key, label in labels.items():
            row, fields = fields.cut_top(_ROW * self._inputs[key].lines)
            self._paint_field(ui, row.cut_top(-4)[0], key, label, draft.errors)
        scene, rest = side.cut_top(preview.SIZE[1])
        content, shown_row = draft.shown
        theme = self._theme if self._theme in content.themes else next(iter(content.themes))
        self._preview.paint(ui, scene, content, shown_row, theme)
        note = self._picture.paint(ui, rest.cut_top(6)[1], self._focus)
        _paint_beside(ui, note, draft.errors.get(PICTURE), self._picture.about, from_top=True)
        self._paint_note(ui, self._hint, hint.cut_top(4)[1])

    def _paint_field(
        self, ui: Widgets, row: Rect, key: str, label: str, errors: Mapping[str, str]
    ) -> None:
        heading, rest = row.cut_left(_LABEL)
        colour = colours.RED if key in errors else colours.MUTED
        ui.label(tr(label), heading._replace(height=_ROW - 4), BODY, colour)
        rest = self._inputs[key].paint(ui, rest, self._focus).cut_left(8)[1]
        about = tr(_ABOUT[key]) if key in _ABOUT else self._inputs[key].about
        if key == "colour" and self._picture.value:
            about = tr("A picture keeps its own colours.")
        _paint_beside(ui, rest, errors.get(key), about)

    @property
    def _hint(self) -> str:
        if unused := [key for key, _ in self._entry.settings if key not in self._labels]:
            keys = ", ".join(unused)[:200]
            return tr("OK removes what means nothing for it: {keys}.", keys=keys)
        if isinstance(self.field, TextArea):
            return tr("Enter starts a new line, and {keys} is OK.", keys=shown("Ctrl+Enter"))
        return tr(_KEYS, keys=shown("PageUp, PageDown"))  # Not translated

    def _focus_on_an_error(self) -> bool:
        """Says whether an error stops OK. A bad picture that the form has not changed does not."""
        wrong = [key for key in self._labels if key in self._draft.errors]
        if wrong:
            self._focus.stop = self._inputs[wrong[0]].stops[0]
        is_unchanged = self._picture.value == self._entry.get(PICTURE)
        return any(key != PICTURE or self._picture.new_files or not is_unchanged for key in wrong)

    def _inherited(self, setting: Setting) -> Value | None:
        return setting.of(self._parent)

    def _name_otherwise(self) -> str:
        return self.code.replace("_", " ").capitalize()

    def _name_of_like(self, like: Value | None) -> str:
        row = self._others.parents.get(self._entry.put(LIKE, like).like or "")
        if row is None:
            return row_name(self._parent) if isinstance(self._parent, Theme) and not like else "?"
        return row_name(row)


def _paint_beside(
    ui: Widgets, rect: Rect, error: str | None, about: str, from_top: bool = False
) -> None:
    """What is wrong with a field, or else what it is for."""
    lines = ui.canvas.wrap(error or about, NOTE, rect.width)[: int(rect.height + 2) // 14]
    y = rect.y + 7 if from_top else rect.centre[1] - 7 * (len(lines) - 1)
    ui.canvas.lines(lines, (rect.x, y), 14, NOTE, colours.RED if error else colours.MUTED)
