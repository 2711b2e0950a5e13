"""Questions, forms and lists to choose from."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from editor.model.errors import EditorError
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.toolkit import BODY, HEADING, NOTE, Command, Widgets
from game.core import colours
from game.core.words import tr, trc, trn
from game.ui.platform.keyboard import shown
from game.ui.render.rect import Rect
from game.ui.widgets.menu import turned
from game.ui.widgets.screen import Action
from game.ui.widgets.scroller import Scroller
from game.ui.widgets.text_field import TextField

Answers = Sequence[tuple[str, Action]]
LINE = 20
_TEXT_WIDTH = 512


def format_time(when: float) -> str:
    return time.strftime(trc("a format for strftime", "%d %b %Y at %H:%M"), time.localtime(when))


def paint_frame(
    ui: Widgets, title: str, width: float, height: float, answers: Answers, chosen: int = 0
) -> Rect:
    """Paint a dialog's box, title and buttons. Returns its body, of the size asked for."""
    canvas = ui.canvas
    canvas.box(ui.area, colours.faded(colours.NIGHT, 0.75))
    card = ui.area.centred(width + 48, height + 124)
    canvas.box(card, colours.PANEL)
    canvas.outline(card, colours.HOVER, 2)
    canvas.text(title, (card.x + 24, card.y + 31), HEADING, max_width=width)
    right = card.right - 24
    for index, (label, action) in reversed(list(enumerate(answers))):
        span = max(90, canvas.measure(label, BODY) + 28)
        command = Command(label, action, primary=index == chosen)
        ui.button(Rect(right - span, card.bottom - 52, span, 32), command, label)
        right -= span + 8
    return Rect(card.x + 24, card.y + 58, width, height)


class Question(Dialog):
    """A message with buttons. Enter presses the highlighted one, and Esc the last."""

    def __init__(self, title: str, text: str, *answers: tuple[str, Action | None]) -> None:
        self.title, self.text = title, text
        self._answers = answers or ((tr("OK"), None),)
        self._chosen = 0

    def paint(self, ui: Widgets) -> None:
        lines = ui.canvas.wrap(self.text, BODY, _TEXT_WIDTH)[:16]
        answers = [(label, partial(self.close, action)) for label, action in self._answers]
        body = paint_frame(ui, self.title, _TEXT_WIDTH, LINE * len(lines), answers, self._chosen)
        ui.canvas.lines(lines, (body.x, body.y + LINE / 2), LINE, BODY, colours.TEXT)

    def press(self, keys: str) -> None:
        step = {"Tab": 1, "Right": 1, "Shift+Tab": -1, "Left": -1}.get(keys, 0)
        self._chosen = (self._chosen + step) % len(self._answers)
        if keys in ("Enter", "Esc"):
            self.close(self._answers[self._chosen if keys == "Enter" else -1][1])


class SubmitDialog(Dialog):
    """A dialog that stays open and says why if what was typed is refused."""

    error = ""

    def accept(self) -> None:
        raise NotImplementedError

    def submit(self, accept: Action | None = None) -> None:
        try:
            self.close(accept or self.accept)
        except EditorError as error:
            self.error = str(error)
            self.open(self)

    @property
    def _ok_cancel(self) -> Answers:
        return [(tr("OK"), self.submit), (tr("Cancel"), self.close)]

    def _paint_note(self, ui: Widgets, note: str, rect: Rect, most_lines: int = 2) -> None:
        """The note, or in its place the reason for a refusal."""
        lines = ui.canvas.wrap(self.error or note, BODY, rect.width)[:most_lines]
        colour = colours.RED if self.error else colours.MUTED
        ui.canvas.lines(lines, (rect.x, rect.y + LINE / 2), LINE, BODY, colour)


class FieldsDialog(SubmitDialog):
    """Tab goes round its text fields, and then any `other_stops`, at which `field` is None."""

    def __init__(self, fields: dict[str, TextField], other_stops: int = 0) -> None:
        self._fields = fields
        self._stops = [*fields.values(), *[None] * other_stops]
        self.field = self._stops[0]

    def press(self, keys: str) -> None:
        step = {"Tab": 1, "Down": 1, "Shift+Tab": -1, "Up": -1}.get(keys, 0)
        self.field = turned(self._stops, self.field, step)
        super().press(keys)

    def _paint_input(self, ui: Widgets, field: TextField, rect: Rect) -> None:
        focus = None if field is self.field else partial(setattr, self, "field", field)
        ui.text_field(rect, field, focus)


class Form(FieldsDialog):
    def __init__(
        self, title: str, text: str, fields: dict[str, str], accept: Callable[..., object]
    ) -> None:
        """`fields` maps labels to initial texts. `accept` is called with the submitted texts."""
        super().__init__({label: TextField(first) for label, first in fields.items()})
        self.title, self._text, self._accept = title, text, accept

    def accept(self) -> None:
        self._accept(*(field.text.strip() for field in self._fields.values()))

    def paint(self, ui: Widgets) -> None:
        lines = min(len(ui.canvas.wrap(self.error or self._text, BODY, _TEXT_WIDTH)), 8)
        height = 60 * len(self._fields) + LINE * lines
        rest = paint_frame(ui, self.title, _TEXT_WIDTH, height, self._ok_cancel)
        for label, field in self._fields.items():
            row, rest = rest.cut_top(60)
            heading, box = row.cut_top(20)
            ui.heading(label, heading)
            self._paint_input(ui, field, box._replace(height=30))
        self._paint_note(ui, self._text, rest, lines)


class Menu(Dialog):
    def __init__(self, title: str, commands: Sequence[Command], chosen: int = 0) -> None:
        self.title, self._commands, self._chosen = title, commands, chosen
        self._scroller = Scroller()

    def paint(self, ui: Widgets) -> None:
        total, answers = len(self._commands), [(tr("Cancel"), self.close)]
        body = paint_frame(ui, self.title, _TEXT_WIDTH, 36 * min(total, 10), answers, -1)
        for index, row in ui.rows(body, 36, total, self._scroller, self._chosen):
            command, y = self._commands[index], row.centre[1]
            ui.list_item(row, partial(self.close, command.run), index == self._chosen)
            ui.canvas.sprite(f"icons/{command.icon or 'file'}", (row.x + 20, y), zoom=2)
            keys = shown(command.keys)
            used = ui.canvas.text(keys, (row.right - 10, y), NOTE, colours.MUTED, "right")
            label = tr(command.label)
            ui.canvas.text(label, (row.x + 42, y), BODY, max_width=row.width - used - 60)

    def press(self, keys: str) -> None:
        self._chosen = (self._chosen + {"Down": 1, "Up": -1}.get(keys, 0)) % len(self._commands)
        if keys in ("Enter", "Esc"):
            self.close(self._commands[self._chosen].run if keys == "Enter" else None)


class CellEntry(Dialog):
    """A value typed straight onto the cursor's cell."""

    field: TextField

    def __init__(self, where: Callable[[], Rect], accept: Callable[[str], object]) -> None:
        self._where, self._accept, self.field = where, accept, TextField()

    def paint(self, ui: Widgets) -> None:
        ui.clickable(ui.area, self.close)
        box = self._where().centred(84, 32)
        ui.text_field(box._replace(x=min(box.x, ui.area.right - box.width)), self.field)

    def submit(self) -> None:
        self.close(partial(self._accept, self.field.text) if self.field.text else None)


def list_files(names: Sequence[str]) -> str:
    first, rest = ", ".join(names[:4]), len(names[4:])
    if not rest:
        return first
    return trn("{files} and {count} more", "{files} and {count} more", rest, files=first)
