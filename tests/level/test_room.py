import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game.level
from game.level import Cell, LevelError, Room, read_room, write_room
from tests.support.content import TOKENS
from tests.support.rooms import grid

VALUES = st.sampled_from([*TOKENS, "0", "7", "9999", "12345", "Q", "a,b", "x;y", 'è"'])
ROOMS = st.lists(st.lists(VALUES, min_size=20, max_size=20), min_size=10, max_size=10).map(
    Room.from_rows
)


@given(room=ROOMS)
def test_write_then_read_gives_the_same_room(tmp_path_factory, room):
    path = tmp_path_factory.getbasetemp() / "round trip.csv"
    write_room(room, path)
    assert read_room(path) == room


def test_writing_is_canonical(tmp_path):
    write_room(grid("k2 . 03", A2="7.0"), tmp_path / "room.csv")
    wall, bare = b",".join([b"W"] * 20), b"W" + b"," * 19 + b"W"
    lines = [wall, b"7,K2,,3" + b"," * 16 + b"W", *[bare] * 7, wall]
    assert (tmp_path / "room.csv").read_bytes() == b"\n".join(lines) + b"\n"


def test_a_room_is_a_value():
    empty = Room.empty()
    changed = empty.put((2, 3), "k")
    assert (changed[Cell(2, 3)], empty[2, 3]) == ("K", "")
    assert changed.put((2, 3), "") == empty and len({empty, Room.empty()}) == 1
    assert changed.find("K")[0].name == "C4"


def test_the_border_holds_only_walls_and_numbers():
    assert Room.empty().put((0, 4), "K") == Room.empty()
    assert Room.empty().put((0, 4), "12").exits == {Cell(0, 4): 12}


def test_refuses_what_is_not_twenty_by_ten(tmp_path):
    with pytest.raises(ValueError, match="10 rows of 20"):
        Room.from_rows([[""] * 20] * 9)
    with pytest.raises(IndexError):
        Room.empty()[-1, 3]
    (tmp_path / "short.csv").write_text("W,W\n")
    with pytest.raises(LevelError, match=r"short\.csv") as caught:
        read_room(str(tmp_path / "short.csv"))
    assert caught.value.problem.code == "size"


def test_the_public_names_stay():
    promised = "Cell LevelError Problem Room check_room generate_room read_room write_room"
    assert set(promised.split()) <= set(game.level.__all__)


@pytest.mark.parametrize(
    ("typed", "read"), [("1.20E+01", "12"), ("0,00e+00", "0"), ("1.25E+01", "1.25E+01")]
)
def test_a_whole_number_in_a_spreadsheets_scientific_format_is_an_exit(typed, read):
    assert Room.empty().put((2, 2), typed)[2, 2] == read


def test_a_room_that_is_sent_to_a_worker_leaves_its_hash_behind():
    room = Room.empty().put(Cell(3, 3), "K2")
    before = pickle.dumps(room)
    assert pickle.loads(before) in {room} and pickle.dumps(room) == before
