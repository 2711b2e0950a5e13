"""The table of what a declaration can set. The reader, the editor's form and the manual use it."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple

from game.content.declarations import Declaration, Declarations, Kind, Value
from game.content.faults import WrongError
from game.content.tiles import Mover, Pickup, Tile
from game.core.colours import Colour
from game.core.themes import TUNES
from game.core.ticks import per_second, seconds
from game.core.words import Verbatim, mark

_COLOUR = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6}(?:ff)?)")
_NUMBER = re.compile(r"[0-9]{1,6}([.,][0-9]{1,6})?")


class Type(Enum):
    NUMBER = auto()
    FLAG = auto()
    LINE = auto()
    TEXT = auto()
    """It may have several lines."""
    COLOUR = auto()
    PICTURE = auto()
    CHOICE = auto()


class Unit(NamedTuple):
    label: str
    to_field: Callable[[float], float]
    per_field: float
    """How many of it make one of the units that a row keeps."""


class Setting(NamedTuple):
    key: str
    type: Type
    label: str
    field: str = ""
    """The row's field that it sets. Colours and pictures have none, as they make its sheet."""
    figure: bool = False
    """Whether it affects play. The others are looks and words."""
    least: float = 0
    most: float = 0
    """For words, how many characters."""
    step: float = 1
    """By how much the editor changes it."""
    stepped: bool = False
    """Whether only whole steps are allowed."""
    unit: Unit = Unit("", float, 1)
    choices: tuple[str, ...] = ()
    applies: Callable[[Any], object] = lambda row: True
    """Whether it means anything for a row."""

    def of(self, row: object) -> Value | None:
        """Its value in a row, as it would be written. None for a colour or a picture."""
        value: Value | None = getattr(row, self.field, None)
        if self.type is Type.NUMBER and isinstance(value, int | float):
            return round(value * self.unit.per_field, 2)
        return value

    def read(self, value: Value) -> Any:
        """A written value, checked and in its plain form. Raises `WrongError`."""
        match self.type, value:
            case Type.NUMBER, _:
                return self._number(value)
            case Type.FLAG, bool():
                return value
            case Type.FLAG, str() if value.lower() in ("true", "false"):
                return value.lower() == "true"
            case Type.FLAG, _:
                raise WrongError(mark("{key} must be true or false."))
            case Type.COLOUR, _:
                return _colour(value)
            case Type.CHOICE, str() if value.strip().lower() in self.choices:
                return value.strip().lower()
            case Type.CHOICE, _:
                words = ", ".join(self.choices)
                raise WrongError(
                    mark("{key} must be one of these, in quotes: {words}."), words=words
                )
            case Type.PICTURE, str():
                return value
            case _, str() if len(value) <= self.most:
                words = " ".join(value.split()) if self.type is Type.LINE else value.strip()
                return Verbatim(unicodedata.normalize("NFC", words))
            case _, str():
                raise WrongError(
                    mark("{key} is over {most:,} characters. Shorten it."), most=self.most
                )
        raise WrongError(mark("{key} must be text. Put quotes round it."))

    def _number(self, value: Value) -> float:
        if isinstance(value, str) and _NUMBER.fullmatch(value.strip()):
            value = float(value.replace(",", "."))
        if (
            isinstance(value, int | float)
            and not isinstance(value, bool)
            and self.least <= value <= self.most
            and not (self.stepped and value % self.step)
        ):
            return float(value)
        sentence = (
            mark("{key} must be a number from {least} to {most}, in steps of {step}.")
            if self.stepped
            else mark("{key} must be a number from {least} to {most}.")
        )
        # As text, since TOML has a decimal point in every language.
        raise WrongError(sentence, least=str(self.least), most=str(self.most), step=str(self.step))


def _colour(value: Value) -> Colour:
    if not (isinstance(value, str) and (found := _COLOUR.fullmatch(value.strip().lower()))):
        raise WrongError(mark('{key} must be six hex digits in quotes, as in: {key} = "#8899aa"'))
    digits = found[1][:6] if len(found[1]) > 3 else "".join(2 * digit for digit in found[1])
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue, 255


def _figure(key: str, label: str, least: float, most: float, step: float, **more: Any) -> Setting:
    field = more.pop("field", key)
    return Setting(key, Type.NUMBER, label, field, True, least, most, step, **more)


def _is_ground(tile: Tile) -> bool:
    return not (Mover.WALKER in tile.stops or tile.changes or tile.swaps or tile.opens_exits)


_SPEED = Unit(mark("tiles a second"), per_second, 1 / per_second(1))
_TIME = Unit(mark("seconds"), seconds, 1 / seconds(1))
_HEARTS = Unit(mark("hearts a touch"), lambda hearts: round(2 * hearts), 0.5)
_GEMS = Unit(mark("gems"), round, 1)
_REACH = Unit(mark("tiles"), lambda tiles: round(16 * tiles), 1 / 16)

_NAME = Setting("name", Type.LINE, mark("Name"), "name", most=40)
_NOUN = Setting("noun", Type.LINE, mark("Noun"), "the", most=40)
_HINT = Setting("hint", Type.LINE, mark("Hint"), "hint", most=100)
_LOOKS = (
    Setting("colour", Type.COLOUR, mark("Colour")),
    Setting("picture", Type.PICTURE, mark("Picture")),
)
_MUSIC = Setting("music", Type.CHOICE, mark("Music"), "music", choices=TUNES)

SETTINGS: dict[Kind, tuple[Setting, ...]] = {
    Kind.ENEMY: (
        _NAME,
        _figure("speed", mark("Speed"), 0.5, 10, 0.25, unit=_SPEED),
        _figure("health", mark("Health"), 1, 200, 5),
        _figure(
            "damage", mark("Damage"), 0.5, 3, 0.5, stepped=True, unit=_HEARTS, field="touch_damage"
        ),
        _figure(
            "wind_up",
            mark("Wind-up"),
            0.35,
            2,
            0.05,
            unit=_TIME,
            applies=lambda enemy: enemy.wind_up and not enemy.phases,
        ),
        _figure("rest", mark("Rest"), 0.5, 5, 0.1, unit=_TIME, applies=lambda e: e.shot_speed),
        _figure(
            "shot_speed",
            mark("Shot speed"),
            2,
            12,
            0.5,
            unit=_SPEED,
            applies=lambda e: e.shot_speed,
        ),
        Setting("boss", Type.FLAG, mark("Boss"), "boss", figure=True),
        *_LOOKS,
        _HINT,
        _NOUN,
        _MUSIC,
    ),
    Kind.TILE: (
        _NAME,
        _figure("pace", mark("Pace"), 0.2, 1, 0.05, applies=_is_ground),
        _figure(
            "price",
            mark("Price"),
            0,
            99,
            1,
            stepped=True,
            unit=_GEMS,
            applies=lambda tile: tile.pickup in (Pickup.HEART, Pickup.VESSEL),
        ),
        Setting("text", Type.TEXT, mark("Text"), "text", most=2000, applies=lambda tile: tile.says),
        *_LOOKS,
        Setting("light", Type.NUMBER, mark("Light"), "light", most=4, step=0.5, unit=_REACH),
        _HINT,
        _NOUN,
    ),
    Kind.THEME: (
        _NAME._replace(field="label"),
        Setting("floor", Type.COLOUR, mark("Floor")),
        Setting("wall", Type.COLOUR, mark("Wall")),
        Setting("rock", Type.COLOUR, mark("Rock")),
        _LOOKS[1],
        Setting("torches", Type.FLAG, mark("Torches"), "torches"),
        _MUSIC,
    ),
    Kind.PLAYER: _LOOKS,
}
"""Every declaration but the player's also has `like`."""


def settings_for(kind: Kind, row: object) -> list[Setting]:
    """Those that a declaration can have if it is like `row`."""
    return [setting for setting in SETTINGS[kind] if setting.applies(row)]


def without_unknown_keys(own: Declarations) -> Declarations:
    """For a file that may be another program's, whose other keys could be private."""

    def known(entry: Declaration) -> Declaration:
        keys = {"like", *(setting.key for setting in SETTINGS[entry.kind])}
        return replace(entry, settings=tuple(pair for pair in entry.settings if pair[0] in keys))

    return Declarations(tuple(entry for entry in map(known, own.entries) if entry.settings))
