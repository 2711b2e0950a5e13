import csv

import pytest

from editor.model.drawing import tools
from editor.model.drawing.cell_rect import WHOLE_ROOM, CellRect
from editor.model.drawing.selection import Paste, Selection, placed
from editor.model.drawing.session import EditSession
from editor.model.drawing.tools import Mirror
from editor.model.errors import EditorError
from editor.model.workspace import Workspace
from game.level import Cell
from tests.support.rooms import cell, grid, save


@pytest.fixture
def at(tmp_path):
    return lambda room, number=0: EditSession(Workspace(save(tmp_path, {number: room})))


def stroke(session, tool, value, first, *rest):
    session.choose_brush(value)
    session.choose_tool(tool)
    session.press(cell(first))
    for name in rest:
        session.move_to(cell(name))
    session.release()
    return session.room


def select(session, first, last):
    session.select(CellRect.between(cell(first), cell(last)))


@pytest.mark.parametrize(
    ("tool", "picture"),
    [
        (tools.brush, "F F F\n. . F\n. . F"),
        (tools.line, "F . .\n. F .\n. . F"),
        (tools.rectangle, "F F F\nF F F\nF F F"),
        (tools.outline, "F F F\nF . F\nF F F"),
    ],
)
def test_shapes(at, tool, picture):
    assert stroke(at(grid()), tool, "F", "B2", "D2", "D4") == grid(picture)


def test_fill_stops_at_walls_diagonal_gaps_and_the_border(at):
    session = at(grid(". . W\n. W .\nW . ."))
    assert stroke(session, tools.fill, "M", "B2") == grid("M M W\nM W .\nW . .")
    assert stroke(session, tools.fill, "7", "B4") == grid("M M W\nM W .\n7 . .")


def test_mirrors(at):
    session = at(grid())
    session.mirror = Mirror(across=True, down=True)
    assert stroke(session, tools.brush, "K", "C3") == grid(C3="K", R3="K", C8="K", R8="K")
    assert stroke(session, tools.brush, "P", "E5").find("P") == [cell("E5")]


def test_placing_the_player_again_moves_it(at):
    assert stroke(at(grid(C3="P", D3="P")), tools.brush, "P", "F5", "H5") == grid(H5="P")


@pytest.mark.parametrize(
    ("value", "where", "words"),
    [
        ("K", "A4", "only walls and exits"),
        ("", "A4", "only walls and exits"),
        ("3", "T10", "corner"),
        ("P", "C4", "level 0"),
    ],
)
def test_a_refused_stroke_says_where_and_why(at, value, where, words):
    session = at(grid(), 1)
    assert stroke(session, tools.brush, value, where) == grid()
    assert (
        session.message.refused
        and session.message.text.startswith(where)
        and words in session.message.text
    )
    assert not session.workspace.history.past


def test_a_partly_refused_stroke_paints_the_rest(at):
    session = at(grid(A2=4))
    assert (
        stroke(session, tools.line, "F", "A2", "C2") == grid("F F", A2=4)
        and session.message.refused
    )


def test_erasing_a_door_puts_the_wall_back(at):
    assert stroke(at(grid(A4=2, B4="K")), tools.eraser, "W", "A4", "B4") == grid()


def test_a_moved_selection_uncovers_what_it_passed_over(at):
    session = at(grid("K F Q"))
    select(session, "B2", "B2")
    for _ in range(3):
        session.shift_selection(1, 0)
    assert session.room == grid(". F Q K")


def test_a_move_that_would_lose_a_cell_is_refused_whole(at):
    session = at(grid("K F"))
    select(session, "B2", "C2")
    with pytest.raises(EditorError, match="A2: The border"):
        session.shift_selection(-1, 0)
    assert session.room == grid("K F")


def test_flipping_the_whole_room_keeps_doors_and_unknown_values(at):
    session = at(grid(A2=3, C3="Q"))
    session.select(WHOLE_ROOM)
    session.flip_selection(across=True)
    session.flip_selection(across=False)
    assert session.room == grid(T9=3, R8="Q")


def test_paste_obeys_the_rules_and_is_nudged_to_fit(at):
    session = at(grid(C3="P"))
    session.cursor = cell("T10")
    session.paste("P\tK\n2\t3\n")
    session.place()
    assert session.room == grid(S9="P", S10=2) and "T9" in session.message.text


def test_a_pasted_player_is_still_the_only_one_after_a_move(at):
    session = at(grid(C3="P"))
    session.cursor = cell("C3")
    session.paste("P")
    session.place()
    session.shift_selection(1, 0)
    assert session.room == grid(D3="P")


def test_a_column_with_empty_cells_survives_the_clipboard(at):
    session = at(grid(".\nK\n.", rest="M"))
    select(session, "B2", "B4")
    text = session.selection.text
    select(session, "D2", "D2")
    session.paste(text)
    session.place()
    assert text == "\nK\n\n" and session.room == grid(". M .\nK M K\n. M .", rest="M")


@pytest.mark.parametrize("text", ["", "W\n" * 11, "W\t" * 21, "x" * 200_000], ids=len)
def test_a_clipboard_that_is_not_cells_is_refused(at, text):
    with pytest.raises(EditorError, match="clipboard"):
        at(grid()).paste(text)


def test_deleting_with_nothing_selected_is_harmless(at):
    session = at(grid("K"))
    with pytest.raises(EditorError, match="Nothing is selected"):
        session.clear_selection()
    assert session.room == grid("K")


@pytest.mark.parametrize("value", ["=1+1", "@SUM(1)", "+1", "-2", "1/2", 'a,"=1";b', "'x"])
@pytest.mark.parametrize("area", [WHOLE_ROOM, CellRect(2, 2, 1, 1)])
def test_an_unknown_value_is_copied_as_text_and_pastes_back(value, area):
    room = grid(C3=value)
    text = Selection.of(room, area.cells).text
    cells = {each for row in csv.reader(text.splitlines(), "excel-tab") for each in row}
    assert cells - {"", "W"} == {f"'{value}"}
    assert placed(Paste.of(text, Cell(area.left, area.top)), grid(), 0)[1] == (room, None)


def test_an_endless_clipboard_is_refused():
    with pytest.raises(EditorError, match="over 1,000,000 characters"):
        Paste.of("\n" * 1_000_001, Cell(0, 0))
