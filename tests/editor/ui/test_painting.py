import pytest
from arcade import key

from editor.files.places import last_window_size
from editor.ui.panels.thumbnails import _cache_for
from game.level import read_room
from tests.support.content import TOKENS
from tests.support.rooms import cell, grid, save, valid
from tests.support.user import RIGHT


@pytest.fixture
def session(user, tmp_path):
    return user.edit(tmp_path / "levels").session


def test_opens_on_the_grid_and_creates_the_folder_at_the_first_save(user, session, tmp_path):
    assert user.window.title == "level_0.csv - Infame Editor" and session.cursor == cell("A1")
    user.drag("C3")
    assert "Invalid" in user.reads() and not (tmp_path / "levels").exists()
    assert user.window.title == "level_0.csv * - Infame Editor"
    user.press("Ctrl+S")
    assert read_room(tmp_path / "levels/level_0.csv") == grid(C3="W")
    assert "marked invalid" in user.reads() and "*" not in user.window.title


@pytest.mark.parametrize("token", TOKENS.values(), ids=lambda token: token.name)
def test_every_token_is_in_the_palette_by_name_with_a_tooltip(user, session, token):
    user.drag("E5")
    user.hover("G7")
    named = (rect.centre for text, rect in user.window.frame.written if text == token.name)
    user.drag(min(named))  # The leftmost: a playtest has a button for boots too.
    user.wait(0.5)
    assert token.about in user.reads()
    user.drag("E5")
    assert session.room[cell("E5")] == token.code


def test_an_exits_number_is_stepped_or_typed(user, session):
    user.press("Ctrl+Right")
    user.drag("A3")
    user.answer("X", "10000")
    assert "not a level number" in user.reads()
    user.press("Backspace", "Enter")
    user.drag("A4")
    assert session.room == grid(A3=2, A4=1000)


def test_the_letter_that_opens_a_prompt_is_not_typed_into_it(user, session):
    user.hold("X")
    user.type("x")
    user.let_go("X")
    user.answer("End", "2")
    assert session.brush == "12"


def test_a_fast_drag_leaves_no_gap_and_is_one_undo_step(user, session):
    user.drag("C3", "H3", "H6")
    user.drag("D3", "E3", button=RIGHT)
    assert len(session.room.find("W")) == 56 + 7
    user.press("Ctrl+Z")
    assert len(session.room.find("W")) == 56 + 9
    user.press("Ctrl+Z", "Ctrl+Z")
    assert session.room == grid() and "Nothing to undo" in user.reads()
    user.press("Ctrl+Y", "Ctrl+Shift+Z")
    assert len(session.room.find("W")) == 56 + 7


def test_a_drag_may_leave_the_grid(user, session):
    user.drag("R5", (5000, user.screen.grid.box(cell("R5")).centre[1]))
    assert session.room == grid(R5="W", S5="W")


def test_painting_by_keyboard(user, session):
    user.press("Right", "Down", "Space", "Right")
    user.answer("Enter", "k2")
    user.press("Down", "R", "Space", "Right", "Down", "Space", "E", "Space")
    assert session.room == grid("W K2 .\n. W W\n. W .") and session.cursor == cell("D4")
    user.press("Ctrl+Down", "Ctrl+Down", "Ctrl+Down")
    user.hold("Space")
    user.press("Right", "Right")
    user.let_go("Space")
    assert [spot.name for spot in session.room.find("M")] == ["D4", "E4", "F4"]


@pytest.mark.parametrize(
    ("keys", "text", "reason"),
    [
        ([], "3", "corner"),
        (["Right"], "K", "only walls and exits"),
        (["Right", "Down"], "Q", "not a token"),
    ],
)
def test_a_refused_value_says_why_without_a_dialog(user, session, keys, text, reason):
    user.press(*keys)
    user.answer("Enter", text)
    assert session.room == grid() and user.screen.dialog is None and reason in user.reads()


def test_alt_click_picks(user, tmp_path):
    session = user.edit(save(tmp_path, {0: valid(0, T5=42)})).session
    user.drag("T5", modifiers=key.MOD_ALT)
    assert (session.brush, session.exit_number) == ("42", 42) and not session.workspace.unsaved


def test_the_pointer_shows_a_preview_and_changes_nothing(user, session):
    box = user.screen.grid.box(cell("P5"))
    inside = tuple(map(int, (box.x + 8, box.y + 8, box.right - 8, box.bottom - 8)))
    user.press("Shift+H")
    before = user.sees().crop(inside)
    user.hover("E5")
    assert user.sees().crop(inside) != before and session.room == grid()


def test_problems_follow_a_stroke_before_it_ends_and_a_click_goes_there(user, tmp_path):
    screen = user.edit(save(tmp_path, {0: valid(0), 1: valid(1, D7="Q")}))
    screen.session.press(cell("M2"))
    screen.session.move_to(cell("M9"))
    user.window.stale = False
    assert "Walls cut off the exit" not in user.reads() and user.window.stale  # A frame later.
    assert (
        "Walls cut off the exit" in user.reads()
        and cell("P5") in screen.room_area.findings.unreachable
    )
    user.press("Esc")
    assert "Walls cut off" not in user.reads()
    user.click('D7: "Q" is not')
    assert (screen.session.workspace.number, screen.session.cursor) == (1, cell("D7"))


def test_cells_go_between_rooms_and_to_a_spreadsheet(user, session):
    user.clipboard = "k\tF\r\n\t3\r\n"
    user.press("Right", "Down", "Ctrl+V", "Ctrl+X")
    assert user.clipboard == "K\tF\n\t3\n" and session.room == grid()
    user.press("Ctrl+N", "Ctrl+V", "H", "Alt+Right")
    assert session.room == grid(C2="F", D2="K", C3=3)
    user.drag("C2", "J6")
    assert session.room == grid(J6="F", K6="K", J7=3)


def test_double_click_goes_through_an_exit_without_painting_over_it(user, tmp_path, monkeypatch):
    monkeypatch.setattr("editor.ui.grid_input.monotonic", lambda: 0.0)
    workspace = user.edit(save(tmp_path, {0: valid(0, T5=4)})).session.workspace
    user.drag("T5")
    user.drag("T5")
    assert workspace.number == 4 and workspace.current.room == grid(A5=0)
    assert not workspace.documents[0].unsaved and not workspace.history.future


def test_a_held_arrow_repeats(user, session):
    user.hold("Right")
    user.wait(0.3)
    assert session.cursor.x == 1
    user.wait(2)
    assert session.cursor.x == 19


@pytest.mark.parametrize("size", [(1024, 600), (1366, 768), (1920, 1080), (3840, 2160)])
def test_pointer_and_cells_stay_aligned(user, session, size):
    user.resize(*size)
    user.click("Fire")
    user.drag("B2")
    user.drag("S9")
    assert session.room == grid(B2="F", S9="F")
    x, y = user.screen.grid.box(cell("S9")).centre
    red, _, blue = user.colour_at((x, y + 4 / user.window.frame.unit))
    assert red > 200 > blue


@pytest.mark.parametrize(("keys", "words"), [("Tab", "Level 1"), ("Ctrl+O", "level_1.csv")])
def test_a_double_click_does_not_paint_on_what_it_uncovers(
    user, tmp_path, monkeypatch, keys, words
):
    monkeypatch.setattr("editor.ui.widgets.screen.monotonic", lambda: 0.0)
    workspace = user.edit(save(tmp_path, {0: valid(0), 1: valid(1)})).session.workspace
    user.press(keys)
    user.reads()
    place = next(r.centre for text, r in user.window.frame.written if text == words and r.x > 300)
    user.drag(place)
    user.drag(place)
    assert workspace.number == 1 and not workspace.unsaved


def test_the_exit_brush_moves_on_in_a_room_made_through_a_wide_door(user, session):
    user.click("Exit to 1")
    user.drag("T5", "T6")
    user.press("G")
    user.drag("F1")
    assert session.room == grid(A5=0, A6=0, F1=2)


def test_a_paste_floats_under_the_pointer_until_a_click_places_it(user, session):
    user.clipboard = "K\tF\tM\n"
    user.hover("H5")
    user.press("Ctrl+V")
    assert session.preview(None).room == grid(G5="K", H5="F", I5="M")
    user.press("Z")
    user.hover("P4")
    assert not session.workspace.unsaved and "Click or Enter places it" in user.reads()
    user.drag("P4")
    assert session.room == grid(P3="K", P4="F", P5="M") and len(session.workspace.history.past) == 1


@pytest.mark.parametrize("how", ["Esc", "Ctrl+Z", "right click", "Sludge"])
def test_a_floating_paste_can_be_given_up(user, session, how):
    user.drag("C3")
    user.clipboard = "K"
    user.press("Ctrl+V")
    if how == "right click":
        user.drag("C3", button=RIGHT)
    else:
        (user.click if how == "Sludge" else user.press)(how)
    assert session.preview(None).room == grid(C3="W")


def test_a_floating_paste_moves_by_keys_and_into_another_room(user, session):
    user.clipboard = "K"
    user.press("Ctrl+N", "Ctrl+V", "PageUp", "Right", "Down", "Enter")
    assert [each.room for each in session.workspace.documents.values()] == [grid(B2="K"), grid()]


def test_a_selection_turns_about_its_middle_and_stays_off_the_border(user, tmp_path):
    room = grid(D5="K", E5="F", F5="M", G5="G", K2="B", M2="L")
    session = user.edit(save(tmp_path, {0: room})).session
    user.press("S")
    user.drag("D5", "G5")
    user.press("Z")
    assert session.room == grid(E4="K", E5="F", E6="M", E7="G", K2="B", M2="L")
    user.press("Shift+Z", "Z", "Z", "Z", "Z")
    assert session.room == room
    user.drag("K2", "M2")
    user.press("Shift+Z")
    assert (session.room[cell("L2")], session.room[cell("L4")]) == ("L", "B")
    user.press("Ctrl+A", "Z")
    assert "At most 10 can be turned" in user.reads()


def test_every_cell_of_one_kind_is_replaced_or_selected(user, tmp_path):
    session = user.edit(save(tmp_path, {0: grid(C3="W", E3="W", D3="K", A5=1, G7=1)})).session
    user.press("Shift+F", "6")
    user.drag("C3")
    user.press("X")
    user.answer("Ctrl+A", "4")
    user.drag("G7")
    assert session.room == grid(C3="F", E3="F", D3="K", A5=4, G7=4)
    user.press("W")
    user.drag("E3")
    user.drag("E3", "E4")
    user.press("Ctrl+X")
    assert user.clipboard == "F\t\tF\n" and session.room == grid(D3="K", A5=4, G7=4)


def test_number_keys_choose_the_original_tokens_in_the_palettes_order(user, session):
    chosen = []
    for keys in (held + str(digit) for held in ("", "Shift+") for digit in range(1, 8)):
        user.press(keys)
        chosen.append(session.brush)
    assert chosen == ["", "W", "P", "B", "M", "F", "1", "K", "K2", "K3", "G", "L", "L2", "B2"]


def test_the_editor_comes_back_to_the_last_room_and_size(user, tmp_path):
    one, two = (save(tmp_path / name, {n: valid(n) for n in range(3)}) for name in "ab")
    user.edit(one)
    user.resize(1100, 640)
    user.press("PageDown")
    user.answer("Ctrl+O", str(two))
    user.press("PageDown", "PageDown", "Ctrl+Q")
    places = (one, two, one / "level_0.csv")
    assert [user.edit(path).session.workspace.number for path in places] == [1, 2, 0]
    assert last_window_size(pytest.fail) == (1100, 640)


def test_a_rooms_thumbnail_catches_up_after_the_frame_that_ends_a_stroke(user, tmp_path):
    editor = user.edit(save(tmp_path, {4321: valid(4321)}))

    def is_up_to_date():
        user.reads()
        shown = {quad.texture for quad in user.window.frame.quads}
        return not shown.isdisjoint(cache.get(editor.session.room, {}).values())

    cache = _cache_for(4321, editor.session.workspace.stored.manifest.theme_of(4321))
    user.wait(0.1)
    assert is_up_to_date()
    user.drag("C3", "H3")
    user.wait(1 / 60)
    assert not is_up_to_date()
    user.wait(1 / 60)
    assert is_up_to_date()


def test_undo_in_another_room_takes_back_the_latest_stroke_and_shows_its_room(user, tmp_path):
    workspace = user.edit(save(tmp_path, {0: valid(0), 1: valid(1)})).session.workspace
    user.drag("C8")
    user.press("PageDown")
    user.drag("D8")
    user.press("PageUp", "Ctrl+Z")
    assert (workspace.number, workspace.current.room) == (1, valid(1))
    assert workspace.documents[0].room == valid(0, C8="W")


def test_drawing_a_frame_shows_a_refusal_and_leaves_the_session_as_it_is(user, session):
    session.choose_brush("K")
    session.press(cell("A3"))
    before = dict(vars(session))
    assert "A3: The border holds only" in user.reads() and vars(session) == before


def test_drawing_a_selection_whose_room_has_changed_leaves_the_session_as_it_is(user, session):
    user.press("Right", "Down", "Shift+Right")
    session.workspace.current.commit(grid("K F"))
    before = dict(vars(session))
    user.reads()
    assert vars(session) == before and session.selection.clip == (("K", "F"),)


def test_a_selection_no_longer_floats_after_undo_and_redo(user, tmp_path):
    session = user.edit(save(tmp_path, {0: grid("K . Q")})).session
    user.press("Right", "Down", "Shift+Right", "Alt+Right", "Ctrl+Z", "Ctrl+Y", "Alt+Down")
    assert session.room == grid(C3="K")
