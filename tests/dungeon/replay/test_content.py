"""A campaign's own content in replays, clears, saves and medals."""

import json
import shutil
from base64 import b64encode
from dataclasses import replace

import pytest

from game.content.tiles import Pickup
from game.dungeon.analysis.clear_files import clear_name, read_clears, write_clear
from game.dungeon.analysis.clears import clear_from
from game.dungeon.analysis.course import courses
from game.dungeon.analysis.proof import rerun_clear
from game.dungeon.progress.campaign_progress import CampaignProgress, save_of
from game.dungeon.progress.merging import Merger
from game.dungeon.replay.files import ReplayError, _checksum, read_replay, write_replay
from game.dungeon.replay.replay import record
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.world import World
from game.dungeon.sharing import make_pack
from game.level.campaign.loading import load_campaign
from game.level.fingerprints import layout_digest, shape_digest
from game.level.formats.packs import read_pack
from tests.cli.test_commands import infame
from tests.support.own_campaign import HERO, PICTURES, WOLF, edited, frame, noise, write_moor
from tests.support.rooms import save, until, valid

RIGHT = Controls(right=True)
HARMLESS = [
    ('"Wolf"', '"Lupo"'),
    ("#332244", "#ffffff"),
    ("hero.png", "art/yeti.png"),
    ("Wipe your feet", "Go away"),
    ("CUB", "PUP"),
    ("WOLF", "DOG"),
    ("RUBY", "JADE"),
    ("2.5", "2.50"),
    ('like = "K2"', 'like = "K2"\nspeed = 9'),
]
REPAINTING = [("pace = 0.2", "pace = 0.25"), ("2.5", "3"), ('like = "K"', 'like = "G"')]


@pytest.fixture
def folder(tmp_path):
    return write_moor(tmp_path / "moor")


@pytest.fixture
def path(folder, tmp_path):
    run = record(World(load_campaign(folder), 0), [RIGHT] * 120)
    write_replay(run, tmp_path / "run.replay")
    return tmp_path / "run.replay"


def rewrite(path, change):
    fields = json.loads(path.read_bytes())
    del fields["checksum"]
    change(fields["content"])
    path.write_text(json.dumps(fields | {"checksum": _checksum(fields)}))


def test_a_replay_verifies_and_looks_the_same_without_its_campaign(folder, path):
    made = load_campaign(folder).content
    shutil.rmtree(folder)
    assert infame("replay", path, "--verify").stdout.startswith("Verified.")
    manifest = read_replay(path).manifest
    read = manifest.content
    assert (read.player_sheet, read.tokens["CUB"]) == (made.player_sheet, made.tokens["CUB"])
    assert read.themes[manifest.theme_of(0)] == made.themes["ice"] and not read.faults
    rewrite(path, lambda content: content["declarations"][2]["settings"].pop("pace"))
    assert "does not verify" in infame("replay", path, "--verify").stderr


def test_a_replay_holds_nothing_that_it_does_not_show(path):
    assert read_replay(path).manifest.own.files.keys() == {HERO, WOLF}
    assert b"YETI" not in path.read_bytes() and b"Wipe" not in path.read_bytes()


def test_a_proof_verifies_by_itself_and_has_its_rooms_theme(folder, tmp_path):
    infame("prove", folder / "level_0.csv", "--no-rating", "-o", tmp_path / "proofs")
    proofs = list((tmp_path / "proofs").iterdir())
    assert proofs and not any(infame("replay", each, "--verify").exit_code for each in proofs)
    assert {read_replay(each).manifest.theme_of(0) for each in proofs} == {"ice"}


@pytest.mark.parametrize(
    "picture", [b"", frame(1, 2, 3)[:50], noise(0, 17), bytes(300_000)], ids=len
)
def test_a_replays_bad_picture_is_left_out(path, picture):
    rewrite(path, lambda content: content["pictures"].update({HERO: b64encode(picture).decode()}))
    replay = read_replay(path)
    assert replay.manifest.content.player_sheet.look is None
    assert replay.rerun().agrees_with(replay)


@pytest.mark.parametrize(
    ("key", "value"),
    [("pictures", {HERO: "?"}), ("declarations", [1]), ("declarations", [{"table": "x"}])],
)
def test_a_replays_damaged_content_is_named(path, key, value):
    rewrite(path, lambda content: content.update({key: value}))
    with pytest.raises(ReplayError, match="must be"):
        read_replay(path)


def test_a_replay_knows_that_its_campaign_holds_boots(tmp_path):
    rooms = save(tmp_path, {0: valid(0), 1: valid(1, C3="BOOTS")})
    write_replay(record(World(load_campaign(rooms), 0), [RIGHT]), tmp_path / "run.replay")
    assert read_replay(tmp_path / "run.replay").rooms[0].room.content.has_boots


@pytest.mark.parametrize("edit", HARMLESS + REPAINTING)
def test_only_a_figure_of_one_of_its_tokens_repaints_a_room(folder, edit):
    before, after = load_campaign(folder).levels, edited(folder, *edit).levels
    for digest in (shape_digest, layout_digest):
        assert (digest(before[0].room) == digest(after[0].room)) == (edit in HARMLESS)
        assert digest(after[1].room) == digest(valid(1))


def test_the_stored_name_of_a_room_with_own_tokens_never_changes(folder):
    room = load_campaign(folder).levels[0].room
    assert (shape_digest(room), layout_digest(room)) == ("2d30ef99af582e4c", "2d7634d3")


def with_a_clear(folder):
    clear = clear_from(record(World(load_campaign(folder), 0), [RIGHT] * 400))
    write_clear(folder, clear_name(clear), clear)
    return folder / clear_name(clear)


def test_a_clear_takes_its_pictures_from_its_campaign_and_verifies_without(folder, tmp_path):
    path = with_a_clear(folder)
    assert "pictures" not in json.loads(path.read_bytes())["content"]
    assert read_replay(path).rooms[0].room.content.own.files[HERO] == PICTURES[HERO]
    assert not infame("replay", shutil.copy(path, tmp_path), "--verify").exit_code


def test_a_clear_outlasts_a_renaming_and_lapses_with_a_figure(folder, tmp_path):
    name, pack = with_a_clear(folder).relative_to(folder).as_posix(), tmp_path / "sent.infame"
    pack.write_bytes(make_pack(folder, edited(folder, "TAR", "PITCH"), pytest.fail))
    sent = load_campaign(pack)
    course, clears = courses(sent, "normal")[0], read_clears(pack, sent.content)
    assert name in read_pack(pack).files and not clears.warnings
    assert rerun_clear(course, course.crossings[0], clears.of(course.room))
    changed = edited(folder, "pace = 0.2", "pace = 0.5")
    assert not read_clears(folder, changed.content).of(changed.levels[0].room)


def saved_in_room_one(folder):
    progress = CampaignProgress(folder, world := World(load_campaign(folder), 0), pytest.fail)
    until(world, lambda: world.number == 1, "right")
    progress.save()
    return world


def resumed(folder):
    campaign = load_campaign(folder)
    return CampaignProgress.resumed(save_of(folder, campaign, pytest.fail), campaign, pytest.fail)


@pytest.mark.parametrize("edit", HARMLESS + REPAINTING)
def test_a_save_goes_on_after_an_edit_and_gives_no_gem_twice(folder, edit):
    before = saved_in_room_one(folder).checkpoint.visits[0]
    campaign, progress = edited(folder, *edit), resumed(folder)
    world, visit = progress.world, progress.world.checkpoint.visits[0]
    assert (world.number, progress.displaced, world.player.inventory[Pickup.GEM]) == (1, False, 1)
    assert (visit.room, visit.gone) == (campaign.levels[0].room, before.gone)
    assert visit.opened == (edit in HARMLESS)


@pytest.mark.parametrize("edit", [("[tiles.RUBY]", "[tiles.X]"), ("pace = 0.2", "pace = 7")])
def test_a_save_goes_on_when_its_campaign_has_lost_a_token(folder, edit):
    saved_in_room_one(folder)
    edited(folder, *edit)
    world = resumed(folder).world
    assert world.number == 1 and world.checkpoint.visits[0].generated


def test_a_save_holds_only_figures_and_merges_without_its_campaign(folder, home):
    saved_in_room_one(folder)
    [path] = (home / "saves").glob("*.json")
    text = path.read_text()
    assert not any(word in text for word in ("png", "Wolf", "YETI", "#332244", "player"))
    path.unlink()
    Merger(pytest.fail).add(f"saves/{path.name}", text)
    assert path.read_text() == text


def test_a_generated_room_of_a_save_has_the_campaigns_hero(folder):
    (folder / "level_1.csv").unlink()
    hero = saved_in_room_one(folder).campaign.content.player_sheet
    assert resumed(folder).world.room_state.room.content.player_sheet == hero


def test_a_save_keeps_boots_vessels_and_what_was_spent(tmp_path):
    rooms = save(tmp_path, {0: valid(0, D5="GEM", E5="BOOTS", F5="VESSEL"), 1: valid(1)})
    progress = CampaignProgress(rooms, world := World(load_campaign(rooms), 0), pytest.fail)
    until(world, lambda: world.number == 1, "right")
    world.enter(replace(world.checkpoint, inventory=world.player.inventory.paying(1)))
    progress.save()
    assert world.player.health == 12 and resumed(rooms).world.checkpoint == world.checkpoint
