"""A failure names the first thing that was not done, however long the search."""

from pathlib import Path

import pytest

from game.dungeon.analysis.course import course
from game.dungeon.analysis.search import Budget, Search
from game.dungeon.analysis.setbacks import explain_setback
from game.dungeon.bot.orders import Orders
from game.dungeon.replay.replay import record
from game.level.formats.level_file import Level
from tests.support.rooms import cell, grid, keys


def room(barrier, picture="", **cells):
    wall = {f"Q{row}": "W" for row in range(2, 10)} | {"Q5": barrier}
    return grid(picture, **wall | {"A5": 0, "T5": 2, "S5": "B", "S9": "K"} | cells)


def start_of(layout):
    whole = course(Level(Path(), 1, layout), "normal")
    return whole.start(whole.crossings[0], 0)


def setback(layout, budget, orders=None):
    search = Search(start := start_of(layout), 2, budget, orders=orders)
    assert search.find() is None
    return explain_setback(record(start, search.best_attempt), 2, orders)


HOPELESS = {
    "the brazier at P9 was never lit. The nearest fire is too far to carry.": room(
        "GATE", "F . BRAZIER", P9="BRAZIER"
    ),
    "the brazier at B2 was never lit. It cannot be walked to.": room(
        "GATE", "BRAZIER PIT . F\nPIT"
    ),
    "the crate at Q5 was never burnt. The room has no fire.": room("CRATE"),
    "the crate at Q5 was never burnt. No fire can be walked to.": room("CRATE", "F W\nW"),
    "the key at B2 was never taken. It cannot be walked to.": room("LOCK", "KEY PIT\nPIT"),
    "the crate at C2 was never burnt. The room has no fire.": room("LOCK", "KEY CRATE\nW W"),
    "the archer at B2 was never slain. It cannot be walked to.": room(
        "BARS", "ARCHER W\nW", S9="."
    ),
}


@pytest.mark.parametrize("undone", HOPELESS)
def test_a_short_search_names_what_was_left_undone_and_why(undone):
    expected = f"At best it did not reach the button, and {undone}"
    assert setback(HOPELESS[undone], Budget(2_000)) == expected


@pytest.mark.slow
@pytest.mark.parametrize("undone", HOPELESS)
def test_a_long_search_gives_up_early_and_says_the_same(undone):
    budget = Budget(200_000)
    assert setback(HOPELESS[undone], budget).endswith(undone)
    assert budget.ticks > 150_000


def test_a_death_is_told_after_what_it_left_undone():
    layout = room("LOCK", C5="F", K2="KEY")
    attempt = record(start_of(layout), [keys("right")] * 15 + [keys()] * 293)
    assert explain_setback(attempt, 2).endswith(
        "the key at K2 was never taken. It died at C5, to the fire."
    )


def test_a_deed_that_was_ordered_counts_though_the_way_out_is_open():
    layout, orders = room(".", "KEY CRATE\nW W"), Orders((cell("T5"),), ((cell("B2"),),))
    assert "the crate at C2 was never burnt" in setback(layout, Budget(2_000), orders)
    attempt = record(start_of(room(".", K2="KEY")), [keys("right")] * 280)
    assert explain_setback(attempt, 2, orders._replace(deeds=((cell("K2"),),))) == (
        "At best it pressed the button, and the key at K2 was never taken."
    )
