import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyglet.window import key, mouse

from game.storage.preferences.settings import USUAL_KEYS, rebound
from game.ui.platform.bindings import control_of, name_of
from game.ui.platform.input_filter import InputFilter
from game.ui.platform.keyboard import Key, chord

SYSTEMS = ("linux", "win32", "darwin")


def filtered(events, system="linux"):
    sent = []
    inputs = InputFilter(lambda *event: sent.append(event), lambda _: False, system)
    for event in events:
        inputs.feed(*event)
    return sent


@pytest.mark.parametrize(
    ("system", "symbol", "modifiers", "keys"),
    [
        ("linux", key.NUM_LEFT, key.MOD_SHIFT, "Shift+Left"),
        ("linux", key.NUM_PAGE_DOWN, 0, "PageDown"),
        ("linux", key.NUM_ENTER, key.MOD_NUMLOCK, "Enter"),
        ("linux", key.NUM_4, key.MOD_NUMLOCK, "?"),
        ("linux", key.E, key.MOD_SCROLLLOCK, "AltGr+E"),
        ("win32", key.E, key.MOD_SCROLLLOCK | key.MOD_CAPSLOCK, "E"),
        ("win32", key.V, key.MOD_CTRL | key.MOD_ALT, "AltGr+V"),
        ("win32", key.ENTER, key.MOD_ALT, "F11"),
        ("darwin", key.Z, key.MOD_COMMAND | key.MOD_SHIFT, "Ctrl+Shift+Z"),
        ("darwin", key.LEFT, key.MOD_ALT | key.MOD_OPTION | key.MOD_FUNCTION, "Alt+Left"),
    ],
)
def test_a_key_has_one_name_on_every_system(system, symbol, modifiers, keys):
    assert chord(*filtered([("on_key_press", symbol, modifiers)], system)[0][1:]) == keys


@pytest.mark.parametrize(
    ("turns", "notches"),
    [
        ([0.1] * 10, [1]),
        ([-1 / 8] * 23, [-1, -1]),
        ([3], [1, 1, 1]),
        ([0.9, -1], [-1]),
        ([0.2, -0.2, 0] * 20, []),
    ],
)
def test_fractions_of_the_wheel_add_up_to_notches(turns, notches):
    sent = filtered(("on_mouse_scroll", 5, 5, 0.3, turn) for turn in turns)
    assert sent == [("on_mouse_scroll", 5, 5, 0, notch) for notch in notches]


def test_the_halves_of_a_character_are_joined():
    sent = filtered(("on_text", text) for text in ("\ud83d", "\ude00", "\ud83d", "é", "\ude00"))
    assert "".join(text for _, text in sent) == "\U0001f600é"


_held = st.sampled_from([0, key.MOD_CTRL, key.MOD_ALT, key.MOD_COMMAND])
_keys = st.sampled_from([key.A, key.ENTER, key.LCOMMAND, key.NUM_UP, None])
_buttons = st.sampled_from([mouse.LEFT, mouse.RIGHT, mouse.MOUSE4])
_zero = st.just(0)
_events = st.one_of(
    st.tuples(st.sampled_from(["on_key_press", "on_key_release"]), _keys, _held),
    st.tuples(
        st.sampled_from(["on_mouse_press", "on_mouse_release"]), _zero, _zero, _buttons, _held
    ),
    st.tuples(st.just("on_mouse_drag"), *[_zero] * 4, _buttons, _held),
    st.sampled_from([("on_mouse_motion", 0, 0, 0, 0), ("on_deactivate",)]),
)


@given(st.lists(_events, min_size=10, max_size=40), st.sampled_from(SYSTEMS))
def test_whatever_comes_in_each_press_has_one_release_by_the_time_focus_is_lost(events, system):
    keys, button = set(), None
    for name, *arguments in filtered([*events, ("on_deactivate",)], system):
        if name.startswith("on_key"):
            assert (arguments[0] in keys) == (name == "on_key_release")
            keys ^= {arguments[0]}
        elif name == "on_mouse_press":
            assert button is None and arguments[2] != mouse.MOUSE4
            button = arguments[2]
        elif name in ("on_mouse_drag", "on_mouse_release"):
            assert arguments[-2] == button
            button = None if name == "on_mouse_release" else button
        elif name == "on_deactivate":
            assert not keys and button is None


RUSSIAN_W = Key(key.W, 25, key.user_key(25))


@pytest.mark.parametrize(
    ("stored", "pressed", "usual"),
    [
        ("user_key(19)", RUSSIAN_W, "up"),
        ("NUM_LEFT", key.NUM_LEFT, "left"),
        ("NUM_ENTER", key.NUM_ENTER, "confirm"),
        ("AMPERSAND", Key(key._1, 10, key.AMPERSAND), None),
    ],
)
def test_a_binding_under_the_name_that_the_first_release_stored_still_wins(stored, pressed, usual):
    [(_, symbol, _)] = filtered([("on_key_press", pressed, 0)])
    keys = USUAL_KEYS | {"attack": ("SPACE", stored)}
    assert control_of(symbol, USUAL_KEYS, in_menu=False) == usual
    assert control_of(symbol, keys, in_menu=False) == "attack"
    assert control_of(symbol, keys, in_menu=True) == ("confirm" if "ENTER" in stored else "attack")
    moved = rebound(keys, "down", 1, name_of(symbol, keys))
    assert control_of(symbol, moved, in_menu=False) == "down"


def test_a_key_bound_in_another_alphabet_works_in_a_latin_one():
    assert name_of(RUSSIAN_W, USUAL_KEYS) == "W"
