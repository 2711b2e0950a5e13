"""The forms for what `campaign.toml` says of the campaign, and of one room."""

from collections.abc import Callable
from functools import cache, partial

from editor.model.errors import EditorError
from editor.ui.dialogs.basic import Answers, FieldsDialog, paint_frame
from editor.ui.widgets.text_area import MOST_TYPED, TextArea
from editor.ui.widgets.toolkit import BODY, NOTE, Widgets
from game.art.averaging import averaged
from game.art.fonts import NO_FONT, can_draw
from game.art.rooms.room_image import room_image
from game.content.content import BUILT_IN
from game.core import colours
from game.core.words import mark, tr
from game.level import Room
from game.level.manifest import (
    LONGEST_NAME,
    LONGEST_ROOM_TEXT,
    LONGEST_STORY,
    Manifest,
    RoomSettings,
)
from game.level.room import find_tiles
from game.ui.platform.keyboard import shown
from game.ui.render.rect import Rect
from game.ui.render.texture import Texture
from game.ui.widgets.menu import turned
from game.ui.widgets.scroller import Scroller
from game.ui.widgets.text_field import TextField

_WIDTH = 700
_COLUMNS = 6
_LONG_TEXTS = (mark("Introduction"), mark("Ending"), mark("Text"))
NEW_LINE = mark("Enter starts a new line, and {keys} is OK. A playtest shows the text.")


class _LimitedFields(FieldsDialog):
    """Text fields by their English labels, each with its first text and its longest length."""

    def __init__(self, fields: dict[str, tuple[str | None, int]], other_stops: int = 0) -> None:
        self._first = {label: text or "" for label, (text, _) in fields.items()}
        self._limits = {label: limit for label, (_, limit) in fields.items()}
        inputs = {
            label: (TextArea if label in _LONG_TEXTS else TextField)(text or "", MOST_TYPED)
            for label, (text, limit) in fields.items()
        }
        super().__init__(inputs, other_stops)

    def texts(self) -> list[str | None]:
        """Each field's text, or None if it is empty. Only edited ones are trimmed and checked."""
        texts = []
        for label, field in self._fields.items():
            text = field.text if field.text == self._first[label] else field.text.strip()
            if text != self._first[label] and (over := len(text) - self._limits[label]) > 0:
                self.field = field
                raise EditorError(
                    tr(
                        "{field} can have at most {limit:,} characters. Shorten it by {over:,}.",
                        field=tr(label),
                        limit=self._limits[label],
                        over=over,
                    )
                )
            texts.append(text or None)
        return texts

    def press(self, keys: str) -> None:
        if keys == "Ctrl+Enter":
            self.submit()
        elif not (isinstance(self.field, TextArea) and keys in ("Enter", "Up", "Down")):
            super().press(keys)

    def _paint_field(self, ui: Widgets, label: str, rect: Rect, about: str = "") -> None:
        field, limit, (heading, box) = self._fields[label], self._limits[label], rect.cut_top(20)
        box, over = box.cut_top(-8)[0], len(field.text) > limit
        ui.heading(tr(label), heading)
        count = tr("{length:,} of {limit:,}", length=len(field.text), limit=limit)
        note = count if len(field.text) > 0.8 * limit else about
        colour = colours.RED if over else colours.MUTED
        ui.canvas.text(note, (heading.right, heading.centre[1]), NOTE, colour, "right")
        self._paint_input(ui, field, box)
        if isinstance(field, TextArea) and field is not self.field:
            ui.wheels.append((box, field.scroll))

    def _paint_hint(self, ui: Widgets, hint: str, rect: Rect) -> None:
        drawable = all(can_draw(field.text) for field in self._fields.values())
        self._paint_note(ui, hint if drawable else tr(NO_FONT), rect)


class CampaignForm(_LimitedFields):
    def __init__(
        self, manifest: Manifest, final: int | None, accept: Callable[..., object]
    ) -> None:
        """`final` is the room that wins now. `accept` is given the five texts."""
        self._final, self._accept = final, accept
        chosen = None if manifest.final is None else str(manifest.final)
        fields = {
            mark("Title"): (manifest.title, LONGEST_NAME),
            mark("Final room"): (chosen, LONGEST_NAME),
            mark("Author"): (manifest.author, LONGEST_NAME),
            mark("Introduction"): (manifest.intro, LONGEST_STORY),
            mark("Ending"): (manifest.ending, LONGEST_STORY),
        }
        super().__init__(fields)

    def accept(self) -> None:
        self._accept(*self.texts())

    def paint(self, ui: Widgets) -> None:
        rest = paint_frame(ui, tr("Campaign"), _WIDTH, 416, self._ok_cancel)
        row, rest = rest.cut_top(58)
        title, final = row.cut_left(-220)
        self._paint_field(ui, mark("Title"), title.cut_left(-12)[0])
        self._paint_field(
            ui, mark("Final room"), final, tr("It is now level {level}", level=self._final)
        )
        for label, height, about in (
            (mark("Author"), 58, ""),
            (mark("Introduction"), 148, tr("Shown before the first room")),
            (mark("Ending"), 112, tr("Shown after the win")),
        ):
            row, rest = rest.cut_top(height)
            self._paint_field(ui, label, row, about)
        if isinstance(self.field, TextArea):
            note = NEW_LINE
        else:
            note = mark(
                "Leaving the final room wins. Left empty, it is the highest that can be reached."
            )
        self._paint_hint(ui, tr(note, keys=shown("Ctrl+Enter")), rest)


class SignForm(_LimitedFields):
    def __init__(
        self,
        title: str,
        about: str,
        text: str | None,
        longest: int,
        accept: Callable[[str | None], object],
    ) -> None:
        self._title, self._about, self._accept = title, about, accept
        super().__init__({mark("Text"): (text, longest)})

    def accept(self) -> None:
        self._accept(*self.texts())

    def paint(self, ui: Widgets) -> None:
        box, rest = paint_frame(ui, self._title, _WIDTH, 300, self._ok_cancel).cut_top(256)
        self._paint_field(ui, mark("Text"), box, self._about)
        self._paint_hint(ui, tr(NEW_LINE, keys=shown("Ctrl+Enter")), rest)


class RoomForm(_LimitedFields):
    def __init__(
        self, room: Room, number: int, old: RoomSettings, accept: Callable[..., object]
    ) -> None:
        """`accept` is given the new settings, and whether their theme is for every room."""
        self._number, self._accept, self._theme = number, accept, old.theme
        self._content, self._scroller = room.content, Scroller()
        own_first = sorted(room.content.themes, key=lambda name: name in BUILT_IN.themes)
        self._themes = (None, *own_first)
        on_a_sign = find_tiles(room, lambda tile: tile.says and not tile.text)
        self._text_about = tr("Read at a sign") if on_a_sign else tr("On first entering")
        self._large = cache(lambda theme: Texture(room_image(room, theme)))
        self._small = cache(lambda theme: Texture(averaged(self._large(theme).image, 106, 53)))
        fields = {
            mark("Name"): (old.name, LONGEST_NAME),
            mark("Text"): (old.text, LONGEST_ROOM_TEXT),
        }
        super().__init__(fields, other_stops=1)

    @property
    def _chosen(self) -> str | None:
        name = (self._theme or "").strip().lower()
        return name if name in self._content.themes else None

    def accept(self, for_all: bool = False) -> None:
        name, text = self.texts()
        self._accept(RoomSettings(name, self._chosen if for_all else self._theme, text), for_all)

    def paint(self, ui: Widgets) -> None:
        for_all = partial(self.submit, partial(self.accept, for_all=True))
        answers: Answers = [(tr("Use this theme in every room"), for_all), *self._ok_cancel]
        title = tr("Level {level}", level=self._number)
        top, rest = paint_frame(ui, title, _WIDTH, 404, answers, 1).cut_top(168)
        fields, preview = top.cut_left(-320)
        usual = self._content.theme_by_number(self._number)
        ui.canvas.image(self._large(self._chosen or usual), preview._replace(height=160))
        name, text = fields.cut_left(-16)[0].cut_top(58)
        self._paint_field(ui, mark("Name"), name, tr("At the top of the screen"))
        self._paint_field(ui, mark("Text"), text, self._text_about)
        heading, rest = rest.cut_top(22)
        ui.heading(tr("Theme"), heading)
        cards, hint = rest.cut_top(176)
        rows, chosen = -(-len(self._themes) // _COLUMNS), self._themes.index(self._chosen)
        for down, row in ui.rows(cards, 88, rows, self._scroller, chosen // _COLUMNS):
            for across, theme in enumerate(self._themes[down * _COLUMNS :][:_COLUMNS]):
                self._paint_card(ui, Rect(row.x + 115 * across, row.y, 114, 84), theme, usual)
        note = mark("Tab goes on to the themes, where the arrows choose.")
        note = NEW_LINE if isinstance(self.field, TextArea) else note
        self._paint_hint(ui, tr(note, keys=shown("Ctrl+Enter")), hint)

    def _paint_card(self, ui: Widgets, card: Rect, theme: str | None, usual: str) -> None:
        ui.list_item(card, partial(self._choose, theme), theme == self._chosen)
        ui.canvas.image(self._small(theme or usual), Rect(card.x + 4, card.y + 4, 106, 53))
        label = tr(self._content.themes[theme].label) if theme else tr("By its number")
        at = (card.centre[0], card.bottom - 13)
        ui.canvas.text(label, at, BODY, align="centre", max_width=card.width)
        if theme == self._chosen:
            ui.canvas.outline(card, colours.GOLD, 1 if self.field else 2)

    def press(self, keys: str) -> None:
        steps = {"Left": -1, "Right": 1, "Up": -_COLUMNS, "Down": _COLUMNS}
        if self.field is None and keys in steps:
            self._choose(turned(self._themes, self._chosen, steps[keys]))
        else:
            super().press(keys)

    def _choose(self, theme: str | None) -> None:
        self._theme, self.field = theme, None
