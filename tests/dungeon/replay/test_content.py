from dataclasses import replace

from game.content.content import BUILT_IN
from game.dungeon.analysis.clear_files import clear_name, write_clear
from game.dungeon.analysis.clears import clear_from
from game.dungeon.progress.campaign_progress import CampaignProgress, save_of
from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.progress.stores.saves import recent_saves
from game.dungeon.replay.files import read_replay, write_replay
from game.dungeon.replay.replay import record
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.world import World
from game.dungeon.sharing import make_pack
from game.level.campaign.loading import load_campaign
from game.level.formats.packs import read_pack
from tests.support.made_up import TAR
from tests.support.rooms import save, until, valid


def test_a_replay_is_read_with_the_content_of_its_campaign(tmp_path):
    content, path = BUILT_IN.plus(TAR), tmp_path / "run.replay"
    save(tmp_path, {0: valid(0, D5="TAR", E5="TAR")})
    world = World(load_campaign(tmp_path, content=content), 0)
    write_replay(run := record(world, [Controls(right=True)] * 60), path)

    read = read_replay(path, content)
    assert (read.rooms, read.manifest.content) == (run.rooms, content)
    assert read.rerun().agrees_with(run)
    assert not read_replay(path).rerun().agrees_with(run)


def world_with_own_gem(folder, code):
    content = BUILT_IN.plus(replace(BUILT_IN.tiles["GEM"], code=code))
    first = save(folder, {0: valid(0, E5="GEM"), 1: valid(1), 2: valid(2)}) / "level_0.csv"
    first.write_text(first.read_text().replace("GEM", code))
    return World(load_campaign(folder, content=content), 0)


def test_a_save_is_read_with_the_content_of_its_campaign(tmp_path):
    # Under the built-in content a ruby is no tile, and so cannot have been taken.
    world, told = world_with_own_gem(folder := tmp_path / "mine", "RUBY"), []
    progress = CampaignProgress(folder, world, told.append)
    until(world, lambda: world.number == 1, "right", seconds=60)
    progress.save()
    assert world.checkpoint.visits[0].gone

    assert [each.folder for each in recent_saves(told.append)] == [folder]
    other = save(tmp_path / "other", {0: valid(0)})
    assert save_of(other, load_campaign(other), told.append) is None
    assert save_of(folder, world.campaign, told.append).checkpoint.visits == world.checkpoint.visits
    assert told == []


def test_a_clear_is_found_and_packed_with_the_content_of_its_campaign(tmp_path):
    # The built-in content would read this code as GEM, which makes it another room.
    world = world_with_own_gem(folder := tmp_path / "mine", "Gem")
    campaign, room = world.campaign, world.campaign.levels[0].room
    clear = clear_from(record(world, [Controls(right=True)] * 400))
    write_clear(folder, clear_name(clear), clear)

    [found] = MedalBook(folder, campaign, print).clears.of(room)
    assert found.rooms[0].room == room and found.rerun().agrees_with(clear)
    (pack := tmp_path / "sent.infame").write_bytes(make_pack(folder, campaign, print))
    assert clear_name(clear) in read_pack(pack).files
