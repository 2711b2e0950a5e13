"""How the rooms join up, and what meets the player at each door."""

from itertools import combinations, pairwise

import pytest

from game.art.rooms.map_layout import map_layout
from game.level import Cell
from game.level.campaign.checks import check_campaign
from game.level.reachability import (
    Passage,
    choose_entrance,
    entrances,
    exits_from,
    flood,
    open_cells,
)
from game.level.room import HEIGHT, INNER, WIDTH, border_side
from tests.campaign.ways import (
    CAMPAIGN,
    COURSES,
    DETOURS,
    FORKS,
    GARDEN,
    MINE,
    OPTIONAL,
    PART_ONE,
    RISKY_WAY,
    SAFE_WAY,
    THRONE,
    through_part_two,
)
from tests.support.content import TILES
from tests.support.rooms import run
from tests.support.sampling import sampled

ROOMS = {number: level.room for number, level in CAMPAIGN.levels.items()}
SECOND_WAY = through_part_two(GARDEN, MINE)[:-1]
ARRIVALS = sorted(
    {*pairwise(SAFE_WAY), *pairwise(RISKY_WAY), *pairwise(SECOND_WAY), *DETOURS.items()}
)


def doors(number, target):
    return [door for door, leads_to in ROOMS[number].exits.items() if leads_to == target]


def arrival(came_from, number):
    passage = Passage(came_from, doors(came_from, number)[0])
    return choose_entrance(ROOMS[number], number, passage)


def steps(a, b):
    return abs(a.x - b.x) + abs(a.y - b.y)


def test_every_room_is_named_and_has_no_problem():
    assert len(set(CAMPAIGN.manifest.names.values())) == len(ROOMS) >= 24
    assert set(CAMPAIGN.manifest.names) == set(CAMPAIGN.manifest.themes) == set(ROOMS)
    assert set(ROOMS) == {*SAFE_WAY, *RISKY_WAY, OPTIONAL, *SECOND_WAY, *DETOURS.values()}
    assert list(check_campaign(CAMPAIGN)) == []
    assert [problem for level in CAMPAIGN.levels.values() for problem in level.problems] == []


def test_doors_face_each_other_on_the_map():
    spots = map_layout(CAMPAIGN).spots
    for number, room in ROOMS.items():
        for door, target in room.exits.items():
            if side := border_side(door):
                assert spots[target] == (spots[number][0] + side[0], spots[number][1] + side[1])
                facing = {
                    Cell(WIDTH - 1 - x, y) if side[0] else Cell(x, HEIGHT - 1 - y)
                    for x, y in doors(number, target)
                }
                assert facing.intersection(doors(target, number)), (number, target)


def test_nothing_is_shorter_than_the_risky_way():
    ways = [(0, ROOMS[0].find("P")[0], (0,))]
    seen = set()
    for number, start_cell, way in ways:
        if number == THRONE:
            break
        for door, target in exits_from(ROOMS[number], start_cell).items():
            onward = choose_entrance(ROOMS[target], target, Passage(number, door)).start_cell
            if (target, onward) not in seen:
                seen.add((target, onward))
                ways.append((target, onward, (*way, target)))
    assert way == RISKY_WAY[:-1]


def test_the_well_shows_its_staircase_but_gives_it_only_after_the_loop():
    [stairs] = doors(13, 17)
    assert border_side(stairs) is None
    assert stairs not in exits_from(ROOMS[13], arrival(12, 13).start_cell)
    assert stairs in exits_from(ROOMS[13], arrival(16, 13).start_cell)


def test_fire_flanks_each_risky_door_and_no_safe_way_has_any_but_to_light_a_fuse():
    def flanked(number, target):
        fires = ROOMS[number].find("F")
        return any(steps(door, fire) <= 3 for door in doors(number, target) for fire in fires)

    assert flanked(25, OPTIONAL) and not flanked(25, THRONE)
    for fork, (safe, risky) in FORKS.items():
        assert flanked(fork, risky) and not flanked(fork, safe[0])
        assert all(len(ROOMS[n].find("F")) == bool(ROOMS[n].find("CRATE")) for n in safe)


def test_in_part_one_only_the_trial_makes_the_player_cross_fire():
    forced = set()
    for number in PART_ONE:
        course, room = COURSES[number], ROOMS[number]
        cool = set(INNER).difference(room.find("W", "F"))
        for crossing in course.crossings:
            ground = flood([crossing.start_cell], cool)
            leaves = any(
                steps(door, cell) == 1 for door in doors(number, crossing.target) for cell in ground
            )
            buttons = room.find("B")
            if not leaves or (buttons and ground.keys().isdisjoint(buttons)):
                forced.add(number)
    assert forced == {4}


def test_coming_back_through_the_trial_needs_no_fire():
    """With nobody left to take the fire, crossing it again could strand a saved run."""
    cool = {cell for cell in open_cells(ROOMS[4]) if ROOMS[4][cell] != "F"}
    assert arrival(5, 4).start_cell in flood([arrival(3, 4).start_cell], cool)


def test_no_enemy_starts_beside_a_door():
    for number, room in ROOMS.items():
        for way in entrances(room):
            walk = flood([way.start_cell], set(open_cells(room)))
            assert all(walk.get(spawn_cell, 2) >= 2 for spawn_cell in room.enemies), (
                number,
                way,
            )


@pytest.mark.parametrize(
    ("came_from", "number"),
    sampled(ARRIVALS, quick=ARRIVALS[::8]),
)
def test_there_are_two_seconds_to_read_a_new_room(came_from, number):
    course, start_cell = COURSES[number], arrival(came_from, number).start_cell
    for seed in range(3):
        world = course.start(
            next(crossing for crossing in course.crossings if crossing.start_cell == start_cell),
            seed,
        )
        run(world, seconds=2)
        assert world.player.health == world.player.full_health


def test_a_key_still_held_from_the_last_room_leads_into_no_fire_for_a_second():
    for number, room in ROOMS.items():
        for door, start_cell in entrances(room):
            if side := border_side(door):
                ahead = {
                    Cell(start_cell.x - n * side[0], start_cell.y - n * side[1]) for n in range(5)
                }
                assert ahead.isdisjoint(room.find("F")), (number, door)


def test_no_two_rooms_share_a_plan():
    def plan(room):
        return [room[cell] if room[cell] in TILES else "" for cell in INNER]

    for a, b in combinations(ROOMS, 2):
        differing = sum(x != y for x, y in zip(plan(ROOMS[a]), plan(ROOMS[b]), strict=True))
        assert differing >= len(INNER) / 5, (a, b)


def test_the_palette_has_no_name_twice():
    names = [row.name for row in CAMPAIGN.content.tokens.values()]
    assert len(set(names)) == len(names)
