"""Each teaching room shows its lesson under the real rules."""

from dataclasses import replace

import pytest

from game.core.ticks import seconds
from game.dungeon.analysis.search import doses_to_come
from game.dungeon.rules.bodies import Stance
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.events import FirePassed, Hurt
from game.dungeon.rules.geometry import bearing, distance
from game.dungeon.rules.pathfinding.airspace import airspace_of
from game.dungeon.rules.pathfinding.nav_graph import nav_graph
from game.dungeon.rules.pathfinding.pursuit import pursuit
from game.level.reachability import flood, open_cells
from tests.campaign.blind import dash
from tests.campaign.ways import (
    CAMPAIGN,
    LESSONS,
    RISKY_WAY,
    SAFE_WAY,
    THRONE,
    first_visit,
)
from tests.support.content import ENEMIES
from tests.support.rooms import enemy, run, until

SEEDS = range(5)


def all_of(world, kind):
    return [each for each in world.room_state.enemies if each.kind == kind]


def unhurt(world):
    return world.player.health == world.player.full_health


def passes(events):
    return [(event.giver, event.receiver) for event in events if isinstance(event, FirePassed)]


@pytest.mark.parametrize("way", [SAFE_WAY, RISKY_WAY])
def test_each_hunter_and_trap_is_first_met_in_its_own_room(way):
    for token, number in LESSONS.items():
        assert next(n for n in way if CAMPAIGN.levels[n].room.find(token)) == number


def test_the_gatehouse_gives_time_to_find_the_keys():
    for seed in SEEDS:
        world = first_visit(0, seed)
        run(world, seconds=6)
        assert unhurt(world)


def test_the_kennels_walls_hold_every_chaser_until_the_player_walks_past():
    world = first_visit(1)
    run(world, seconds=8)
    held = {chaser: chaser.at for chaser in all_of(world, "K2")}
    run(world, seconds=2)
    assert len(held) == 4 and unhurt(world)
    assert all(distance(chaser.at, at) < 0.05 for chaser, at in held.items())
    list(dash(world, 2))
    assert sum(distance(chaser.at, at) > 2 for chaser, at in held.items()) >= 3


def test_the_furnace_burns_every_chaser_for_a_player_who_waits():
    world = first_visit(2)
    assert len(all_of(world, "K2")) == 7
    run(world, seconds=7)
    assert not world.room_state.enemies and unhurt(world)


def test_the_sump_bogs_its_chasers_down_and_has_a_dry_way_to_the_button():
    world = first_visit(3)
    room = world.room_state.plan.room
    dry = {cell for cell in open_cells(room) if room[cell] != "M"}
    assert room.find("B")[0] in flood([world.player.cell], dry)
    run(world, seconds=3)
    assert [room[chaser.cell] for chaser in all_of(world, "K2")] == ["M"] * 3


@pytest.mark.parametrize("seed", SEEDS)
def test_in_the_trial_a_chaser_waits_to_take_the_fire(seed):
    world = first_visit(4, seed)
    taker = enemy(world, "K2")
    run(world, seconds=3)
    until(world, lambda: world.player.burn, "right")
    until(world, lambda: world.player.x > 11.4, "right")
    until(world, lambda: not world.player.burn, "up", seconds=0.5)
    assert taker.burn and world.player.health >= world.player.full_health - 2


def test_after_a_retry_the_trial_forgives_one_who_hands_the_fire_to_nobody():
    world = first_visit(4)
    world.enter(replace(world.checkpoint, health=1))
    world.retry()
    world.room_state.enemies.clear()
    list(dash(world, 5))
    assert world.number == 5 and world.player.health - doses_to_come(world.player) >= 3


@pytest.mark.parametrize("number", [11, 18, 19, 20, 21, 22, THRONE])
def test_no_trap_cuts_a_smart_skeleton_off_from_the_player(number):
    world = first_visit(number)
    graph = nav_graph(world.room_state.plan, ENEMIES["K3"].mover)
    assert all(pursuit(graph, world.player.at).route(each.at) for each in all_of(world, "K3"))


def test_the_librarys_skeletons_all_find_their_way_round_walls_and_traps():
    world = first_visit(11)
    room, coming = world.room_state.plan.room, set(all_of(world, "K3"))
    for _ in range(seconds(20)):
        world.player.health = world.player.full_health
        world.step(Controls())
        assert not any(room[each.cell] in ("F", "M") for each in coming)
        coming = {each for each in coming if distance(each.at, world.player.at) > 1.5}
    assert not coming


def test_a_belfry_bat_dives_from_behind_and_breaks_off_when_faced():
    world = first_visit(14)
    player, bats = world.player, all_of(world, "B2")
    run(world, "up", seconds=0.7)
    until(world, lambda: any(bat.stance is Stance.WINDING_UP for bat in bats))
    bat = next(bat for bat in bats if bat.stance is Stance.WINDING_UP)
    assert bearing(player.at, player.facing, bat.at)[0] < -1
    heedless = world.copy()
    assert any(isinstance(event, Hurt) for event in run(heedless, seconds=1))
    run(world, "down", ticks=2)
    assert bat.stance not in (Stance.WINDING_UP, Stance.DIVING) and unhurt(world)


def test_the_pincer_closes_in_a_corridor_and_kills_a_runner():
    world = first_visit(16)
    player, air = world.player, airspace_of(world.room_state.plan, ENEMIES["B2"].mover)

    def near(kind, side):
        offsets = (bearing(player.at, player.facing, each.at) for each in all_of(world, kind))
        return any(0 < side * out < 2.5 and off < 0.5 for out, off in offsets)

    caught = [
        air.is_narrow(player.cell) and near("K2", 1) and near("B2", -1) for _ in dash(world, 13)
    ]
    assert sum(caught) > seconds(0.5) and world.dead


@pytest.mark.parametrize("seed", SEEDS)
def test_in_the_tinderbox_the_infame_goes_out_of_its_way_for_fire_and_hands_it_over(seed):
    world = first_visit(23, seed)
    infame, room = enemy(world, "L2"), world.room_state.plan.room
    until(world, lambda: infame.burn, seconds=3)
    # The flame is in a niche, so it is on the way to nowhere.
    x, y = infame.cell
    assert room[x, y] == "F" and room[x - 1, y] == room[x + 1, y] == "W"
    assert (infame.id, world.player.id) in passes(run(world, seconds=1.5))


def test_the_mother_waits_behind_her_blocks_and_keeps_the_stairs_shut():
    state = (world := first_visit(THRONE)).room_state
    mother = enemy(world, "INFAME")
    for _ in range(seconds(8)):
        world.player.health = world.player.full_health
        world.step(Controls())
    assert mother is state.boss and mother.x > max(x for x, _ in state.blocks.up)
