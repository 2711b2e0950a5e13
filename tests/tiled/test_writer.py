import errno
import os
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from game.level import Room
from game.storage.preferences.languages import languages, speaking
from game.tiled.reader import read_map
from game.tiled.writer import write_map
from tests.support.content import TOKENS, is_extension
from tests.support.rooms import valid

VALUES = st.sampled_from(list(TOKENS)) | st.integers(0, 9999).map(str)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@settings(max_examples=15)
@given(st.lists(st.lists(VALUES, min_size=20, max_size=20), min_size=10, max_size=10))
def test_any_room_comes_back_the_same(tmp_path_factory, rows):
    path = tmp_path_factory.mktemp("maps") / "room.tmx"
    write_map(Room.from_rows(rows), path)
    assert read_map(path) == Room.from_rows(rows)


def test_the_files_are_the_same_in_every_language(tmp_path):
    for language in languages():
        (tmp_path / language).mkdir()
        with speaking(language):
            write_map(valid(C3="KK2", C4="KNIGHT"), tmp_path / language / "room.tmx")
    assert files(tmp_path / "it") == files(tmp_path / "en")


def test_values_that_are_no_tokens_come_back_too(tmp_path):
    room = valid(C3='<"è" & co>', C4="KK2", A3=10000)
    write_map(room.put((5, 5), "a\x0cb"), tmp_path / "room.tmx")
    assert read_map(tmp_path / "room.tmx") == room.put((5, 5), "a\ufffdb")


def test_every_tile_carries_its_token_and_has_a_picture_of_its_own(tmp_path):
    write_map(valid(A3=100, A7=9999, T3=9998), tmp_path / "room.tmx")
    root = ElementTree.parse(tmp_path / "room.tmx").getroot()
    tileset = ElementTree.parse(tmp_path / root.find("tileset").get("source")).getroot()
    names = [tile.find("properties/property[@name='name']") for tile in tileset.iter("tile")]
    released = [*".WPBMFK", "K2", "K3", "G", "L", "L2", "B2", *map(str, range(100))]
    words = sorted(filter(is_extension, TOKENS), key=lambda code: TOKENS[code].since)
    expected = [*released, *words, "100", "9998", "9999"]
    assert [name.get("value") for name in names] == expected
    assert [tile.get("type") for tile in tileset.iter("tile")] == expected
    assert len(root.findall("layer")) == 1
    with Image.open(tmp_path / tileset.find("image").get("source")) as sheet:
        corners = [(n % 10 * 16, n // 10 * 16) for n in range(len(expected))]
        pictures = {sheet.crop((x, y, x + 16, y + 16)).tobytes() for x, y in corners}
    assert len(pictures) == len(expected)


def test_a_second_room_needs_no_force_and_leaves_the_first_alone(tmp_path):
    rooms = {"a b&è.tmx": valid(A3=500), "a b#è.tmx": valid(A3=600)}
    for name, room in rooms.items():
        write_map(room, tmp_path / name)
    assert {name: read_map(tmp_path / name) for name in rooms} == rooms


def test_only_force_overwrites(tmp_path):
    path = tmp_path / "room.tmx"
    write_map(valid(), path)
    before = files(tmp_path)
    with pytest.raises(FileExistsError):
        write_map(valid(A3=500), path)
    assert files(tmp_path) == before
    write_map(valid(C3="G"), path, force=True)
    assert read_map(path) == valid(C3="G") and files(tmp_path).keys() == before.keys()


def test_force_does_not_break_a_copy_of_the_old_map(tmp_path):
    path, copy = tmp_path / "room.tmx", tmp_path / "copy.tmx"
    write_map(valid(A3=500), path)
    copy.write_bytes(path.read_bytes())
    write_map(valid(A3=600), path, force=True)
    assert (read_map(copy), read_map(path)) == (valid(A3=500), valid(A3=600))


@pytest.mark.parametrize("failing", [0, 1, 2])
def test_a_failed_write_leaves_the_folder_as_it_was(tmp_path, monkeypatch, failing):
    write_map(valid(), tmp_path / "room.tmx")
    before = files(tmp_path)
    writes = iter(range(3))

    def fsync(_):
        if next(writes) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="No space"):
        write_map(valid(A3=500), tmp_path / "room.tmx", force=True)
    assert files(tmp_path) == before
