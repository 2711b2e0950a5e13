"""What pyglet lacks on X11: other alphabets, accents and a symbol that Shift leaves alone."""

from collections.abc import Callable
from ctypes import byref, c_int, create_string_buffer
from typing import Any

from pyglet.libs.x11 import xlib
from pyglet.window import key

from game.ui.platform.keyboard import Key

_ROWS = {10: "1234567890", 24: "qwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm"}
_AMERICAN = {first + n: char for first, row in _ROWS.items() for n, char in enumerate(row)}
_F_KEYCODE = 41  # Every Latin layout has a plain letter there.
_LAYOUT_AND_NUM_LOCK = 0x6000 | xlib.Mod2Mask


def text_and_key(
    window: Any, event: Any, look_up: Callable[[Any], tuple[str | None, int | None]]
) -> tuple[str | None, Key | None]:
    """A key event's text and `Key`, correcting pyglet's `look_up`. A repeat has no `Key`."""
    # With the pointer over the window, keys go to a child window that cannot compose accents.
    event.xkey.window = window._window
    # Disable pyglet's detection of repeats, which misses releases while the focus is elsewhere.
    window.pressed_keys = set()
    keycode = event.xkey.keycode  # Read first, as composing an accent clears it.
    try:
        text, reported = look_up(event)
    except TypeError:  # The text is more than one character, as on Arabic's lam-alef key.
        text, reported = _typed_text(window._x_ic, event.xkey), None
    repeat = event.type == xlib.KeyPress and window.input.is_down(keycode)
    if keycode and reported and not repeat:
        return text, _standard_key(event.xkey, keycode, reported)
    return text, None


def drop_input_context(window: Any) -> None:
    """Destroy the X input context, so that pyglet makes a new one for the next window."""
    xlib.XDestroyIC(window._x_ic)
    window._x_ic = None


def _standard_key(event: Any, keycode: int, reported: int) -> Key:
    american = _AMERICAN.get(keycode, "")
    if american.isdigit() or (american and _unshifted(event, _F_KEYCODE) > ord("z")):
        return Key(ord(american), keycode, reported)
    symbol = _unshifted(event, keycode)
    named = not key.symbol_string(symbol).isdigit()
    return Key(symbol if named else key.user_key(keycode), keycode, reported)


def _typed_text(context: Any, event: Any) -> str:
    text = create_string_buffer(128)
    xlib.Xutf8LookupString(context, event, text, len(text) - 1, None, byref(c_int()))
    return text.value.decode(errors="ignore")


def _unshifted(event: Any, keycode: int) -> int:
    plain, symbol = xlib.XKeyEvent.from_buffer_copy(event), xlib.KeySym()
    plain.keycode, plain.state = keycode, event.state & _LAYOUT_AND_NUM_LOCK
    xlib.XLookupString(plain, None, 0, byref(symbol), None)
    return symbol.value
