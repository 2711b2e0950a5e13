"""The campaign's graph, against what a `World` really does."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from game.content.tiles import Pickup
from game.core.searches import reach
from game.dungeon.analysis.course import courses
from game.dungeon.progress.gems import Gems
from game.dungeon.progress.resuming import resume
from game.dungeon.progress.stores.saves import Save
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.geometry import centre
from game.dungeon.rules.world import World
from game.level import generate_room
from game.level.campaign.checks import check_campaign
from game.level.campaign.exits import START, Exits
from game.level.campaign.routes import Routes
from game.level.reachability import Arrival, Passage, exits_from
from tests.support.rooms import campaign, valid

WALL = {f"M{row}": "W" for row in range(2, 10)} | {"P6": "B"}
ALCOVE = {"O2": "W", "O3": "W", "P4": "W", "Q4": "CRATE", "R4": "W", "S4": "W", "Q2": "F"}
# Level 4 is generated. Entered from 5, it leads on to 3.
DOWNWARD = {0: valid(0, A5=5, T5=5), 3: valid(3, E3="GEM"), 5: valid(5), 6: valid(6, T5=0)}


@pytest.fixture(autouse=True)
def rooms_generated_once(monkeypatch):
    monkeypatch.setattr("game.dungeon.rules.world.generate_room", cache(generate_room))


def random_campaign(seed, split):
    """With gaps, invalid rooms and doors that jump. `split` is the chance of a dividing wall."""
    dice, rooms = random.Random(seed), {}
    for number in sorted(dice.sample(range(7), 4)):
        cells = {door: dice.randint(0, 7) for door in ("A5", "T5", "F1") if dice.random() < 0.4}
        cells |= WALL if dice.random() < split else {}
        rooms[number] = valid(number, **cells, J9="." if dice.random() < 0.15 else "K")
    return campaign(rooms, dice.choice([None, dice.randint(0, 7)]))


def doors_of(world):
    return exits_from(world.room_state.room, world.checkpoint.start_cell)


def leave(world, door):
    """Open the room's exits and step out by one."""
    here = world.checkpoint
    opened = replace(here.visits[here.number], opened=True)
    world.enter(replace(here, visits={**here.visits, here.number: opened}))
    world.player.x, world.player.y = centre(door)
    world.step(Controls())
    return Arrival(world.number, Passage(here.number, door))


def leave_for(world, target):
    return leave(world, next(door for door, to in doors_of(world).items() if to == target))


@pytest.mark.parametrize("seeds", [25, pytest.param(400, marks=pytest.mark.slow)])
def test_exits_lead_and_win_as_they_do_in_play(seeds):
    met = Counter()
    for seed in range(seeds):
        made, dice = random_campaign(seed, split=0.3), random.Random(seed)
        exits, world = Exits(made.levels, range(30), made.final), World(made, 0)
        arrival, first_from = START, {}
        for _ in range(12):
            first_from.setdefault(arrival.number, arrival.came_from)
            doors, onward = doors_of(world), exits.onward(arrival)
            if world.generated:
                back = exits.back(arrival.number, first_from[arrival.number])
                assert exits.start_cell(arrival) is None
                assert {to.number for to in (*onward, back)} == set(doors.values()), seed
            else:
                assert exits.start_cell(arrival) == world.checkpoint.start_cell, seed
                assert {to.passage.exit: to.number for to in onward} == doors, seed
            if not doors:
                break
            met[world.generated, arrival.number == made.final] += 1
            before, arrival = arrival, leave(world, dice.choice(list(doors)))
            assert world.won == exits.wins(before, arrival.number), seed
            if world.won:
                break
    assert len(met) == 4


@pytest.mark.parametrize("seeds", [10, pytest.param(200, marks=pytest.mark.slow)])
def test_a_world_can_follow_the_graph_to_every_room(seeds):
    """No room is split, since where a generated room's door comes out depends on the seed."""
    downward = 0
    for made in (campaign(DOWNWARD), *(random_campaign(seed, split=0) for seed in range(seeds))):
        for graph in (made.graph, made.before_winning):
            sources, worlds = reach(START, graph.edges.get), {START: World(made, 0)}
            for arrival in list(sources)[1:]:
                world = worlds[arrival] = worlds[sources[arrival][0]].copy()
                step = 1 if arrival.came_from > world.number else -1
                for number in range(world.number, arrival.came_from, step):
                    leave_for(world, number + step)
                downward += world.generated and arrival.number == world.number - 1
                leave_for(world, arrival.number)
                assert graph is made.graph or not world.won
            assert {world.number for world in worlds.values()} == graph.passages.keys()
    assert downward


def test_a_room_behind_a_generated_rooms_way_back_is_reached():
    made = campaign(DOWNWARD)
    assert {problem.code for problem in check_campaign(made)} == {"missing-level"}
    assert Gems(made).total == 1
    assert Routes.of(campaign(DOWNWARD, 3)).ways[0].numbers == [0, 5, 4, 3]


@pytest.mark.parametrize("jump", [4, 3])
def test_a_generated_room_that_was_jumped_to_does_not_lead_down(jump):
    made = campaign({0: valid(0, A5=jump, T5=jump), 2: valid(2), 5: valid(5), 6: valid(6)})
    assert 2 not in made.reached and 2 not in made.before_winning.passages


def test_a_way_back_does_not_move_the_final_room():
    made = campaign(DOWNWARD | {3: valid(3, F1=9), 9: valid(9)})
    assert 9 in made.reached and made.final == 6


def test_a_save_behind_a_way_back_resumes_there(tmp_path):
    world = World(made := campaign(DOWNWARD), 0)
    for number in (5, 4, 3):
        leave_for(world, number)
    save = Save(tmp_path, 0, "normal", 0, 0, world.checkpoint)
    assert resume(save, made) == (world.checkpoint, False)


def test_an_edited_room_is_resumed_from_the_long_way_round_and_not_from_a_shortcut(tmp_path):
    rooms = {0: valid(0), 1: valid(1, **ALCOVE, R1=3), 2: valid(2), 3: valid(3, F1=1), 4: valid(4)}
    save = Save(tmp_path, 0, "normal", 0, 0, World(campaign(rooms), 0, number=3).checkpoint)
    resumed = resume(save, campaign(rooms | {3: valid(3, F1=1, C3="W")})).checkpoint
    assert (resumed.number, resumed.previous) == (3, 2)


def test_a_gem_that_only_a_winner_can_walk_to_does_not_count():
    """Level 1's far side, with the door to 2, is entered only from the final room."""
    rooms = {0: valid(0, A5="W", T6=1), 1: valid(1, **WALL, F1=4, P1=3), 2: valid(2, E3="GEM")}
    made = campaign(rooms | {3: valid(3, T5=1), 4: valid(4, A5=3, T5=3)})
    assert 2 in made.reached and Gems(made).total == 0


@pytest.mark.parametrize(("elsewhere", "lent"), [("", 0), ("E7", 1), ("E7 F7 G7", 2)])
def test_a_room_is_lent_other_rooms_keys_up_to_one_for_each_set_of_locks(elsewhere, lent):
    locks = dict.fromkeys(("C2", "D2", "G2"), "LOCK")
    first = valid(0, **dict.fromkeys(elsewhere.split(), "KEY"))
    made = campaign({0: first, 1: valid(1, **locks, E7="KEY")})
    assert courses(made, "normal")[1].crossings[0].inventory[Pickup.KEY] == lent
