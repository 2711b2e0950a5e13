"""What the recipes in docs/recipes.md add shows up in the editor with no other change."""

from dataclasses import replace

from editor.files.folders import copy_campaign
from editor.model.drawing.tools import TOOLS, Tool
from game.content.content import BUILT_IN
from game.core import colours
from game.level.tokens import is_extension
from tests.support.made_up import CHASM, LAVA, MADE_UP, WASP
from tests.support.rooms import grid, save, valid


def test_a_new_tile_and_hunter_are_in_the_palette_the_routes_and_a_playtest(user, tmp_path):
    content = BUILT_IN.plus(LAVA, CHASM, WASP)
    session = user.edit(save(tmp_path, {0: valid(0)}), content).session
    for name, where in (("Lava", "D5"), ("Chasm", "H3"), ("Wasp", "P3")):
        user.click(name)
        user.drag(where)
    assert (
        session.room == valid(0, D5="LAVA", H3="CHASM", P3="WASP", content=content)
        and not user.misfits()
    )
    user.press("N")
    user.hover("C3")
    user.reads()
    user.wait(1)
    user.reads()
    assert any(quad.colour == colours.GREEN and quad.angle for quad in user.window.frame.quads)
    user.press("F5")
    user.hold("Right")
    user.wait(0.5)
    user.sees()
    assert user.screen.world.player.burn


def test_a_new_tool_has_a_button_a_key_a_preview_and_a_line_of_help(user, tmp_path, monkeypatch):
    monkeypatch.setitem(TOOLS, "corners", None)  # So that it is taken out again.

    @Tool("Four corners", "C", "rectangle", spans=True)
    def corners(gesture):
        rows = gesture.area.rows
        return gesture.paint([rows[y][x] for y in (0, -1) for x in (0, -1)])

    screen = user.edit(tmp_path)
    assert "Four corners  (C)" in [spot.tip for spot in screen.hotspots]
    user.press("C")
    user.hover("H8")
    before = user.sees()
    user.press("I")
    assert user.sees().crop((300, 50, 1280, 550)) != before.crop((300, 50, 1280, 550))
    user.press("C")
    user.drag("C3", "F6")
    assert screen.session.room == grid(C3="W", F3="W", C6="W", F6="W")
    user.press("Ctrl+Z", "F1")
    assert screen.session.room == grid() and "C Four corners" in user.reads()


def test_imports_copies_and_other_campaigns_get_the_editors_content(user, tmp_path):
    def contents():
        campaign = user.screen.session.workspace.campaign
        return {campaign.content, *(level.room.content for level in campaign.levels.values())}

    user.edit(save(tmp_path / "a", {0: valid(0, C3="TAR")}), MADE_UP)
    user.press("Ctrl+E", "Enter", "Ctrl+N", "Ctrl+G", "Ctrl+I")
    user.click("level_0.tmx")
    assert "nothing changed" in user.reads() and contents() == {MADE_UP}
    user.press("Ctrl+S")
    copy = copy_campaign(user.screen.session.workspace, tmp_path / "b")
    assert copy.content == MADE_UP and not copy.unsaved
    user.answer("Ctrl+O", str(copy.folder))
    assert user.screen.session.workspace.folder == copy.folder and contents() == {MADE_UP}


def test_the_palette_of_a_content_with_no_extensions(user, tmp_path):
    rows = tuple(row for row in MADE_UP.rows if not is_extension(row.code, MADE_UP))
    user.edit(tmp_path, replace(MADE_UP, rows=rows))
    assert "Sludge" in user.reads() and "extensions" not in user.reads().lower()
