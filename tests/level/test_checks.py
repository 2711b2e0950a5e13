import re
from string import ascii_uppercase

import pytest

from game.content.content import BUILT_IN
from game.level import Room, check_room
from game.level.formats.csv_text import format_room
from game.level.formats.level_file import read_level
from game.level.tokens import explain_unknown, normalise
from tests.support.content import ENEMIES, is_extension
from tests.support.rooms import grid, valid

WALL_AT_H = {f"H{row}": "W" for row in range(2, 10)}
WALL_AT_M = {f"M{row}": "W" for row in range(2, 10)}
BENT_PIT = {"C2": "PIT", "C3": "PIT", "D2": "W", "B3": "W"}


def found(room, number):
    return [(p.code, p.cell and p.cell.name) for p in check_room(room, number)]


@pytest.mark.parametrize("number", [0, 1, 9998])
def test_a_good_room_has_no_problem(number):
    assert found(valid(number), number) == []


@pytest.mark.parametrize(
    ("number", "cells", "code", "where", "severity"),
    [
        (1, {"C4": "Q"}, "unknown-token", "C4", "error"),
        (1, {"C1": "10000"}, "unknown-token", "C1", "error"),
        (1, {"A1": 3}, "corner-exit", "A1", "error"),
        (1, {"T1": 3}, "corner-exit", "T1", "error"),
        (1, {"A10": 3}, "corner-exit", "A10", "error"),
        (1, {"T10": 3}, "corner-exit", "T10", "error"),
        (0, {"C5": "."}, "no-player", None, "error"),
        (0, {"D7": "P"}, "many-players", "D7", "error"),
        (1, {"J5": "."}, "no-button", None, "error"),
        (0, {"J5": "."}, "no-button", None, "error"),
        (1, {"J5": "B2"}, "no-button", None, "error"),
        (1, {"J9": "."}, "no-enemy", None, "error"),
        (1, {"T5": "W"}, "few-exits", None, "error"),
        (1, WALL_AT_H | WALL_AT_M, "unreachable-button", "J5", "error"),
        (1, {"D7": "P"}, "player-ignored", "D7", "warning"),
        (1, WALL_AT_M, "unreachable-exit", "T5", "warning"),
        (0, WALL_AT_M, "unreachable-exit", "T5", "warning"),
        (1, {"B2": "G", "C2": "W", "B3": "W"}, "sealed-enemy", "B2", "warning"),
        (1, {"B5": "F"}, "unsafe-entrance", "B5", "warning"),
        (1, {"S5": "K2"}, "unsafe-entrance", "S5", "warning"),
        (1, {"F3": 7, "F4": "F"}, "unsafe-entrance", "F4", "warning"),
        (1, {"B5": "SPIKES"}, "unsafe-entrance", "B5", "warning"),
        (1, {"S5": "SPIKES2"}, "unsafe-entrance", "S5", "warning"),
        (1, {"C4": "GATE", "D4": "GATE", "F7": "F"}, "no-brazier", "C4", "error"),
        (1, {"C4": "CRATE", "D4": "KING"}, "no-fire", "D4", "error"),
        (1, {"C4": "CRATE"}, "no-fire", "C4", "warning"),
        (1, {"C4": "GATE", "D4": "BRAZIER"}, "no-fire", "D4", "warning"),
        (1, {"S5": "PIT"}, "unreachable-exit", "T5", "warning"),
        (1, {"S5": "BRAZIER", "F7": "F"}, "unreachable-exit", "T5", "warning"),
        (1, {"B2": "KNIGHT", "C2": "PIT", "B3": "PIT"}, "sealed-enemy", "B2", "warning"),
        (1, {"B2": "ARCHER", "C2": "W", "B3": "W"}, "sealed-enemy", "B2", "warning"),
        (1, {"B2": "ARCHER", **BENT_PIT}, "sealed-enemy", "B2", "warning"),
    ],
)
def test_each_fault_gives_its_one_problem(number, cells, code, where, severity):
    [problem] = check_room(valid(number, **cells), number)
    assert (problem.code, problem.cell and problem.cell.name) == (code, where)
    assert problem.severity == severity


@pytest.mark.parametrize("enemy", ENEMIES)
def test_any_of_the_ten_counts_as_an_enemy(enemy):
    assert len(ENEMIES) >= 10 and found(valid(J9=enemy, F7="F"), 1) == []


@pytest.mark.parametrize(
    "cells",
    [
        *({"B2": enemy, "C2": "PIT", "B3": "W"} for enemy in ("ARCHER", "B2", "G")),
        {"B2": "B2", **BENT_PIT},
        {"B2": "ARCHER", "C2": "PIT", "D2": "CRATE", "B3": "W", "F7": "F"},
        {"B2": "ARCHER", "B3": "W", "D2": "W", "C3": "PIT"},
    ],
)
def test_an_enemy_that_flies_or_shoots_across_a_pit_is_no_mistake(cells):
    assert found(valid(**cells), 1) == []


@pytest.mark.parametrize("thing", ["LOCK", "CRATE", "GATE", "BARS", "SPIKES", "SPIKES2"])
def test_a_walk_passes_through_what_opens(thing):
    assert found(valid(**WALL_AT_M | {"M5": thing}, C2="BRAZIER", F7="F"), 1) == []


def test_no_mistyped_letter_is_read_as_a_word_or_said_to_mean_one():
    for typo in {a + b for a in ascii_uppercase for b in ["", *"EIRT2"]}:
        assert not is_extension(normalise(typo.lower(), BUILT_IN))
        meant = re.search(r"Did you mean (\w+) \(", explain_unknown(typo, BUILT_IN))
        assert not (meant and is_extension(meant[1])), typo
    [problem] = check_room(valid(C4="brasier"), 1)
    assert "Did you mean BRAZIER" in problem.message


@pytest.mark.parametrize(
    "cells",
    [
        pytest.param({f"H{row}": "F" for row in range(2, 10)}, id="traps are walkable"),
        pytest.param({"T5": "W", "F3": 9999}, id="a staircase is an exit"),
        pytest.param({"B2": "B", "C2": "W", "B3": "W"}, id="one button of several is enough"),
        pytest.param({"B5": "M"}, id="sludge at the entrance"),
        pytest.param({"S10": 4}, id="an exit beside a corner"),
    ],
)
def test_is_no_problem(cells):
    assert found(valid(**cells), 1) == []


def test_level_0_is_walked_from_p_alone():
    assert ("unreachable-button", "J5") in found(valid(0, **WALL_AT_H), 0)


def test_no_way_out():
    problems = check_room(valid(0, B5="W", S5="W"), 0)
    assert [p.code for p in problems] == ["no-way-out", "unreachable-exit", "unreachable-exit"]
    assert problems[0].severity == "error"


def test_a_walk_ends_at_an_exit_and_takes_no_diagonal():
    assert found(valid(**WALL_AT_M | {"M5": 7}), 1) == [("unreachable-exit", "T5")]
    assert found(valid(**WALL_AT_M | {"M5": ".", "N5": "W"}), 1) == [("unreachable-exit", "T5")]


@pytest.mark.parametrize(("numbers", "flagged"), [(72, False), (73, True)])
def test_numbers_as_floor(numbers, flagged):
    cells = [f"{column}{row}" for row in range(2, 10) for column in "BCDEFGHIJKLMNOPQRS"]
    problems = check_room(grid(**dict.fromkeys(cells[:numbers], 0)), 1)
    assert any(p.code == "numbers-as-floor" and p.severity == "error" for p in problems) == flagged


def test_reports_every_problem_with_errors_first():
    codes = [code for code, _ in found(grid(C3="P", D4="?", A1=5), 1)]
    assert codes == [
        "unknown-token", "corner-exit", "no-button", "no-enemy", "few-exits", "player-ignored"
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("KK2", "K2"), ("K4", "K "), ("wal", "W "), ("fire", "F "), ("bat", "B2"), ("#", "W ")],
)
def test_suggests_the_nearest_token(typed, meant):
    [problem] = check_room(valid(C4=typed), 1)
    assert f"Did you mean {meant}" in problem.message


def test_the_border_rule_warns_unless_the_cell_was_empty(tmp_path):
    path = tmp_path / "level_1.csv"
    path.write_text(format_room(valid()).replace("W,W,W,W,W", ",K,.,w,x", 1))
    level = read_level(path)
    assert level.room == valid() and level.valid
    assert [(p.code, p.cell.name) for p in level.problems] == [
        ("border-replaced", "B1"),
        ("border-replaced", "E1"),
    ]


@pytest.mark.parametrize(
    ("content", "code", "words"),
    [
        (b"\x00\x01\x02", "unreadable", "not text"),
        (b"W" * (2**20 + 1), "unreadable", "1 MiB"),
        (None, "unreadable", "cannot be opened"),
        (format_room(valid()).replace("0,,", "0,").encode(), "size", "row 5 has 19 cells"),
        (b"W,W,W,W,W,W,W,W,W,W\n" * 20, "size", "on its side"),
    ],
    ids=["binary", "huge", "missing", "short row", "turned"],
)
def test_a_file_with_no_grid_has_that_error_alone(tmp_path, content, code, words):
    path = tmp_path / "level_1.csv"
    if content:
        path.write_bytes(content)
    [problem] = read_level(path).problems
    assert (problem.code, problem.severity) == (code, "error") and words in problem.message


@pytest.mark.parametrize(
    ("name", "room", "number"),
    [
        ("Level_007.CSV", valid(0), 7),
        ("0.csv", valid(1), 0),
        ("draft 2 of cave12.csv", valid(0), 12),
        ("start.csv", valid(0), 0),
        ("cave.csv", Room.empty(), 1),
    ],
)
def test_a_single_file_takes_its_number_from_its_name_or_its_p(tmp_path, name, room, number):
    (tmp_path / name).write_text(format_room(room))
    assert read_level(tmp_path / name).number == number
