from dataclasses import replace

from game.dungeon.analysis import walkthrough
from game.dungeon.analysis.walkthrough import Walkthrough
from game.dungeon.rules.world import World
from tests.support.content import carrying
from tests.support.rooms import campaign, grid, run, until, valid


def corridor(tokens, **cells):
    return World(
        campaign({0: grid(f"P {tokens} 1", "W", at="C5", C4=1, C8="K", **cells), 1: valid(1)}), 0
    )


def solved(world):
    found = Walkthrough(world)
    while not found.finished:
        found.work(0)
    return found


def test_each_nudge_is_the_next_thing_to_do():
    world = corridor("KEY . F CRATE LOCK B")
    found, nudges = solved(world), []
    while world.number == 0 and not world.room_state.pressed:
        nudges.append(found.nudge(world.room_state).text)
        run(world, "right", ticks=5)
    assert list(dict.fromkeys(nudges)) == [
        "Take the key at D5.",
        "Carry fire to the crate at G5.",
        "Open the lock at H5.",
        "Step on the button at I5.",
    ]
    assert found.nudge(world.room_state).text.startswith("Leave by the exit at")


def test_it_begins_at_the_entrance_with_what_was_carried_in():
    world = corridor("LOCK B")
    world.enter(replace(world.checkpoint, inventory=carrying(keys=1)))
    until(world, lambda: not world.player.inventory, "right")
    found = solved(world)
    for controls in found.inputs:
        found.start.step(controls)
    assert (found.start.number, world.number) == (1, 0)


def test_it_says_so_when_it_finds_no_way_on_and_does_not_just_walk_back(monkeypatch):
    for budget in ("_FIRST_EXIT", "_OTHER_EXITS"):
        monkeypatch.setattr(walkthrough, budget, 1000)
    crated = grid("0 . B CRATE 2", "W", at="A5", C8="K")
    world = World(campaign({0: valid(0), 1: crated, 2: valid(2)}), 0)
    until(world, lambda: world.number == 1, "right")
    found = solved(world)
    assert not found.inputs and "found no way" in found.nudge(world.room_state).text


def test_a_lock_with_no_key_sends_the_player_elsewhere():
    locked = grid("0 . B LOCK 2", "W", at="A5", C8="K")
    world = World(campaign({0: valid(0, C2="KEY"), 1: locked, 2: valid(2)}), 0)
    until(world, lambda: world.number == 1 and world.room_state.pressed, "right")
    assert "key from another room" in solved(world).nudge(world.room_state).text


def test_an_enemy_that_must_do_the_work_is_named():
    pen = "W W W W ARCHER W\nK PIT P . . .\nW W BARS . . .\nW 1 B W W W"
    world = World(campaign({0: grid(pen, "W", at="C3", A9=1), 1: valid(1)}), 0)
    assert solved(world).nudge(world.room_state).text.startswith("Let the archer live")
