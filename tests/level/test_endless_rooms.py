from statistics import fmean

import pytest

from game.content.content import BUILT_IN
from game.dungeon.analysis.course import Course, Crossing
from game.dungeon.analysis.proof import prove_room
from game.level import check_room
from game.level.generate.endless_rooms import depth_of, endless_room, is_richer
from game.level.reachability import Passage, choose_entrance
from game.level.tokens import LAST_LEVEL
from tests.support.content import ENEMIES, NOT_IN_ENDLESS, TILES

KING_EVERY = 15


def room_at(number, seed):
    return endless_room(number, seed, max(0, number - 2), BUILT_IN)


def endless_course(number, seed, difficulty):
    room = room_at(number, seed)
    passage = Passage(max(0, number - 2), None) if number else None
    way = Crossing(choose_entrance(room, number, passage).start_cell, max(room.exits.values()))
    return Course(number, room, (way,), difficulty)


def slow(*values):
    return [pytest.param(value, marks=pytest.mark.slow) for value in values]


def tokens(room):
    return {value for row in room.rows for value in row}


@pytest.mark.parametrize("seed", [0, *slow(1, 2)])
def test_every_room_is_valid_and_leads_to_a_safer_and_a_richer_one(seed):
    for number in [*range(34), 500]:
        room = room_at(number, seed)
        assert not check_room(room, number)
        onward = sorted(n for n in room.exits.values() if n > number)
        assert [depth_of(n) for n in onward] == [depth_of(number) + 1] * 2
        assert [is_richer(n) for n in onward] == [False, True]
        assert tokens(room) & {"GEM", "HEART"} == ({"GEM", "HEART"} if is_richer(number) else set())


def test_the_last_rooms_lead_to_levels_that_can_exist():
    assert max(room_at(LAST_LEVEL - 1, 0).exits.values()) <= LAST_LEVEL


def test_a_run_begins_plainly_and_has_met_everything_by_the_first_king():
    met = [tokens(room_at(number, 4)) for number in range(0, 2 * KING_EVERY, 2)]
    assert all(len(token) <= 2 for token in met[0])
    assert set().union(*met) >= {*TILES, *ENEMIES} - NOT_IN_ENDLESS
    assert ["KING" in each for each in met] == [False] * (KING_EVERY - 1) + [True]


def test_both_rooms_of_one_depth_hold_the_boots_and_only_richer_ones_a_vessel():
    held = {number: tokens(room_at(number, 1)) for number in range(1, 26)}
    assert [number for number in held if "BOOTS" in held[number]] == [13, 14]
    assert [depth_of(n) for n in held if "VESSEL" in held[n] and is_richer(n)] == [6, 12]
    assert not any(held[n] & {"VESSEL", "CRACK"} for n in held if not is_richer(n))


def test_the_richer_room_has_more_to_fight():
    def health(number):
        rooms = [room_at(number, seed) for seed in range(4)]
        return fmean(sum(len(r.find(c)) * e.health for c, e in ENEMIES.items()) for r in rooms)

    assert all(health(safer + 1) > health(safer) for safer in (3, 11, 21, 41))


def test_the_way_in_does_not_change_a_room():
    one, other = endless_room(9, 1, 7, BUILT_IN), endless_room(9, 1, 8, BUILT_IN)
    assert one.put(one.find("7")[0], "8") == other


@pytest.mark.parametrize("number", [0, 3, 8, *slow(11, 12, 15, 16, 18, 19, 20, 24, 27, 40, 90)])
def test_the_bot_beats_a_sample_of_rooms_on_three_hearts(number):
    assert prove_room(endless_course(number, number, "classic")).verdict == "proved"
