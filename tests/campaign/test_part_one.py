"""What the cellars promise: something to gain early, puzzles, and fights that a reflex loses."""

import pytest

from game.content.tiles import Pickup
from game.core.ticks import seconds
from game.dungeon.analysis.search import Budget, Search
from game.dungeon.analysis.stranding import stranded
from game.dungeon.bot.errands import Greed
from game.dungeon.bot.orders import Orders
from game.dungeon.bot.players import NOVICE
from game.dungeon.bot.switching import Aim, fewest_throws
from game.dungeon.rules.world import World
from game.level.campaign.routes import Routes
from game.level.reachability import flood, on_foot_from
from tests.campaign.measure import play
from tests.campaign.ways import (
    BOOTS,
    CAMPAIGN,
    COURSES,
    FORKS,
    OPTIONAL,
    PART_ONE,
    RISKY_WAY,
    SAFE_WAY,
    THRONE,
    first_visit,
)
from tests.support.players import LATE, Reflex, Wanderer, hearts_lost, knowing

PUZZLES = (6, 9, BOOTS, 12, 25, THRONE)


def count(token, numbers):
    return sum(len(COURSES[number].room.find(token)) for number in numbers)


def test_the_first_five_rooms_keep_to_the_original_tokens():
    original = {"", "W", "P", "B", "M", "F", "K", "K2", "G", "L"}
    for room in (COURSES[number].room for number in range(5)):
        assert {value for _, value in room if not value.isdigit()} <= original


@pytest.mark.parametrize(("way", "fuse"), [(SAFE_WAY, 6), (RISKY_WAY, 9)])
def test_each_new_thing_is_first_met_in_its_own_room(way, fuse):
    lessons = dict.fromkeys(("GEM", "CRACK", "HEARTH", "SWEEP", "PIT"), 5)
    lessons |= {"CRATE": fuse, "BOOTS": BOOTS, "SWITCH": 12}
    assert {token: next(n for n in way if count(token, [n])) for token in lessons} == lessons


def test_nobody_gets_past_the_ossuary_without_the_boots():
    assert Routes.of(CAMPAIGN).always_brings_boots(BOOTS + 1, BOOTS)


def test_two_gems_are_seen_before_the_boots_that_reach_them():
    def is_across_a_pit(course):
        ground = on_foot_from(course.room, course.crossings[0].start_cell)
        return any(gem not in ground for gem in course.room.find("GEM"))

    assert [number for number in range(BOOTS) if is_across_a_pit(COURSES[number])] == [5, 8]


def test_each_risky_way_pays():
    (_, coals), (safe, teeth) = FORKS.values()
    assert count("VESSEL", [coals]) == count("VESSEL", PART_ONE) == 1
    assert count("GEM", [teeth]) > count("GEM", safe) and count("GEM", [OPTIONAL])


@pytest.mark.slow
def test_one_run_takes_every_gem_and_the_vessel():
    back_in_boots = (9, 5, 6, 7, 8, BOOTS)
    way = (*RISKY_WAY[1:8], *back_in_boots, *SAFE_WAY[10:19], 17, *range(21, 27), 25, 27, 28)
    world = World(CAMPAIGN, 0, "easy")
    for target in way:
        state, orders = world.room_state, None
        if (vessel := state.things.left(Pickup.VESSEL)) and state.opened:
            # The bot goes out of its way only for gems, unless it is told to.
            fuse = state.room.find("CRATE")[:1]
            orders = Orders(state.plan.find(str(target)), (tuple(fuse), tuple(vessel)))
        world = Search(world, target, Budget(30_000), Greed.GEMS, orders=orders).find().world
    held = world.player.inventory
    assert (held[Pickup.GEM], held[Pickup.VESSEL]) == (count("GEM", PART_ONE), 1)


@pytest.mark.parametrize("number", PUZZLES)
def test_a_puzzle_shuts_off_the_button(number):
    state = first_visit(number).room_state
    assert flood([state.player.cell], state.plan.floor).keys().isdisjoint(state.plan.buttons)


@pytest.mark.parametrize(("number", "target"), [(12, 13), (25, THRONE)])
def test_a_switch_room_takes_more_than_one_throw(number, target):
    state = first_visit(number).room_state
    assert fewest_throws(state, Aim(state.plan.find(str(target)))) >= 2


@pytest.mark.slow
@pytest.mark.parametrize("number", [6, 9, 12, 25])
def test_a_wanderer_neither_solves_a_puzzle_nor_spoils_it(number):
    world, wanderer = first_visit(number), Wanderer(0)
    for _ in range(seconds(30)):
        world.step(wanderer.decide(world.room_state))
        world.player.health = world.player.full_health
    assert not world.room_state.pressed and not stranded(world)


def test_the_roost_pounces_on_a_reflex_and_not_on_one_who_faces_the_shriek():
    assert hearts_lost(first_visit(15), Reflex(16), seconds=5) == 2
    assert hearts_lost(first_visit(15), knowing(16), seconds=5) == 0


@pytest.mark.parametrize("number", [23, THRONE])
def test_an_infame_kills_a_reflex_and_loses_to_one_who_waits(number):
    for delay in (0, LATE):
        hearts_lost(world := first_visit(number), Reflex(number + 1, delay))
        assert world.dead
    state = (world := first_visit(number)).room_state
    assert hearts_lost(world, knowing(number + 1)) <= 1.5
    assert not any(each.type.feints for each in state.enemies)


@pytest.mark.slow
@pytest.mark.parametrize("way", [SAFE_WAY, RISKY_WAY], ids=["safe", "risky"])
def test_a_novice_gets_through_with_few_retries(way):
    _, retries = play(way, 0, NOVICE)
    assert retries.total() <= 10


@pytest.mark.parametrize(("number", "boots"), [(8, 0), (BOOTS, 0), (69, 1)])
def test_practice_begins_with_the_boots_past_the_ossuary(number, boots):
    world = World(CAMPAIGN, 0, number=number)
    world.come_in_as_the_campaign_does()
    assert world.player.inventory[Pickup.BOOTS] == boots and not stranded(world)
