from pathlib import Path

import pytest
from pytest import approx

from game.dungeon.analysis.course import course, courses
from game.dungeon.analysis.rating import PlayerRating, Rating, rate, rate_player
from game.dungeon.analysis.trials import STUCK, Trial, Wound, record_trial
from game.dungeon.bot.perception import Perception, reach_of
from game.dungeon.bot.players import MASHER, NOVICE, PLAYERS, REGULAR
from game.level import Room, generate_room
from game.level.campaign.loading import load_campaign
from game.level.formats.level_file import Level
from tests.support.made_up import MADE_UP
from tests.support.rooms import cell, enemy, grid, room, run, valid

BUNDLED = Path(__file__).parents[3] / "levels"
EMPTY = {"J9": ".", "B2": "K", "C2": "W", "B3": "W"}
FIRE_WALL = {f"E{row}": "F" for row in range(2, 10)}


def course_of(layout, difficulty="normal", number=1):
    return course(Level(Path(), number, layout), difficulty)


def rating(difficulty="normal", runs=4, **cells):
    return rate(course_of(valid(**cells), difficulty), range(runs))


def test_harm_that_nobody_can_avoid_is_told_apart_from_the_difficulty():
    empty, scorched = rating(**EMPTY), rating(**EMPTY, **FIRE_WALL)
    assert (empty.difficulty, empty.regular.clear_rate, empty.unavoidable) == (0, 1, {})
    assert scorched.unavoidable == {"F": 3.0}
    assert scorched.difficulty < 0.5  # The masher stands in the flames to swing.
    for each in (scorched.players[NOVICE.name], scorched.regular):
        assert (each.clear_rate, each.hearts_lost, each.hurt_by) == (1.0, 3.0, {"F": 3.0})
        assert (each.danger, each.endangered_by, each.hurts()) == (0, {}, {})
        assert min(harm.cell.x for run in each.trials for harm in run.harms) >= cell("E5").x


def test_fire_that_can_be_walked_round_or_handed_on_is_still_danger():
    assert rating(runs=1, **EMPTY, **FIRE_WALL | {"E9": "."}).unavoidable == {}
    crates = {f"M{row}": "CRATE" for row in range(2, 9)} | {"H5": "F"}
    assert rating(runs=1, **EMPTY, **crates).unavoidable == {}
    assert rating(runs=1, **EMPTY, **crates, M9="W").unavoidable == {"F": 0.5}
    assert rating(runs=1, **FIRE_WALL, G5="K").unavoidable.get("F", 0) <= 1


def test_fire_that_an_enemy_brings_is_never_excused():
    hunted = rating(runs=1, J9=".", H3="F", H7="F", M3="L2", M7="L2")
    assert hunted.unavoidable == {} and hunted.difficulty > 0


def test_every_mirror_image_has_the_same_figures():
    layout = valid(**{f"M{row}": "CRATE" for row in range(2, 10)}, F3="F", P5="K2")
    images = [
        Room.from_rows(row[::across] for row in layout.rows[::down])
        for across, down in ((1, 1), (-1, 1), (1, -1))
    ]
    ratings = [rate(course_of(image), range(2)) for image in images]
    assert len({(each.difficulty, each.unavoidable["F"]) for each in ratings}) == 1


@pytest.mark.parametrize(
    ("losses", "settled"),
    [
        ([0], False),
        ([3] * 4, False),
        ([3] * 6, True),
        ([0, 10] * 4, False),
        ([10] * 18, False),
        ([10] * 20, True),
        ([0, 10] * 10, True),
    ],
)
def test_a_rating_settles_when_its_runs_agree_and_are_not_all_deaths(losses, settled):
    player = PlayerRating(tuple(Trial(n < 10, 60, (Wound("K", None),) * n) for n in losses))
    assert Rating(dict.fromkeys(PLAYERS, player), 5).is_settled == settled


def test_a_death_counts_as_every_heart_and_so_does_being_stuck():
    died = rating("classic", **EMPTY, **FIRE_WALL)
    assert (died.regular.clear_rate, died.regular.hearts_lost) == (0, 3)
    assert died.difficulty == approx(10)
    locked = course_of(valid(**EMPTY, **{f"E{row}": "LOCK" for row in range(2, 10)}))
    assert rate_player(locked, REGULAR, range(1)).hurt_by == {STUCK: 5.0}


def test_fire_at_the_very_door_counts_although_it_burns_in_the_next_room():
    regular = rating(**EMPTY, S4="F", S5="F", S6="F").regular
    assert {run[:1] + run.harms for run in regular.trials} == {(True, *[("F", cell("T5"))] * 6)}


def test_the_three_players_differ_and_each_can_be_watched():
    hunted = course_of(valid(P2="L2", M8="B2", R3="K3", N2="K2"))
    masher, novice, regular = rate(hunted, range(8)).players.values()
    assert masher.hearts_lost > novice.hearts_lost > regular.hearts_lost
    assert sum(masher.hurt_by.values()) == approx(masher.hearts_lost)
    runs = [record_trial(hunted, skill, 0) for skill in PLAYERS.values()]
    assert len({tuple(each.steps) for each in runs}) == 3
    assert all(each.rooms[1].room == hunted.room and each.rerun() == each for each in runs)


def test_a_masher_solves_the_room_though_it_ignores_enemies():
    walls = {f"M{row}": "W" for row in range(2, 10)} | {"M5": "LOCK", "C8": "KEY"}
    assert rate_player(course_of(valid(**EMPTY, **walls)), MASHER, range(2)).clear_rate == 1


def test_more_runs_begin_with_the_same_ones_in_the_order_of_their_seeds_and_have_less_error():
    hunted = course_of(valid(M3="K2", M7="K3"))
    first, later = rate(hunted, range(2)), rate(hunted, range(5))
    assert later.regular.trials[:2] == first.regular.trials and 0 < later.error < first.error


@pytest.mark.slow
def test_a_horde_is_far_harder_than_a_strip_of_fire():
    horde = {f"{x}{y}": "K2" for x in "HIJKLMNOPQRS" for y in range(3, 8)} | {"S5": "B"}
    walls = {f"{x}{y}": "W" for x in "BCDEFGHIJKLMNOPQRS" for y in (2, 8, 9)}
    assert rate(course_of(grid(A5=0, T5=2, **horde, **walls)), range(1)).difficulty > 7.5


@pytest.mark.parametrize(
    ("layout", "added"),
    [
        (valid(J9=".", P3="L2"), {"M2": "K3", "M8": "K3"}),
        (valid(N3="K3", N7="K2"), {"R8": "B2"}),
        (valid(J9=".", N3="B2", H3="F", L7="F"), {"Q7": "K2"}),
    ],
)
@pytest.mark.slow
def test_more_hunters_do_not_lower_it_beyond_its_error(layout, added):
    before = rate(course_of(layout), range(8))
    for name, kind in added.items():
        layout = layout.put(cell(name), kind)
    assert rate(course_of(layout), range(8)).difficulty >= before.difficulty - before.error


@pytest.mark.slow
def test_a_hunter_who_takes_the_players_fire_truly_lessens_the_harm():
    wall = {f"K{row}": "F" for row in range(2, 10)}
    alone, helped = rating(**wall), rating(**wall, N4="ARCHER")
    assert helped.regular.hurt_by["F"] < alone.regular.hurt_by["F"] / 2
    assert helped.unavoidable.get("F", 0) < alone.unavoidable["F"] / 2


@pytest.mark.slow
def test_the_bundled_rooms_spread_over_six_points():
    bundled = list(courses(load_campaign(BUNDLED), "normal").values())
    first = rate(bundled[0], range(4)).difficulty
    assert any(rate(each, range(4)).difficulty >= first + 6 for each in bundled[::-1])


@pytest.mark.slow
@pytest.mark.parametrize(("across", "down"), [(-1, 1), (1, -1)])
def test_a_mirror_image_rates_the_same_within_its_error(across, down):
    layout = generate_room(14, seed=3)
    mirrored = Room.from_rows(row[::across] for row in layout.rows[::down])
    one, other = (rate(course_of(each, number=14), range(4)) for each in (layout, mirrored))
    assert one.difficulty > 0.5 and abs(one.difficulty - other.difficulty) <= one.error


@pytest.mark.parametrize(("skill", "delay"), [(REGULAR, 15), (NOVICE, 30)])
def test_a_rated_player_learns_of_a_change_late(skill, delay):
    world = room(B2="P", R8="K")
    perception, seen = Perception(skill.delay), []
    for tick in range(70):
        enemy(world).burn = 99 * (tick >= 35)
        perception.look(world.room_state)
        seen.append(perception.enemies(world.room_state)[0].burning)
        run(world, ticks=1)
    assert seen.index(True) == 35 + delay


def test_only_enemies_that_cannot_matter_are_left_out_as_far_ones():
    world = room(B2="P", R8="K2", R2="B2", K8="K3", M2="L2")
    state, perception, left_out = world.room_state, Perception(NOVICE.delay), []
    for _ in range(400):
        perception.look(state)
        kept = {seen.type for seen in perception.enemies(state, far_ones=False)}
        left_out += [seen for seen in perception.enemies(state) if seen.type not in kept]
        run(world, ticks=1)
    assert len(left_out) > 100
    assert all(e.gap >= reach_of(e.type) and not (e.striking or e.signal) for e in left_out)


def test_a_room_on_its_own_is_rated_from_its_lowest_levels_door():
    assert course_of(valid(A5=2, T5=0)).crossings[0][:3] == (cell("S5"), 2, 0)


def test_the_mirror_images_keep_the_rooms_own_content():
    lava = valid(**EMPTY, **dict.fromkeys(FIRE_WALL, "LAVA"), content=MADE_UP)
    assert all(trial.harms for trial in rate_player(course_of(lava), REGULAR, range(4)).trials)
