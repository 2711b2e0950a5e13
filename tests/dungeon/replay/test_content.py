from game.content.content import BUILT_IN
from game.dungeon.replay.files import read_replay, write_replay
from game.dungeon.replay.replay import record
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.world import World
from game.level.campaign.loading import load_campaign
from tests.support.made_up import TAR
from tests.support.rooms import save, valid


def test_a_replay_is_read_with_the_content_of_its_campaign(tmp_path):
    content, path = BUILT_IN.plus(TAR), tmp_path / "run.replay"
    save(tmp_path, {0: valid(0, D5="TAR", E5="TAR")})
    world = World(load_campaign(tmp_path, content=content), 0)
    write_replay(run := record(world, [Controls(right=True)] * 60), path)

    read = read_replay(path, content)
    assert (read.rooms, read.manifest.content) == (run.rooms, content)
    assert read.rerun().agrees_with(run)
    assert not read_replay(path).rerun().agrees_with(run)
