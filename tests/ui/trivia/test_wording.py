from pathlib import Path

import pytest

from game.core.words import tr
from game.trivia.setup import Setup
from game.ui.platform.device import Device
from game.ui.trivia.lobby import LobbyScreen
from tests.support.wording import faults
from tests.trivia.sheets import question, sheet, write

QUESTIONS, SCORES = Path("domande.txt"), Path("punti.txt")


@pytest.mark.parametrize("device", Device)
def test_every_page_fits(user, each_language, tmp_path, monkeypatch, device):
    monkeypatch.chdir(tmp_path)
    found, pages = [], set()

    def look():
        user.window.device = device
        found.extend(faults(user))
        pages.add(type(user.screen).__name__)

    def answer(right):
        user.press(f"KEY_{(user.screen.session.quiz.card.right + (not right)) % 4 + 1}")
        look()
        user.wait(1.1)

    def click(label):
        user.click(tr(label))
        look()

    user.window.change_settings(nickname="Ada")
    LobbyScreen(user.window.close, Setup(QUESTIONS, SCORES, 1), standalone=True).show()
    look()
    click("Scores")
    user.press("Escape")
    write(QUESTIONS, question(0) + question(2))
    click("Play")
    user.press("Enter")
    look()
    write(QUESTIONS, sheet(2))
    click("Try again")
    answer(right=True)
    answer(right=True)
    look()
    click("Play again")
    answer(right=False)
    user.press("Enter")
    look()
    click("Play again")
    user.press("Escape")
    look()
    write(SCORES, "nonsense")
    user.press("Down", "Enter")
    look()
    write(SCORES, "Bo 1000\n")
    click("Try saving again")
    click("Scores")
    assert found == [] and len(pages) == 6
