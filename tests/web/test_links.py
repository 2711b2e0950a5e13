import base64
import random
import zlib
from pathlib import Path
from urllib.parse import quote

import msgspec
import pytest

from game.level.campaign.loading import load_campaign
from game.level.formats.packs import format_pack, read_pack
from game.storage.paths import bundled
from game.storage.text import UnreadableError
from game.ui.dungeon.play.titles import campaign_title
from game.web import received
from game.web.links import format_fragment, parse_fragment
from game.web.zips import unzipped
from tests.cli.test_commands import infame
from tests.cli.test_packs import FILES, ROOMS, under, zipped
from tests.support.rooms import save, valid
from tests.support.stores import SAMPLES

FRAGMENT = format_fragment(format_pack(FILES, None))
PLAYER = "https://example.org/game/"


@pytest.fixture(autouse=True)
def temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))


def made_up(contents):
    data = zlib.compress(msgspec.msgpack.encode(contents)) + bytes(3)
    return f"play1={base64.urlsafe_b64encode(data).decode()}"


def test_a_link_holds_the_pack_and_its_player_is_remembered(tmp_path):
    rooms = save(tmp_path / "rooms", {0: valid(0), 1: valid(1)})
    (rooms / "campaign.toml").write_bytes(FILES["campaign.toml"])
    assert infame("link", rooms).exit_code == 2
    printed = infame("link", rooms, "--player", f" {PLAYER}#play1=old").stdout
    address, fragment = printed.rstrip("\n").split("#")
    infame("pack", rooms, "-o", pack := tmp_path / "a.infame")
    assert address == PLAYER and parse_fragment(fragment) == pack.read_bytes()
    assert infame("link", pack).stdout == printed


@pytest.mark.parametrize(
    "player",
    ["", "example.org", "javascript:alert(1)", "https://ada:secret@example.org", "http://"],
)
def test_a_player_that_is_no_page_is_refused_and_not_remembered(tmp_path, home, player):
    result = infame("link", save(tmp_path, {0: valid(0)}), "--player", player)
    assert result.exit_code == 2 and "whole address" in result.stderr and not result.stdout
    assert not (home / "settings.json").exists()


def test_the_bundled_campaign_fits_in_a_link():
    link = infame("link", bundled("levels"), "--player", PLAYER).stdout.strip()
    sent = load_campaign(Path(received.from_link(link.partition("#")[2])["path"]))
    own = load_campaign(bundled("levels"))
    assert len(link) < 20_000 and sent.manifest == own.manifest
    assert [level.room for level in sent.levels.values()] == [
        level.room for level in own.levels.values()
    ]


def test_a_released_link():
    path = received.from_link((SAMPLES / "link-1.txt").read_text().strip())["path"]
    sent, pack = read_pack(Path(path)), read_pack(SAMPLES / "pack.infame")
    assert sent.files == {name: data for name, data in pack.files.items() if "/" not in name}
    assert sent.source.id.id == "0123456789abcdef"


def test_a_released_link_with_own_content():
    path = received.from_link((SAMPLES / "link-2.txt").read_text().strip())["path"]
    assert read_pack(Path(path)).files == read_pack(SAMPLES / "pack-own-content.infame").files


def test_wherever_a_link_is_cut_it_says_so():
    for length in range(len("play"), len(FRAGMENT) - 4):
        assert "was cut short" in received.from_link(FRAGMENT[:length])["refusal"]
    assert FRAGMENT[-1].isalpha()


def test_a_changed_letter_never_gives_another_campaign():
    for place in range(len("play1="), len(FRAGMENT)):
        changed = FRAGMENT[:place] + "AB"[FRAGMENT[place] == "A"] + FRAGMENT[place + 1 :]
        try:
            assert unzipped(parse_fragment(changed)) == FILES
        except UnreadableError as error:
            assert "This link" in str(error)


@pytest.mark.parametrize(
    "mangled",
    [f"{FRAGMENT}).", quote(FRAGMENT), f"{FRAGMENT[:70]}%0D%0A{FRAGMENT[70:]}", f"{FRAGMENT}&a=b"],
    ids=["in a sentence", "escaped", "wrapped", "tracked"],
)
def test_what_mail_and_chat_do_to_a_link_is_undone(mangled):
    assert unzipped(parse_fragment(mangled)) == FILES


@pytest.mark.parametrize("fragment", ["", "top", "players", "é"])
def test_another_kind_of_fragment_is_ignored(fragment):
    assert received.from_link(fragment) == {}


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        ("play3=AAAA", "later release"),
        ("play1=" + "A" * 500_000, "too large"),
        (made_up((b"", {"level_0.csv": bytes(9 << 20)})), "too large"),
        (made_up((b"", {"level_0.csv": bytes(2 << 20)})), "over 1 MiB"),
        (made_up((b"", {f"{n}": b"" for n in range(20_001)})), "damaged"),
        (made_up((b"", {"level_0.csv": b"", "LEVEL_0.CSV": b""})), "twice"),
        (made_up((b"", {"../level_0.csv": b"", "a" * 70_000: b""})), "no level_N.csv"),
        (made_up({"files": []}), "damaged"),
    ],
    ids=lambda value: value[:14],
)
def test_a_link_is_held_to_the_limits_of_a_pack(fragment, message):
    assert message in received.from_link(fragment)["refusal"]


def test_a_campaign_too_large_for_a_link_still_plays_from_a_file(tmp_path):
    large = ROOMS | {"level_2.csv": random.Random(1).randbytes(400_000)}
    result = infame("link", pack := zipped(tmp_path / "a.zip", large), "--player", PLAYER)
    assert result.exit_code == 1 and "too large for a link" in result.stderr and not result.stdout
    assert received.from_file("a.zip", pack.read_bytes()).keys() == {"path"}


def test_a_dropped_zip_is_the_same_campaign_as_the_link_that_a_reload_opens(tmp_path):
    files = FILES | {".infame-id.json": b'{"version": 1, "id": "12"}'}
    dropped = received.from_file("a", zipped(tmp_path / "a.zip", under("a/", files)).read_bytes())
    reloaded = received.from_link(dropped["fragment"])
    assert read_pack(Path(dropped["path"])) == read_pack(Path(reloaded["path"]))


@pytest.mark.parametrize(("data", "message"), [(b"PK\3\4", "cut short"), (b"", "not a ZIP")])
def test_a_bad_file_is_refused_by_its_name(data, message):
    refusal = received.from_file("<b>caves\n.infame", data)["refusal"]
    assert refusal.startswith("<b>caves .infame: ") and message in refusal


def test_a_campaign_with_no_title_is_called_as_its_page_is(tmp_path):
    data = zipped(tmp_path / "a.zip", ROOMS).read_bytes()
    path = Path(received.from_file("a.zip", data)["path"])
    assert campaign_title(load_campaign(path), path) == "Infame"
