"""The first step of New...: what to start from, or which of the campaign's own things to change."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import NamedTuple

from editor.model.own_content import name_of, row_name
from editor.ui.dialogs.basic import paint_frame
from editor.ui.panels.own_icons import paint_icon
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.toolkit import NOTE, Widgets
from game.content.content import Content
from game.content.declarations import Declaration, Kind
from game.content.own.declaring import parents, row_of
from game.content.own.rows import AnyRow
from game.content.tiles import PLAYER, Tile
from game.core import colours
from game.core.words import mark, tr
from game.ui.platform.keyboard import ARROWS
from game.ui.render.rect import Rect
from game.ui.widgets.menu import turned
from game.ui.widgets.scroller import Scroller

_WIDTH, _LABEL, _ROW, _COLUMNS = 940, 124, 38, 6
_STARTS = {
    Kind.ENEMY: mark("An enemy like"),
    Kind.TILE: mark("A tile like"),
    Kind.THEME: mark("A theme like"),
}


class _Choice(NamedTuple):
    entry: Declaration
    name: str
    row: AnyRow | None


class OwnChooser(Dialog):
    def __init__(
        self, title: str, content: Content, token: str, choose: Callable[[Declaration], object]
    ) -> None:
        """`choose` is given one of the declarations, or the start of one.

        If `token` is one of the campaign's own, it is chosen at first.
        """
        self._title, self._choose, self._scroller = title, choose, Scroller()
        groups = {tr(label): _starts(kind, content) for kind, label in _STARTS.items()}
        groups[tr("Or change")] = _existing(content)
        self._lines = [
            ("" if first else label, choices[first : first + _COLUMNS])
            for label, choices in groups.items()
            for first in range(0, len(choices), _COLUMNS)
        ]
        self._choices = list(chain(*groups.values()))
        at_token = (c for c in self._choices if c.row and c.entry.key and c.entry.code == token)
        self._chosen = next(at_token, self._choices[0])

    def paint(self, ui: Widgets) -> None:
        height = _ROW * min(len(self._lines), (ui.area.height - 140) // _ROW)
        body = paint_frame(ui, self._title, _WIDTH, height, [(tr("Cancel"), self.close)], -1)
        for index, line in ui.rows(body, _ROW, len(self._lines), self._scroller, self._place[1]):
            (label, choices), (heading, rest) = self._lines[index], line.cut_left(_LABEL)
            if label:
                ui.canvas.box(line._replace(height=1), colours.HOVER)
                ui.heading(label, heading)
            width = rest.width // _COLUMNS
            for choice in choices:
                box, rest = rest.cut_left(width)
                self._paint_choice(ui, box.inset(0, 1), choice)

    def press(self, keys: str) -> None:
        if keys in ("Left", "Right", "Tab", "Shift+Tab"):
            step = 1 if keys in ("Right", "Tab") else -1
            self._chosen = turned(self._choices, self._chosen, step)
        elif keys in ARROWS:
            x, y = self._place
            _, choices = self._lines[(y + ARROWS[keys][1]) % len(self._lines)]
            self._chosen = choices[min(x, len(choices) - 1)]
        else:
            super().press(keys)

    def submit(self) -> None:
        self._choose(self._chosen.entry)

    @property
    def _place(self) -> tuple[int, int]:
        lines = enumerate(choices for _, choices in self._lines)
        return next((each.index(self._chosen), y) for y, each in lines if self._chosen in each)

    def _paint_choice(self, ui: Widgets, box: Rect, choice: _Choice) -> None:
        ui.list_item(box, partial(self._choose, choice.entry), choice is self._chosen)
        picture, label = box.cut_left(box.height + 2)
        paint_icon(ui.canvas, choice.row, picture.centre, 2)
        lines = ui.canvas.wrap(choice.name, NOTE, label.width)[:2]
        ui.canvas.lines(lines, (label.x, label.centre[1] - 7 * (len(lines) - 1)), 14, NOTE)
        if choice is self._chosen:
            ui.canvas.outline(box, colours.GOLD)


def _starts(kind: Kind, content: Content) -> list[_Choice]:
    return [
        _Choice(Declaration(kind, "", (("like", like),)), _start_name(row), row)
        for like, row in parents(kind, content).items()
    ]


def _start_name(row: AnyRow) -> str:
    is_a_sign = isinstance(row, Tile) and row.says and not row.origin
    return tr("Sign, or a character") if is_a_sign else row_name(row)


def _existing(content: Content) -> list[_Choice]:
    hero = content.own.find(Kind.PLAYER) or Declaration(Kind.PLAYER, "")
    entries = (entry for entry in content.own.entries if entry != hero)
    return [
        _Choice(hero, name_of(hero, content), content.tiles[PLAYER]),
        *(_Choice(entry, name_of(entry, content), row_of(entry, content)) for entry in entries),
    ]
