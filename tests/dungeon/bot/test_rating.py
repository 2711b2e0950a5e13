from pathlib import Path

from game.dungeon.bot.bot import HUMAN_DELAY
from game.dungeon.bot.course import course
from game.dungeon.bot.perception import Perception
from game.dungeon.bot.rating import RUNS, rate
from game.level.files import Level
from tests.support.rooms import cell, enemy, room, run, valid

EMPTY = {"J9": ".", "B2": "K", "C2": "W", "B3": "W"}
FIRE_WALL = {f"E{row}": "F" for row in range(2, 10)}


def rating(difficulty="normal", **cells):
    return rate(course(Level(Path(), 1, valid(**cells)), difficulty))


def test_unavoidable_harm_rates_harder_than_an_empty_room():
    empty, scorched = rating(**EMPTY), rating(**EMPTY, **FIRE_WALL)
    assert empty == (1.0, 0.0, {})
    assert (scorched.clear_rate, scorched.hearts_lost) == (1.0, 3.0)
    assert sum(scorched.hurts.values()) == 6 * RUNS >= 120
    assert min(spot.x for spot in scorched.hurts) > cell("E5").x


def test_a_death_counts_as_every_heart():
    assert rating("classic", **EMPTY, **FIRE_WALL)[:2] == (0.0, 3.0)


def test_a_pack_of_hunters_rates_harder_than_a_skeleton_and_the_same_each_time():
    pack = {"P2": "L2", "P8": "L2", "M2": "B2", "M8": "B2", "R3": "K3"}
    hunted = course(Level(Path(), 1, valid(**pack)), "normal")
    assert rate(hunted, runs=5) == rate(hunted, runs=5)
    assert rate(hunted, runs=5).hearts_lost > rating().hearts_lost + 0.5


def test_the_rated_bot_learns_of_a_change_a_quarter_of_a_second_late():
    world = room(B2="P", R8="K")
    perception, seen = Perception(HUMAN_DELAY), []
    for tick in range(60):
        enemy(world).burn = 99 * (tick >= 30)
        seen.append(perception.look(world.room_state)[0][0].burning)
        run(world, ticks=1)
    assert seen.index(True) == 30 + 15


def test_fire_at_the_very_door_counts_although_it_burns_in_the_next_room():
    assert rating(**EMPTY, S4="F", S5="F", S6="F") == (1.0, 3.0, {cell("T5"): 6 * RUNS})


def test_a_room_on_its_own_is_rated_from_its_lowest_levels_door():
    assert course(Level(Path(), 1, valid(A5=2, T5=0)), "normal").crossings[0] == (cell("S5"), 2, 0)
