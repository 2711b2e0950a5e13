import pytest

from game.content.tiles import Pickup
from game.dungeon.replay.files import read_replay, write_replay
from game.dungeon.replay.replay import Recording
from game.dungeon.rules import spikes
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.events import Hurt, Lit, Opened, Pierced, Slain
from game.dungeon.rules.fire import ignite
from game.dungeon.rules.versions import RULES
from game.dungeon.rules.world import World
from tests.support.content import carrying
from tests.support.rooms import campaign, cell, enemy, keys, room, run, trail, until, valid


def gone(world):
    return {each.name for each in world.room_state.things.gone}


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def test_a_heart_is_taken_only_when_needed_and_once():
    world = room("P HEART .", rest="W")
    run(world, "right", seconds=1)
    assert not gone(world)
    world.player.health = 3
    run(world, "left", seconds=1)
    run(world, "right", seconds=1)
    assert (world.player.health, gone(world)) == (5, {"C2"})


def test_gems_and_keys_are_carried_between_rooms_and_a_gem_is_never_needed():
    world = World(campaign({0: valid(0, D5="KEY", E5="GEM", E2="GEM"), 1: valid(1)}), 0)
    until(world, lambda: world.number == 1, "right")
    assert (world.player.inventory[Pickup.KEY], world.player.inventory[Pickup.GEM]) == (1, 1)
    until(world, lambda: world.won, "right")


@pytest.mark.parametrize("solid", ["LOCK", "CRATE", "BRAZIER", "GATE", "BARS", "PIT"])
def test_nobody_walks_through_it_and_the_sword_does_nothing(solid):
    world = room(f"P {solid} K2", rest="W", S9="BRAZIER")
    run(world, "right", seconds=1)
    assert (world.player.x, enemy(world).x) == (1.625, 3.375)
    run(world, "right+attack", seconds=2)
    assert world.player.x == 1.625 and not gone(world)


def test_one_key_opens_a_lock_and_those_joined_to_its_sides():
    world = room("P KEY KEY LOCK . .\n. . . LOCK LOCK .\n. . LOCK . . LOCK")
    run(world, "right", seconds=1.2)
    assert gone(world) == {"C2", "D2", "E2", "E3", "F3"} and world.player.inventory[Pickup.KEY] == 1
    assert world.player.x > 6


def test_walking_past_a_lock_spends_no_key():
    world = room("P KEY . . .\n. LOCK LOCK . .")
    world.player.y = 1.625
    run(world, "right", seconds=1)
    assert world.player.inventory[Pickup.KEY] == 1


@pytest.mark.parametrize("off", [n / 20 for n in range(-17, 18)])
def test_one_who_walks_at_a_lone_lock_opens_it_or_is_eased_past_and_is_never_stuck(off):
    world = room(C5="P", D5="LOCK", awake=False)
    world.player.inventory, world.player.y = carrying(1), 4.5 + off * 0.99
    run(world, "right", seconds=0.7)
    assert world.player.x > 4 and world.player.inventory[Pickup.KEY] == (abs(off) > 0.35)


def test_a_crate_takes_the_fire_and_a_row_of_them_is_a_fuse():
    world = room("P CRATE CRATE CRATE\n. . . BRAZIER CRATE")
    ignite(world.player)
    until(world, lambda: not world.player.burn, "right", seconds=0.1)
    assert until(world, lambda: gone(world), "right") == 60
    assert until(world, lambda: "D2" in gone(world), "right") == 60
    run(world, "right", seconds=3)
    assert gone(world) == {"C2", "D2", "E2"}, "a brazier and a corner hand nothing on"
    assert world.room_state.things.lit == {cell("E3")}
    assert world.player.health == 10 and not world.player.burn


def test_a_lit_brazier_takes_and_gives_no_more():
    world = room("P BRAZIER")
    ignite(world.player)
    assert len(only(Lit, run(world, "right", seconds=1))) == 1 and not world.player.burn
    ignite(world.player)
    assert not only(Lit, run(world, "right", seconds=1)) and world.player.burn


def test_a_gate_opens_when_every_brazier_is_lit():
    world = room("BRAZIER P BRAZIER\nW GATE W", H8="GATE")
    for side, opened in (("left", set()), ("right", {"C3", "H8"})):
        ignite(world.player)
        run(world, side, seconds=0.2)
        assert gone(world) == opened


def test_bars_open_when_every_enemy_is_slain():
    world = room("K P K\nW BARS W", awake=False)
    run(world, "left+attack", ticks=1)
    run(world, ticks=29)
    assert world.kills == 1 and not gone(world)
    assert only(Opened, run(world, "right+attack", ticks=1)) and gone(world) == {"C3"}


def test_a_chaser_lured_through_fire_carries_it_where_the_player_cannot_go():
    world = room("P PIT BRAZIER . F K2\nGATE", rest="W")
    until(world, lambda: gone(world) == {"B3"}, seconds=2)


def test_an_arrow_through_a_flame_lights_a_fuse_that_lights_a_brazier():
    world = room("BRAZIER CRATE P PIT F PIT ARCHER\nW W . GATE", rest="W")
    until(world, lambda: world.room_state.arrows)
    until(world, lambda: gone(world) == {"C2", "E3"}, "down", seconds=3)
    assert world.player.health == 10


@pytest.mark.parametrize(("kind", "first"), [("SPIKES", 75), ("SPIKES2", 135)])
def test_spikes_are_up_for_three_quarters_of_a_second_in_two_and_hurt_as_a_touch(kind, first):
    world = room(f"P {kind}", awake=False)
    run(world, ticks=61)
    world.player.x = 2.5
    hurts = [world.ticks for _ in range(300) if only(Hurt, run(world, ticks=1))]
    assert hurts[:2] == [first, first + 120] and world.player.health == 10 - len(hurts)
    tile = world.room_state.plan.tiles[cell("C2")]
    up = [tick for tick in range(first - 60, first + 60) if spikes.rose_at(tile, tick) is not None]
    assert up == list(range(first, first + 45))


@pytest.mark.parametrize(("kind", "wounds"), [("KNIGHT", 2), ("G", 0)])
def test_spikes_take_ten_from_a_walker_once_a_rise(kind, wounds):
    world = room(f"P W SPIKES W {kind}", rest="W")
    body = enemy(world)
    body.x = 3.5
    ticks = [world.ticks for _ in range(200) if only(Pierced, run(world, ticks=1))]
    assert ticks == [75, 195][:wounds] and world.kills == bool(wounds)


@pytest.mark.parametrize("kind", ["K3", "L2", "KNIGHT", "ARCHER"])
def test_the_clever_keep_off_spikes(kind):
    world = room(C3="P", Q7=kind, **{f"J{row}": "SPIKES" for row in range(2, 9)})
    points = trail(world, enemy(world), seconds=16)
    assert not any(world.room_state.plan.under(*point).spiked for point in points)
    assert world.player.health < 10


@pytest.mark.parametrize("kind", ["B2", "G"])
def test_flyers_cross_a_pit(kind):
    world = room(C5="P", K5=kind, **{f"J{row}": "PIT" for row in range(2, 10)})
    assert any(x < 9 for x, _ in trail(world, enemy(world), seconds=25))


@pytest.mark.parametrize(("kind", "dies"), [("KNIGHT", True), ("L2", True), ("KING", False)])
def test_a_walker_knocked_into_a_pit_dies_but_not_the_king(kind, dies):
    world = room(f"P {kind} PIT", rest="W")
    enemy(world).knock_back((1, 0))
    assert [event.into_a_pit for event in only(Slain, run(world, ticks=10))] == [True] * dies
    assert not world.room_state.hearts


@pytest.mark.parametrize("kind", ["K2", "K3", "L2", "B2", "KNIGHT"])
def test_hunters_use_a_way_as_soon_as_it_opens(kind):
    world = room(f". . P KEY LOCK {kind}", rest="W")
    until(world, lambda: "F2" in gone(world), "right")
    run(world, "left", ticks=10)
    until(world, lambda: enemy(world).x < 6.2, seconds=0.7)


def puzzle():
    things = {"D5": "KEY", "E5": "KEY", "F5": "GEM", "G5": "LOCK", "Q5": "F", "R5": "CRATE"}
    fuse = {f"R{row}": "CRATE" for row in (2, 3, 4)} | {"Q2": "BRAZIER", "C8": "GATE"}
    return campaign({0: valid(0, **things, **fuse), 1: valid(1, D5="KEY", E5="LOCK", F5="KEY")})


def test_a_room_remembers_and_a_fuse_left_burning_runs_to_its_end():
    world = World(puzzle(), 0)
    until(world, lambda: world.number == 1, "right")
    until(world, lambda: world.player.x > 11, "right")
    until(world, lambda: world.number == 0, "left")
    assert gone(world) == {"D5", "E5", "F5", "G5", "R5", "R4", "R3", "R2", "C8"}
    assert world.room_state.things.lit == {cell("Q2")} and world.player.inventory[Pickup.KEY] == 2


@pytest.mark.parametrize("restart", [World.retry, lambda world: world.step(Controls(restart=True))])
def test_a_retry_or_a_restart_puts_back_the_run_as_it_was_at_the_entrance(restart):
    world = World(puzzle(), 0)
    until(world, lambda: world.number == 1, "right")
    run(world, "right", seconds=1.5)
    assert world.player.inventory[Pickup.KEY] == 2
    restart(world)
    assert (
        world.player.inventory[Pickup.KEY],
        world.player.inventory[Pickup.GEM],
        world.player.x,
        gone(world),
    ) == (1, 1, 1.5, set())


@pytest.mark.parametrize(("cells", "kept"), [({}, True), ({"S9": "F"}, False)])
def test_a_retry_keeps_carried_fire_only_where_there_is_no_other_and_it_never_kills(cells, kept):
    rooms = campaign({0: valid(0, S5="F"), 1: valid(1, D5="CRATE", J9="W", K9="K", **cells)})
    world = World(rooms, 0, "classic")
    until(world, lambda: world.number == 1, "right")
    until(world, lambda: world.dead)
    world.retry()
    assert bool(only(Lit, run(world.copy(), "right", seconds=1))) == kept
    run(world, seconds=3.1)
    assert world.player.health == (1 if kept else 6)


def test_a_restart_heals_nothing_under_rules_2():
    world = World(puzzle(), 0, rules=RULES[2])
    world.player.health = 9
    until(world, lambda: world.number == 1, "right")
    health = world.player.health
    world.step(Controls(restart=True))
    assert world.player.health == health < 10


def test_a_replay_holds_it_all(tmp_path):
    world = World(puzzle(), 0)
    until(world, lambda: world.number == 1, "right")
    world.ticks = 0
    recording, entrance = Recording(world), world.checkpoint
    for controls in [keys("right")] * 60 + [keys("restart")] + [keys("right")] * 200:
        recording.step(controls)
    write_replay(recording.replay(), tmp_path / "run.replay")
    replay = read_replay(tmp_path / "run.replay")
    assert replay.resumed == entrance and replay.rerun().agrees_with(replay)


def test_one_who_comes_in_by_a_locked_door_stands_just_past_the_lock():
    world = World(campaign({0: valid(0), 1: valid(1, B5="LOCK", B4="W", B6="W")}), 0)
    until(world, lambda: world.number == 1, "right")
    assert world.player.cell == cell("C5") and not gone(world)
