from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.level import check_room, generate_room
from tests.support.content import ENEMIES, is_extension

NUMBERS = st.integers(0, 30) | st.integers(0, 9999)


def clean_walk(room, start):
    seen, queue = {start}, [start]
    for x, y in queue:
        for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            inside = 0 <= near[0] < 20 and 0 <= near[1] < 10
            if inside and near not in seen and room[near] not in ("W", "M", "F"):
                seen.add(near)
                if not room[near].isdigit():
                    queue.append(near)
    return seen


def check_promises(number, seed, came_from):
    room = generate_room(number, seed, came_from)
    assert check_room(room, number) == []
    starts = [*room.exits, *room.find("P")]
    for start in starts:
        walk = clean_walk(room, start)
        assert walk >= set(room.exits) and walk & set(room.find("B"))
        assert all(abs(x - start.x) + abs(y - start.y) > 3 for x, y in room.enemies)
    assert not any(is_extension(value) for _, value in room)
    assert room == generate_room(number, seed, came_from)


@settings(max_examples=30)
@given(number=NUMBERS, seed=st.integers(), came_from=st.none() | NUMBERS)
def test_generated_rooms_keep_their_promises(number, seed, came_from):
    check_promises(number, seed, came_from)


@pytest.mark.parametrize("count", [10, pytest.param(500, marks=pytest.mark.slow)])
def test_the_first_and_the_fullest_rooms_keep_them_on_every_seed(count):
    for seed in range(count):
        check_promises(0, seed, None)
        check_promises(40, seed, None)


@pytest.mark.parametrize(
    ("number", "came_from", "exits"),
    [
        (0, None, [1, 2]),
        (0, 7, [1, 2]),
        (5, None, [4, 6]),
        (5, 0, [0, 6]),
        (5, 6, [4, 6]),
        (9999, None, [0, 9998]),
        (9999, 0, [0, 9998]),
    ],
)
def test_one_exit_leads_back_and_one_on(number, came_from, exits):
    assert sorted(generate_room(number, 1, came_from).exits.values()) == exits


def test_rooms_vary_from_open_halls_to_tight_caves():
    rooms = [generate_room(5, seed) for seed in range(60)]
    walls = sorted(len(room.find("W")) - 54 for room in rooms)
    assert len(set(rooms)) == 60 and walls[5] < 20 and walls[-5] > 50


def test_rooms_get_harder():
    rooms = [[generate_room(number, seed) for seed in range(12)] for number in (1, 6, 30)]
    for tokens in (ENEMIES, ("K3", "B2", "L2"), ("F",)):
        early, later, late = (mean(len(room.find(*tokens)) for room in each) for each in rooms)
        assert early < later < late


def test_refuses_a_number_out_of_range():
    with pytest.raises(ValueError, match="0 to 9999"):
        generate_room(10000, 0)
