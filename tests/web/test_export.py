"""`infame web`, with a runtime of a few bytes where its content does not matter."""

import errno
import gzip
import os
import re
import shutil
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from game.level.campaign.loading import load_campaign
from game.level.formats.packs import read_pack
from game.storage.paths import bundled
from game.web import archive
from game.web.runtime import LICENCES
from game.web.zips import unzipped, zipped
from tests.cli.test_commands import infame
from tests.cli.test_packs import contents
from tests.support.programs import link
from tests.support.rooms import save, valid


@pytest.fixture
def rooms(tmp_path, monkeypatch):
    runtime = {"game.bin": b"the game", "emscripten.bin": b"", LICENCES: b"MIT"}
    monkeypatch.setattr("game.web.site.runtime_files", lambda _: runtime)
    return save(tmp_path / "private name", {0: valid(0), 1: valid(1)})


def test_the_target_s_suffix_chooses_a_folder_a_zip_or_one_file(rooms, tmp_path):
    for name in ("new/site", "site.zip", "site.HTML"):
        assert infame("web", rooms, "-o", tmp_path / name).exit_code == 0
    files = contents(tmp_path / "new/site")
    assert {"index.html", "game.bin", "campaign.infame", "sounds/hit.mp3"} <= files.keys()
    assert unzipped((tmp_path / "site.zip").read_bytes()) == files and len(files) < 1000
    addresses = re.findall(r'"address": "(.{5})', (tmp_path / "site.HTML").read_text("utf-8"))
    assert addresses == ["data:"] * (len(files) - 1)
    assert read_pack(tmp_path / "new/site/campaign.infame").files.keys() == {
        "level_0.csv",
        "level_1.csv",
    }


def test_a_pack_gives_the_page_that_its_folder_does(rooms, tmp_path):
    infame("pack", rooms, "-o", pack := tmp_path / "a.infame")
    infame("web", rooms, "-o", tmp_path / "one")
    infame("web", pack, "-o", tmp_path / "other")
    assert contents(tmp_path / "one") == contents(tmp_path / "other")


@pytest.mark.parametrize("name", ["page.html", "page.zip", "page", "site/game.bin"])
def test_nothing_is_replaced_without_force(rooms, tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    result = infame("web", rooms, "-o", tmp_path / name.partition("/")[0])
    assert result.exit_code == 1 and "--force" in result.stderr
    assert (tmp_path / name).read_text() == "mine" and not list(tmp_path.rglob("index.html"))


def test_force_on_a_folder_deletes_nothing_and_keeps_what_it_replaces(rooms, home):
    (rooms / "sounds").mkdir()
    for name in ("index.html", "notes.txt", "sounds/song.mp3"):
        (rooms / name).write_text("mine")
    before = contents(rooms)
    result = infame("web", rooms, "-o", rooms, "--force")
    [backup] = (home / "replaced").iterdir()
    assert str(backup) in result.stdout and contents(backup) == {"index.html": b"mine"}
    del before["index.html"]
    assert contents(rooms).items() > before.items()
    assert b"<title>Infame" in (rooms / "index.html").read_bytes()


@pytest.mark.parametrize("name", ["mine.zip", "mine.html"])
def test_force_on_a_file_keeps_a_copy_unless_it_is_an_earlier_page(rooms, tmp_path, home, name):
    (tmp_path / name).write_text("mine")
    for wall in ("C3", "D3"):
        save(rooms, {1: valid(1, **{wall: "W"})})
        assert infame("web", rooms, "-o", tmp_path / name, "--force").exit_code == 0
    [backup] = (home / "replaced").iterdir()
    assert contents(backup) == {name: b"mine"}


@pytest.mark.parametrize("name", ["mine.zip", "mine.html"])
def test_force_keeps_a_file_that_only_holds_or_mentions_a_page(rooms, tmp_path, home, name):
    infame("web", rooms, "-o", target := tmp_path / name)
    mine = b"<!doctype html>Notes on emscripten.bin"
    if name.endswith(".zip"):
        mine = zipped(unzipped(target.read_bytes()) | {"notes.txt": b"mine"})
    target.write_bytes(mine)
    assert infame("web", rooms, "-o", target, "--force").exit_code == 0
    assert [contents(backup) for backup in (home / "replaced").iterdir()] == [{name: mine}]


@pytest.mark.parametrize(("name", "target"), [("index.html", "diary"), ("sounds", ".")])
def test_force_writes_through_no_link(rooms, tmp_path, name, target):
    (site := tmp_path / "site").mkdir()
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (elsewhere / "diary").write_text("mine")
    link(site / name, elsewhere / target)
    result = infame("web", rooms, "-o", site, "--force")
    assert result.exit_code == 1 and "is a link" in result.stderr
    assert contents(elsewhere) == {"diary": b"mine"} and [*site.iterdir()] == [site / name]


def test_a_full_disk_leaves_the_old_page_whole(rooms, tmp_path, monkeypatch):
    infame("web", rooms, "-o", site := tmp_path / "site")
    before, room_for = contents(site), iter(range(20))
    save(rooms, {1: valid(1, C3="W")})

    def fsync(_):
        if next(room_for, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    monkeypatch.setattr("game.web.site.runtime_files", lambda _: {"game.bin": b"a new release"})
    result = infame("web", rooms, "-o", site, "--force")
    assert result.exit_code == 1 and "No space" in result.stderr and contents(site) == before


def test_nothing_else_in_the_campaign_s_folder_goes_into_the_page(rooms, tmp_path):
    for name in ("notes.txt", "level_0.csv.bak", ".env"):
        (rooms / name).write_text("a secret")
    infame("web", rooms, "-o", tmp_path / "site")
    files = contents(tmp_path / "site")
    everything = repr([files, unzipped(files["campaign.infame"])])
    assert not re.search(f"a secret|private name|{tmp_path.name}", everything)


def test_nothing_else_in_a_checkout_goes_into_the_page(tmp_path, monkeypatch):
    shutil.copytree(bundled("levels"), tmp_path / "levels")
    (tmp_path / "assets/sheets").mkdir(parents=True)
    for name in ("levels/notes.txt", "levels/level_0.csv.bak", "assets/sheets/.draft.png"):
        (tmp_path / name).write_text("a secret")
    monkeypatch.setattr(archive, "bundled", tmp_path.joinpath)
    files = archive.game_files()
    assert "levels/level_0.csv" in files and b"a secret" not in files.values()
    pictures = load_campaign(bundled("levels")).content.own.files
    assert pictures and all(files[f"levels/{path}"] == data for path, data in pictures.items())


def test_the_real_runtime_names_no_path_of_this_computer_and_has_its_licences(site):
    parts = site.site.parts
    code = b"".join(gzip.decompress(parts[name]) for name in ("game.bin", "stdlib.bin"))
    for path in (Path(archive.__file__).parent, Path(sys.prefix, "lib"), Path.home() / ".cache"):
        assert os.fsencode(path) not in code
    sections = re.findall(r"(.+)\n=+\n\n", parts[LICENCES].decode("utf-8-sig"))
    assert {"infame", "msgspec", "pyodide", "python", *archive.LIBRARIES} <= set(sections)


def test_a_title_stays_text(rooms, tmp_path):
    (rooms / "campaign.toml").write_text('title = "</title><script>$x</script>"')
    infame("web", rooms, "-o", tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text("utf-8")
    assert page.count("&lt;/title&gt;&lt;script&gt;$x") == 2 and "<script>$x" not in page


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ([], 2, "-o TARGET"),
        (["-o", "site", "--port", 80], 2, "--serve"),
        (["missing", "-o", "site"], 1, "missing"),
        (["private name/level_0.csv", "-o", "site"], 1, "is one file"),
    ],
)
def test_wrong_use_writes_nothing(rooms, tmp_path, monkeypatch, words, status, message):
    monkeypatch.chdir(tmp_path)
    result = infame("web", *words)
    assert (result.exit_code, message in result.stderr) == (status, True)
    assert not (tmp_path / "site").exists()


def test_the_server_gives_only_the_page_and_only_under_its_own_names(serve):
    port = urlsplit(serve({"index.html": b"page"})).port

    def status(path, host):
        connection = HTTPConnection("127.0.0.1", port)
        connection.request("GET", path, headers={"Host": f"{host}:{port}"})
        with connection.getresponse() as response:
            return response.status

    assert status("/?again", "127.0.0.1") == status("/index.html", "localhost") == 200
    assert status("/pyproject.toml", "127.0.0.1") == status("/", "example.org") == 404


def test_a_port_that_is_in_use_is_named(rooms):
    with socket.create_server(("127.0.0.1", 0)) as other:
        result = infame("web", rooms, "--serve", "--port", port := other.getsockname()[1])
    assert result.exit_code == 1 and f"Port {port} cannot be used" in result.stderr


@pytest.mark.slow
def test_serve_prints_its_address_and_writes_nothing(site, rooms, tmp_path):
    (empty := tmp_path / "empty").mkdir()
    command = [sys.executable, "-m", "game", "web", rooms, "--serve", "--port", "0"]
    with subprocess.Popen(command, cwd=empty, stdout=subprocess.PIPE, text=True) as server:
        try:
            [address] = re.findall(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())
            with urlopen(f"{address}campaign.infame") as response:
                assert unzipped(response.read()).keys() == {"level_0.csv", "level_1.csv"}
        finally:
            server.terminate()
    assert not any(empty.iterdir())
