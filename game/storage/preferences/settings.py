"""The player's settings."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, defstruct, field, structs

from game.core.words import mark, tr
from game.storage.json_store import JsonStore, Report
from game.storage.paths import home
from game.storage.preferences.nickname import clean_nickname
from game.storage.schema import InvalidDataError, LaterReleaseError, Record, between, load, validate
from game.storage.text import UnreadableError, read_text

LOUDEST = 10
SLOWEST, FULL_SPEED = 50, 100
Difficulty = Literal["easy", "normal", "classic"]
Timer = Literal["never", "alone", "always"]
"""When the clock is shown. "alone" is in a room that is played alone."""
Keys = Mapping[str, tuple[str, str]]
"""The two keys of each control, by pyglet's names for them. An empty name is no key."""
USUAL_KEYS: Keys = {
    "up": ("UP", "W"),
    "down": ("DOWN", "S"),
    "left": ("LEFT", "A"),
    "right": ("RIGHT", "D"),
    "attack": ("SPACE", ""),
    "dash": ("X", "LSHIFT"),
}
_SPARE_KEYS = "CZVBNMFGHJKLQE"
"""More than the other controls can have."""
USUAL_BUTTONS: Keys = {"attack": ("A", "X"), "dash": ("B", "RB"), "restart": ("Y", "")}
"""The same for a gamepad in the dungeon, by the names on an Xbox pad."""
_DIFFICULTY_NAMES = {"easy": mark("easy"), "normal": mark("normal"), "classic": mark("classic")}
_KeyPair = Annotated[tuple[str, str], Meta(description=mark("the names of two keys"))]
_Controls = defstruct("_Controls", [(name, _KeyPair, pair) for name, pair in USUAL_KEYS.items()])
_ButtonPair = Annotated[tuple[str, str], Meta(description=mark("the names of two buttons"))]
_Buttons = defstruct("_Buttons", [(name, _ButtonPair, two) for name, two in USUAL_BUTTONS.items()])


class Settings(Record, frozen=True):
    """A setting that is absent from the file has its default, so that releases can add more."""

    difficulty: Difficulty = "normal"
    effects: Annotated[int, between(0, LOUDEST)] = 8
    music: Annotated[int, between(0, LOUDEST)] = 5
    full_screen: bool = False
    shake: bool = True
    flashes: bool = True
    hints: bool = True
    nickname: str = ""
    keys: Mapping[str, Any] = field(default_factory=lambda: USUAL_KEYS)
    """Has the type `Keys` after `_cleaned`, which validates it and drops unknown controls."""
    timer: Timer = "alone"
    ghost: bool = True
    language: str = ""
    """A language's code. If it is empty or unknown, the system's is used."""
    player: str = ""
    """The address of the web page that the last link was made for."""
    speed: Annotated[int, between(SLOWEST, FULL_SPEED)] = FULL_SPEED
    """Of the dungeon, in per cent."""
    larger_text: bool = False
    buttons: Mapping[str, Any] = field(default_factory=lambda: USUAL_BUTTONS)
    """As `keys`."""


def difficulty_name(difficulty: str) -> str:
    """In lower case, for the middle of a sentence."""
    return tr(_DIFFICULTY_NAMES[difficulty])


def rebound(keys: Keys, control: str, slot: int, name: str) -> Keys:
    """Bind a key or a button. If it was in use, it changes places with the one that it replaces."""
    replaced = keys[control][slot]

    def key_in(other: str, place: int) -> str:
        if (other, place) == (control, slot):
            return name
        return replaced if name and keys[other][place] == name else keys[other][place]

    return {other: (key_in(other, 0), key_in(other, 1)) for other in keys}


def stored_settings(report: Report) -> JsonStore[Settings]:
    return JsonStore(home() / "settings.json", Settings, _cleaned, lambda same: same, report)


def stored_language() -> str:
    """The language setting. A damaged file is ignored here, and reported when a window opens."""
    try:
        return load(read_text(home() / "settings.json"), Settings).language
    except (UnreadableError, InvalidDataError, LaterReleaseError):
        return ""


def _cleaned(settings: Settings) -> Settings:
    keys = structs.asdict(validate(settings.keys, _Controls))
    for control in [control for control in keys if control not in settings.keys]:
        keys[control] = _free_keys(control, keys)
    if unbound := [control for control, pair in keys.items() if not any(pair)]:
        raise InvalidDataError(tr('"{key}" must be the names of two keys', key=unbound[0]))
    nickname = settings.nickname and clean_nickname(settings.nickname)
    buttons = structs.asdict(validate(settings.buttons, _Buttons))
    return structs.replace(settings, keys=keys, buttons=buttons, nickname=nickname)


def _free_keys(control: str, keys: Keys) -> tuple[str, str]:
    """For a control that the file does not name: its usual keys, less any that another has."""
    taken = {name for other, pair in keys.items() if other != control for name in pair}
    usual = [name for name in USUAL_KEYS[control] if name and name not in taken]
    first, second, *_ = *(usual or [next(name for name in _SPARE_KEYS if name not in taken)]), ""
    return first, second
