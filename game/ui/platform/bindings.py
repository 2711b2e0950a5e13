"""Key bindings: the control that each key gives, and the key's label."""

from pyglet.window import key

from game.core.cells import DIRECTIONS
from game.storage.settings import USUAL_KEYS, Keys

MENU_KEYS = {
    key.UP: "up",
    key.DOWN: "down",
    key.LEFT: "left",
    key.RIGHT: "right",
    key.ENTER: "confirm",
    key.NUM_ENTER: "confirm",
    key.SPACE: "confirm",
    key.ESCAPE: "pause",
}
"""These work in every menu, so that no binding can lock a player out."""
RESERVED = (key.ESCAPE, key.F5, key.F11)


def name_of(symbol: int) -> str:
    return key.symbol_string(symbol)


def control_of(symbol: int, keys: Keys, in_menu: bool) -> str | None:
    name = name_of(symbol)
    bound = next((control for control, pair in keys.items() if name in pair), None)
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
    if on_gamepad:
        return {"move": "Stick", "attack": "A", "pause": "Start"}
    first = {control: label(pair[0] or pair[1]) for control, pair in keys.items()}
    usual = all(keys[control] == USUAL_KEYS[control] for control in DIRECTIONS)
    move = ", ".join(first[control] for control in ("up", "left", "down", "right"))
    return {"move": "Arrows or WASD" if usual else move, "attack": first["attack"], "pause": "Esc"}
