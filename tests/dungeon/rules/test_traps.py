import math

import pytest
from pytest import approx

from game.dungeon.rules.events import FirePassed, Hurt
from game.dungeon.rules.fire import ignite
from tests.support.rooms import enemy, room, run, trail, until


def doses(world, held="", ticks=400):
    return [
        t for t in range(1, ticks) if any(isinstance(e, Hurt) for e in run(world, held, ticks=1))
    ]


def test_sludge_slows_the_player_by_sixty_percent():
    world = room("P M M M M")
    until(world, lambda: world.player.x >= 2, "right")
    start = world.player.x
    run(world, "right", seconds=1)
    assert world.player.x - start == approx(4 * 0.4)


@pytest.mark.parametrize(
    ("kind", "speed"),
    [("K", 1.25), ("G", 1.5), ("L", 1.25), ("K2", 3), ("K3", 3.25), ("B2", 4.5), ("L2", 6)],
)
@pytest.mark.parametrize(("ground", "pace"), [(".", 1), ("M", 0.4)])
def test_every_enemy_has_its_speed_and_is_slowed_alike(kind, speed, ground, pace):
    world = room(B2="P", S9=kind, rest=ground)
    enemy(world).x, enemy(world).y = 14.5, 5.5
    points = trail(world, enemy(world), seconds=0.4)
    assert max(map(math.dist, points, points[1:])) * 60 == approx(speed * pace)


def test_a_brief_step_in_fire_costs_six_half_hearts_over_three_seconds():
    world = room("P F")
    until(world, lambda: world.player.burn, "right")
    run(world, "left", ticks=1)
    assert [tick + 1 for tick in doses(world)] == [30, 60, 90, 120, 150, 180]
    assert world.player.health == 4 and not world.player.burn


def test_burning_lasts_three_seconds():
    world = room("P")
    ignite(world.player)
    assert until(world, lambda: not world.player.burn) == 180


def test_staying_in_fire_tops_it_up_without_delaying_doses():
    world = room("P F")
    until(world, lambda: world.player.burn, "right")
    assert doses(world) == list(range(30, 301, 30))


def test_on_classic_fire_kills():
    world = room("P F", difficulty="classic")
    run(world, "right", seconds=4)
    assert world.dead


def test_an_enemy_loses_two_and_a_half_health_a_dose():
    world = room("P . . . . . . . . . . . F K2", rest="W")
    chaser = enemy(world)
    until(world, lambda: chaser.burn)
    healths = []
    for _ in range(4):
        run(world, ticks=29)
        healths.append(chaser.health)
        run(world, ticks=1)
    assert healths == [10, 7.5, 5, 2.5] and world.room_state.enemies == []


def test_safety_after_a_touch_does_not_stop_doses():
    world = room("P")
    ignite(world.player)
    world.player.safety = 90
    assert doses(world, ticks=61) == [30, 60]


def test_the_player_hands_fire_over_and_takes_no_damage():
    world = room("P K2")
    ignite(world.player)
    until(world, lambda: enemy(world).burn)
    assert (enemy(world).burn, enemy(world).dose) == (180, 30)
    assert not world.player.burn and world.player.health == 10
    before = enemy(world).x
    run(world, ticks=12)
    assert enemy(world).x - before > 1


def test_a_player_who_receives_fire_takes_the_touch_too():
    world = room("P K2")
    ignite(enemy(world))
    until(world, lambda: world.player.burn)
    assert world.player.burn == 180 and world.player.health == 9
    assert not enemy(world).burn and enemy(world).health == 10 and enemy(world).stun_ticks


def test_for_three_quarters_of_a_second_the_giver_is_safe_and_fire_does_not_come_back():
    world = room("P L2", rest="W")  # The wall keeps the pair touching.
    ignite(world.player)
    until(world, lambda: enemy(world).burn, "right")
    assert until(world, lambda: world.player.health < 10 or world.player.burn, "right") == 45
    assert world.player.burn and world.player.health == 8


def test_fire_from_the_infame_goes_back_at_its_next_touch_which_does_no_harm():
    world = room(D5="P", H5="L2")
    ignite(enemy(world))
    until(world, lambda: world.player.burn)
    events = run(world, seconds=1.2)
    assert not world.player.burn and not any(isinstance(e, Hurt) and e.by for e in events)


def test_the_giver_is_not_safe_from_anyone_else():
    world = room("K2 P K2", rest="W")
    ignite(world.player)
    until(world, lambda: not world.player.burn)
    assert sum(bool(e.burn) for e in world.room_state.enemies) == 1 and world.player.health == 9


def test_nothing_passes_between_two_burning_bodies():
    world = room("P K2")
    ignite(world.player)
    ignite(enemy(world))
    events = run(world, ticks=20)
    assert world.player.burn == enemy(world).burn == 160 and world.player.health == 9
    assert not any(isinstance(event, FirePassed) for event in events)


def test_fire_passes_between_enemies_to_the_nearest():
    world = room(B2="P", J5="K", K5="K", L5="K", awake=False)
    run(world, ticks=45)
    far, giver, near = world.room_state.enemies
    far.x, near.x = giver.x - 0.6, giver.x + 0.3
    ignite(giver)
    run(world, ticks=1)
    assert (far.burn, giver.burn, near.burn) == (0, 0, 180) and not near.stun_ticks


def test_fire_passes_during_safety_but_not_in_a_rooms_first_moments():
    world = room("P K", awake=False)
    ignite(world.player)
    world.player.safety = 90
    run(world, "right", ticks=45)
    assert world.player.burn and not enemy(world).burn
    run(world, "right", ticks=1)
    assert enemy(world).burn and not world.player.burn


def test_a_giver_on_fire_catches_it_again_on_the_next_tick():
    world = room("P F . K2", rest="W")
    until(world, lambda: world.player.x > 2.7, "right")
    until(world, lambda: enemy(world).burn)
    assert not world.player.burn
    run(world, ticks=1)
    assert world.player.burn == 180


def test_a_dose_falls_before_fire_passes():
    world = room("P K2")
    enemy(world).x = 2.25
    ignite(world.player)
    world.player.dose = 1
    run(world, ticks=1)
    assert enemy(world).burn and world.player.health == 9
