from collections import Counter

import pytest

from game.level.campaign import routes
from game.level.campaign.checks import check_campaign
from game.level.campaign.routes import Routes
from game.level.reachability import player_ground
from tests.level.key_campaigns import brute_force, random_campaign
from tests.support.rooms import campaign, cell, run, valid, world_of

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
    [found] = Routes.of(made).problems or [None]
    return found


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


@pytest.mark.parametrize("seeds", [40, pytest.param(120, marks=pytest.mark.slow)])
def test_the_search_agrees_with_brute_force(seeds):
    verdicts = Counter()
    for seed in range(seeds):
        made = random_campaign(seed)
        things = sum(len(level.keys) + len(level.locks) for level in made.levels.values())
        if 0 not in made.levels or made.final not in made.reached or things > 7:
            continue
        found, real, codes = Routes.of(made), brute_force(made), set()
        if not real.can_win:
            real = brute_force(made, crates_open=True)
            codes.add("barred-way" if real.can_win else "too-few-keys")
        if real.can_win and real.can_be_stranded:
            codes.add("soft-lock")
        assert {problem.code for problem in found.problems} - {"orphan-level"} == codes, seed
        assert bool(found.ways) == real.can_win, seed
        verdicts.update(codes or [None])
        for level in made.levels.values() if made.final in made.levels else ():
            if entered := {at: n for (room, at), n in real.brought.items() if room == level.number}:
                ways_in, locks = found.context(level).ways_in, len(level.locks)
                assert {way.start_cell for way in ways_in} == entered.keys(), seed
                for start, keys in entered.items():
                    lent = max(way.keys for way in ways_in if way.start_cell == start)
                    is_of_use = player_ground(level.room, level.number).issuperset(level.locks)
                    assert lent == min(keys, locks) or (lent <= keys and not is_of_use), seed
    assert len(verdicts) == 4 and min(verdicts.values()) >= seeds // 80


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
    monkeypatch.setattr(routes, "MAX_STEPS", 20)
    found = problem(rooms(*[LOCKED_WAY | {"E7": "KEY"}] * 5))
    assert (found.code, found.severity) == ("keys-not-checked", "warning")
    assert "20 steps" in found.message


def test_a_one_way_door_into_a_loop_is_a_soft_lock_with_no_lock_at_all():
    levels = rooms({"K1": 3}, {"A5": 2}, {"T5": 1}, {"A5": 0})
    found = problem(levels, final=3)
    assert (found.code, found.level, found.door) == ("soft-lock", 0, cell("T5"))


def test_one_way_rooms_take_steps_in_line_with_their_number(monkeypatch):
    monkeypatch.setattr(routes, "MAX_STEPS", 20 * 300)
    assert problem(rooms(*({"A5": n + 1, "E7": "KEY"} for n in range(300)))) is None


def test_a_room_whose_only_key_is_inside_it_is_an_orphan_of_that_lock():
    side_door = {"J2": "W", "K2": "LOCK", "L2": "W", "K1": 2}
    found = problem(rooms(side_door, {"T5": 3}, {"A5": 0, "T5": 0, "E7": "KEY"}), final=1)
    assert (found.code, found.level, found.door) == ("orphan-level", 0, cell("K2"))
    assert "level_2.csv is behind the lock at K2 in level 0" in found.message


def test_keys_that_meet_at_a_corner_can_be_slipped_between_in_the_check_and_in_play():
    gap = {f"{x}{y}": "W" for x in "OP" for y in (2, 3, 4, 7, 8, 9)} | {"P5": "KEY", "O6": "KEY"}
    levels = rooms(gap, LOCKED_BUTTON)
    assert "without the keys at O6 and P5" in problem(levels).message
    world = world_of(levels[0])
    world.player.x, world.player.y = 14.5, 4.5
    run(world, "right+down", ticks=21)
    assert world.player.cell == cell("P6") and not world.player.inventory
    assert problem(rooms(gap | {"P6": "KEY"}, LOCKED_BUTTON)) is None


@pytest.mark.parametrize(
    "barrier",
    [
        {"P5": "CRATE", "E8": "F"},
        {"P5": "GATE", "E8": "F", "G8": "BRAZIER"},
        {"P5": "BARS"},
    ],
    ids=["crate", "gate", "bars"],
)
def test_coming_in_behind_a_barrier_that_opens_from_its_other_side_shuts_the_player_in(barrier):
    levels = rooms({"K1": 2}, WALL | barrier, {"A5": 0, "K10": 1, "T5": 3}, {})
    levels[1] = levels[1].put(cell("R1"), "2").put(cell("T5"), "3")
    found = problem(levels)
    assert found.code == "soft-lock" and "Let P5 be opened from this side." in found.message
    levels[1] = levels[1].put(cell("R8"), "B")
    assert problem(levels) is None


def test_a_barrier_that_no_way_can_open_is_named_unless_an_enemy_might_open_it():
    beyond = WALL | {"P5": "CRATE", "R8": "F"}
    found = problem(rooms({}, beyond, {}))
    assert (found.code, found.severity, found.door) == ("barred-way", "warning", cell("P5"))
    assert problem(rooms({}, beyond | {"S9": "K2"}, {})) is None


def test_fire_behind_a_lock_takes_a_key():
    closet = WALL | VAULT | {"B2": "F", "P5": "CRATE"}
    assert problem(rooms({}, closet, {})).code == "barred-way"
    made = campaign(rooms({"E7": "KEY"}, closet, {}))
    [way] = (found := Routes.of(made)).ways
    assert not found.problems
    assert [leg.deeds for leg in way.legs] == [((cell("E7"),),), ((cell("C2"),), (cell("P5"),)), ()]
