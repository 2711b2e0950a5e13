import pytest

from game.level.reachability import Passage, choose_entrance
from tests.support.rooms import cell, grid


def arrival(door, number=1, came_from=5, **cells):
    passage = door and Passage(came_from, cell(door))
    return choose_entrance(grid(J5="B", **cells), number, passage).start_cell.name


def test_prefers_an_exit_that_leads_back():
    assert arrival("T5", A5=7, F10=5) == "F9"


def test_then_the_side_opposite_the_door_taken():
    assert arrival("T5", F1=5, A9=5, T5=5) == "B9"
    assert arrival("F1", F1=7, A5=7, R10=7) == "R9"


def test_then_the_nearest_row_or_column_then_reading_order():
    assert arrival("T7", A2=5, A8=5) == "B8"
    assert arrival("P10", C1=5, N1=5) == "N2"
    assert arrival("T5", A3=5, A7=5) == "B3"
    assert arrival("T3", B1=5, S10=5) == "B2"


def test_skips_an_exit_from_which_no_button_can_be_reached():
    assert arrival("T2", A2=5, C2="W", B3="W", T8=7) == "S8"


@pytest.mark.parametrize(
    ("walls", "start_cell"), [("", "E6"), ("E6", "F5"), ("E6 F5", "D5"), ("E6 F5 D5", "E4")]
)
def test_stands_below_right_left_or_above_a_staircase(walls, start_cell):
    assert arrival("T5", E5=5, **dict.fromkeys(walls.split(), "W")) == start_cell


def test_a_staircase_is_left_on_the_side_that_leads_to_a_button():
    assert arrival("T5", B8=5, C9="W") == "C8"


def test_level_0_starts_at_p_and_is_returned_to_by_a_door_if_one_qualifies():
    assert arrival(None, 0, C3="P", T5=5) == "C3"
    assert arrival("A5", 0, C3="P", T5=5) == "S5"
    assert arrival("A5", 0, C3="P", T5=5, S5="W") == "C3"


def test_a_run_started_later_uses_the_first_exit_that_qualifies_and_ignores_p():
    assert arrival(None, C3="P", F1=7, F2="W", T4=7, A5=7) == "S4"
