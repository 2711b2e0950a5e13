import signal
import subprocess
import sys

import pytest

from game.level import read_room
from tests.support.content import ENEMIES, TILES, is_extension
from tests.support.desktop import editor, eventually, game
from tests.support.programs import require
from tests.support.rooms import cell, grid, save, valid


def swatch(value):
    """Where it is in the editor's window as that opens, at 1280 by 720."""
    palette = [code for code in (*TILES, "exit", *ENEMIES) if not is_extension(code)]
    column, row = divmod(palette.index(value), -(-len(palette) // 2))
    return (70 + 130 * column, 96 + 20 * row)


def at(name):
    x, y = cell(name)
    return (341 + 48 * x, 98 + 48 * y)


def paint(program, **cells):
    for name, value in cells.items():
        program.click(swatch(value))
        program.click(at(name))


def test_paint_save_playtest_and_come_back(tmp_path):
    file = tmp_path / "levels" / "level_0.csv"
    with editor(cwd=tmp_path) as app:
        app.drag(at("C3"), at("F3"))
        paint(app, P5="P", R5="B", C9="K", T5="exit", A5="exit")
        app.wait_for_title("level_0.csv *")
        app.keys("ctrl+s")
        app.wait_for_title("*", present=False)
        painted = grid("W W W W", at="C3", P5="P", R5="B", C9="K", T5=1, A5=1)
        assert read_room(file) == painted
        app.keys("F5")
        app.wait_for_title("Playtest")
        app.do("keydown", "Right")
        app.wait_for_title("Level 1 (generated)")
        app.do("keyup", "Right")
        app.keys("Escape")
        app.wait_for_title("Playtest", present=False)
        app.keys("ctrl+z", "ctrl+s")
        eventually(lambda: read_room(file) == painted.put(cell("A5"), "W"), "the undone door")


@pytest.mark.slow
def test_a_linked_three_room_campaign_from_an_empty_folder(tmp_path):
    with editor(tmp_path, cwd=tmp_path) as app:
        paint(app, C5="P", J5="B", J9="K", T5="exit", T6="exit")
        for number in (1, 2):
            app.click(at("T5"), times=2)
            app.wait_for_title(f"level_{number}.csv")
            paint(app, J5="B", J9="K")
            app.keys("Up", "Up", "Up", "Up", *["Right"] * 10, "Return", number + 1, "Return")
        app.keys("ctrl+s")
        app.wait_for_title("*", present=False)
    check = [sys.executable, "-m", "game", "check", tmp_path]
    report = subprocess.check_output(check, text=True)
    assert report == "Valid: 3 rooms, 0 errors, 0 warnings. The final room is level 2.\n"


@pytest.mark.slow
def test_work_survives_a_kill(tmp_path, home):
    file = save(tmp_path, {0: valid(0)}) / "level_0.csv"
    with editor(file, cwd=tmp_path) as app:
        app.click(at("C3"))
        eventually(lambda: list(home.glob("recovery/*.json")), "a recovery file")
    assert read_room(file) == valid(0)
    with editor(file, cwd=tmp_path) as app:
        app.keys("Return")
        app.wait_for_title("*")
        app.keys("ctrl+s", "ctrl+q")
        assert app.process.wait(60) == 0
    assert read_room(file) == valid(0, C3="W") and not list(home.glob("recovery/*"))


@pytest.mark.slow
def test_the_clipboard_works_with_other_programs_even_odd_or_frozen_ones(tmp_path):
    require("xclip")
    file = save(tmp_path, {0: grid()}) / "level_0.csv"
    with editor(file, cwd=tmp_path) as app:
        xclip = ["xclip", "-selection", "clipboard"]

        def holds():
            return subprocess.run([*xclip, "-o"], env=app.environment, capture_output=True).stdout

        owner = subprocess.Popen([*xclip, "-quiet"], env=app.environment, stdin=subprocess.PIPE)
        try:
            owner.stdin.write(b"caf\xe9\tK")
            owner.stdin.close()
            eventually(holds, "xclip to own the clipboard")
            app.keys("Right", "Down", "ctrl+v", "ctrl+s")
            eventually(lambda: read_room(file) == grid(". K"), "the paste")
            owner.send_signal(signal.SIGSTOP)
            app.keys("ctrl+v", "ctrl+x")
            app.wait_for_title("*")
        finally:
            owner.kill()
        assert holds() == b"\tK\n"


def test_the_game_opens_a_room_from_its_title_screen(tmp_path):
    save(tmp_path / "levels", {0: valid(0)})
    with game(cwd=tmp_path) as app:
        app.keys("Return", "Return")
        app.wait_for_title("Level 0")


@pytest.mark.slow
def test_the_game_is_played_through_an_exit_then_quit_and_continued(tmp_path):
    save(tmp_path / "levels", {0: valid(0), 1: valid(1, C2="W"), 2: valid(2)})
    with game(cwd=tmp_path) as app:
        app.keys("Return", "Return")
        app.wait_for_title("Level 0")
        app.do("keydown", "Right")
        app.wait_for_title("Level 1")
        app.do("keyup", "Right")
        app.keys("Escape", "Up", "Return")
        assert app.process.wait(60) == 0
    with game(cwd=tmp_path) as app:
        app.keys("Return")
        app.wait_for_title("Level 1")


@pytest.mark.slow
def test_full_screen_outlasts_a_change_of_screen_and_a_restart(tmp_path, home):
    save(tmp_path / "levels", {0: valid(0)})

    def begin_a_campaign(app):
        def fills_the_screen():
            app.window = app.find_window() or app.window  # Going full screen makes a new one.
            return "3840x2160" in app.do("getwindowgeometry", app.window)

        eventually(fills_the_screen, "full screen")
        app.do("windowfocus", "--sync", app.window)
        app.keys("Return", "Return")
        app.wait_for_title("Level 0")

    with game(cwd=tmp_path) as app:
        app.keys("F11")
        eventually((home / "settings.json").exists, "the setting")
        begin_a_campaign(app)
    with game(cwd=tmp_path) as app:
        begin_a_campaign(app)
