from game.dungeon.progress.known_rooms import known_rooms
from game.dungeon.rules.world import World
from tests.support.rooms import campaign, grid, run, until

SECRET = ("GEM", "KEY", "SIGN", "7")


def two_rooms():
    """Level 1 has a button on each side of its crack, so it could be entered on either."""
    first = grid("1 P B 1", "W", at="Q5", C8="K")
    second = grid("0 . B CRACK GEM KEY B 7", "W", at="A5", F4="SIGN", B4=2, G4=7, C8="K")
    world = World(campaign({0: first, 1: second}), 0)
    until(world, lambda: world.number == 1, "right")
    return world


def go_back(world):
    until(world, lambda: world.number == 0, "left")
    return known_rooms(world)[1]


def test_what_only_a_crack_leads_to_is_wall_from_inside_the_room_and_after_leaving_it():
    world = two_rooms()
    run(world, "right", seconds=1)
    for known in (known_rooms(world)[1], go_back(world)):
        assert not known.find(*SECRET) and set(known.exits.values()) == {0, 2}


def test_it_is_known_for_good_once_the_crack_is_broken():
    world = two_rooms()
    run(world, "right", seconds=1)
    run(world, "attack", ticks=9)
    whole = world.room_state.room
    assert known_rooms(world)[1] == whole == go_back(world)


def test_what_has_another_way_to_it_is_not_hidden():
    room = grid("P CRACK GEM CRACK KEY\n. LOCK . W W", "W")
    world = World(campaign({0: room}), 0, playtest_at=room.find("P")[0])
    known = known_rooms(world)[0]
    assert known.find("GEM") and not known.find("KEY")
