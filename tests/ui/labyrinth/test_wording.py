import pytest

from game.ui.labyrinth.setup import SetupScreen
from tests.labyrinth.walks import drawn


def test_the_front_page_and_its_empty_tables_fit(user, reader):
    SetupScreen(print, seed=7).show()
    reader.look()
    for label in ("Size", "Size", "Runner"):
        reader.choose(label)
    for label in ("Seed", "Nickname", "Ranking", "My results"):
        reader.choose(label)
        user.press("Esc")
    assert reader.found == set()


@pytest.mark.parametrize(
    ("runner", "row"), [("fonzie", "SCiG...G.ccccccE"), ("linda", "ScGE"), ("linda", "S.E")]
)
def test_a_race_and_its_results_fit(user, reader, monkeypatch, runner, row):
    way_round = ["".join("." if mark in "S.E" else "#" for mark in row), "." * len(row)]
    monkeypatch.setattr("game.ui.labyrinth.setup.generate_maze", lambda *_: drawn(row, *way_round))
    user.window.change_settings(nickname="Ada")
    SetupScreen(print, runner, seed=7).show()
    user.press("Enter")
    reader.press("Esc", "Esc")
    user.hold("Right")
    user.wait(7)
    user.let_go("Right")
    reader.look()
    reader.choose("Ranking")
    reader.press("Enter", "Enter", "Right", "Right", "Right", "Right", "Right", "Right")
    assert reader.found == set()
