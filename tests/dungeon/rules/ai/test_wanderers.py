import math
from itertools import groupby, pairwise

from pytest import approx

from tests.support.rooms import enemy, room, trail


def steps(kind, seed=0, seconds=60):
    world = room("P W\nW W", J5=kind, seed=seed)
    points = trail(world, enemy(world), seconds=seconds)
    return [(round(b[0] - a[0], 6), round(b[1] - a[1], 6)) for a, b in pairwise(points)]


def has_glyphs(moves, moving):
    return [len(list(run)) for is_moving, run in groupby(moves, any) if is_moving == moving]


def test_a_skeleton_walks_all_four_ways_and_rests():
    moves = steps("K")
    assert all(dx == 0 or dy == 0 for dx, dy in moves)
    assert len({(dx > 0, dx < 0, dy > 0) for dx, dy in moves if dx or dy}) == 4
    assert 24 <= max(has_glyphs(moves, False)) <= 80


def test_a_skeleton_turns_at_walls():
    world = room("K . .", rest="W", S9="P")
    xs = [x for x, _ in trail(world, enemy(world), seconds=30)]
    assert len([end for end, _ in groupby(x for x in xs if x in (1.375, 3.625))]) >= 4


def test_a_ghost_keeps_to_diagonals_and_bounces():
    moves = steps("G")
    free = [move for move in moves if math.hypot(*move) == approx(1.5 / 60, abs=1e-5)]
    assert len(free) > 0.98 * len(moves)
    assert {(abs(dx), abs(dy)) for dx, dy in free} == {(0.017678, 0.017678)}
    assert len(set(free)) == 4


def test_a_slime_moves_in_short_hops():
    moves = steps("L")
    assert len(has_glyphs(moves, True)) > 40 and max(has_glyphs(moves, True)) <= 40
    assert len(set(moves)) >= 9


def test_the_seed_decides_the_wandering():
    assert steps("K", 1, 10) == steps("K", 1, 10) != steps("K", 2, 10)
