"""Key bindings: the control that each key gives, and the key's label."""

import re
from string import punctuation

from game.core.cells import DIRECTIONS
from game.core.words import mark, tr, trc
from game.storage.preferences.settings import USUAL_KEYS, Keys, Settings
from game.ui.platform import key
from game.ui.platform.device import Device
from game.ui.platform.keyboard import FULL_SCREEN, Key, handiest, shown

MENU_KEYS = {
    key.UP: "up",
    key.DOWN: "down",
    key.LEFT: "left",
    key.RIGHT: "right",
    key.ENTER: "confirm",
    key.SPACE: "confirm",
    key.ESCAPE: "pause",
}
"""These work in every menu, so that no binding can lock a player out."""
RESERVED = (key.ESCAPE, key.F5, key.F11)
_RESTART_KEYS = (key.R, key.BACKSPACE, key.DELETE)
_SIGNS = tuple(map(ord, punctuation))
_OUR_NAMES = {"PAGEUP": "PageUp", "PAGEDOWN": "PageDown", "RETURN": "Enter"}  # Not translated


def name_of(symbol: int, keys: Keys) -> str:
    """The name to store for a key. An existing binding such as `NUM_LEFT` keeps its name."""
    reported = key.symbol_string(Key.of(symbol).reported)
    in_use = any(reported in pair for pair in keys.values())
    return reported if in_use else key.symbol_string(symbol)


def bound_control(symbol: int, keys: Keys) -> str | None:
    name = name_of(symbol, keys)
    return next((control for control, pair in keys.items() if name in pair), None)


def restart_key(keys: Keys) -> int | None:
    """The key that restarts a room: the first of a few that the player has not bound."""
    return next((each for each in _RESTART_KEYS if not bound_control(each, keys)), None)


def control_of(symbol: int, keys: Keys, in_menu: bool) -> str | None:
    bound = bound_control(symbol, keys)
    if in_menu and bound == "dash":  # It is usually Shift, which must not choose a row.
        return MENU_KEYS.get(symbol)
    if in_menu and bound and Key.of(symbol).reported not in (*MENU_KEYS, key.NUM_ENTER):
        return bound
    return MENU_KEYS.get(symbol, bound) if in_menu else bound or MENU_KEYS.get(symbol)


def label(name: str) -> str:
    """A key's name as it is printed on it, more or less."""
    if name.isascii() and name.isdigit() and len(name) < 4 and int(name) < 0x100:
        return chr(int(name)).upper()  # An accented letter, which pyglet has no name for.
    if held := re.fullmatch("([LR])(SHIFT|CTRL|ALT)", name):
        side = mark("Left {key}") if held[1] == "L" else mark("Right {key}")
        return tr(side, key=shown(held[2].capitalize()))
    if name.startswith("NUM_"):
        return tr("Num {key}", key=label(name.removeprefix("NUM_")))
    if name.startswith("user_key"):
        return tr("Key {key}", key=name.removeprefix("user_key"))
    if (symbol := key.SYMBOLS.get(name, 0)) in _SIGNS:
        return tr("Key {key}", key=chr(symbol))
    words = name.replace("_", " ").strip().capitalize()
    return shown(_OUR_NAMES.get(name.replace("_", ""), words))


def control_names(settings: Settings, device: Device) -> dict[str, str]:
    """What a hint should tell the player to press."""
    keys, names = settings.keys, {"full_screen": handiest(FULL_SCREEN)}
    if device is Device.TOUCH:
        attack, pause = tr("Sword button"), tr("Pause button")
        names["dash"] = tr("Dash button")
        return names | {"move": tr("Drag a thumb"), "attack": attack, "pause": pause}
    if device is Device.GAMEPAD:
        names |= {control: pair[0] or pair[1] for control, pair in settings.buttons.items()}
        return names | {"move": tr("Stick"), "pause": trc("key", "Start")}
    names["restart"] = label(key.symbol_string(restart_key(keys) or key.ESCAPE))
    first = {control: label(pair[0] or pair[1]) for control, pair in keys.items()}
    usual = all(keys[control] == USUAL_KEYS[control] for control in DIRECTIONS)
    move = ", ".join(first[control] for control in ("up", "left", "down", "right"))
    move = tr("Arrows or WASD") if usual else move
    names["dash"] = " / ".join(map(label, filter(None, keys["dash"])))
    return names | {"move": move, "attack": first["attack"], "pause": "Esc"}  # Not translated
