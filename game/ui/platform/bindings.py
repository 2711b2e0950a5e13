"""Key bindings: the control that each key gives, and the key's label."""

from pyglet.window import key

from game.core.cells import DIRECTIONS
from game.storage.settings import USUAL_KEYS, Keys
from game.ui.platform.keyboard import FULL_SCREEN, Key, handiest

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


def name_of(symbol: int, keys: Keys) -> str:
    """A key that is bound under pyglet's own name for it, such as `NUM_LEFT`, keeps that name."""
    reported = key.symbol_string(Key.of(symbol).reported)
    in_use = any(reported in pair for pair in keys.values())
    return reported if in_use else key.symbol_string(symbol)


def bound_control(symbol: int, keys: Keys) -> str | None:
    name = name_of(symbol, keys)
    return next((control for control, pair in keys.items() if name in pair), None)


def control_of(symbol: int, keys: Keys, in_menu: bool) -> str | None:
    bound = bound_control(symbol, keys)
    if in_menu and bound and Key.of(symbol).reported not in (*MENU_KEYS, key.NUM_ENTER):
        return bound
    return MENU_KEYS.get(symbol, bound) if in_menu else bound or MENU_KEYS.get(symbol)


def label(name: str) -> str:
    """A key's name as it is printed on it, more or less."""
    if name.isascii() and name.isdigit() and len(name) < 4 and int(name) < 0x100:
        return chr(int(name)).upper()  # An accented letter, which pyglet has no name for.
    if name.startswith(("LSHIFT", "RSHIFT", "LCTRL", "RCTRL", "LALT", "RALT")):
        name = f"{'left' if name[0] == 'L' else 'right'} {name[1:]}"
    return name.replace("user_key", "key ").replace("_", " ").strip().capitalize()


def control_names(keys: Keys, on_gamepad: bool) -> dict[str, str]:
    """What a hint should tell the player to press."""
    names = {"full_screen": handiest(FULL_SCREEN)}
    if on_gamepad:
        return names | {"move": "Stick", "attack": "A", "pause": "Start"}
    first = {control: label(pair[0] or pair[1]) for control, pair in keys.items()}
    usual = all(keys[control] == USUAL_KEYS[control] for control in DIRECTIONS)
    move = ", ".join(first[control] for control in ("up", "left", "down", "right"))
    move = "Arrows or WASD" if usual else move
    return names | {"move": move, "attack": first["attack"], "pause": "Esc"}
