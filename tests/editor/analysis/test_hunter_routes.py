import math

import pytest

from editor.analysis.hunter_routes import HunterRoutes
from tests.support.rooms import cell, enemy, grid, run, scattered, world_of


def drawn(layout, target):
    routes = HunterRoutes(layout, target)
    while not routes.finished:
        routes.advance()
    return routes.lines


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 12))]
)
def test_the_drawn_routes_are_what_the_enemies_then_do(seed):
    layout = scattered(seed, ["K2", "K3", "B2", "L2", "K"], W=0.12, M=0.15)
    lines = drawn(layout, layout.find("P")[0])
    assert sorted(layout[spawn_cell] for spawn_cell in lines) == ["B2", "K2", "K3", "L2"]
    world = world_of(layout)  # With the same dice, for the length of a feint.
    world.room_state.enemies.remove(enemy(world, "K"))  # A wanderer may jostle the others.
    walked = {hunter: [hunter.at] for hunter in world.room_state.enemies}
    for _ in range(1500):
        world.player.health = 10
        run(world, ticks=1)
        for hunter, points in walked.items():
            points.append(hunter.at)
    for hunter, points in walked.items():
        remaining = iter(points)
        assert all(point in remaining for point in lines[hunter.spawn_cell])
    assert sum(math.dist(line[0], line[-1]) for line in lines.values()) > 5


def test_the_infame_changes_its_mind_as_sludge_is_painted():
    def furthest_south(**sludge):
        return max(y for _, y in drawn(grid(Q3="L2", **sludge), cell("C3"))[cell("Q3")])

    assert (
        furthest_south()
        < 3
        < 5
        < furthest_south(**{f"{x}{y}": "M" for x in "IJK" for y in range(2, 6)})
    )


def test_the_knight_goes_round_spikes_to_the_player():
    spikes = {f"J{row}": "SPIKES" for row in range(2, 7)}
    line = drawn(grid(Q3="KNIGHT", **spikes), cell("C3"))[cell("Q3")]
    assert max(y for _, y in line) > 6 and math.dist(line[-1], (2.5, 2.5)) < 1


def test_the_archers_route_ends_where_it_lines_up_its_shot():
    routes = HunterRoutes(grid(Q7="ARCHER"), cell("C3"))
    while not routes.finished:
        routes.advance()
    x, y = routes.lines[cell("Q7")][-1]
    assert routes.shots == {cell("Q7"): (2.5, 2.5)} and x > 6 and abs(y - 2.5) < 0.6
