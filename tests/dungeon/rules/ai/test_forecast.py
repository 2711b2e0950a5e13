"""The Infame's shortcuts in planning give the answers that the long way does."""

from dataclasses import replace

import pytest

from game.dungeon.rules.ai.forecast import forecast, survives
from game.dungeon.rules.ai.infame import Infame
from game.dungeon.rules.geometry import centre
from game.dungeon.rules.pathfinding.nav_graph import nav_graph
from game.dungeon.rules.pathfinding.pursuit import pursuit
from game.dungeon.rules.tuning import BURN, ENEMY_DOSE, GRACE
from tests.support.rooms import enemy, mashing, scattered, world_of


@pytest.mark.parametrize("seed", range(3))
def test_it_is_sure_of_surviving_only_where_it_would(seed):
    world = world_of(scattered(seed, ["L2"], W=0.1, M=0.4, F=0.25))
    plan, infame, verdicts = world.room_state.plan, enemy(world), set()
    graph = nav_graph(plan, infame.type.mover, through_fire=True)
    for x, y in map(centre, graph.cells):
        route = pursuit(graph, world.player.at).route((x, y))
        for doses in range(1, 11) if route else ():
            me = replace(infame, x=x, y=y, health=doses * ENEMY_DOSE, burn=BURN, dose=1)
            verdicts.add(verdict := forecast(me, route.points, plan).survives)
            assert survives(me, route, plan) == verdict
    assert verdicts == {True, False}


@pytest.mark.parametrize("seed", range(3))
def test_planning_ahead_changes_no_run(seed, monkeypatch):
    def places():
        world = world_of(scattered(seed, ["L2"] * 10, W=0.1, M=0.1, F=0.1))
        for controls in mashing(seed, 2 * GRACE):
            world.step(controls)
        return [each.at for each in world.room_state.enemies]

    planned_ahead = places()
    monkeypatch.setattr(Infame, "plan_ahead", lambda *_: None)
    assert places() == planned_ahead
