from collections import Counter

import pytest

from game.level.campaign import key_checks
from game.level.campaign.checks import check_campaign
from game.level.campaign.key_checks import check_keys
from tests.level.key_campaigns import brute_force, random_campaign
from tests.support.rooms import campaign, cell, valid

WALL = {f"P{row}": "W" for row in range(2, 10)}
LOCKED_WAY = WALL | {"P5": "LOCK"}
VAULT = {"B2": "GEM", "C2": "LOCK", "B3": "W"}
LOCKED_BUTTON = VAULT | {"B2": "B", "J5": "."}
# The key is in the only way through, so it cannot be left.
KEY_IN_THE_WAY = WALL | {"P5": "KEY"}


def rooms(first, *others):
    start = valid(0, **{"A5": "W", "T6": 1} | first)
    return {0: start} | {number: valid(number, **cells) for number, cells in enumerate(others, 1)}


def problem(levels, final=None):
    made = campaign(levels, final)
    assert all(level.valid for level in made.levels.values())
    return next(filter(None, check_keys(made)), None)


def test_a_key_is_carried_to_a_lock_in_another_room():
    assert problem(rooms({"E7": "KEY"}, {}, LOCKED_WAY)) is None


def test_too_few_keys_names_the_lock_that_bars_the_way():
    levels = rooms({"E7": "KEY"}, LOCKED_WAY | VAULT, LOCKED_WAY, VAULT)
    [found] = check_campaign(campaign(levels))
    assert (found.code, found.severity) == ("too-few-keys", "error")
    assert (found.level, found.door) == (2, cell("P5")) and "P5 in level 2" in found.message


def test_a_key_behind_its_own_lock_is_no_use():
    assert problem(rooms({}, LOCKED_WAY | {"R8": "KEY"})).code == "too-few-keys"


@pytest.mark.parametrize(("second", "code"), [("Q5", None), ("R5", "too-few-keys")])
def test_joined_locks_take_one_key(second, code):
    passage = {f"{column}{row}": "W" for column in "PQR" for row in range(2, 10) if row != 5}
    found = problem(rooms({"E7": "KEY"}, passage | {"P5": "LOCK", second: "LOCK"}))
    assert (found and found.code) == code


def test_a_soft_lock_gives_the_order_of_play():
    levels = rooms(KEY_IN_THE_WAY, VAULT, LOCKED_WAY)
    [found] = check_campaign(campaign(levels))
    assert (found.code, found.severity) == ("soft-lock", "warning")
    assert (found.level, found.door) == (1, cell("C2"))
    assert "in level 0, take the key at P5; in level 1, open the lock at C2." in found.message


def test_doors_stay_shut_until_the_button_is_pressed():
    message = problem(rooms({"E7": "KEY"}, {}, LOCKED_BUTTON)).message
    assert message.startswith("The player can be shut in level 2")
    assert "take the exit at T5 to level 2 without the key at E7 in level 0" in message
    assert problem(rooms(KEY_IN_THE_WAY, {}, LOCKED_BUTTON)) is None


def test_a_button_stays_pressed():
    """The way back from level 2 comes into a part of level 1 with a locked button of its own."""
    far_side = WALL | {"T7": 3, "J1": 4, "S9": "B", "R9": "LOCK", "S8": "W"}
    levels = rooms({}, far_side, {"T5": 1}, {"A5": 1}, {"A5": 2, "T5": 2})
    assert problem(levels, final=3) is None
    levels[0] = levels[0].put(cell("T6"), "2")
    assert "in level 0, take the exit at T6 to level 2" in problem(levels, final=3).message


def test_generated_rooms_stand_in_and_lead_back():
    levels = {0: rooms({"E7": "KEY"})[0], 5000: valid(5000, **LOCKED_WAY)}
    assert problem(levels) is None
    levels[5000] = valid(5000, **LOCKED_BUTTON)
    assert "go on to level 5000 without the key" in problem(levels).message


def test_the_final_room_is_not_won_by_the_way_back_unless_there_is_no_other():
    assert problem(rooms({}, LOCKED_WAY)).code == "too-few-keys"
    assert problem(rooms({}, LOCKED_WAY | {"T5": 0})) is None


@pytest.mark.parametrize("seeds", [70, pytest.param(220, marks=pytest.mark.slow)])
def test_the_search_agrees_with_brute_force(seeds):
    verdicts = Counter()
    for seed in range(seeds):
        made = random_campaign(seed)
        played = [made.levels[n] for n in made.reached & made.levels.keys() if made.levels[n].valid]
        things = sum(len(level.keys) + len(level.locks) for level in made.levels.values())
        if made.final in made.reached and any(level.locks for level in played) and things <= 7:
            found = next(filter(None, check_keys(made)), None)
            code = brute_force(made)
            assert code == (found and found.code), seed
            verdicts[code] += 1
    assert len(verdicts) == 3 and min(verdicts.values()) >= seeds // 44


@pytest.mark.parametrize(
    "cells",
    [
        LOCKED_WAY | VAULT | {"E7": "KEY", "F7": "KEY"},
        LOCKED_WAY | {column + row: "KEY" for column in "DEFG" for row in "678"},
    ],
    ids=["forty locks", "heaps of keys"],
)
def test_twenty_rooms_full_of_keys_are_within_the_limit(cells):
    assert problem(rooms(*[cells] * 20)) is None


def test_past_its_limit_the_search_says_so(monkeypatch):
    monkeypatch.setattr(key_checks, "MAX_STEPS", 20)
    found = problem(rooms(*[LOCKED_WAY | {"E7": "KEY"}] * 5))
    assert (found.code, found.severity) == ("keys-not-checked", "warning")
    assert "20 steps" in found.message


def test_nothing_is_searched_without_a_lock_in_reach(monkeypatch):
    monkeypatch.setattr(key_checks, "KeyGraph", None)
    assert problem(rooms({"E7": "KEY"}, {"T5": 0}, LOCKED_WAY)) is None
