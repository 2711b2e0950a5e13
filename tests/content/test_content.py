"""Content is a value, so campaigns that give a token different meanings can be open together."""

import pickle
from contextlib import closing
from dataclasses import replace
from functools import partial

from game.content.content import BUILT_IN
from game.core.ticks import per_second
from game.dungeon.replay.replay import record
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.versions import CURRENT, RULES
from game.dungeon.rules.world import World
from game.level.campaign.loading import load_campaign
from game.workers import WorkerPool
from tests.support.made_up import TAR
from tests.support.rooms import save, valid


def with_tar(pace):
    return BUILT_IN.plus(replace(TAR, pace=pace))


def test_it_compares_by_value_and_so_does_a_room_that_carries_it():
    assert with_tar(0.5) == with_tar(0.5) != with_tar(0.25)
    rooms = [valid(D5="TAR", content=with_tar(pace)) for pace in (0.5, 0.5, 0.25)]
    assert len(set(rooms)) == 2 and pickle.loads(pickle.dumps(rooms)) == rooms


def test_one_folder_plays_differently_with_two_contents_here_and_in_a_worker(tmp_path):
    save(tmp_path, {0: valid(0, D5="TAR", E5="TAR")})
    assert not load_campaign(tmp_path).levels[0].valid
    walk = [Controls(right=True)] * 60
    worlds = [World(load_campaign(tmp_path, content=with_tar(pace)), 0) for pace in (0.5, 0.25)]
    quick, slow = (record(world.copy(), walk) for world in worlds)
    assert quick.trail[-1].x > slow.trail[-1].x
    with closing(WorkerPool()) as pool:
        again = dict(pool.run(enumerate(partial(each.rerun) for each in (quick, slow))))
    assert again[0].agrees_with(quick) and again[1].agrees_with(slow)


def test_released_rules_own_the_figures_of_the_built_in_enemies_but_not_of_a_campaigns():
    assert CURRENT.enemies(BUILT_IN) == BUILT_IN.enemies, "new figures need a new row of rules"
    assert RULES[1].enemies(BUILT_IN)["K2"].speed == per_second(2.5)
    own = replace(BUILT_IN.enemies["KNIGHT"], speed=per_second(1))
    assert CURRENT.enemies(BUILT_IN.plus(own))["KNIGHT"] == own
