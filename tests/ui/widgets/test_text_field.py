import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ui.widgets.prompt import PromptScreen
from game.ui.widgets.text_field import TextField


class Clipboard:
    text = ""

    def get_clipboard_text(self):
        return self.text

    def set_clipboard_text(self, text):
        self.text = text


def shown(field):
    """The caret is |, and a selection is in brackets."""
    (start, end), text = field.span, field.text
    return f"{text[:start]}{f'[{text[start:end]}]' if start < end else '|'}{text[end:]}"


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("", "[la città/alta]"),
        ("x", "x|"),
        ("Backspace", "|"),
        ("Left", "|la città/alta"),
        ("Right Left x", "la città/altx|a"),
        ("Home Left Backspace Delete", "|a città/alta"),
        ("End Right Delete Backspace", "la città/alt|"),
        ("End Shift+Left Shift+Left", "la città/al[ta]"),
        ("End Shift+Left Shift+Right", "la città/alta|"),
        ("End Ctrl+Left Ctrl+Left", "la |città/alta"),
        ("Home Alt+Right Ctrl+Shift+Right", "la[ città]/alta"),
        ("End Ctrl+Backspace Ctrl+Backspace", "la |"),
        ("Home Ctrl+Delete", "| città/alta"),
        ("Home Right Shift+End", "l[a città/alta]"),
        ("End Left Shift+Home x", "x|a"),
        ("End Ctrl+A", "[la città/alta]"),
        ("End Ctrl+Shift+Left Ctrl+X Home Ctrl+V", "alta|la città/"),
        ("Ctrl+C End Ctrl+C Ctrl+V", "la città/altala citt|"),
        ("Ctrl+V Tab F2", "[la città/alta]"),
    ],
)
def test_keys(keys, expected):
    field, clipboard = TextField("la città/alta", longest=20), Clipboard()
    for name in keys.split():
        field.type(name) if name == "x" else field.press(name, clipboard)
    assert shown(field) == expected


def test_only_what_can_be_printed_is_typed():
    field = TextField()
    field.type("a\tb\r\n\0\ud800é")
    assert field.text == "abé"


NAMES = st.sampled_from(["Left", "Right", "Home", "End", "Backspace", "Delete", *"ACXV"])
CHORDS = st.tuples(st.sampled_from(["", "Ctrl+", "Shift+", "Ctrl+Shift+"]), NAMES).map("".join)


@given(st.lists(st.tuples(CHORDS, st.text(max_size=4))))
def test_the_caret_stays_in_the_text_and_the_text_in_its_limit(steps):
    field, clipboard = TextField("ab cd", longest=8), Clipboard()
    for keys, typed in steps:
        field.press(keys, clipboard)
        field.type(typed)
        assert 0 <= field.span[0] <= field.span[1] <= len(field.text) <= 8


@pytest.fixture(params=["game", "editor"])
def field(request, user, tmp_path):
    """One in the window, holding "one two three"."""
    if request.param == "game":
        PromptScreen("Name", "", print, print, longest=999).show()
    else:
        user.edit(tmp_path)
        user.press("F2")
    user.type("one two three")
    return user.screen.field if request.param == "game" else user.screen.dialog.field


def place_of(user, words):
    user.reads()
    return next(rect for text, rect in user.window.frame.written if words in text)


def test_the_clipboard_is_the_desktops(user, field):
    user.press("Ctrl+Shift+Left", "Ctrl+X", "Home", "Ctrl+V")
    assert (user.clipboard, field.text) == ("three", "threeone two ")


def test_a_held_key_repeats_until_it_is_let_go_or_the_focus_is_lost(user, field):
    user.press("Home")
    user.hold("Delete")
    user.wait(0.3)
    assert field.text == "ne two three"
    user.wait(0.25)
    user.let_go("Delete")
    assert 8 <= len(left := field.text) <= 10
    user.wait(1)
    user.hold("Delete")
    user.send("on_deactivate")
    user.wait(1)
    assert field.text == left[1:]


def test_a_click_places_the_caret_and_a_drag_selects(user, field):
    ink = place_of(user, "one two three")
    y = ink.centre[1]
    user.drag((ink.x + 0.5, y))
    assert shown(field) == "|one two three"
    user.drag((ink.right, y), (ink.x + 0.62 * ink.width, y))
    assert shown(field) == "one two [three]"


def test_a_long_text_scrolls_to_the_caret(user, field):
    user.type(" and on" * 100 + " end")
    assert place_of(user, "on end") and "one two" not in user.reads()
    user.press("Home")
    assert place_of(user, "one two") and "on end" not in user.reads()
