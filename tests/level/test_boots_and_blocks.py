"""What the checks of a room and of a campaign make of boots, blocks and cracks."""

from collections import Counter

import pytest

from game.level import check_room
from game.level.campaign.checks import check_campaign
from game.level.campaign.loading import load_campaign
from game.level.campaign.routes import Routes
from tests.level.key_campaigns import BLOCKS, PITS, brute_force, random_campaign
from tests.level.test_keys import KEY_IN_THE_WAY, rooms
from tests.support.rooms import campaign, cell, save, valid


def column(letter, value, **cells):
    return {f"{letter}{row}": value for row in range(2, 10)} | cells


RIFT, BOOTS = column("P", "PIT"), {"E7": "BOOTS"}
BUTTON_PAST_A_RIFT = column("F", "PIT") | column("P", "PIT")
ONE_WAY = column("P", "W", P5="RED", M3="SWITCH")


def codes(levels, final=None):
    return [problem.code for problem in check_campaign(campaign(levels, final))]


def test_a_narrow_pit_makes_a_room_invalid_only_if_the_campaign_has_no_boots(tmp_path):
    save(tmp_path, rooms({}, BUTTON_PAST_A_RIFT))
    without = load_campaign(tmp_path)
    assert [problem.code for problem in without.levels[1].problems] == ["unreachable-button"]
    save(tmp_path, rooms(KEY_IN_THE_WAY | {"P5": "BOOTS"}))
    booted = load_campaign(tmp_path, without)
    assert booted.levels[1].problems == check_campaign(booted) == []
    assert load_campaign(tmp_path, booted).levels[1] is booted.levels[1]
    save(tmp_path, rooms({}))
    assert load_campaign(tmp_path, booted) == without


def test_boots_in_the_room_itself_count_and_a_wide_pit_never_does():
    assert check_room(valid(**RIFT | BOOTS), 1) == []
    [problem] = check_room(valid(**RIFT | BOOTS | column("Q", "PIT")), 1)
    assert problem.code == "unreachable-exit"


def test_boots_past_the_pit_that_needs_them_are_an_error_of_the_campaign():
    [found] = check_campaign(campaign(rooms({}, RIFT, BOOTS)))
    assert (found.code, found.severity, found.level, found.door.x) == ("no-boots", "error", 1, 15)


def test_a_side_way_that_boots_never_come_back_to_is_an_error_too():
    nook = {"C2": "PIT", "B3": "W", "A2": 3, "B2": "."}
    levels = rooms({}, nook, BOOTS | {"A5": 4, "T5": 4}, {"A5": 1, "T5": 1}, {"A5": 2})
    assert codes(levels, final=4) == ["boots-too-late"]
    assert codes(levels | {2: valid(2, T5=4, **BOOTS)}, final=4) == []


def test_boots_that_can_be_left_behind_a_one_way_door_are_a_soft_lock():
    [found] = check_campaign(campaign(rooms(BOOTS, RIFT | {"A5": 1}, {})))
    assert found.code == "soft-lock" and "Put the boots where" in found.message


def test_the_way_fetches_the_boots_and_each_room_knows_who_can_have_them():
    levels = rooms({"K1": 4}, RIFT, {}, {}, BOOTS | {"A5": 0, "T5": 0})
    routes = Routes.of(made := campaign(levels, final=3))
    assert [leg.number for leg in routes.shortest] == [0, 4, 0, 1, 2, 3]
    assert routes.shortest[1].deeds == ((cell("E7"),),)
    first_ways = [routes.context(made.levels[n]).ways_in[0].boots for n in (0, 1, 2)]
    assert first_ways == [{False}, {False, True}, {True}]


@pytest.mark.parametrize("block", ["RED", "BLUE"])
def test_a_block_with_no_switch_is_a_warning(block):
    [found] = check_room(valid(E7=block), 1)
    assert (found.code, found.severity, found.cell) == ("no-switch", "warning", cell("E7"))


def test_a_crack_is_no_hindrance_from_either_side():
    assert codes(rooms({}, column("P", "W", P5="CRACK"), {})) == []


def test_a_switch_on_the_far_side_bars_the_way_unless_an_archer_can_throw_it():
    wrong = ONE_WAY | {"M3": ".", "R3": "SWITCH"}
    [found] = check_campaign(campaign(rooms({}, wrong, {})))
    assert (found.code, found.level, found.door) == ("barred-way", 1, cell("P5"))
    assert codes(rooms({}, wrong | {"R7": "ARCHER"}, {})) == []


def test_blocks_of_both_colours_in_a_row_take_a_switch_between_them():
    both = ONE_WAY | column("R", "W", R5="BLUE")
    assert codes(rooms({}, both, {})) == ["barred-way"]
    assert codes(rooms({}, both | {"Q3": "SWITCH"}, {})) == []


def test_a_switch_can_be_struck_from_astride_a_block_that_then_waits():
    both = ONE_WAY | column("Q", "W", Q5="BLUE")
    assert codes(rooms({}, both, {})) == ["barred-way"]
    assert codes(rooms({}, both | {"M3": ".", "O4": "SWITCH"}, {})) == []


def test_a_button_or_a_key_that_blocks_shut_the_player_in_with_is_out_of_reach():
    trap = {"B2": "B", "C2": "RED", "D2": "BLUE", "B3": "W", "C3": "W", "D3": "SWITCH", "J5": "."}
    assert codes(rooms({}, trap, {})) == ["barred-way"]
    assert codes(rooms({}, trap | {"B3": "SWITCH", "B4": "W"}, {})) == []
    locked = column("P", "W", P5="LOCK")
    assert codes(rooms({}, trap | {"B2": "KEY", "J5": "B"}, locked, {})) == ["barred-way"]


def test_blocks_are_up_again_for_a_player_who_comes_back_for_a_key():
    locked = column("P", "W", P5="LOCK")
    [found] = check_campaign(campaign(rooms({"E7": "KEY"}, ONE_WAY, locked, {})))
    assert found.code == "soft-lock" and "Add a switch on this side of P5" in found.message
    assert codes(rooms({"E7": "KEY"}, ONE_WAY | {"R3": "SWITCH"}, locked, {})) == []


def test_a_switch_behind_a_lock_takes_a_key():
    vault = ONE_WAY | {"M3": ".", "B2": "SWITCH", "C2": ".", "D2": "LOCK", "B3": "W", "C3": "W"}
    assert codes(rooms({}, vault, {})) == ["barred-way"]
    assert codes(rooms(KEY_IN_THE_WAY, vault, {})) == []


def test_a_switch_across_a_pit_takes_boots():
    island = ONE_WAY | {"M3": ".", "B2": "SWITCH", "C2": ".", "D2": "PIT", "B3": "W", "C3": "W"}
    assert codes(rooms({}, island, BOOTS)) == ["barred-way"]
    assert codes(rooms(BOOTS, island, {})) == codes(rooms({}, island | BOOTS, {})) == []
    routes = Routes.of(campaign(rooms(BOOTS, island, {})))
    assert routes.shortest[0].deeds == ((cell("E7"),),)


def test_the_way_back_through_one_way_blocks_is_not_asked_of_the_room():
    made = campaign(rooms({}, ONE_WAY, {}))
    ways_in = Routes.of(made).context(made.levels[1]).ways_in
    assert {way.came_from: way.blocked for way in ways_in} == {0: set(), 2: {0}}


@pytest.mark.parametrize("count", [60, pytest.param(600, marks=pytest.mark.slow)])
@pytest.mark.parametrize("mixes", [PITS, BLOCKS], ids=["pits", "blocks"])
def test_the_search_agrees_with_one_that_goes_cell_by_cell(mixes, count):
    seen = Counter()
    for seed in range(count):
        made = random_campaign(seed, mixes)
        if not (made.final in made.reached and all(lv.valid for lv in made.levels.values())):
            continue
        found = {problem.code for problem in Routes.of(made).problems}
        truth = brute_force(made)
        no_win = found & {"no-boots", "too-few-keys", "barred-way"}
        assert truth.can_win == (not no_win), seed
        if truth.can_win and (mixes is PITS or "soft-lock" in found):
            assert truth.can_be_stranded == ("soft-lock" in found), seed
        seen.update(found)
    assert seen["soft-lock"] and seen["no-boots" if mixes is PITS else "barred-way"]
