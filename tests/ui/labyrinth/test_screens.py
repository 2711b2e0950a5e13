from datetime import date, timedelta
from unittest.mock import Mock

import pytest

from game.labyrinth.generator import generate_maze
from game.labyrinth.maze import Thing
from game.labyrinth.par import par_run
from game.labyrinth.ranking_format import HEADING, write_line
from game.labyrinth.result_log import ResultLog
from game.labyrinth.results import hundredths, in_seconds, total_of
from game.labyrinth.tuning import SIZES
from game.storage.preferences.settings import USUAL_KEYS
from game.ui.labyrinth.board import FIELD, Board
from game.ui.labyrinth.setup import SetupScreen
from tests.labyrinth.walks import NOON, drawn, result, win_the_prize


@pytest.fixture
def lobby(user):
    user.window.change_settings(nickname="Ada")
    SetupScreen(user.window.close, seed=7).show()
    return user.screen


@pytest.fixture
def race(user, lobby, monkeypatch):
    def start(row, runner="linda"):
        """A way round is drawn below, since a maze always has a clean way."""
        way_round = ["".join("." if mark in "S.E" else "#" for mark in row), "." * len(row)]
        monkeypatch.setattr(
            "game.ui.labyrinth.setup.generate_maze", lambda *_: drawn(row, *way_round)
        )
        lobby.runner = runner
        user.press("Enter")
        return user.screen.run

    return start


def stored():
    result_log = ResultLog()
    result_log.sync()
    return result_log.results


def store(home, results):
    (home / "labyrinth.jsonl").write_text("\n".join([HEADING, *map(write_line, results)]))


def lines(user):
    user.screen.lay_out()
    return [text for text, _ in user.window.frame.written]


def run_right(user, seconds):
    user.hold("Right")
    user.wait(seconds)
    user.let_go("Right")


def test_from_a_first_visit_to_the_prize_the_ranking_and_a_retry(user):
    SetupScreen(user.window.close).show()
    assert "Swordsman" in user.reads() and "Sprinter" in user.reads() and not user.misfits()
    user.click("Sprinter")
    user.click("Seed")
    user.type("7")
    user.press("Enter")
    user.click("Start")
    user.type("Zoë")
    user.press("Enter")
    maze = user.screen.run.maze

    def tap(run, way):
        user.press(way)
        user.wait(1 / 60)
        while run.move:
            user.wait(1 / 60)

    run = win_the_prize(user.screen.run, tap)
    (kept,) = stored()  # Before the result is shown, in case the window is closed now.
    assert kept[:4] == ("Zoë", "linda", "small", 7) and kept.coins == run.coins
    user.wait(1.5)
    text = user.reads()
    par = par_run(maze, "linda")
    time, par_time = in_seconds(kept.time), in_seconds(hundredths(par.ticks))
    assert f"Time seconds {time} {par_time} Coins 1 s off each -48.00 -{par.coins}.00" in text
    assert f"Prize for 36 coins -3.00 -3.00 Total {in_seconds(kept.time - 5100)}" in text
    score = in_seconds(kept.time - 5100 - total_of(par))
    assert f"Score seconds over par +{score}" in text and not user.misfits()
    user.click("Ranking")
    assert f"1 Zoë +{score}" in user.reads()
    user.press("Esc")
    user.click("Same maze again")
    assert user.screen.run.maze == maze and user.screen.run.things == maze.things
    user.press("Esc")
    user.click("New maze")
    assert user.screen.run.ticks == 0 and len(stored()) == 1


def test_a_gamepad_alone_names_a_runner_and_wins(user, monkeypatch):
    monkeypatch.setattr("game.ui.labyrinth.setup.generate_maze", lambda *_: drawn("S.E"))
    SetupScreen(user.window.close).show()
    user.push("attack", "attack")
    assert "Stick: run" in user.reads()
    user.push("back", "right", "right")
    user.wait(2)
    assert [(each.nickname, each.won) for each in stored()] == [("Player", True)]
    user.push("back", "back")
    assert user.quit


def test_a_nickname_that_would_break_the_ranking_is_asked_for_again(user, lobby):
    user.click("Nickname")
    user.type("  ")
    user.press("Enter")
    assert "A nickname is 1 to 32 printable characters" in user.reads()


def test_the_players_own_keys_steer(user, race):
    user.window.change_settings(keys={**USUAL_KEYS, "right": ("L", "")})
    run = race("S....E")
    user.press("L", "D")
    user.wait(1)
    assert run.cell == (1, 0)


@pytest.mark.parametrize("cause", ["Esc", "Start", "focus"])
def test_a_pause_stops_the_clock_and_the_runner(user, race, cause):
    run = race("S" + "." * 13 + "E")
    user.wait(1)
    user.hold("Right")
    user.wait(0.2)
    {
        "Esc": lambda: user.press("Esc"),
        "Start": lambda: user.push("pause"),
        "focus": lambda: user.send("on_deactivate"),
    }[cause]()
    user.wait(3)
    assert run.ticks == 12 and "Paused" in user.reads() and not user.misfits()
    user.press("Down", "Up", "Enter")
    user.wait(1)
    assert run.ticks == 72 and run.cell == (2, 0)


def test_the_top_strip_follows_the_run(user, race):
    race("SCiG...G.ccccccE", "fonzie")
    assert "Prize: 0 of 12 coins" in user.reads() and "5 cells back" in user.reads()
    assert "Par: 4.00 s with 16 coins" in user.reads()
    run_right(user, 48 / 60)
    assert "0 . 8 0 10 Prize: 10 of 12 coins Immune: 4 Fonzie Sword ready" in user.reads()
    user.press("Left", "Right")
    user.wait(1)
    run_right(user, 2.4)
    assert "Prize: 3 seconds off Not immune Fonzie Sword spent" in user.reads()
    assert not user.misfits(-16)


@pytest.mark.parametrize(
    ("row", "words", "sound"),
    [
        ("SC.E", "+10", "chest"),
        ("Si.E", "Immune for 5 steps", "spell"),
        ("Sb.E", "Back 1!", "slip"),
        ("S*.E", "No coins to lose", "bomb"),
        ("SG.E", "En garde!", "clash"),
    ],
)
def test_what_happens_is_seen_and_heard(user, race, monkeypatch, row, words, sound):
    run, heard = race(row, "fonzie"), []
    monkeypatch.setattr(user.window.speaker, "play", heard.append)
    user.press("Right")
    user.wait(16 / 60)
    user.wait(0.1)
    assert heard == ["step", sound] and words in lines(user)
    for _ in range(60):
        user.wait(1 / 60)
        user.screen.lay_out()
    assert words not in lines(user) and not run.things


@pytest.mark.parametrize("shake", [True, False])
def test_a_bomb_shakes_the_maze_unless_that_is_switched_off(user, race, shake):
    user.window.change_settings(shake=shake)
    race("S*.E")
    user.press("Right")
    lefts = set()
    for _ in range(30):
        user.wait(1 / 60)
        user.screen.lay_out()
        lefts.add(user.window.frame.quads[0].x)
    assert (len(lefts) > 1) == shake


def test_a_loss_is_kept_among_the_players_own_results_but_not_ranked(user, race):
    race("ScGE")
    run_right(user, 2)
    assert "Caught by a guard" in user.reads() and not user.misfits()
    user.click("Ranking")
    assert "Nobody has won here yet" in user.reads()
    user.click("Mine")
    assert "Small Linda Lost 2 - 0.27 1" in user.reads()


def test_a_result_that_cannot_be_stored_is_shown_with_the_reason_and_stored_later(
    user, race, home, capsys
):
    race("ScE")
    (home / "labyrinth.jsonl").write_text(f"{HEADING}\noops")
    run_right(user, 2)
    user.window.notifications.dismiss()
    assert "Score seconds over par +0.00" in user.reads() and "Line 2" in user.reads()
    assert '"nickname": "Ada"' in capsys.readouterr().err and not user.misfits()
    store(home, [result(seed=0)])
    user.click("Try storing again")
    assert "A new record!" in user.reads() and "rank 1 of 2" in user.reads()


def test_a_long_ranking_opens_at_the_players_row_and_scrolls(user, race, home):
    day = timedelta(days=1)
    store(home, [result("W" * 32, time, 3, seed=0, date=NOON + time * day) for time in range(300)])
    race("S.E")
    run_right(user, 2)
    assert "rank 301 of 301" in user.reads() and "301 Ada" in user.reads() and not user.misfits()
    user.click("Ranking")
    assert "301 Ada" in user.reads() and not user.misfits()
    user.press("Up")
    assert "301 Ada" not in user.reads()
    user.press("Right")
    assert "Medium mazes with Fonzie" in user.reads()


def test_the_maze_of_the_day_is_raced_and_has_its_table(user, lobby, home, monkeypatch):
    for module in ("setup", "tables"):
        monkeypatch.setattr(
            f"game.ui.labyrinth.{module}.date", Mock(today=lambda: date(2027, 3, 4))
        )
    store(
        home,
        [result(name, seed=seed, runner="fonzie") for name, seed in [("Bo", 20270304), ("Cy", 7)]],
    )
    user.click("Maze of the day")
    assert user.screen.run.maze == generate_maze("small", 20270304)
    user.press("Esc")
    user.click("Give up")
    user.click("Ranking")
    user.click("Maze of the day")
    assert "1 Bo" in user.reads() and "Cy" not in user.reads() and not user.misfits()


def test_one_key_goes_through_all_mazes_this_one_the_days_and_the_old_rules(user, lobby, home):
    runs = [result("Bo", seed=8), result("Cy", 2100), result("Ada", 500, rules=1, par=None)]
    store(home, [*runs, result("Ada", rules=3, par=None)])
    user.click("Ranking")
    user.press("Right")
    for shown in (["Bo", "Cy"], ["Cy"], [], ["Ada"], ["Bo", "Cy"]):
        assert [name for name in lines(user) if name in ("Ada", "Bo", "Cy")] == shown
        assert not user.misfits()
        user.press("Enter")
    user.click("Mine")
    assert "Won 3 - 20.00" in user.reads() and "Won 1 5.00 5.00" in user.reads()


@pytest.mark.parametrize(
    ("row", "seconds", "heading"),
    [("S.E", 0, "On par!"), ("S.E", 1, "Out of the maze!"), ("S*E", 0, "Under par!")],
)
def test_the_result_says_how_the_run_stands_to_par(user, race, row, seconds, heading):
    race(row)
    user.press("Right")
    user.wait(seconds)
    run_right(user, 2)
    assert heading in user.reads()


@pytest.mark.parametrize("size", SIZES)
def test_the_whole_maze_is_in_sight_in_any_window(user, lobby, size):
    lobby.maze_size = size
    user.press("Enter")
    maze, canvas = user.screen.run.maze, user.window.frame
    assert not user.misfits() and len(user.sees().getcolors(1 << 16)) > 20
    board = Board(canvas, maze)
    for unit in (2, 3, 4, 6, 12):
        canvas.begin(unit)
        board.paint()
        corners = board.place(min(maze.passages), (-8, -8)), board.place(max(maze.passages), (8, 8))
        assert all(map(FIELD.holds, corners)) and board.zoom * unit >= unit // 2
    assert set(maze.things.values()) == set(Thing)
