from itertools import pairwise

import pytest

from game.art.rooms.map_drawing import card, route
from game.art.rooms.map_layout import map_layout
from game.level.campaign.loading import load_campaign
from game.storage.paths import bundled
from game.ui.render.rect import Rect
from tests.support.rooms import campaign, grid, save, valid, zigzag
from tests.support.user import LEFT, RIGHT


@pytest.fixture
def workspace(user, tmp_path):
    workspace = user.edit(save(tmp_path, {n: valid(n) for n in range(3)})).session.workspace
    user.press("Tab")
    return workspace


def view(user):
    """The map, once it has come to rest."""
    user.reads()
    user.wait(0.5)
    user.reads()
    return user.screen.map.view


def links(workspace):
    return {n: sorted({*each.room.exits.values()}) for n, each in workspace.documents.items()}


def test_drags_make_and_join_rooms_and_each_is_undone_by_name(user, workspace):
    before, (x, y) = links(workspace), view(user).card(1).centre
    user.drag((x, y), (x + 20, y + 140))
    assert view(user).card(4).centre[0] == view(user).card(1).centre[0]
    user.drag(view(user).card(4).centre, view(user).card(2).centre)
    assert links(workspace) == {0: [1], 1: [0, 2, 4], 2: [1, 3, 4], 4: [1, 2]}
    for words in ("Undid joining levels 4 and 2.", "Undid adding level 4."):
        user.press("Ctrl+Z")
        assert words in user.reads() and user.screen.map
    assert links(workspace) == before and not workspace.unsaved
    user.press("Ctrl+Y")
    assert "Redid adding level 4." in user.reads()


def test_a_link_is_clicked_to_insert_a_room_or_cut_it(user, workspace):
    user.drag(view(user).middle_of((0, 1)))
    user.click("Insert a room")
    assert links(workspace)[4] == [0, 1]
    user.drag(view(user).middle_of((1, 2)))
    user.click("Cut")
    assert links(workspace) == {0: [4], 1: [4], 2: [3], 4: [0, 1]}


def test_the_same_by_keyboard(user, workspace):
    user.press("PageDown", "Shift+Down", "Alt+Up", "I")
    assert links(workspace)[5] == [1, 4]
    user.press("Alt+Down", "Delete", "Ctrl+F")
    assert links(workspace)[4] == [] and workspace.campaign.final == 5


def test_a_rooms_menu_makes_it_final(user, workspace, tmp_path):
    user.drag(view(user).card(1).centre, button=RIGHT)
    user.click("Make this the final room")
    assert load_campaign(tmp_path).final == 1
    user.press("Ctrl+Z")
    assert "Undid making level 1 final." in user.reads() and load_campaign(tmp_path).final == 2


@pytest.mark.parametrize("how", ["Esc", "right click", "outside"])
def test_a_drag_can_be_given_up(user, workspace, how):
    x, y = view(user).card(1).centre
    end = user.pixel((100, y) if how == "outside" else (x, y + 140))
    user.send("on_mouse_press", *user.pixel((x, y)), LEFT, 0)
    user.send("on_mouse_drag", *end, 0, 0, LEFT, 0)
    assert ("New room" in user.reads()) == (how != "outside")
    if how == "Esc":
        user.press("Esc")
    elif how == "right click":
        user.send("on_mouse_press", *end, RIGHT, 0)
    user.send("on_mouse_release", *end, LEFT, 0)
    assert user.screen.map and not workspace.history.past


def test_the_bundled_map_opens_whole_and_zooms_smoothly_about_the_pointer(user):
    user.resize(1024, 600)
    numbers = user.edit(bundled("levels")).session.workspace.numbers
    user.press("Tab")
    shown = view(user)
    cards = [shown.card(number) for number in numbers]
    assert all(shown.rect.holds(at) for c in cards for at in (c[:2], (c.right, c.bottom)))
    assert not user.misfits()
    pointer, widths = cards[5].centre, [cards[5].width]
    user.send("on_mouse_scroll", *user.pixel(pointer), 0, 3)
    for _ in range(5):
        user.wait(1 / 60)
        widths.append(shown.card(5).width)
        assert shown.card(5).centre == pytest.approx(pointer, abs=0.01)
    assert all(before < after for before, after in pairwise(widths))
    user.press("Home")
    assert view(user).card(5) == cards[5] and not shown.camera.moving


def test_a_far_link_and_a_loop_are_drawn_clear_of_every_card_and_can_be_cut(user, tmp_path):
    rooms = zigzag(8) | {7: valid(7, F1=0, H1=7, S10=1)}
    layout = map_layout(campaign(rooms))
    assert layout.far_links == [(0, 7), (1, 7)] and (7, 7) in layout.links_of[7]
    for link in (*layout.far_links, (7, 7)):
        for (ax, ay), (bx, by) in pairwise(route(layout, link)):
            along = [(ax + (bx - ax) * n / 40, ay + (by - ay) * n / 40) for n in range(41)]
            assert not any(Rect(*card(layout, n)).holds(at) for n in rooms for at in along)
    workspace = user.edit(save(tmp_path, rooms)).session.workspace
    user.press("Tab")
    user.drag(view(user).middle_of((7, 7)))
    user.press("Delete")
    assert 7 not in links(workspace)[7]


def test_undo_after_renumbering_undoes_that_and_not_the_last_stroke(user, tmp_path):
    session = user.edit(save(tmp_path, {0: valid(0), 1: valid(1)}) / "level_1.csv").session
    user.drag("C3")
    user.answer("Shift+F2", "7")
    user.press("Ctrl+Z")
    assert "Undid renumbering level 1 as 7." in user.reads() and session.room == valid(1, C3="W")
    user.press("Ctrl+Z")
    assert "Undid the brush in level 1." in user.reads() and not session.workspace.unsaved


def test_an_entrance_is_named_after_the_room_that_really_leads_to_it(user, tmp_path):
    rooms = {0: valid(0, A5=4, T5=4), 4: grid(J5="B", J9="K", R5=5, R8=5)}
    user.edit(save(tmp_path, rooms) / "level_4.csv")
    assert "Enter at R5, from level 0" in user.reads()
    user.press("F6")
    assert "Enter at R8 " in user.reads()


@pytest.mark.parametrize("change", ["open", "renumber"])
def test_a_trail_is_never_drawn_on_another_room(user, tmp_path, change):
    screen = user.edit(save(tmp_path / "one", {0: valid(0), 1: valid(1)}))
    user.press("F5")
    user.wait(0.2)
    user.press("Esc")
    assert screen.analysis.playtest
    if change == "open":
        user.answer("Ctrl+O", str(save(tmp_path / "two", {0: valid(0)})))
    else:
        user.answer("Shift+F2", "1")
    assert screen.analysis.playtest is None
