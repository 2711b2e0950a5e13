"""What the Undercity promises: wings in either order, lessons, puzzles, gems and a rising curve."""

from itertools import pairwise
from statistics import fmean

import pytest

from game.content.tiles import Pickup
from game.dungeon.analysis.rating import rate_player
from game.dungeon.analysis.search import Budget, Search
from game.dungeon.analysis.skips import find_dash_skip
from game.dungeon.bot.errands import Greed
from game.dungeon.bot.players import MASHER, REGULAR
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
    first_visit,
    through_part_two,
)

LESSONS = {
    **{"KEY": 28, "LOCK": 28, "CRATE": 29, "BRAZIER": 30, "GATE": 30, "BARS": 31},
    **{"SPIKES": 34, "SPIKES2": 34, "KNIGHT": 35, "PIT": 49, "ARCHER": 50, "KING": KING},
}
LIT_BY_AN_ENEMY = (37, 43, 46, 55, 59, 60, 61, 68, 72, 74)
PUZZLES = (*LIT_BY_AN_ENEMY, 32, 41, 58, 66, 70, 73, 77)


def test_part_one_keeps_to_the_original_tokens():
    assert not any(COURSES[number].room.find(*LESSONS, "HEART", "GEM") for number in PART_ONE)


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


@pytest.mark.slow
def test_no_puzzle_can_be_skipped_by_a_dash():
    booted = (n for n, course in COURSES.items() if course.room.content.has_boots)
    assert [n for n in booted if find_dash_skip(COURSES[n])] == []


@pytest.mark.parametrize("number", LIT_BY_AN_ENEMY)
def test_only_an_enemy_can_reach_the_fire(number):
    state = first_visit(number).room_state
    ground = flood([state.player.cell], state.plan.floor)
    assert ground.keys().isdisjoint(find_tiles(state.room, lambda tile: tile.ignites))


@pytest.mark.slow
def test_one_run_takes_every_gem():
    """It takes the garden first, where the campaign's proof takes the mine."""
    way = [APPROACH[0]]
    for number in through_part_two(GARDEN, MINE)[1:]:
        way += [number, DETOURS[number], number] if number in DETOURS else [number]
    world = World(CAMPAIGN, 0, "easy", number=way[0])
    for target in way[1:]:
        gems = world.player.inventory[Pickup.GEM] + len(world.room_state.things.left(Pickup.GEM))
        search, run = Search(world, target, Budget(30_000), Greed.GEMS), None
        while not (run and run.world.player.inventory[Pickup.GEM] == gems):
            run = search.find()
            assert run, f"level {world.number}"
        world = run.world
    assert world.won and world.player.inventory[Pickup.GEM] == sum(
        len(c.room.find("GEM")) for c in COURSES.values()
    )


@pytest.mark.slow
def test_skill_matters_and_the_difficulty_rises_with_breathers():
    """One run a room by each player, so only a mean over many rooms says much."""
    masher, regular = (
        {n: rate_player(COURSES[n], skill, range(n % 4, n % 4 + 1)) for n in PART_TWO}
        for skill in (MASHER, REGULAR)
    )
    assert fmean(each.clear_rate for each in masher.values()) <= 0.5
    assert fmean(each.clear_rate for each in regular.values()) >= 0.75

    def cost(numbers):
        return fmean(masher[n].hearts_lost + regular[n].hearts_lost for n in numbers)

    stages = [cost({*stage}.difference(BREATHERS)) for stage in (APPROACH, GARDEN + MINE, PALACE)]
    assert all(later > 1.1 * earlier for earlier, later in pairwise(stages)), stages
    assert cost(BREATHERS) < stages[0] / 2
