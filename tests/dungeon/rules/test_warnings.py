"""Every attack can be seen and heard for 300 ms before it hurts."""

import pytest

from game.dungeon.rules import events
from game.dungeon.rules.bodies import Stance
from tests.support.players import LATE, Reflex, Timer
from tests.support.rooms import enemy, mashing, room, run, scattered, until, world_of
from tests.support.sweeps import sweep

LEAST = 18
CRIES = (events.WoundUp, events.Dived, events.Feinted, events.Dodged)
CALM = (Stance.STILL, Stance.MOVING)


def players(seed):
    keys = iter(mashing(seed, 900, attack=0.3))
    return [lambda _: next(keys), Reflex().decide, Reflex(delay=LATE).decide, Timer(gap=40).decide]


def warnings_in_a_random_room(seed):
    """For each dive or charge that hurt, the ticks since its enemy cried out and showed it."""
    layout = scattered(seed, ["B2", "K2", "L2"], W=(0.05, 0.2, 0.3)[seed % 3], M=0.08, F=0.01)
    world, decide = world_of(layout, seed), players(seed)[seed % 4]
    state, cried = world.room_state, {}
    for tick in range(900):
        world.player.health = 10
        attacking = {e.id: e.kind for e in state.enemies if e.stance not in CALM}
        cried = {kind: since for kind, since in cried.items() if kind in attacking.values()}
        for event in world.step(decide(state)):
            if isinstance(event, CRIES):
                cried.setdefault(event.kind, tick)
            elif isinstance(event, events.Hurt):
                yield from (tick - cried[attacking[by]] for by in event.by if by in attacking)


@pytest.mark.parametrize("first", sweep(range(0, 24, 4), [0]))
def test_a_dive_or_a_charge_is_seen_and_heard_in_time(first):
    seeds = range(first, first + 4)
    assert min(ticks for seed in seeds for ticks in warnings_in_a_random_room(seed)) >= LEAST


@pytest.mark.parametrize("kind", ["L2", "B2", "ARCHER"])
@pytest.mark.parametrize("picture", ["{} P", "{}\nP", "P\n{}", "{} . P", "{} . . . . P"])
def test_one_that_starts_beside_the_player_gives_warning_too(kind, picture):
    world, heard = room(picture.format(kind), at="F4", awake=False), []
    while world.player.health == 10:
        heard += [world.ticks for event in run(world, ticks=1) if isinstance(event, CRIES)]
        assert world.ticks < 600
    assert world.ticks - heard[0] >= LEAST


def pincer():
    """At the tick on which a swing at the chaser draws the bat's shriek."""
    world = room("K2 . . . . . P . . . B2", rest="W")
    run(world, "left", ticks=1)
    until(world, lambda: world.player.x - enemy(world, "K2").x < 1.6)
    assert enemy(world, "B2").lurking
    assert events.WoundUp in map(type, run(world, "attack", ticks=1))
    return world


@pytest.mark.parametrize("ticks", range(6, 30))
def test_a_pounce_is_stopped_by_a_turn_within_a_third_of_a_second_and_never_hits_a_face(ticks):
    world = pincer()
    run(world, ticks=ticks - 1)
    hurt = False
    while not hurt and world.ticks < 200 and not enemy(world, "B2").stun_ticks:
        facing, hurt = world.player.facing, world.player.health < 10
        run(world, "right", ticks=1)
    assert hurt == (ticks > 21)
    assert not hurt or (facing, world.player.health) == ((-1, 0), 6)


@pytest.mark.parametrize(("difficulty", "lost"), [("easy", 2), ("normal", 4)])
def test_a_pounce_hurts_twice_as_much_in_a_corridor_as_in_the_open(difficulty, lost):
    for rest, share in (("W", 1), (".", 0.5)):
        world = room("K2 . . . . . P . . . B2", at="C5", rest=rest, difficulty=difficulty)
        run(world, "left", ticks=1)
        until(world, lambda: world.player.x - enemy(world, "K2").x < 1.6)  # noqa: B023
        happened = run(world, "attack", ticks=1) + run(world, ticks=30)
        assert [e.damage for e in happened if isinstance(e, events.Hurt)] == [lost * share]


def test_a_swing_that_was_meant_for_another_enemy_is_dodged_but_not_punished():
    world = room(H5="P", H8="L2", S9="K")
    until(world, lambda: enemy(world, "L2").stance is Stance.FEINTING)
    enemy(world, "K").x, enemy(world, "K").y = world.player.x + 0.8, world.player.y + 0.9
    happened = run(world, "attack", ticks=1) + run(world, ticks=40)
    assert {events.Slain, events.Dodged} <= set(map(type, happened))
    assert world.player.health == 10


def test_a_knight_shows_and_sounds_which_way_its_shield_will_turn():
    world = room(C5="P", K5="KNIGHT")
    knight, world.player.x, world.player.y = enemy(world), 18.5, 4.6
    for side in ((0, 1), (1, 0)):
        while events.Turning not in map(type, run(world, ticks=1)):
            assert knight.turning_to is None
        assert knight.turning_to == side
        assert until(world, lambda: knight.turning_to is None) >= LEAST and knight.facing == side
