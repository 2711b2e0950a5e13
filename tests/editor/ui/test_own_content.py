"""Own content without a text editor: the palette, the form, pictures and signs."""

import pytest

from editor.ui.widgets.screen import SMALLEST
from game.content.content import BUILT_IN
from game.content.declarations import Kind
from game.level.campaign.loading import load_campaign
from tests.editor.disk_faults import files_in
from tests.editor.own_campaign import LIME, PINK, TOML, square, woods
from tests.support.rooms import cell, save, valid


@pytest.fixture
def folder(tmp_path):
    return woods(tmp_path / "woods")


@pytest.fixture
def session(user, folder, monkeypatch):
    """Clicks come far apart in time, unless a test stops the grid's clock."""
    monkeypatch.setattr("editor.ui.widgets.screen.DOUBLE_CLICK", 0)
    monkeypatch.setattr("editor.analysis.play_analysis._QUIET", 1000)
    return user.edit(folder).session


def declared(folder, kind, code=""):
    entry = load_campaign(folder).manifest.own.find(kind, code)
    return entry and dict(entry.settings)


def shows(user, colour):
    return colour in {each for _, each in user.sees().getcolors(1 << 20)}


def drop(user, path, data=None):
    if data is not None:
        path.write_bytes(data)
    user.send("on_file_drop", 0, 0, [str(path)])


def test_an_enemy_is_made_by_keyboard_and_painted(user, session, folder):
    user.press("Shift+N", "Right", "Enter")
    user.type("Orso più")
    user.press("Tab", "Tab", "Right", "Tab")
    user.type("11")
    assert "Speed must be a number from 0.5 to 10." in user.reads()
    user.press("Tab", "Enter")
    assert user.screen.dialog and not declared(folder, Kind.ENEMY, "ORSO_PIU")
    user.press("Ctrl+A")
    user.type("3,5")
    user.press("Down", "PageUp", "Down", "Down", "Space", "Down", "Down", "Right", "Enter")
    assert declared(folder, Kind.ENEMY, "ORSO_PIU") == {
        "like": "K3",
        "name": "Orso più",
        "speed": 3.5,
        "health": 15,
        "boss": True,
        "colour": "#d92626",
    }
    user.drag("G7")
    assert session.room[cell("G7")] == "ORSO_PIU" and "Orso più" in user.reads()
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Down")
    assert (folder / "campaign.toml").read_text() == TOML and session.brush == "P"


def test_a_long_text_shows_its_start_once_its_field_is_left(user, session):
    user.press("Shift+N", "Enter")
    user.type("Grandmother of all the wolves in Woodham")
    assert "in Woodham" in user.reads() and "Grandmother of" not in user.reads()
    user.press("Tab")
    assert "Grandmother of" in user.reads()


def test_the_preview_moves_and_shows_the_draft(user, session, tmp_path):
    user.click("New...")
    user.click("Ghost")
    before = user.sees()
    user.wait(0.3)
    assert user.sees() != before and not shows(user, LIME)
    drop(user, tmp_path / "any.png", square(LIME))
    assert shows(user, LIME)


def test_ok_with_no_change_writes_nothing_and_cancel_leaves_no_file(user, session, folder):
    before = files_in(folder)
    for entry in session.workspace.content.own.entries:
        user.screen.own.edit(entry)
        user.press("Ctrl+Enter")
        assert not user.screen.dialog
    user.press("Shift+N", "Enter")
    user.click("Template")
    user.press("Esc")
    assert files_in(folder) == before and not session.workspace.history.past


def test_a_template_overwrites_nothing_and_shows_as_it_is_painted(user, session, folder):
    (folder / "art" / "hero.png").write_bytes(b"someone's")
    user.press("Shift+N")
    user.click("The hero")
    user.click("Template")
    user.press("Enter")
    assert declared(folder, Kind.PLAYER) == {"picture": "art/hero-2.png"}
    assert (folder / "art" / "hero.png").read_bytes() == b"someone's"
    assert not (session.workspace.content.faults or shows(user, LIME))
    (folder / "art" / "hero-2.png").write_bytes(square(LIME))
    user.wait(1.7)
    assert shows(user, LIME) and "Reloaded art/hero-2.png" in session.message.text
    user.press("F5")
    (folder / "art" / "hero-2.png").write_bytes(square(PINK))
    user.wait(1.7)
    assert user.screen.world.campaign.content.own.files["art/hero-2.png"] == square(PINK)


def test_a_picture_dropped_on_the_window_asks_what_it_is_for(user, session, folder, tmp_path):
    drop(user, tmp_path / "big.png", square(LIME, (17, 16)))
    assert "What is big.png a picture of?" in user.reads()
    user.click("Wolf")
    user.press("Enter")
    assert '"big.png" is 17 by 16 pixels' in user.reads() and user.screen.dialog
    drop(user, tmp_path / "small.png", square(LIME))
    user.press("Ctrl+Enter")
    assert (folder / "art" / "wolf.png").read_bytes() == square(LIME) and shows(user, LIME)
    user.press("Ctrl+Z")
    assert not (folder / "art" / "wolf.png").exists()


def test_a_picture_in_the_folder_is_chosen_and_not_copied(user, session, folder):
    user.press("Shift+N", "Enter")
    user.type("Twin")
    user.click("Choose...")
    user.press("Esc")
    user.click("Choose...")
    user.type("art/gran.png")
    user.press("Enter", "Ctrl+Enter")
    assert declared(folder, Kind.ENEMY, "TWIN")["picture"] == "art/gran.png"
    assert len(list(folder.rglob("*.png"))) == 1


def test_a_new_code_must_be_free_and_reaches_the_rooms(user, session, folder):
    user.click("Wolf")
    user.press("Shift+N", "Enter", "Tab")
    for code, words in (
        ("key", "KEY is taken"),
        ("gran", "GRAN is taken"),
        ("1e3", "is no number"),
    ):
        user.press("Ctrl+A")
        user.type(code)
        user.press("Enter")
        assert words in user.reads()
    user.press("Ctrl+A")
    user.type("dog")
    user.press("Enter")
    assert session.room[cell("C3")] == session.brush == "DOG" and not session.workspace.unsaved


@pytest.mark.parametrize(("answer", "value"), [("Replace with Smart", "K3"), ("Erase", "")])
def test_deleting_asks_what_becomes_of_its_cells(user, session, answer, value):
    user.click("Wolf")
    user.press("Shift+N", "Enter", "Shift+Tab", "Enter")
    assert "2 rooms have it: levels 0, 1." in user.reads()
    user.click(answer)
    assert session.room[cell("C3")] == value and session.brush == "W"


def test_what_another_program_changes_while_the_form_is_open_is_kept(user, session, folder):
    user.click("Wolf")
    user.press("Shift+N", "Enter")
    user.type("Lupo")
    (folder / "campaign.toml").write_text(TOML.replace("4.5", "6"))
    user.press("Enter")
    wolf = declared(folder, Kind.ENEMY, "WOLF")
    assert (wolf["name"], wolf["speed"]) == ("Lupo", 6)


def test_an_own_theme_is_given_to_rooms(user, session, folder):
    user.press("Shift+N")
    user.click("Forge")
    user.type("Lava")
    user.click("Use in this room")
    user.press("PageDown", "PageDown", "F2")
    user.click("Ice")
    user.press("Enter")
    assert load_campaign(folder).manifest.themes == {0: "lava", 1: "Ice", 2: "ice"}


@pytest.mark.parametrize("tool", ["B", "E", "F", "R", "S"])
def test_a_double_click_writes_a_sign_without_painting_over_it(user, tmp_path, monkeypatch, tool):
    monkeypatch.setattr("editor.ui.grid_input.monotonic", lambda: 0.0)
    workspace = user.edit(save(tmp_path, {0: valid(0, C3="SIGN")})).session.workspace
    user.press(tool)
    user.drag("C3")
    user.drag("C3")
    user.clipboard = "One.\n\n" + "Two. " * 300
    user.press("Ctrl+V", "Ctrl+Enter")
    assert load_campaign(tmp_path).manifest.texts == {0: user.clipboard.strip()}
    assert not workspace.unsaved and len(workspace.history.past) == 1


def test_a_character_has_words_of_its_own(user, session, folder):
    session.cursor = cell("D7")
    user.click("Gran")
    user.press("E", "G")
    user.clipboard = "Wipe your feet.\n\n" * 100
    user.press("Ctrl+V", "Ctrl+Enter")
    assert session.room.tile_at(cell("D7")).text == user.clipboard.strip()
    assert not load_campaign(folder).manifest.texts and session.tool.key == "E"


def test_a_paste_names_the_tokens_that_are_lacking_and_keeps_them(user, session, tmp_path):
    user.press("Ctrl+A", "Ctrl+C")
    rows = session.room.rows
    user.answer("Ctrl+O", str(save(tmp_path / "other", {0: valid(0)})))
    assert session.room.content == BUILT_IN
    user.press("Ctrl+V", "Enter")
    assert session.room.rows == rows and "has no WOLF or GRAN" in session.message.text


@pytest.mark.parametrize("words", ['"WOLF" is wrongly', "campaign.toml: [enemies.WOLF]"])
def test_a_wrong_declaration_leads_to_its_form(user, session, folder, words):
    user.resize(1600, 900)
    (folder / "campaign.toml").write_text(TOML.replace("4.5", '"fast"\nspede = 1'))
    user.wait(1.7)
    user.click(words)
    assert "Speed must be a number" in user.reads() and "for it: spede" in user.reads()
    user.type("4")
    user.press("Enter")
    assert not session.workspace.content.faults and session.room[cell("C3")] == "WOLF"


def test_the_smallest_palette_brings_every_token_into_view(user, session, folder):
    many = "".join(f'[tiles.T{n}]\nlike = "M"\nname = "No. {n} {"w" * 30}"\n' for n in range(20))
    (folder / "campaign.toml").write_text(TOML + many)
    session.workspace.sync()
    user.resize(*SMALLEST)
    for _ in range(len(session.room.content.tokens)):
        user.press("Ctrl+Up")
        user.reads()
        tips = [spot.tip for spot in user.screen.hotspots]
        assert any(f"({session.brush}" in tip for tip in tips), session.brush
    session.choose_brush("T19")
    assert not user.misfits()


def test_a_price_is_written_on_its_cell(user, tmp_path):
    save(tmp_path, {0: valid(0, E3="PIE")})
    (tmp_path / "campaign.toml").write_text('[tiles.PIE]\nlike = "HEART"\nprice = 37')
    assert user.edit(tmp_path).grid.nearest(user.find("37")) == cell("E3")
