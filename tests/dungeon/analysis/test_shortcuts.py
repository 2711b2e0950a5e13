"""A way that is burnt open from behind, and a run that must go far for its keys."""

import pytest

from game.dungeon.analysis.campaign_proof import prove_campaign
from game.dungeon.analysis.course import courses
from game.dungeon.analysis.proof import prove_room
from game.dungeon.rules.controls import each_tick
from game.dungeon.rules.events import Departed
from game.level.campaign.loading import load_campaign
from game.level.campaign.routes import playable_way
from game.storage.paths import bundled
from tests.support.rooms import campaign, valid

ALCOVE = {"O2": "W", "O3": "W", "P4": "W", "Q4": "CRATE", "R4": "W", "S4": "W", "Q2": "F"}


def loop(**changes):
    """Level 1 leads round by 2, 3 and 4 to its own alcove, and level 0 has a locked door to 5."""
    lock = {"C9": "W", "D8": "LOCK", "E9": "W", "D10": 5}
    rooms = {
        0: valid(0, **lock),
        1: valid(1, **ALCOVE, R1=4),
        2: valid(2),
        3: valid(3),
        4: valid(4, T5=1, P5="KEY"),
        5: valid(5, A5=0),
    }
    return campaign(rooms | {int(name[1:]): room for name, room in changes.items()}, final=5)


def test_a_shortcut_is_proved_from_behind_and_is_no_first_way_in():
    planned = courses(loop(), "normal")
    assert {way.target for way in planned[1].first_crossings} == {2}
    assert {(way.came_from, way.target) for way in planned[1].crossings} >= {(4, 0), (4, 2)}
    assert planned[4].crossings[0].came_from == 3
    assert prove_room(planned[1]).verdict == "proved"


def test_a_lock_or_crates_before_another_door_are_no_skipped_puzzle():
    planned = courses(loop(), "normal")
    assert not prove_room(planned[0]).skip and not prove_room(planned[1]).skip


def test_crates_with_their_fire_behind_them_are_no_shortcut_if_there_is_no_other_way_round():
    planned = courses(loop(_3=valid(3, T5=2)), "normal")
    assert prove_room(planned[1], ticks=3_000).verdict == "unproved"


def test_a_run_that_lacks_a_key_makes_for_it_by_the_long_way_round():
    assert [leg.number for leg in playable_way(loop())] == [0, 1, 2, 3, 4, 1, 0, 5]


@pytest.mark.slow
def test_the_winning_run_goes_round_for_the_key_and_straight_back():
    [win] = prove_campaign(loop(), 0, "normal").replays
    world, way = win.start(), []
    for controls in each_tick(win.steps):
        if any(isinstance(event, Departed) for event in world.step(controls)):
            way.append(world.number)
    assert way == [1, 2, 3, 4, 1, 0, 5, 6]


def test_a_way_that_only_an_enemy_opens_is_no_shortcut_though_it_is_in_a_loop():
    planned = courses(load_campaign(bundled("levels")), "normal")
    for number in (37, 41, 43):
        assert [way.target for way in planned[number].rated_crossings] == [number + 1]
