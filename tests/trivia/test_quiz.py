from collections import Counter
from pathlib import Path

import pytest

from game.trivia.questions import Question
from game.trivia.quiz import Quiz, quiz_dice
from game.trivia.setup import Setup

LADDER = tuple(
    tuple(Question(f"{level}{letter}", "yes", ("a", "b", "c")) for letter in "xyz")
    for level in range(3)
)


def test_right_answers_climb_to_the_top_and_end_there():
    quiz = Quiz(LADDER, quiz_dice(1))
    for level in range(3):
        assert not quiz.over and quiz.card.level == level and quiz.card.text[0] == str(level)
        assert quiz.answer(quiz.card.answers.index("yes"))
    assert (quiz.points, quiz.won, quiz.over) == (3, True, True)
    with pytest.raises(ValueError, match="over"):
        quiz.answer(0)


def test_the_first_wrong_answer_ends_the_game_and_keeps_the_points():
    quiz = Quiz(LADDER, quiz_dice(1))
    quiz.answer(quiz.card.right)
    assert not quiz.answer(quiz.card.answers.index("b"))
    assert (quiz.points, quiz.won, quiz.over) == (1, False, True)


def test_every_question_and_every_order_comes_up_about_as_often():
    cards = [Quiz(LADDER, quiz_dice(seed)).card for seed in range(2400)]
    orders, texts = Counter(card.answers for card in cards), Counter(card.text for card in cards)
    assert len(orders) == 24 and all(60 < times < 140 for times in orders.values())
    assert len(texts) == 3 and all(700 < times < 900 for times in texts.values())
    assert cards[7] == Quiz(LADDER, quiz_dice(7)).card


def test_a_repeated_right_answer_is_right_in_both_places():
    questions = ((Question("?", "yes", ("yes", "a", "b")),),)
    assert sum(Quiz(questions, quiz_dice(1)).answer(index) for index in range(4)) == 2


def test_the_files_default_to_a_folder_that_has_questions(tmp_path, monkeypatch, home, italian):
    monkeypatch.chdir(tmp_path)
    Path("punti.txt").touch()
    away = Setup()
    Path("domande.txt").touch()
    assert (away.questions.name, away.scores) == ("it.txt", home / "punti.txt")
    assert (Setup().questions, Setup().scores) == (Path("domande.txt"), Path("punti.txt"))
    assert Setup(chosen_questions=Path("q")).scores == Path("punti.txt")
    assert Setup(chosen_scores=Path("s")).questions == Path("domande.txt")
