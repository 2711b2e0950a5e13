import multiprocessing
import time
from functools import partial

import pytest

from game.dungeon.analysis.rating import PlayerRating, Rating
from game.dungeon.analysis.suggestions.room_facts import Idea
from game.dungeon.analysis.suggestions.searcher import Progress, Suggestion
from game.dungeon.analysis.trials import Trial, Wound
from game.dungeon.bot.players import PLAYERS
from tests.support.desktop import eventually
from tests.support.rooms import cell, save, valid

IDEA = Idea("Add two ambush bats near M5.", {cell("M4"): "B2", cell("M6"): "B2"})


def rating(points):
    player = PlayerRating((Trial(True, 60, (Wound("K", None),) * points),) * 20)
    return Rating(dict.fromkeys(PLAYERS, player), 5)


@pytest.fixture
def requests(monkeypatch):
    """Stands in for the search. It finds one variation. With seed 0 a worker then stays busy."""
    made = []

    def suggest(request, run_jobs):
        made.append(request)
        found = Suggestion("enemies", IDEA, valid(M4="B2", M6="B2"), rating(3))
        yield Progress(0.5, rating(1), (found,))
        if request.seed == 0:
            run_jobs([partial(time.sleep, 600)])

    monkeypatch.setattr("editor.analysis.suggestions.suggest", suggest)
    return made


@pytest.fixture
def editor(user, tmp_path, requests):
    return user.edit(save(tmp_path, {1: valid()}))


def wait_to_read(user, words):
    eventually(lambda: user.wait(0.1) or words in user.reads(), words)


def test_one_appears_while_the_search_goes_on_and_a_click_is_one_undo_step(user, editor, requests):
    user.press("S")
    user.drag("C2", "D3")
    user.resize(1024, 600)
    user.click("Harder")
    wait_to_read(user, IDEA.summary)
    assert requests[0].harder and set(requests[0].kept) == set(map(cell, ("C2", "D2", "C3", "D3")))
    assert all(words in user.reads() for words in ("3.0 ±", "+2.0", "Looking...", "left alone"))
    user.click(IDEA.summary)
    assert editor.dialog is None and editor.session.room == valid(M4="B2", M6="B2")
    user.press("Ctrl+Z")
    assert editor.session.room == valid() and "the suggestion" in user.reads()


@pytest.mark.parametrize("leave", ["cancel", "another dialog"])
def test_the_workers_end_with_the_dialog(user, editor, leave):
    others = set(multiprocessing.active_children())
    user.press("Shift+E")
    search = editor.dialog.search
    [worker] = eventually(lambda: set(multiprocessing.active_children()) - others, "a worker")
    user.press("Esc") if leave == "cancel" else editor.share()
    eventually(lambda: user.wait(0.1) or not search.running, "the end of the search")
    assert not worker.is_alive() and editor.session.room == valid()


def test_other_ideas_take_another_seed_and_a_shortfall_is_said(user, editor, requests):
    user.press("Shift+E")
    wait_to_read(user, IDEA.summary)
    user.click("Other ideas")
    wait_to_read(user, "Only one variation was clearly easier.")
    assert [(each.seed, each.rating) for each in requests] == [(0, None), (1, rating(1))]
    user.press("Enter")
    assert editor.session.room.find("B2")


def test_an_invalid_room_is_refused(user, editor):
    user.drag("J5")
    user.press("Shift+D")
    assert editor.dialog is None and "Mend its problems first." in user.reads()


def test_a_figure_is_asked_for_by_a_click_or_by_keys(user, editor, requests):
    user.press("Shift+D")
    wait_to_read(user, IDEA.summary)
    user.click("6.5")
    wait_to_read(user, "Variations near 6.5")
    for keys, target in (("4", 4), ("Down", 3.5)):
        user.press(keys)
        eventually(lambda target=target: requests[-1].target == target, "another search")
    user.press("9", "Space")
    wait_to_read(user, "No variation came near 9. The nearest is 3.0.")
    assert requests[-1].rating == rating(1)


def test_the_figures_of_a_suggestion_show_at_once_and_on_another_day(user, editor, tmp_path):
    user.press("Shift+D")
    wait_to_read(user, IDEA.summary)
    user.press("Enter")
    assert "3.0 ± 0.1 of 10" in user.reads()
    user.press("Ctrl+Z")
    assert "1.0 ± 0.1 of 10" in user.reads()
    user.edit(tmp_path)
    assert "1.0 ± 0.1 of 10" in user.reads()
