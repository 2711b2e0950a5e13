import json
import zipfile

import pytest

from game.level.campaign import load_campaign
from game.level.csv_text import format_room
from tests.cli.test_commands import infame
from tests.support.programs import link
from tests.support.rooms import save, valid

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
    pack, own = tmp_path / "mine.infame", FILES | {"clears/level_1.replay": b"\xff"}
    assert infame("pack", folder, "-o", pack).output == f"Wrote {pack}: 2 rooms.\n"
    assert zipfile.ZipFile(pack).namelist() == list(own)
    assert not infame("unpack", pack, tmp_path / "new" / "copy").exit_code
    assert contents(tmp_path / "new" / "copy") == own


def test_nothing_is_replaced_without_force(folder, tmp_path):
    pack = zipped(tmp_path / "b.infame", {"level_0.csv": b"new"})
    for command in (("unpack", pack, folder), ("pack", folder, "-o", pack)):
        result = infame(*command)
        assert result.exit_code == 1 and "--force" in result.stderr and contents(folder) == FILES
    assert "kept 2 files" in infame("unpack", pack, folder, "--force").stderr
    assert contents(folder) == FILES | {"level_0.csv": b"new"}
    assert "it has 1 error" in infame("pack", folder, "-o", pack, "--force").stderr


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
    "is not a ZIP file": lambda path: path.write_text("<html>"),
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


def test_a_pack_is_known_by_its_title_and_author_or_else_by_its_folder(folder, tmp_path):
    def identity(source, name):
        assert not infame("pack", source, "-o", tmp_path / name).exit_code
        return load_campaign(tmp_path / name).identity

    first = identity(folder, "1.infame")
    assert first == load_campaign(zipped(tmp_path / "by-hand.zip", under("x/"))).identity
    (folder / "campaign.toml").write_text('title = "Città"\nauthor = "Al"', "utf-8")
    assert identity(folder, "2.infame") != first
    (folder / "campaign.toml").unlink()
    untitled = identity(folder, "3.infame")
    assert untitled == identity(save(folder, {2: valid(2)}), "4.infame")
    assert untitled != identity(save(tmp_path / "other" / "mine", {0: valid(0)}), "5.infame")
