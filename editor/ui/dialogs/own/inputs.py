"""The fields of the form for own content: one class for each type of setting."""

from collections.abc import Callable, Sequence
from colorsys import hls_to_rgb
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from math import dist

from editor.ui.widgets.text_area import MOST_TYPED, TextArea
from editor.ui.widgets.toolkit import BODY, Command, Widgets
from game.content.declarations import Unusable, Value
from game.content.faults import WrongError
from game.content.own.settings import Setting, Type
from game.core import colours
from game.core.colours import Colour
from game.core.words import figure, mark, tr
from game.ui.render.rect import Rect
from game.ui.widgets.screen import Action
from game.ui.widgets.text_field import TextField

_CONTROL = 220
_HUES = (None, 0, 22, 42, 58, 90, 130, 170, 195, 220, 255, 285, 325)
"""In degrees. The first is grey."""
_SHADES = ((12, 30), (20, 30), (29, 25), (38, 50), (50, 70), (60, 25), (72, 65), (85, 40))
"""Lightness and saturation, in hundredths. Floors need the dark and dull ones."""
_VIVID = 4
_USUAL_SHADES = {"rock": 1, "floor": 2, "wall": 5}
_SWATCH = 13


@dataclass(eq=False)
class Stop:
    """A place for the keyboard's focus."""

    field: TextField | None = None
    turn: Callable[[int], object] | None = None
    """For Left and Right, or in a text field for PageDown and PageUp."""
    push: Action | None = None


class Focus:
    stop: Stop | None = None

    def taking(self, stop: Stop, action: Action = lambda: None) -> Action:
        """What a click does: it takes the focus, and then acts."""

        def click() -> None:
            self.stop = stop
            action()

        return click

    def outline(self, ui: Widgets, stop: Stop, rect: Rect) -> None:
        if stop is self.stop:
            ui.canvas.outline(rect.inset(-1), colours.GOLD, 2)


class Input:
    lines = 1
    """How many of the form's rows it takes."""
    about = ""
    stops: Sequence[Stop]

    @property
    def value(self) -> Value | None:
        """What to write. None leaves it to be inherited."""
        raise NotImplementedError

    def paint(self, ui: Widgets, rect: Rect, focus: Focus) -> Rect:
        """Returns the space that is left beside it."""
        raise NotImplementedError


class Words(Input):
    def __init__(
        self, written: Value | None, otherwise: Callable[[], str], width: float = _CONTROL
    ) -> None:
        """`otherwise` is shown faintly while the field is empty."""
        self._written, self._otherwise, self._width = written, otherwise, width
        self._first = written.toml if isinstance(written, Unusable) else self._spelt(written)
        self.field = (TextArea if self.lines > 1 else TextField)(self._first, MOST_TYPED)
        self.stops = [Stop(self.field)]

    @property
    def value(self) -> Value | None:
        if self.field.text == self._first and isinstance(self._written, str):
            return self._written
        return self.field.text.strip() or None

    def paint(self, ui: Widgets, rect: Rect, focus: Focus) -> Rect:
        box, rest = rect.cut_left(self._width)
        stop = self.stops[0]
        ui.text_field(box, self.field, None if stop is focus.stop else focus.taking(stop))
        if not self.field.text:
            ui.label(self._otherwise(), box._replace(height=28).inset(10, 0), BODY, colours.FAINT)
        return rest

    def _spelt(self, written: object) -> str:
        return "" if written is None else str(written)


class Paragraphs(Words):
    lines = 5

    def paint(self, ui: Widgets, rect: Rect, focus: Focus) -> Rect:
        assert isinstance(self.field, TextArea)
        ui.wheels.append((rect, self.field.scroll))
        return super().paint(ui, rect, focus)


class Number(Words):
    def __init__(self, setting: Setting, written: Value | None, inherited: Callable[[], object]):
        super().__init__(written, lambda: self._spelt(inherited()), _CONTROL - 64)
        self._setting, self._inherited = setting, inherited
        self.stops[0].turn = self._turn
        least, most = self._spelt(setting.least), self._spelt(setting.most)
        span = tr("{least} to {most}", least=least, most=most)
        self.about = f"{span} {tr(setting.unit.label)}"

    @property
    def value(self) -> Value | None:
        if self.field.text == self._first and isinstance(self._written, int | float):
            return self._written  # The field may show fewer digits.
        with suppress(ValueError):
            number = float(self.field.text.replace(",", "."))
            return int(number) if number.is_integer() else number
        return super().value

    def paint(self, ui: Widgets, rect: Rect, focus: Focus) -> Rect:
        rest = super().paint(ui, rect, focus)
        for step, label, keys, icon in (
            (-1, mark("Less"), "PageDown", "minus"),
            (1, mark("More"), "PageUp", "plus"),
        ):
            box, rest = rest.cut_left(32)
            run = focus.taking(self.stops[0], partial(self._turn, step))
            ui.button(box.cut_left(2)[1], Command(label, run, keys, icon))
        return rest

    def _turn(self, steps: int) -> None:
        setting, values = self._setting, (self.value, self._inherited(), self._setting.least)
        now = next(v for v in values if isinstance(v, int | float) and abs(v) < MOST_TYPED)
        # From between two steps, it goes to the nearer one in that direction.
        place = round(now / setting.step + 0.51 * steps) * setting.step
        self.field.set(self._spelt(round(min(max(place, setting.least), setting.most), 2)))

    def _spelt(self, written: object) -> str:
        return figure(written, "g") if isinstance(written, float) else super()._spelt(written)


class Shade(Words):
    """A colour, typed in hex or picked from a strip of hues and a strip of their shades."""

    def __init__(self, setting: Setting, written: Value | None) -> None:
        super().__init__(written, lambda: tr("As it is"), 106)
        self._setting = setting
        turns = (Stop(turn=partial(self._turn, axis)) for axis in range(2))
        self.stops = [*self.stops, *turns]

    def paint(self, ui: Widgets, rect: Rect, focus: Focus) -> Rect:
        rest, (hue, shade) = super().paint(ui, rect, focus), self._place
        hues = [((each, shade), _colour(each, _VIVID)) for each in range(len(_HUES))]
        shades = [((hue, each), _colour(hue, each)) for each in range(len(_SHADES))]
        for stop, swatches in zip(self.stops[1:], (hues, shades), strict=True):
            strip, rest = rest.cut_left(6)[1].cut_left(_SWATCH * len(swatches))
            for index, (place, colour) in enumerate(swatches):
                box = strip._replace(x=strip.x + _SWATCH * index, width=_SWATCH)
                ui.clickable(box, focus.taking(stop, partial(self._pick, *place)))
                ui.canvas.box(box, colour)
                if self._chosen and place == (hue, shade):
                    ui.canvas.bordered_box(box.centred(6, 6), colours.WHITE, colours.NIGHT)
            focus.outline(ui, stop, strip)
        box, rest = rest.cut_left(6)[1].cut_left(30)
        clear = focus.taking(self.stops[0], partial(self.field.set, ""))
        ui.button(box, Command(mark("As it is"), clear, icon="undo", enabled=lambda: self.value))
        return rest

    @property
    def _chosen(self) -> Colour | None:
        try:
            colour: Colour = self._setting.read(self.field.text)
        except WrongError:
            return None
        return colour

    @property
    def _place(self) -> tuple[int, int]:
        """The hue and the shade that are nearest to the colour."""
        if (chosen := self._chosen) is None:
            return 0, _USUAL_SHADES.get(self._setting.key, _VIVID)
        places = product(range(len(_HUES)), range(len(_SHADES)))
        return min(places, key=lambda place: dist(_colour(*place), chosen))

    def _turn(self, axis: int, steps: int) -> None:
        hue, shade = self._place
        hue, shade = (hue, shade + steps) if axis else (hue + steps, shade)
        self._pick(hue % len(_HUES), min(max(shade, 0), len(_SHADES) - 1))

    def _pick(self, hue: int, shade: int) -> None:
        self.field.set(f"#{bytes(_colour(hue, shade)[:3]).hex()}")


class Options(Input):
    """One of a few values, which the arrows go through."""

    def __init__(
        self,
        chosen: Value | None,
        options: Sequence[Value | None],
        name: Callable[[Value | None], str],
    ) -> None:
        self._chosen, self._options, self._name = chosen, options, name
        self.stops = [Stop(turn=self._turn, push=partial(self._turn, 1))]

    @property
    def value(self) -> Value | None:
        return self._chosen

    def paint(self, ui: Widgets, rect: Rect, focus: Focus) -> Rect:
        box, rest = rect.cut_left(_CONTROL)
        ui.canvas.box(box, colours.NIGHT)
        name, width = self._name(self._chosen), box.width - 64
        ui.canvas.text(name, box.centre, BODY, align="centre", max_width=width)
        for step, label, icon, place in (
            (-1, mark("Previous"), "left", box.cut_left(30)[0]),
            (1, mark("Next"), "right", box.cut_left(-30)[1]),
        ):
            run = focus.taking(self.stops[0], partial(self._turn, step))
            ui.button(place, Command(label, run, icon=icon))
        focus.outline(ui, self.stops[0], box)
        return rest

    def _turn(self, steps: int) -> None:
        spellings = [str(option).lower() for option in self._options]
        now = str(self._chosen).strip().lower()
        place = spellings.index(now) + steps if now in spellings else 0
        self._chosen = self._options[place % len(spellings)]


class Flag(Input):
    def __init__(self, written: Value | None, inherited: Callable[[], object]) -> None:
        self._chosen, self._inherited = written, inherited
        self.stops = [Stop(turn=lambda _: self._switch(), push=self._switch)]

    @property
    def value(self) -> Value | None:
        return self._chosen

    def paint(self, ui: Widgets, rect: Rect, focus: Focus) -> Rect:
        box, rest = rect.cut_left(_CONTROL)
        ui.clickable(box, focus.taking(self.stops[0], self._switch))
        tick, label = box.cut_left(box.height)
        ui.canvas.box(tick, colours.NIGHT)
        ui.canvas.outline(tick, colours.HOVER)
        if self._is_on:
            ui.canvas.sprite("icons/ok", tick.centre, zoom=2)
        ui.label(tr("Yes") if self._is_on else tr("No"), label.inset(8, 0), BODY, colours.TEXT)
        focus.outline(ui, self.stops[0], tick)
        return rest

    @property
    def _is_on(self) -> bool:
        return (
            bool(self._inherited()) if self._chosen is None else str(self._chosen).lower() == "true"
        )

    def _switch(self) -> None:
        self._chosen = None if self._is_on != bool(self._inherited()) else not self._is_on


def input_for(setting: Setting, written: Value | None, inherited: Callable[[], object]) -> Input:
    """For any setting but the name and the picture. `inherited` gives what it has otherwise."""
    match setting.type:
        case Type.NUMBER:
            return Number(setting, written, inherited)
        case Type.FLAG:
            return Flag(written, inherited)
        case Type.COLOUR:
            return Shade(setting, written)
        case Type.CHOICE:
            return Options(written, [None, *setting.choices], lambda v: str(v or tr("As it is")))
        case Type.TEXT:
            return Paragraphs(written, lambda: str(inherited() or tr("The room's text")), 420)
    if setting.key == "noun":
        return Words(written, lambda: tr("Its name"))
    return Words(written, lambda: tr("Shown when it is first met"), 420)


@cache
def _colour(hue: int, shade: int) -> Colour:
    degrees, (lightness, saturation) = _HUES[hue], _SHADES[shade]
    saturation *= degrees is not None
    red, green, blue = hls_to_rgb((degrees or 0) / 360, lightness / 100, saturation / 100)
    return round(255 * red), round(255 * green), round(255 * blue), 255
