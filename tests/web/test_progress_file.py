"""Progress that is saved to a file in one browser, and loaded in another."""

import json
import random
from contextlib import contextmanager
from dataclasses import replace

import pytest

from game.dungeon.analysis.challenges.attempt import HarmTaken, Score
from game.dungeon.progress.campaign_progress import CampaignProgress, save_of
from game.dungeon.progress.identity import progress_key
from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.progress.stores.bests import best_depth, best_time
from game.dungeon.progress.stores.ghosts import BestTrail, Footprint, stored_ghost
from game.dungeon.progress.stores.saves import stored_name
from game.dungeon.rules.world import World
from game.dungeon.runs.log import TryLog
from game.labyrinth.result_log import ResultLog
from game.level.campaign.loading import load_campaign
from game.level.formats.campaign_id import CampaignId
from game.level.formats.csv_text import format_room
from game.level.formats.packs import format_pack
from game.storage.paths import bundled
from game.trivia.scores import add_points, read_scores
from game.web.progress_file import format_progress, load_progress
from game.web.received import is_progress
from tests.cli.test_packs import contents
from tests.storage.test_damaged_formats import mutations, text_of
from tests.support.rooms import valid
from tests.support.runs import Friend
from tests.support.stores import SAMPLES

ROOMS = {
    f"level_{n}.csv": format_room(valid(n, **{f"{'CDEF'[n]}2": "W"})).encode() for n in range(4)
}
SAMPLE = (SAMPLES / "progress-1.json").read_bytes()
fail = pytest.fail


@pytest.fixture
def pack(tmp_path):
    (tmp_path / "a.infame").write_bytes(format_pack(ROOMS, CampaignId("a", "f")))
    return tmp_path / "a.infame"


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """What is played in the block is then loaded from a file."""

    @contextmanager
    def elsewhere():
        with monkeypatch.context() as patch:
            patch.setenv("INFAME_HOME", str(tmp_path / "elsewhere"))
            yield
            text = format_progress()
        for _ in range(2):  # The second time must add nothing.
            loaded, message = load_progress("p.json", text.encode())
            assert loaded and "left out" not in message

    return elsewhere


def reach(pack, number):
    world = World(load_campaign(pack), 1, "normal")
    progress = CampaignProgress(pack, world, fail)
    further = World(world.campaign, 1, "normal", number).checkpoint
    visits = {
        n: World(world.campaign, 1, "normal", n).checkpoint.visits[n] for n in range(number + 1)
    }
    world.enter(replace(further, visits=visits, rooms_entered=number + 1))
    progress.save()


def room_saved(pack):
    return save_of(pack, load_campaign(pack), fail).distance[0] - 1


@pytest.mark.parametrize(("here", "there"), [(0, 2), (1, 3), (3, 1)])
def test_the_further_save_is_kept(pack, elsewhere, here, there):
    reach(pack, here)
    with elsewhere():
        reach(pack, there)
    assert room_saved(pack) == max(here, there)


def test_progress_finds_its_campaign_under_another_key(pack, elsewhere, tmp_path):
    (by_hand := tmp_path / "a.zip").write_bytes(format_pack(ROOMS, None))
    reach(by_hand, 1)
    own = progress_key(pack, load_campaign(pack), fail)
    with elsewhere():
        reach(pack, 3)
        MedalBook(pack, load_campaign(pack), fail).note_run({}, gems=2)
        theirs = progress_key(pack, load_campaign(pack), fail)
        assert theirs != own
        best_time(theirs, "normal", fail).offer(500)
    assert room_saved(pack) == 3 and best_time(own, "normal", fail).now == 500
    assert MedalBook(pack, load_campaign(pack), fail).most_gems == 2


def test_the_better_of_each_result_is_kept(pack, elsewhere, home, tmp_path):
    def play(ticks, blows, depth):
        book = MedalBook(pack, load_campaign(pack), fail)
        book.note_try(0, "normal", Score(ticks, HarmTaken(blows)), None)
        best_time("a", "normal", fail).offer(ticks)
        best_depth("normal", fail).offer(depth)
        trail = [Footprint(0, 0, "up", False)] * (ticks // 3)
        stored_ghost("a/b", fail).change(lambda _: BestTrail(ticks, trail))

    play(ticks=90, blows=2, depth=7)
    add_points(home / "punti.txt", "Ada", 5)
    with elsewhere():
        play(ticks=120, blows=0, depth=9)
        add_points(tmp_path / "elsewhere/punti.txt", "ada", 3)
        add_points(tmp_path / "elsewhere/punti.txt", "Bo", 4)
    best = MedalBook(pack, load_campaign(pack), fail).standing(0, "normal").best
    assert best == Score(90, HarmTaken(0)) and stored_ghost("a/b", fail).read().ticks == 90
    assert (best_time("a", "normal", fail).now, best_depth("normal", fail).now) == (90, 9)
    assert read_scores(home / "punti.txt") == [("Ada", 5), ("Bo", 4)]


def test_a_released_file(home):
    for _ in range(2):
        assert "left out" not in load_progress("p.json", SAMPLE)[1]
    assert json.loads(format_progress())["files"].keys() == json.loads(SAMPLE)["files"].keys()
    (log := ResultLog()).sync()
    assert len(log.results) == len((SAMPLES / "labyrinth-1.jsonl").read_text().splitlines()) - 1
    assert read_scores(home / "punti.txt") == read_scores(SAMPLES / "punti.txt")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_file_that_a_text_editor_saved_again_still_loads(home, encoding):
    data = ("\r\n" * 20 + json.dumps(json.loads(SAMPLE), indent=2)).encode(encoding)
    assert is_progress("progress.txt", data[:200]) and load_progress("p", data)[0]
    assert (home / "saves/bundled.json").exists()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "line 1"),
        (SAMPLE[:-9], "line 1"),
        (b"\xff\0\1", "not text"),
        ((SAMPLES / "settings-1.json").read_bytes(), "another kind of file"),
        (b'{"version": 2, "format": "infame-progress"}', "later release"),
        (b'{"version": 1, "format": "infame-progress", "files": {"a": 1}}', '"files" must be'),
        (bytes((32 << 20) + 1), "over 32 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_changes_nothing(home, data, cause):
    loaded, message = load_progress("p.json", data)
    assert not loaded and message.startswith("p.json") and cause in message and not contents(home)


def with_files(files):
    return json.dumps({"version": 1, "format": "infame-progress", "files": files}).encode()


@pytest.mark.parametrize(
    "name", ["../medals/a.json", "medals/../a.json", "/medals/a.json", "settings.json", "saves/.."]
)
def test_a_file_chooses_no_path(home, name):
    _, message = load_progress("p", with_files({name: (SAMPLES / "medals-1.json").read_text()}))
    assert "1 part was left out" in message and not contents(home)


def test_a_file_cannot_give_one_campaign_the_key_of_another(pack, elsewhere, tmp_path):
    with elsewhere():
        key = progress_key(pack, load_campaign(pack), fail)
        seen = tmp_path / "elsewhere/campaigns.json"
        seen.write_text(seen.read_text().replace(key, "bundled"))
    assert progress_key(pack, load_campaign(pack), fail) == key


def test_a_damaged_part_is_left_out_and_spoils_nothing(home):
    load_progress("p", SAMPLE)
    before, files = contents(home), json.loads(SAMPLE)["files"]
    for name in [name for name in files if name.endswith(".json")]:
        every = list(mutations(json.loads(files[name])))
        for changed in random.Random(1).sample(every, min(len(every), 40)):
            assert load_progress("p", with_files({name: text_of(changed)}))[0]
    assert "left out" not in load_progress("p", format_progress().encode())[1]
    assert contents(home).keys() >= before.keys() and not list(home.rglob("*.damaged"))


@pytest.mark.parametrize(
    "files",
    [
        {"saves/again.json": json.loads(SAMPLE)["files"]["saves/bundled.json"]},
        {"punti.txt": f"{'a' * 33} 1"},
    ],
    ids=["a save under another name", "a long nickname"],
)
def test_a_part_that_could_be_repeated_until_the_page_hangs_is_left_out(home, files):
    assert "1 part was left out" in load_progress("p", with_files(files))[1]
    assert not contents(home)


def test_a_file_brings_only_so_many_campaigns_and_keys_for_one(home):
    def seen(key, names):
        common = {"place": "/a", "is_pack": True, "rooms": []}
        rows = [{"key": f"{key}{n}", "name": str(name), **common} for n, name in enumerate(names)]
        return {"campaigns.json": json.dumps({"version": 1, "campaigns": rows})}

    load_progress("p", with_files(seen("here", range(1001))))
    assert len(json.loads((home / "campaigns.json").read_text())["campaigns"]) == 1000
    book = (SAMPLES / "medals-1.json").read_text()
    medals = {f"medals/{stored_name(f'there{n}')}.json": book for n in range(11)}
    load_progress("p", with_files(seen("there", [1] * 11) | medals))
    stored = {path.stem for path in home.glob("medals/*.json")}
    assert stored == {stored_name("here1"), stored_name("there10")}


def log_of(pack):
    return TryLog(MedalBook(pack, load_campaign(pack), fail), fail)


def test_tries_go_with_it_and_count_once(pack, elsewhere, home, tmp_path):
    (by_hand := tmp_path / "a.zip").write_bytes(format_pack(ROOMS, None))
    Friend(home, by_hand).play("up:3").log.save()
    with elsewhere():
        friend = Friend(tmp_path / "elsewhere", pack).play("down:5").sit().play("left:7")
        friend.send(tmp_path / "sent.runs", "Ada")
    assert {each.inputs for each in log_of(pack).tries()} == {"up:3", "down:5", "left:7"}
    assert len(log_of(pack).tries()) == 3 and log_of(pack).sender() == friend.log.sender()


def test_only_the_latest_tries_are_saved_if_they_are_too_many(pack, home, monkeypatch):
    Friend(home, pack).play("down:5").sit().play("left:7").log.save()
    _, latest = sorted(home.glob("tries/*/*.runs"))
    monkeypatch.setattr("game.web.progress_tries._MOST_BYTES", latest.stat().st_size)
    saved = [name for name in json.loads(format_progress())["files"] if name.startswith("tries")]
    assert saved == [latest.relative_to(home).as_posix()]


@pytest.mark.parametrize(
    "name", ["a/00000000-01234567.runs", "a/sender.json", "../sender.json", "a/other.txt"]
)
def test_damaged_or_misplaced_tries_are_left_out(home, name):
    assert "1 part was left out" in load_progress("p", with_files({f"tries/{name}": "{}"}))[1]
    assert not contents(home)


def test_a_stored_file_with_tries(home):
    assert "left out" not in load_progress("p", (SAMPLES / "progress-1-tries.json").read_bytes())[1]
    assert [each.inputs for each in log_of(bundled("levels")).tries()] == ["down:5"]
