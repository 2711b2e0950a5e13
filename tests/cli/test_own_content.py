"""Packs, links and the commands, on a campaign that has its own content."""

import json
import os
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from PIL import Image

from editor.files.folders import copy_campaign, remix
from editor.model.errors import EditorError
from editor.model.workspace import Workspace
from game.content.content import BUILT_IN
from game.dungeon.analysis.rating import rate
from game.dungeon.analysis.suggestions import search
from game.dungeon.analysis.suggestions.room_facts import Idea
from game.dungeon.analysis.suggestions.searcher import Progress, Suggestion
from game.level import check_room, generate_room, read_room
from game.level.campaign.loading import load_campaign
from game.level.formats.packs import format_pack, read_pack
from game.web import received
from game.web.links import format_fragment
from game.web.zips import unzipped
from tests.cli.test_commands import infame
from tests.cli.test_packs import contents, under, zipped
from tests.support.own_campaign import (
    FILES,
    HERO,
    PICTURES,
    WOLF,
    YETI,
    edited,
    frame,
    noise,
    write_moor,
)
from tests.support.programs import link
from tests.support.rooms import save, valid
from tests.web.test_links import PLAYER, made_up, temporary_folder  # noqa: F401


@pytest.fixture
def folder(tmp_path):
    return write_moor(tmp_path / "moor")


def packed(folder):
    pack = folder.with_suffix(".infame")
    assert not infame("pack", folder, "-o", pack, "--force").exit_code
    return pack


def test_a_pack_holds_just_the_declared_pictures_and_unpacks_to_the_same(folder, tmp_path):
    write_moor(folder, {"art/sketch.png": frame(0, 0, 0)})
    pack = packed(folder)
    assert unzipped(pack.read_bytes()) == FILES
    assert load_campaign(pack).content == load_campaign(folder).content
    assert not infame("unpack", pack, tmp_path / "copy").exit_code
    assert contents(tmp_path / "copy") == FILES
    infame("pack", pack, "-o", again := tmp_path / "again.infame")
    assert again.read_bytes() == pack.read_bytes()


@pytest.mark.parametrize(
    "spelling",
    [str.upper, lambda name: unicodedata.normalize("NFD", name), lambda n: n.replace("/", "\\")],
)
def test_a_zip_made_by_hand_gives_the_declared_pictures_alone(tmp_path, spelling):
    files = {spelling(name) if name in PICTURES else name: data for name, data in FILES.items()}
    files["screenshot.png"] = bytes(2 << 20)
    assert read_pack(zipped(tmp_path / "a.zip", under("My moor/", files))).files == FILES


def test_a_zip_from_macos_has_its_names_in_utf_8_without_saying_so(tmp_path):
    path = zipped(tmp_path / "a.zip", {n.replace("è", "@@"): data for n, data in FILES.items()})
    path.write_bytes(path.read_bytes().replace(b"lupo @@", "lupo è".encode()))
    assert read_pack(path).files == FILES


def test_a_picture_in_a_pack_has_the_limits_of_one_in_a_folder(tmp_path):
    path = tmp_path / "a.zip"
    large = infame("check", zipped(path, FILES | {HERO: bytes(300_000)}))
    assert '"hero.png" is over 256 KiB' in large.stdout
    assert "over 1 MiB" in infame("check", zipped(path, FILES | {HERO: bytes(2 << 20)})).stdout


@pytest.mark.parametrize("path", ["../x.png", "/x.png", "C:/x.png", ".. /x.png", "a/nul.png"])
def test_no_picture_is_unpacked_outside_the_folder_or_under_a_name_that_windows_keeps(
    tmp_path, path
):
    settings = FILES["campaign.toml"].replace(HERO.encode(), path.encode())
    pack = zipped(tmp_path / "a.zip", FILES | {"campaign.toml": settings, path: PICTURES[HERO]})
    assert not infame("unpack", pack, tmp_path / "in" / "copy").exit_code
    pictures = {name for name in contents(tmp_path) if name.endswith(".png")}
    assert pictures == {f"in/copy/{WOLF}", f"in/copy/{YETI}"}
    assert "[bad-content]" in infame("check", pack).stdout


def test_a_private_file_is_never_sent_as_a_picture(folder, tmp_path):
    write_moor(tmp_path, {"private.png": frame(1, 1, 1), f"moor/{YETI}": b"My diary"})
    (folder / HERO).unlink()
    link(folder / HERO, tmp_path / "private.png")
    assert FILES.keys() - read_pack(packed(folder)).files.keys() == {HERO, YETI}


def test_no_picture_is_unpacked_through_a_link(folder, tmp_path):
    for name in ("copy/art", "elsewhere"):
        (tmp_path / name).mkdir(parents=True)
    link(tmp_path / "copy/art/beasts", tmp_path / "elsewhere")
    assert infame("unpack", packed(folder), tmp_path / "copy", "--force").exit_code == 1
    assert not contents(tmp_path / "elsewhere")


def test_someones_picture_is_replaced_only_by_force_and_then_kept(folder, tmp_path, home):
    pack, theirs = packed(folder), {WOLF: frame(9, 9, 9)}
    target = write_moor(tmp_path / "theirs", theirs)
    assert "--force" in infame("unpack", pack, target).stderr
    with pytest.raises(EditorError, match="already holds art/beasts"):
        remix(read_pack(pack), target, "", "", "Moor", BUILT_IN)
    with pytest.raises(EditorError, match="already holds art/beasts"):
        copy_campaign(Workspace(folder), target)
    assert contents(target) == theirs
    assert not infame("unpack", pack, target, "--force").exit_code
    assert contents(next((home / "replaced").iterdir())) == theirs


@pytest.mark.slow
def test_a_picture_with_an_accent_is_unpacked_and_found_in_an_ascii_locale(folder, tmp_path):
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for command in (("unpack", packed(folder), tmp_path / "copy"), ("check", tmp_path / "copy")):
        subprocess.run([sys.executable, "-m", "game", *command], env=env, check=True)
    assert contents(tmp_path / "copy") == FILES


def test_a_remix_and_a_copy_have_the_content_and_the_comments(folder, tmp_path):
    remix(read_pack(packed(folder)), tmp_path / "remix", "Mine", "Me", "Moor", BUILT_IN)
    copy_campaign(Workspace(folder), tmp_path / "copy")
    for each in (tmp_path / "remix", tmp_path / "copy"):
        assert load_campaign(each).levels[0].room == load_campaign(folder).levels[0].room
        assert b"# Mind the teeth." in (each / "campaign.toml").read_bytes()


def test_a_link_holds_the_pictures(folder):
    fragment = infame("link", folder, "--player", PLAYER).stdout.strip().partition("#")[2]
    assert read_pack(Path(received.from_link(fragment)["path"])).files == FILES


def test_a_link_asks_for_a_newer_page_only_if_it_needs_one(folder, tmp_path):
    def start(source):
        return format_fragment(packed(source).read_bytes())[:6]

    assert start(folder) == start(save(tmp_path / "a", {0: valid(0, C3="SIGN")})) == "play2="
    assert start(save(tmp_path / "b", {0: valid(0, C3="KEY")})) == "play1="


def test_a_link_says_when_it_is_the_pictures_that_make_it_too_long(folder):
    write_moor(folder, {name: noise(name, 220, 220) for name in (WOLF, YETI)})
    result = infame("link", folder, "--player", PLAYER)
    assert result.exit_code == 1 and not result.stdout
    assert re.search("they take 3[78]. KiB, and there is room for 36. KiB", result.stderr)


def test_a_received_link_keeps_only_declared_pictures_and_checks_them():
    strays = dict.fromkeys(("../x.png", "other.png", "x.py"), PICTURES[HERO])
    files = FILES | {HERO: PICTURES[HERO][:60]}
    path = Path(received.from_link(made_up((b"", files | strays)))["path"])
    assert path.read_bytes() == format_pack(read_pack(path).files, None)
    assert unzipped(path.read_bytes()) == files
    assert [fault.setting for fault in load_campaign(path).content.faults] == ["picture"]


@pytest.mark.parametrize("source", ["moor", "moor.infame", "moor/level_0.csv", "moor/draft.csv"])
def test_each_command_knows_the_own_tokens(folder, tmp_path, source):
    packed(folder)
    path = tmp_path / source
    if source.endswith("draft.csv"):
        path.write_bytes(FILES["level_0.csv"])
    assert not infame("check", path).exit_code
    assert "TAR is an extension" in infame("check", path, "--portable").stdout
    state = json.loads(infame("simulate", path, "--input", "wait:1").stdout.splitlines()[-1])
    assert not state["generated"] and state["actors"][1]["kind"] == "CUB"
    assert not infame("render", path, "-o", tmp_path / "a.png").exit_code
    with Image.open(tmp_path / "a.png") as image:
        assert (0, 250, 250) in {colour for _, colour in image.convert("RGB").getcolors(1 << 20)}


def test_a_variation_can_be_checked_where_it_is_written(folder, tmp_path, monkeypatch):
    def suggest(request, _):
        rating = rate(request.course, range(1))
        idea, room = Idea("Add one.", {}), request.course.room.put((7, 2), "WOLF")
        return [Progress(1, None, (Suggestion("enemies", idea, room, rating),))]

    monkeypatch.setattr(search, "suggest", suggest)
    for name in ("level_0.csv", "level_1.csv"):
        result = infame("suggest", folder / name, "--harder", "-o", tmp_path / "ideas", "--json")
        assert not result.exit_code and not infame("check", tmp_path / "ideas/1" / name).exit_code
    assert load_campaign(tmp_path / "ideas/1").content == load_campaign(folder).content


def test_the_public_names_know_a_folders_own_tokens(folder):
    (folder / "campaign.toml").rename(folder / "Campaign.TOML")
    room = read_room(folder / "level_1.csv").put((3, 3), "wolf")
    assert room[3, 3] == "WOLF" and check_room(room, 1) == []


def test_a_file_that_uses_a_wrong_declaration_says_so(folder):
    edited(folder, "pace = 0.2", "pace = 7")
    assert "[tiles.TAR] pace must be" in infame("check", folder / "level_0.csv").stdout


def test_a_file_is_judged_with_the_boots_of_its_campaign(tmp_path):
    moat = valid(1, **{f"H{row}": "PIT" for row in range(2, 10)}, A5="W", T4=0, J5=".", C3="B")
    save(tmp_path, {0: valid(0), 1: moat})
    without = infame("check", tmp_path / "level_1.csv").stdout
    save(tmp_path, {0: valid(0, C3="BOOTS")})
    assert "0 errors, 0 warnings" not in without
    assert "0 errors, 0 warnings" in infame("check", tmp_path / "level_1.csv").stdout


def test_generated_rooms_are_the_same_in_any_campaign(folder):
    content = load_campaign(folder).content
    assert generate_room(30, 1, content=content).rows == generate_room(30, 1).rows


@pytest.mark.parametrize("target", ["moor/back.csv", "back.csv"])
def test_own_tokens_come_back_from_a_map_that_is_kept_elsewhere(folder, tmp_path, target):
    assert not infame("convert", folder / "level_0.csv", tmp_path / "a.tmx").exit_code
    assert not infame("convert", tmp_path / "a.tmx", tmp_path / target).exit_code
    assert (tmp_path / target).read_bytes() == FILES["level_0.csv"]


def test_a_tile_of_a_map_can_stand_for_an_own_token_of_the_target(folder, tmp_path):
    infame("convert", folder / "level_1.csv", tmx := tmp_path / "a.tmx")
    assert not infame("convert", tmx, folder / "level_5.csv", "--tile", "4=wolf").exit_code
    assert read_room(folder / "level_5.csv").find("WOLF")
    assert infame("convert", tmx, tmp_path / "b.csv", "--tile", "4=wolf").exit_code == 2
