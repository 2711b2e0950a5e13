"""Which folders and packs share a save, a best time and medals."""

import hashlib
import json
import shutil
import zipfile

import pytest

from editor.files.folders import copy_campaign, open_pack, remix
from editor.model.workspace import Workspace
from game.content.content import BUILT_IN
from game.dungeon.progress.campaign_progress import CampaignProgress, latest_run, save_of
from game.dungeon.progress.identity import progress_key
from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.progress.stores.bests import best_time
from game.dungeon.progress.stores.saves import stored_name
from game.dungeon.rules.world import World
from game.level.campaign.loading import load_campaign
from game.level.formats.campaign_id import ID_FILE, folder_origin, name_digest
from game.storage.paths import bundled
from tests.cli.test_commands import infame
from tests.cli.test_packs import contents, under, zipped
from tests.support.rooms import save, until, valid


def rooms(column, count=4):
    """A campaign that differs from the others in four rows of every room."""
    walls = [f"{column}{row}" for row in (2, 3, 7, 8)]
    return {n: valid(n, **dict.fromkeys([*walls, f"{'PQRS'[n]}2"], "W")) for n in range(count)}


CELLARS, TOWERS = rooms("E"), rooms("G")
FIX = {3: valid(3, M3="M")}


def play(place, to=None):
    """A new run, as far as a room or else to its win."""
    progress = CampaignProgress(place, World(load_campaign(place), seed=1), print)
    world = progress.world
    until(world, lambda: world.won if to is None else world.number == to, "right", seconds=60)
    progress.finish() if world.won else progress.save()
    progress.note_finds()
    return place


def played(place):
    return play(play(place), to=2)


def progress_of(place):
    """The saved room, whether there is a best time, and the furthest room open for medals."""
    campaign = load_campaign(place)
    saved, key = save_of(place, campaign, print), progress_key(place, campaign, print)
    reached = max(MedalBook(place, campaign, print).reached())
    return saved and saved.checkpoint.number, bool(best_time(key, "normal", print).now), reached


KEPT, NONE = (2, True, 3), (None, False, 0)


def assert_apart(first, second):
    """`first` has been played."""
    assert progress_of(second) == NONE
    play(second)
    assert progress_of(first) == KEPT


def titled(folder, title="Mill", author="Ann"):
    (folder / "campaign.toml").write_text(f'title = "{title}"\nauthor = "{author}"')
    return folder


def pack(folder, name):
    assert not infame("pack", folder, "-o", folder.parent / name, "--force").exit_code
    return folder.parent / name


def by_hand(folder, name):
    return zipped(folder.parent / name, under("levels/", contents(folder)))


@pytest.fixture
def cellars(tmp_path):
    return save(tmp_path / "cellars", CELLARS)


@pytest.mark.parametrize("send", [pack, by_hand])
@pytest.mark.parametrize("named", [titled, lambda folder: folder], ids=["titled", "untitled"])
class TestWhatIsSent:
    def test_two_campaigns_of_one_name_are_apart(self, cellars, tmp_path, send, named):
        towers = named(save(tmp_path / "towers", TOWERS))
        assert_apart(played(send(named(cellars), "a.zip")), send(towers, "b.zip"))

    def test_one_downloaded_over_another_leaves_its_progress(self, cellars, tmp_path, send, named):
        played(send(named(cellars), "a.zip"))
        towers = send(named(save(tmp_path / "towers", TOWERS)), "a.zip")
        assert latest_run(print) is None and progress_of(towers) == NONE
        play(towers)
        assert progress_of(send(cellars, "a.zip")) == KEPT

    def test_it_is_renamed_corrected_and_sent_again(self, cellars, tmp_path, send, named):
        played(send(named(cellars), "a.zip"))
        moved = cellars.rename(tmp_path / "moved")
        assert progress_of(send(moved, "b.zip")) == KEPT
        assert progress_of(send(save(moved, FIX), "c.zip")) == KEPT

    def test_a_remix_that_keeps_its_title_is_apart(self, cellars, tmp_path, send, named):
        first = played(send(named(cellars), "a.zip"))
        made = remix(open_pack(first), tmp_path / "remix", "Mill", "Ann", "Mill (Ann)", BUILT_IN)
        assert_apart(first, send(made.folder, "b.zip"))


def test_a_pack_keeps_its_progress_with_a_new_title_and_every_room_changed(cellars):
    play(pack(titled(cellars), "a.infame"), to=2)
    second = pack(save(titled(cellars, "Forge", "Bo"), TOWERS), "b.infame")
    assert progress_of(second)[0] == 2
    play(second, to=3)
    assert progress_of(cellars.parent / "a.infame")[0] == 3


def test_a_guess_at_a_correction_overwrites_nothing(cellars):
    first = played(by_hand(cellars, "a.zip"))
    second = play(by_hand(save(cellars, FIX), "b.zip"))
    assert (progress_of(first), progress_of(second)[0]) == (KEPT, None)


@pytest.mark.parametrize("has_id", [True, False])
class TestAFolder:
    @pytest.fixture(autouse=True)
    def first(self, cellars, has_id):
        played(cellars)
        if has_id:
            pack(cellars, "a.infame")

    def test_it_is_moved_and_corrected(self, cellars, tmp_path):
        assert progress_of(moved := cellars.rename(tmp_path / "moved")) == KEPT
        assert progress_of(save(moved.rename(tmp_path / "again"), FIX)) == KEPT

    def test_every_room_is_retouched(self, cellars):
        retouched = {n: room.put(room.find("K")[0], "K2") for n, room in CELLARS.items()}
        assert progress_of(save(cellars, retouched)) == KEPT

    def test_a_copy_is_apart_and_so_is_its_pack(self, cellars, tmp_path):
        copy = shutil.copytree(cellars, tmp_path / "copy")
        assert_apart(cellars, copy)
        assert_apart(played(pack(cellars, "a.infame")), pack(copy, "b.infame"))
        assert progress_of(copy)[1] and progress_of(pack(cellars, "c.infame")) == KEPT

    def test_another_takes_its_place(self, cellars, tmp_path):
        moved = cellars.rename(tmp_path / "moved")
        assert_apart(moved, save(cellars, TOWERS))


@pytest.mark.slow
def test_two_copies_of_the_bundled_campaign_are_apart(tmp_path):
    copies = [copy_campaign(Workspace(bundled("levels")), tmp_path / n).folder for n in "ab"]
    places = [*copies, *(by_hand(copy, f"{copy.name}.zip") for copy in copies)]
    assert len({progress_key(place, load_campaign(place), print) for place in places}) == 4


def test_only_a_designer_who_says_so_unpacks_the_same_campaign(cellars, tmp_path):
    sent = played(pack(cellars, "a.infame"))
    infame("unpack", sent, tmp_path / "theirs")
    assert_apart(sent, pack(tmp_path / "theirs", "b.infame"))
    shutil.rmtree(cellars)
    infame("unpack", sent, tmp_path / "mine", "--keep-id")
    assert progress_of(pack(tmp_path / "mine", "c.infame")) == KEPT


def test_a_damaged_id_is_not_replaced_unasked(cellars):
    (cellars / ID_FILE).write_text("<<<<<<<")
    result = infame("pack", cellars, "-o", cellars.parent / "a.infame")
    assert result.exit_code == 1 and f"{ID_FILE} is damaged" in result.stderr


def test_progress_outlives_the_list_of_campaigns(cellars, home):
    places = played(pack(cellars, "a.infame")), played(cellars)
    (home / "campaigns.json").unlink()
    assert list(map(progress_of, places)) == [KEPT, KEPT]


def as_released(place, home, key):
    """Play it, and put all that is stored where release 0.2 did."""
    new = progress_key(played(place), load_campaign(place), print)
    (home / "campaigns.json").unlink()
    (home / "bests.json").write_text(
        (home / "bests.json").read_text().replace(new, json.dumps(key)[1:-1])
    )
    for kind in ("medals", "saves"):
        file = (home / kind / f"{stored_name(new)}.json").rename(
            home / kind / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.json"
        )
    record = json.loads(file.read_text())
    del record["key"]
    file.write_text(json.dumps(record | ({"pack": key[5:]} if key.startswith("pack:") else {})))
    return file


def released_pack(folder, home):
    manifest, origin = load_campaign(folder).manifest, folder_origin(folder)
    with zipfile.ZipFile(path := zipped(folder.parent / "old.zip", contents(folder)), "a") as old:
        old.comment = b"" if manifest.title else b"infame:" + origin.encode()
    return path, as_released(path, home, f"pack:{name_digest(manifest, origin)}")


@pytest.mark.parametrize("won", [True, False])
class TestWhatAReleaseStored:
    def expected(self, save_file, won):
        if won:
            save_file.unlink()
        return (None, True, 3) if won else KEPT

    def test_for_a_folder(self, cellars, home, won):
        kept = self.expected(as_released(cellars, home, str(cellars)), won)
        assert progress_of(cellars) == kept

    @pytest.mark.parametrize("named", [titled, lambda folder: folder], ids=["titled", "untitled"])
    def test_for_a_pack_and_its_next_version(self, cellars, home, won, named):
        old, save_file = released_pack(named(cellars), home)
        kept = self.expected(save_file, won)
        assert progress_of(pack(save(cellars, FIX), "new.infame")) == kept == progress_of(old)

    def test_it_is_not_given_to_a_namesake_or_a_remix(self, cellars, tmp_path, home, won):
        old, save_file = released_pack(titled(cellars), home)
        kept = self.expected(save_file, won)
        made = remix(
            open_pack(old), tmp_path / "remix", "Mill", "Ann", "Mill (Ann)", BUILT_IN
        ).folder
        for other in (pack(made, "b.zip"), by_hand(titled(save(tmp_path / "t", TOWERS)), "c.zip")):
            assert progress_of(other) == NONE
            play(other)
        assert progress_of(old) == kept


def test_a_released_save_follows_a_folder_that_has_moved(cellars, tmp_path, home):
    as_released(cellars, home, str(cellars))
    assert progress_of(shutil.copytree(cellars, tmp_path / "copy")) == NONE
    assert progress_of(cellars.rename(tmp_path / "moved")) == KEPT
