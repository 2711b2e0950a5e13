"""Tiled exits with 0 even when a tileset is missing, so these compare cells and pixels."""

import os
import subprocess
import textwrap

import pytest
from PIL import Image

from game.level import read_room, write_room
from game.level.tokens import TOKENS, is_extension
from game.tiled.reader import read_map
from game.tiled.writer import write_map
from tests.support.programs import require
from tests.support.rooms import grid
from tests.tiled.maps import FORMATS, gids_of, layer, tmx

EVERY_TOKEN = textwrap.fill(" ".join(code or "." for code in sorted(TOKENS, key=is_extension)), 36)
ROOM = grid(EVERY_TOKEN, A5=0, T5=99, H1=100, H10=9999, E8=42)


@pytest.fixture
def run(tmp_path):
    require("tiled", "tmxrasterizer")
    homes = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR")
    env = os.environ | dict.fromkeys(homes, str(tmp_path))
    env |= {"QT_QPA_PLATFORM": "offscreen", "LC_ALL": "C.UTF-8"}
    return lambda *command: subprocess.run(command, env=env, check=True, timeout=60)


@pytest.fixture
def exported(tmp_path):
    folder = tmp_path / "le mie città"
    folder.mkdir()
    write_room(ROOM, folder / "level_1.csv")
    write_map(read_room(folder / "level_1.csv"), folder / "sala è.tmx")
    return folder / "sala è.tmx"


@pytest.mark.parametrize("options", [[], ["--embed-tilesets"]])
def test_a_room_with_every_token_goes_through_tiled_unchanged(run, exported, tmp_path, options):
    run("tiled", *options, "--export-map", "tmx", exported, tmp_path / "saved.tmx")
    write_room(read_map(tmp_path / "saved.tmx"), tmp_path / "back.csv")
    assert (tmp_path / "back.csv").read_bytes() == exported.with_name("level_1.csv").read_bytes()


def test_tileds_own_csv_export_is_the_same_room(run, exported, tmp_path):
    run("tiled", "--export-map", "csv", exported, tmp_path / "saved.csv")
    assert read_room(tmp_path / "saved.csv") == ROOM


def test_tiled_draws_the_exported_tiles(run, exported, tmp_path):
    run("tmxrasterizer", exported, tmp_path / "drawn.png")
    with (
        Image.open(tmp_path / "drawn.png") as drawn,
        Image.open(exported.with_name("sala è-tiles.png")) as sheet,
    ):
        # The room's second row starts with the same ten tiles as the sheet.
        row = drawn.convert("RGBA").crop((16, 16, 176, 32))
        assert row.tobytes() == sheet.crop((0, 0, 160, 16)).tobytes()


@pytest.mark.parametrize("form", FORMATS)
def test_tiled_sees_the_same_cells_in_each_layer_format(run, tmp_path, form):
    path = tmp_path / "map.tmx"
    room = grid("K . B G", A5=7)
    path.write_text(tmx(layer(gids_of(room), form)))
    run("tiled", "--export-map", "csv", path, tmp_path / "saved.csv")
    assert read_map(path) == read_room(tmp_path / "saved.csv") == room
