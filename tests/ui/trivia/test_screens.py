import errno
import re
from pathlib import Path

import pytest

from game.art import fonts, text_images
from game.art.pixel_font import has_glyphs
from game.storage.preferences.languages import use_language
from game.trivia.quiz import Card
from game.trivia.setup import Setup
from game.ui.trivia.board import BOARD, Board
from game.ui.trivia.lobby import LobbyScreen
from game.ui.trivia.result import ResultScreen
from game.ui.trivia.text_blocks import tidy
from tests.trivia.sheets import question, sheet, write

QUESTIONS, SCORES = Path("domande.txt"), Path("punti.txt")


@pytest.fixture
def lobby(user, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def enter(questions=None, nickname="Ada"):
        write(QUESTIONS, questions or sheet(3))
        user.window.change_settings(nickname=nickname)
        LobbyScreen(user.window.close, Setup(seed=1)).show()

    yield enter
    user.window.hide_view()  # A game that is left stores its points, and must do so here.


def answer(user, right=True):
    card = user.screen.session.quiz.card
    user.press(f"KEY_{(card.right + (not right)) % 4 + 1}")
    user.wait(1.1)


def test_a_first_game_asks_for_a_nickname_and_is_won(user, lobby, monkeypatch):
    heard = []
    monkeypatch.setattr(user.window.speaker, "play", heard.append)
    lobby(nickname="")
    write(SCORES, "Bo 4\nCy 3\n")
    user.press("Enter", "Enter")
    assert "1 to 32 printable" in user.reads()
    user.type("Zoë")
    user.press("Enter")
    for level in range(3):
        assert f"Riddle {level}?" in user.reads() and not user.misfits()
        answer(user)
    assert "You reached the top! You scored 3 points! Place 3 of 3" in user.reads()
    assert SCORES.read_bytes() == "Bo 4\nCy 3\nZoë 3\n".encode() and not user.misfits()
    assert [name for name in heard if name in ("right", "win")] == ["right", "right", "win"]
    user.click("Play again")
    assert "Riddle 0?" in user.reads()


@pytest.mark.parametrize(("typed", "player"), [("", "Ada"), ("Bo", "Bo")])
def test_a_game_begins_by_asking_with_the_last_nickname_filled_in(user, lobby, typed, player):
    lobby()
    user.click("Play")
    assert user.screen.field.text == "Ada"
    user.type(typed)
    user.press("Enter")
    answer(user, right=False)
    assert SCORES.read_text() == f"{player} 0\n"


def test_a_miss_by_mouse_shows_the_right_answer_and_counts_once(user, lobby):
    use_language("it")
    lobby()
    user.click("Gioca")
    user.press("Enter")
    user.click("Never")  # The second half of a double click.
    user.wait(0.5)
    user.click("Yes 0")
    user.press("KEY_1", "KEY_2")
    user.wait(1.6)
    number = user.screen.session.quiz.card.right + 1
    user.click("Never")
    user.click("Never")
    user.wait(3)
    assert f"La risposta corretta era: {number}" in user.reads() and not user.misfits()
    assert SCORES.read_text() == "Ada 1\n"
    user.click("Never")
    assert "Hai totalizzato 1 punto!" in user.reads() and not user.misfits()
    user.click("Classifica")
    assert "1 Ada 1" in user.reads() and SCORES.read_text() == "Ada 1\n"


def test_a_gamepad_plays_pauses_and_retires(user, lobby):
    lobby()
    user.push("attack", "attack", "attack")
    assert "A: answer" in user.reads() and not user.screen.session.quiz.over
    user.push(*["down"] * user.screen.session.quiz.card.right, "attack")
    user.wait(1.1)
    user.push("pause")
    assert "Riddle" not in user.reads()
    user.push("back")
    assert "Riddle 1?" in user.reads()
    user.push("pause", "down", "attack")
    assert isinstance(user.screen, ResultScreen) and SCORES.read_text() == "Ada 1\n"


def test_closing_the_window_saves_the_points_so_far(user, lobby):
    lobby()
    user.press("Enter", "Enter")
    answer(user)
    user.send("on_close")
    assert SCORES.read_text() == "Ada 1\n"


def test_losing_the_focus_saves_the_points_so_far_and_none_counts_twice(user, lobby):
    lobby()
    user.press("Enter", "Enter")
    answer(user)
    user.send("on_deactivate")
    assert SCORES.read_text() == "Ada 1\n"
    user.wait(1.1)
    answer(user)
    user.send("on_close")
    assert SCORES.read_text() == "Ada 2\n"


@pytest.mark.parametrize("way", ["Try saving again", "Play again"])
def test_a_score_that_cannot_be_stored_is_shown_and_stored_later(
    user, lobby, monkeypatch, capsys, way
):
    def fail(*_):
        raise OSError(errno.ENOSPC, "Full")

    lobby(sheet(1))
    user.press("Enter", "Enter")
    with monkeypatch.context() as disk:
        disk.setattr("game.trivia.scores.write_atomically", fail)
        answer(user)
    told = "You scored 1 point! The score was not saved. punti.txt: It cannot be written (Full)"
    assert told in user.reads() and told in capsys.readouterr().err and not user.misfits()
    user.click(way)
    assert SCORES.read_text() == "Ada 1\n"


def test_a_bad_file_is_explained_and_can_be_mended(user, lobby):
    lobby(question("x"))
    user.press("Enter", "Enter")
    assert 'domande.txt, line 2: The level "x"' in user.reads() and not user.misfits()
    write(QUESTIONS, sheet(2))
    user.click("Try again")
    assert "Riddle 0?" in user.reads()


def test_the_language_changes_the_bundled_questions(user, lobby, monkeypatch, home):
    monkeypatch.setenv("LC_ALL", "en_GB")
    user.window.change_settings(nickname="Ada")
    LobbyScreen(user.window.close).show()
    user.press("Down", "Right", "Right")
    assert "Italiano" in user.reads() and not user.misfits()
    user.click("Gioca")
    user.press("Enter")
    italian = Setup().load()[0]
    assert user.screen.session.quiz.card.text in [asked.text for asked in italian]
    answer(user, right=False)
    assert (home / "punti.txt").read_text() == "Ada 0\n"


def test_a_long_table_opens_at_the_player_and_scrolls(user, lobby):
    lobby(nickname="p500")
    write(SCORES, "山田 5000\n" + "".join(f"P{n} {2000 - n}\n" for n in range(1000)))
    user.click("Scores")
    assert "502 P500 1500" in user.reads() and not user.misfits()
    user.press("End")
    assert "1001 P999" in user.reads()
    user.press("Home", "Down", "Up", "Up")
    assert "1 山田 5000" in user.reads()


@pytest.mark.parametrize("levels", [2, 200])
def test_the_tower_shows_the_level_in_play_at_any_height(user, lobby, levels):
    lobby(sheet(levels))
    user.press("Enter", "Enter")
    for _ in range(levels - 1):
        user.press(f"NUM_{user.screen.session.quiz.card.right + 1}")
        user.screen.on_update(1.1)
    assert not user.misfits()
    plaques = [text for text, rect in user.window.frame.written if rect.right < BOARD.x]
    assert plaques[-2:] == [str(levels - 2), str(levels - 1)] and len(plaques) < 10


@pytest.mark.parametrize(
    ("stem", "words", "size"),
    [
        ("così", 3, (1280, 720)),
        ("così", 20, (640, 360)),
        ("così", 150, (1280, 720)),
        ("Ελλάδα", 20, (1280, 720)),
        ("東京", 8, (1280, 720)),
        ("مصر", 8, (1280, 720)),
    ],
)
def test_every_word_of_any_text_can_be_read(user, lobby, stem, words, size):
    texts = [" ".join(f"{stem}{part}{n}" for n in range(words)) for part in "qabcd"]
    lobby(question(0, texts[0], texts[1:]))
    user.resize(*size)
    user.press("Enter", "Enter")
    unread = set(" ".join(texts).split())
    for _ in range(8):
        assert not user.misfits()
        unread -= set(user.reads().split())
        user.press("Right")
    assert not unread


def test_every_bundled_question_fits_one_page_in_the_games_own_face(user, lobby, each_language):
    questions = Setup().load()
    lobby()
    user.reads()
    for text, right, wrong in (asked for level in questions for asked in level):
        board = Board(user.window.frame, Card(0, text, (right, *wrong), 0))
        assert all(has_glyphs(tidy(each)) for each in (text, right, *wrong))
        assert board.page_count == 1


def test_letters_beyond_latin_are_drawn_and_not_boxed():
    assert len({fonts.line(letter, text_images.BOLD, 20) for letter in "ЖΩשŁ\U0010ffff"}) == 5


def test_points_that_a_broken_file_refused_are_stored_once_it_is_mended(user, lobby):
    lobby(sheet(1))
    screen = user.screen
    user.press("Enter", "Enter")
    SCORES.write_text("no points here")
    answer(user)
    screen.show()
    SCORES.write_text("Bo 5")
    user.click("Scores")
    assert SCORES.read_text() == "Bo 5\nAda 1\n"


def test_a_trackpad_turns_a_page_for_each_notch_and_stops_at_the_last(user, lobby):
    lobby(question(0, " ".join(f"word{number}" for number in range(200)), list("abcd")))
    user.press("Enter", "Enter")

    def page_after(events):
        for _ in range(events):
            user.send("on_mouse_scroll", 9, 9, 0, -0.1)
        return re.search(r"(\d+)/(\d+) ", user.reads().partition("word")[0]).groups()

    assert [page_after(events)[0] for events in (9, 1)] == ["1", "2"]
    for flick in (300, 10):
        page, last = page_after(flick)
        assert page == last
