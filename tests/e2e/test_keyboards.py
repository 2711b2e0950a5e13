"""Real layouts and real changes of focus. Keys are pressed by their place on the keyboard."""

import json
import subprocess
import tomllib
from contextlib import contextmanager

import pytest

from game.level import read_room
from tests.support.desktop import editor, eventually, game, managed_display
from tests.support.rooms import grid, save, valid

pytestmark = pytest.mark.slow

PLACES = {"Ctrl": 37, "Shift": 50, "Alt": 64, "AltGr": 108, "Enter": 36, "Space": 65, "Tab": 23}
PLACES |= {"`": 49, "'": 48, "Esc": 9, "Pad2": 88, "Pad6": 85}
for first, row in {10: "1234567890", 24: "QWERTYUIOP", 38: "ASDFGHJKL", 52: "ZXCVBNM"}.items():
    PLACES |= {name: first + index for index, name in enumerate(row)}


def codes(chord):
    return "+".join(f"{PLACES[name]:03}" for name in chord.split("+"))


def press(app, chords):
    app.keys(*map(codes, chords.split()))


def use_layout(app, *layout):
    app.keys("Shift_L")  # The first key from xdotool brings a layout of its own.
    command = ["setxkbmap", "-layout", layout[0], "-variant", "".join(layout[1:])]
    subprocess.run(command, env=app.environment, check=True)


@contextmanager
def running(program, *arguments, cwd):
    with program(*arguments, cwd=cwd, display=managed_display()) as app:
        try:
            yield app
        finally:
            app.do("keyup", codes("W+L"), "Next", "space")
            use_layout(app, "us")


def let_go_elsewhere(app, key):
    """The window manager takes the focus away, and the key comes up before it is back."""

    def has_focus():
        return app.do("getwindowfocus", "-f") == app.window

    app.do("windowminimize", app.window)
    eventually(lambda: not has_focus(), "the focus to go")
    app.do("keyup", key, "windowactivate", app.window)
    eventually(has_focus, "the focus to come back")


def saves(app, file, room):
    press(app, "Ctrl+S")
    eventually(lambda: read_room(file) == room, f"the room to be saved as\n{room}")


def test_the_editor_in_russian_with_the_keypad(tmp_path):
    file = save(tmp_path, {0: grid("F F F")}) / "level_0.csv"
    with running(editor, file, cwd=tmp_path) as app:
        use_layout(app, "ru")
        press(app, "Pad2 Pad6 E Space Pad6 Space Ctrl+Z")
        saves(app, file, grid(". F F"))
        press(app, "Ctrl+L W Enter")
        eventually(lambda: names(tmp_path) == ["ц"], "the name")


def test_the_game_in_russian_with_a_binding_of_the_first_release(tmp_path, home):
    save(tmp_path / "levels", {0: valid(0, J5="", T5="W", J2="B", T2=1), 1: valid(1)})
    keys = {"right": ["user_key(2e)", ""]}  # The key in the place of L.
    (home / "settings.json").write_text(json.dumps({"version": 1, "keys": keys}))
    with running(game, cwd=tmp_path) as app:
        use_layout(app, "ru")
        press(app, "Enter Enter")
        app.do("keydown", codes("W+L"))
        app.wait_for_title("Level 1")


def names(folder):
    file = folder / "campaign.toml"
    return file.exists() and [*tomllib.loads(file.read_text("utf-8"))["names"].values()]


def test_accents_with_the_pointer_over_the_window_and_in_full_screen(tmp_path):
    file = save(tmp_path, {0: grid("F")}) / "level_0.csv"
    with running(editor, file, cwd=tmp_path) as app:
        use_layout(app, "us", "intl")
        app.do("mousemove", 900, 30)
        press(app, "Ctrl+L C I T T ` A Space ' E AltGr+N Enter")
        eventually(lambda: names(tmp_path) == ["città éñ"], "the name")
        press(app, "Alt+Enter")
        eventually(
            lambda: "3840x2160" in app.do("getactivewindow", "getwindowgeometry"), "its size"
        )
        eventually(lambda: len(app.screenshot().getcolors(1 << 20)) > 20, "a full-screen frame")
        app.window = app.do("getactivewindow")
        eventually(lambda: app.do("getwindowfocus", "-f") == app.window, "the focus")
        press(app, "Ctrl+L ' Shift+E Enter")
        eventually(lambda: names(tmp_path) == ["É"], "the name in full screen")
        use_layout(app, "ara")
        press(app, "Ctrl+L B Enter")
        eventually(lambda: names(tmp_path) == ["\u0644\u0627"], "two letters from one key")


def test_letters_follow_a_french_layout_and_shift_tab_goes_back(tmp_path):
    file = save(tmp_path, {0: grid()}) / "level_0.csv"
    with running(editor, file, cwd=tmp_path) as app:
        use_layout(app, "fr")
        press(app, "Pad2 Pad6 Space Pad6 Space Ctrl+W")  # Its Z is where America has W,
        press(app, "Ctrl+A Tab Shift+Tab Enter")  # and its Q where America has A.
        assert app.process.wait(60) == 0
    assert read_room(file) == grid("W")


def test_holds_in_the_editor_end_with_the_focus(tmp_path):
    file = save(tmp_path, {0: grid(), 1: grid()}) / "level_0.csv"
    with running(editor, file, cwd=tmp_path) as app:
        app.do("keydown", "Next")
        app.wait_for_title("level_1")
        let_go_elsewhere(app, "Next")
        app.keys("Prior")
        app.wait_for_title("level_0")
        app.keys("Next")
        app.wait_for_title("level_1")
        app.keys("Prior", "Right", "Down")
        app.do("keydown", "space")
        let_go_elsewhere(app, "space")
        app.keys("Right", "Right", "space")
        saves(app, file, grid("W . W"))


def test_a_key_held_in_the_game_as_the_focus_goes_works_at_its_next_press(tmp_path):
    save(tmp_path / "levels", {0: valid(0), 1: valid(1, C5="W")})
    with running(game, cwd=tmp_path) as app:
        app.do("keydown", "Right")
        let_go_elsewhere(app, "Right")
        app.keys("Return", "Return")
        app.do("keydown", "Right")
        app.wait_for_title("Level 1")
