import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from game.cli.main import main
from game.level import read_room, write_room
from game.level.formats.csv_text import format_room
from tests.support.rooms import grid, valid
from tests.tiled.maps import ROOM as PAINTED
from tests.tiled.maps import chunked, dot, layer, tmj, tmx

ROOM = valid(A3=1234)


def convert(*arguments):
    return CliRunner().invoke(main, ["convert", *arguments], catch_exceptions=False)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_room(ROOM, "room.csv")
    (tmp_path / "map.tmx").write_text(tmx(layer(), dot(9)))
    return tmp_path


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_there_and_back_by_extension_in_any_case(folder):
    assert convert("room.csv", "Sala è.TMX").exit_code == 0
    assert convert("Sala è.TMX", "back.CSV").exit_code == 0
    assert (folder / "back.CSV").read_bytes() == (folder / "room.csv").read_bytes()


def test_a_dash_prints_canonical_csv_even_of_an_invalid_room(folder):
    text = format_room(grid("K2 oops"))
    (folder / "odd.csv").write_text(text.lower().replace(",", " ; "), encoding="utf-16")
    result = convert("odd.csv", "-")
    assert (result.exit_code, result.stdout, result.stderr) == (0, text, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["a.csv", "a.tmx", "a.json", "a"])
@pytest.mark.parametrize(
    "text",
    [tmx(layer()), json.dumps(tmj(), indent=1).ljust(9000), "{draft}\n" + format_room(PAINTED)],
    ids=["XML", "JSON", "CSV"],
)
def test_the_content_says_what_the_source_is(folder, text, name, encoding):
    (folder / name).write_text(text, encoding=encoding)
    assert convert(name, "-").stdout == format_room(PAINTED)


def test_tile_and_crop(folder):
    gids = [0] * 21 + [30 | 1 << 31, 31, 32]
    (folder / "map.tmx").write_text(tmx(chunked(gids, -3, 2), infinite=1))
    tiles = ["--tile", f"{30 | 1 << 31}=k2", "--tile", "31=", "--tile", "32=07"]
    assert convert("map.tmx", "-", "--crop", "-3,2", *tiles).stdout == format_room(grid("K2 . 7"))


def test_says_what_the_border_rule_replaced(folder):
    (folder / "map.tmx").write_text(tmx(layer(), dot(2, 0, 3)))
    (folder / "room.csv").write_text("K" + format_room(ROOM)[1:])
    assert "a wall replaced what was in A4." in convert("map.tmx", "-").stderr
    assert "a wall replaced what was in A1." in convert("room.csv", "-").stderr


@pytest.mark.parametrize("target", ["old.csv", "old.tmx"])
def test_overwrites_only_with_force(folder, target):
    (folder / target).write_text("mine")
    result = convert("room.csv", target)
    assert result.exit_code == 1 and "--force" in result.stderr
    assert (folder / target).read_text() == "mine" and len(names(folder)) == 3
    assert convert("room.csv", target, "--force").exit_code == 0
    assert convert(target, "-").stdout == format_room(ROOM)


@pytest.mark.parametrize(
    ("source", "content", "words"),
    [
        ("absent.csv", None, "cannot be opened"),
        ("absent.tmx", None, "cannot be opened"),
        ("short.csv", b"W,W", "Wrong size"),
        ("book.xlsx", b"\xd0\xcf\x11\xe0", "save it as CSV"),
        ("map.tmj", b"{}", "It is some other JSON, not a map"),
        ("list.txt", b'[{"a": 1}]', "not a Tiled map"),
        ("run.replay", b'{"format":"infame-replay"}', "Watch it with infame replay"),
        ("book.xml", b'<?xml version="1.0"?><Workbook x="1"/>', "save it as CSV"),
        ("map.tmx", None, "gid 9 (1 cell)"),
    ],
)
def test_bad_input_exits_with_1_and_writes_nothing(folder, source, content, words):
    if content:
        (folder / source).write_bytes(content)
    before = names(folder)
    result = convert(source, "new.tmx")
    assert (result.exit_code, result.stdout, names(folder)) == (1, "", before)
    assert f"{source}: " in result.stderr and words in result.stderr


@pytest.mark.parametrize("target", ["absent/new.csv", "absent/new.tmx", "room.csv/new.tmx"])
def test_a_target_that_cannot_be_written(target):
    result = convert("room.csv", target)
    assert result.exit_code == 1 and "cannot be written" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("room.csv new.png", "must end in .csv or .tmx"),
        ("room.csv - --crop 0,0", "need a SOURCE that is a Tiled map"),
        ("map.tmx - --crop 3", "not a column and a row"),
        ("map.tmx - --tile W=9", "not GID=TOKEN"),
        ("map.tmx - --tile 9=KK2", "Did you mean K2"),
        ("map.tmx - --tile 9=10000", "too high"),
        ("map.tmx - --tile 0=W", "always floor"),
        ("map.tmx - --tile 9=W --tile 9=K", "two tokens"),
    ],
)
def test_wrong_usage_exits_with_2(arguments, words):
    result = convert(*arguments.split())
    assert result.exit_code == 2 and words in result.stderr


def test_pytmx_is_loaded_only_for_a_map_and_says_nothing():
    script = (
        "import sys; from game.cli.main import main\n"
        "assert not {'pytmx', 'zstandard'} & sys.modules.keys()\n"
        "main('convert map.tmx new.csv --tile 9=F'.split(), standalone_mode=False)\n"
        "assert 'pytmx' in sys.modules and 'arcade' not in sys.modules"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "Wrote new.csv.\n", "")
    assert read_room("new.csv")[1, 1] == "F"
