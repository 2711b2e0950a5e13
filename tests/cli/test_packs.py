import json
import os
import zipfile

import pytest

from game.content.content import BUILT_IN
from game.dungeon.analysis.clear_files import clear_name, write_clear
from game.dungeon.analysis.clears import clear_from
from game.dungeon.analysis.course import courses
from game.dungeon.analysis.proof import rerun_clear
from game.dungeon.replay.files import parse_replay
from game.dungeon.replay.replay import record
from game.dungeon.rules.world import World
from game.level.campaign.loading import load_campaign
from game.level.formats.csv_text import format_room
from game.level.formats.packs import read_pack
from tests.cli.test_commands import infame
from tests.support.programs import link
from tests.support.rooms import keys, save, valid

ROOMS = {f"level_{n}.csv": format_room(valid(n)).encode() for n in range(2)}
FILES = ROOMS | {"campaign.toml": 'title = "Città" # mine\nauthor = "Zoë"\n'.encode()}


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def under(top, files=FILES):
    return {top + name: content for name, content in files.items()}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def folder(tmp_path):
    assert not infame("unpack", zipped(tmp_path / "a.zip", FILES), tmp_path / "mine").exit_code
    return tmp_path / "mine"


def test_a_pack_holds_the_campaigns_own_files_and_unpacks_to_the_same(folder, tmp_path):
    (folder / "clears").mkdir()
    for name in ("clears/level_1.replay", "clears/notes.txt", "diary.txt", "level_0.csv.bak"):
        (folder / name).write_bytes(b"\xff")
    result = infame("pack", folder, "-o", pack := tmp_path / "mine.infame")
    assert result.stdout == f"Wrote {pack}: 2 rooms.\n" and "level_1.replay" in result.stderr
    assert zipfile.ZipFile(pack).namelist() == list(FILES)
    assert not infame("unpack", pack, tmp_path / "new" / "copy").exit_code
    assert contents(tmp_path / "new" / "copy") == FILES
    assert not infame("pack", folder, "-o", again := tmp_path / "again.infame").exit_code
    assert again.read_bytes() == pack.read_bytes()


def test_nothing_is_replaced_without_force_and_nothing_is_lost_with_it(folder, tmp_path, home):
    pack = zipped(tmp_path / "b.infame", {"level_0.csv": b"new"})
    for command in (("unpack", pack, folder), ("pack", folder, "-o", pack)):
        result = infame(*command)
        assert result.exit_code == 1 and "--force" in result.stderr and contents(folder) == FILES
    infame("pack", folder, "-o", tmp_path / "first.infame")
    before, output = contents(folder), infame("unpack", pack, folder, "--force").stdout
    [backup] = (home / "replaced").iterdir()
    assert str(backup) in output and contents(backup) == before
    assert contents(folder) == {"level_0.csv": b"new"}
    assert "it has 1 error" in infame("pack", folder, "-o", pack, "--force").stderr


def test_generating_over_rooms_keeps_copies_of_them(folder, home):
    assert not infame("generate", folder, "--count", 1, "--force").exit_code
    assert contents(next((home / "replaced").iterdir())) == {"level_0.csv": ROOMS["level_0.csv"]}


def packed_clears(folder, tmp_path):
    """Each clear in a new pack of `folder`, which must verify and still prove its room."""
    result = infame("pack", folder, "-o", pack := tmp_path / "sent.infame", "--force")
    assert not result.exit_code
    files = read_pack(pack).files
    clears = {name: parse_replay(files[name], pack, BUILT_IN) for name in files if "/" in name}
    for clear in clears.values():
        way = courses(load_campaign(pack), "normal")[clear.number]
        assert clear.rerun().agrees_with(clear) and rerun_clear(way, way.crossings[0], [clear])
    return clears


def win(folder, number, name=None):
    world = World(load_campaign(folder), 0, number=number)
    world.come_in_as_the_campaign_does()
    clear = clear_from(record(world, [keys("right")] * 400))
    write_clear(folder, name or clear_name(clear), clear)


def test_a_packed_clear_holds_nothing_that_the_campaign_no_longer_has(folder, tmp_path):
    save(folder, {1: (secret := valid(1, C2="GEM"))})
    (folder / "campaign.toml").write_text('title = "Old"\n[names]\n1 = "Secret"')
    win(folder, 0), win(folder, 1)
    (folder / "campaign.toml").write_text('title = "New"')
    (folder / "level_1.csv").unlink()
    [clear] = packed_clears(folder, tmp_path).values()
    assert (clear.number, clear.manifest.title, clear.manifest.names) == (0, "New", {})
    assert secret not in [visit.room for visit in clear.rooms.values()]


@pytest.mark.parametrize("name", ["città", "citta\u0300", "l'ultima!", "勝ち", "a?b", "nul"])
def test_a_clear_is_packed_whatever_its_name(folder, tmp_path, name):
    portable = name not in ("a?b", "nul")
    if not portable and os.name == "nt":
        pytest.skip("Windows has no such file")
    win(folder, 0, path := f"clears/{name}.replay")
    [packed] = packed_clears(folder, tmp_path)
    assert (packed == path) == portable


@pytest.mark.parametrize(
    "files",
    [
        FILES,
        under("./"),
        {"Città/": b"", **under("Città/"), "Città/desktop.ini": b"x", "Città/Thumbs.db": b"\0"},
        under("mine\\"),
        under("mine/") | under("__MACOSX/mine/._") | {"mine/.DS_Store": b"\0"},
        under("project/levels/") | under("project/levels/old/", {"level_0.csv": b"x"}),
    ],
    ids=["flat", "dot", "explorer", "powershell", "finder", "nested"],
)
def test_every_command_reads_a_zip_as_it_does_the_folder(folder, tmp_path, files):
    pack = zipped(tmp_path / "Mine.ZIP", files)
    for command, *options in (("check", "--json"), ("simulate", "--input", "right:5")):
        assert infame(command, pack, *options).output == infame(command, folder, *options).output
    assert load_campaign(pack).manifest == load_campaign(folder).manifest


@pytest.mark.slow
def test_a_pack_is_proved_and_drawn(folder, tmp_path):
    pack = zipped(tmp_path / "one.infame", {"level_0.csv": ROOMS["level_0.csv"]})
    report = json.loads(infame("prove", pack, "--json", "--no-rating").stdout)
    assert report["campaign"]["verdict"] == "proved"
    assert not infame("render", pack, "-o", tmp_path / "map.png").exit_code


def test_check_names_the_file_inside_the_pack(tmp_path):
    pack = zipped(tmp_path / "a.zip", FILES | {"level_1.csv": b"W", "2.csv": b""})
    output = infame("check", pack).stdout
    assert f"{pack / 'level_1.csv'}: error" in output and "Rename it level_2.csv" in output


def test_nothing_lands_outside_the_target(tmp_path):
    ways = ("../", "/", "..\\", "clears/../../", "clears/C:", "clears/nul.")
    strays = {way + name: b"x" for way in ways for name in ("level_5.csv", "a.replay")}
    (home := tmp_path / "home").mkdir()
    assert not infame("unpack", zipped(tmp_path / "a.zip", FILES | strays), home / "to").exit_code
    assert contents(home) == under("to/")


@pytest.mark.parametrize("name", ["level_0.csv", "clears"])
def test_no_link_is_written_through_and_no_private_file_is_packed(folder, tmp_path, name):
    private = save(tmp_path / "private", {})
    (private / "a.replay").write_bytes(b"secret")
    (folder / name).unlink(missing_ok=True)
    link(folder / name, private if name == "clears" else private / "a.replay")
    pack = zipped(tmp_path / "b.zip", FILES | {"clears/a.replay": b"x"})
    assert "is a link" in infame("unpack", pack, folder, "--force").stderr
    assert contents(private) == {"a.replay": b"secret"}
    assert not infame("pack", folder, "-o", pack, "--force").exit_code
    with zipfile.ZipFile(pack) as archive:
        assert b"secret" not in b"".join(map(archive.read, archive.namelist()))


def altered(change):
    def make(path):
        path.write_bytes(change(zipped(path, FILES, zipfile.ZIP_STORED).read_bytes()))

    return make


REFUSED = {
    "is not a ZIP file": lambda path: path.write_text("hello"),
    "was cut short": altered(lambda data: data[:-30]),
    "is damaged": altered(lambda data: data.replace(b",B,", b",K,")),
    "has a password": altered(lambda data: data.replace(b"\x14\0\0\0\0\0", b"\x14\0\1\0\0\0")),
    "over 50,000 files": altered(lambda data: b"PK\1\2" * 50_001 + data),
    "usual way": lambda path: zipped(path, FILES, zipfile.ZIP_BZIP2),
    "holds no level_N.csv": lambda path: zipped(path, {"a.txt": b""}),
    'Take "a.infame" out': lambda path: zipped(path, {"a.infame": b""}),
    '"a/" and "b/"': lambda path: zipped(path, under("a/") | under("b/")),
    '"LEVEL_0.csv" twice': lambda path: zipped(path, FILES | {"LEVEL_0.csv": b""}),
    "is over 1 MiB": lambda path: zipped(path, {"level_0.csv": bytes(2**20 + 1)}),
    "over 32 MiB": lambda path: zipped(path, {f"level_{n}.csv": bytes(2**20) for n in range(33)}),
    "cannot be opened": lambda path: None,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_pack_is_refused_with_its_cause(tmp_path, cause):
    REFUSED[cause](pack := tmp_path / "a.infame")
    for command in (("unpack", pack, tmp_path / "to"), ("check", pack), ("play", pack)):
        result = infame(*command)
        assert result.exit_code == 1 and cause in result.output and str(pack) in result.output
    assert not (tmp_path / "to").exists()


def test_unpack_names_a_file_that_it_leaves_out_for_its_name(tmp_path):
    pack = zipped(tmp_path / "a.zip", ROOMS | {"campaign.toml.txt": b'title = "Mill"'})
    assert "campaign.toml.txt" in infame("unpack", pack, tmp_path / "to").stderr
