"""What the Undercity promises: wings in either order, lessons, puzzles, gems and a rising curve."""

from dataclasses import replace
from math import ceil
from statistics import fmean

import pytest

from game.content.tiles import Pickup
from game.core.ticks import seconds
from game.dungeon.analysis.course import lending
from game.dungeon.analysis.rating import rate
from game.dungeon.analysis.search import Budget, Search
from game.dungeon.bot import fire_range
from game.dungeon.bot.dashes import leaps_of, spread
from game.dungeon.bot.errands import Greed
from game.dungeon.bot.orders import Orders, doors_to
from game.dungeon.bot.outlook import Outlook
from game.dungeon.bot.players import MASHER, NOVICE, REGULAR
from game.dungeon.bot.switching import Aim, fewest_throws, stages_of
from game.dungeon.bot.tasks import out_of_reach
from game.dungeon.rules.tuning import BURN, DASH_LENGTH, DASH_REST, DASH_SPEED, PLAYER_SPEED
from game.dungeon.rules.world import World
from game.level.reachability import flood
from game.level.room import find_tiles
from tests.campaign.ways import (
    APPROACH,
    BREATHERS,
    CAMPAIGN,
    COURSES,
    DETOURS,
    GARDEN,
    KING,
    MINE,
    PALACE,
    PART_ONE,
    PART_TWO,
    PLACES,
    first_visit,
    through_part_two,
)
from tests.support.dash_skips import find_dash_skip
from tests.support.players import Wanderer
from tests.support.sampling import sampled

LESSONS = {
    **{"KEY": 28, "LOCK": 28, "BRAZIER": 30, "GATE": 30, "BARS": 31},
    **{"SPIKES": 34, "SPIKES2": 34, "KNIGHT": 35, "ARCHER": 50, "KING": KING},
}
LIT_BY_AN_ENEMY = (37, 43, 46, 55, 59, 60, 61, 68, 72, 74)
PUZZLES = (*LIT_BY_AN_ENEMY, 32, 36, 39, 41, 44, 57, 58, 66, 69, 70, 73, 76, 77)
WINGS = {"garden": (*GARDEN, 48), "mine": (*MINE, 63), "palace": tuple(sorted({*PALACE}))}
WITH_SWITCHES = [number for number, course in COURSES.items() if course.room.find("SWITCH")]


def tiles_in(numbers, is_wanted):
    """Each with its room's number and its cell."""
    rooms = {number: COURSES[number].room for number in numbers}
    return [
        (n, c, room.tile_at(c)) for n, room in rooms.items() for c in find_tiles(room, is_wanted)
    ]


def gems_in(numbers):
    return len(tiles_in(numbers, lambda tile: tile.pickup is Pickup.GEM))


@pytest.mark.parametrize("wings", [(GARDEN, MINE), (MINE, GARDEN)])
def test_each_new_thing_is_first_met_in_its_own_room(wings):
    way = [room for n in through_part_two(*wings) for room in (n, DETOURS.get(n, n))]
    assert {t: next(n for n in way if COURSES[n].room.find(t)) for t in LESSONS} == LESSONS


@pytest.mark.parametrize("wing", [GARDEN, MINE])
def test_a_wing_ends_in_a_shortcut_that_opens_only_from_behind(wing):
    assert CAMPAIGN.levels[wing[0]].shortcuts == {wing[-1]}


@pytest.mark.parametrize("number", PUZZLES)
def test_a_puzzle_shuts_off_the_button(number):
    state = first_visit(number).room_state
    assert flood([state.player.cell], state.plan.floor).keys().isdisjoint(state.plan.buttons)


@pytest.mark.parametrize("number", sampled(PART_TWO, quick=(58, 60, 72)))
def test_no_puzzle_can_be_skipped_by_a_dash(number):
    assert first_visit(number).player.inventory[Pickup.BOOTS]
    assert find_dash_skip(COURSES[number]) is None


@pytest.mark.parametrize("number", LIT_BY_AN_ENEMY)
def test_only_an_enemy_can_reach_the_fire_even_once_the_crates_are_gone(number):
    state = first_visit(number).room_state
    floor = state.plan.floor.union(state.blocks.cells)
    # The crates of these two are a bridge to the flame, which is needed no more.
    floor = floor.union(() if number in (46, 59) else state.room.find("CRATE"))
    ground = spread([state.player.cell], floor, leaps_of(state))
    assert ground.keys().isdisjoint(find_tiles(state.room, lambda tile: tile.ignites))


@pytest.mark.parametrize("number", [58, 73])
def test_no_dash_gets_into_the_prisoners_cells(number):
    assert out_of_reach(state := first_visit(number).room_state) == out_of_reach(
        state, on_foot=True
    )


@pytest.mark.parametrize("number", [66, 70])
def test_dashing_does_not_carry_fire_the_long_way(number, monkeypatch):
    dash = DASH_LENGTH / DASH_SPEED
    farthest = BURN + ceil(BURN / (dash + DASH_REST)) * (DASH_LENGTH / PLAYER_SPEED - dash)
    monkeypatch.setattr(fire_range, "BURN", 2 * BURN)  # Or the search stops at a walker's range.
    room = COURSES[number].room
    carry = fire_range.Carry(room, room.find("BRAZIER"), room.find("CRATE"))
    assert carry.best_start(room.find("F"))[0] > farthest


@pytest.mark.parametrize("seed", sampled(range(10), quick=()))
@pytest.mark.parametrize("number", [55, 60])
def test_a_minute_of_wandering_lights_nothing(number, seed):
    world, wanderer = first_visit(number, seed), Wanderer(seed)
    for _ in range(seconds(60)):
        world.step(wanderer.decide(world.room_state))
        world.player.health = world.player.full_health
    assert not world.room_state.things.lit and not world.room_state.things.burning


@pytest.mark.parametrize("number", WITH_SWITCHES)
def test_no_throw_of_a_switch_shuts_the_player_in(number):
    state = first_visit(number).room_state
    aim, outlook = Aim(doors_to(state, COURSES[number].way_on or 55, None)), Outlook(state)
    stages = stages_of(outlook)
    assert [min(s.ground) for s in stages if fewest_throws(outlook.imagine(s), aim) is None] == []


@pytest.mark.parametrize("wing", WINGS)
def test_a_wing_has_someone_by_a_hearth_and_rooms_with_switches_and_a_secret(wing):
    rooms = WINGS[wing]
    hearths = {number for number, *_ in tiles_in(rooms, lambda tile: tile.heals)}
    speakers = tiles_in(rooms, lambda tile: tile.says and tile.text)
    assert hearths and hearths == {number for number, *_ in speakers}
    assert not any(COURSES[number].room.enemies for number in hearths)
    assert len({*rooms}.intersection(WITH_SWITCHES)) >= 2
    assert tiles_in(rooms, lambda tile: tile.secret)


@pytest.mark.parametrize("wing", sampled(list(WINGS), quick=()))
def test_a_wing_has_one_free_vessel_that_can_be_carried_out(wing):
    [(number, cell, _)] = tiles_in(WINGS[wing], lambda t: t.pickup is Pickup.VESSEL and not t.price)
    world, target = first_visit(number), COURSES[number].rated_crossings[0].target
    orders = Orders(doors_to(world.room_state, target, None), ((cell,),))
    run = Search(world, target, Budget(30_000), orders=orders).find()
    assert run.world.player.full_health > first_visit(number).player.full_health


def test_the_pedlar_has_something_for_half_the_gems_and_all_for_nearly_all():
    first, second, last = (t.price for *_, t in tiles_in(PART_TWO, lambda tile: tile.price))
    on_arrival = gems_in((*PART_ONE, *APPROACH))
    after_the_wings = on_arrival + gems_in(WINGS["garden"] + WINGS["mine"])
    assert on_arrival / 2 <= first <= on_arrival * 2 / 3
    assert on_arrival < first + second <= after_the_wings * 2 / 3
    assert after_the_wings / 2 < first + second + last <= gems_in(COURSES) * 0.85


@pytest.mark.slow
def test_one_run_takes_every_gem():
    """It takes the garden first, where the campaign's proof takes the mine."""
    way = [APPROACH[0]]
    for number in through_part_two(GARDEN, MINE)[1:]:
        way += [number, DETOURS[number], number] if number in DETOURS else [number]
    world = World(CAMPAIGN, 0, "easy", number=way[0])
    world.enter(replace(world.checkpoint, inventory=lending(keys=0, boots=1)))
    for target in way[1:]:
        gems = world.player.inventory[Pickup.GEM] + len(world.room_state.things.left(Pickup.GEM))
        search, run = Search(world, target, Budget(30_000), Greed.GEMS), None
        while not (run and run.world.player.inventory[Pickup.GEM] == gems):
            run = search.find()
            assert run, f"level {world.number}"
        world = run.world
    assert world.won and world.player.inventory[Pickup.GEM] == gems_in(PART_TWO)


@pytest.mark.slow
def test_skill_matters_and_the_palace_is_the_hardest_wing():
    """One run a room by each player, so only a mean over many rooms says much."""
    ratings = {n: rate(COURSES[n], range(n % 4, n % 4 + 1)) for n in PART_TWO}
    masher, novice, regular = (
        fmean(rating.players[skill.name].clear_rate for rating in ratings.values())
        for skill in (MASHER, NOVICE, REGULAR)
    )
    assert masher <= 0.55 and novice >= 0.7 and regular >= 0.85

    def difficulty(numbers):
        return fmean(ratings[number].difficulty for number in numbers)

    way_down, garden, mine, palace = map(difficulty, PLACES.values())
    assert 1.1 * way_down < min(garden, mine) and max(garden, mine) < palace
    assert difficulty(BREATHERS) < way_down / 2
