import random

from game.dungeon.rules.world import World
from game.level.campaign.campaign import Campaign
from game.ui.dungeon.play.screen import PlayScreen
from game.ui.render.quad import Quad
from game.ui.render.textures import blank
from tests.support.rooms import save, valid


def assert_same_as_drawing_everything(user):
    patched = user.sees()
    user.window.host.renderer._picture = None  # The next frame is drawn in full.
    assert patched.tobytes() == user.sees().tobytes()


def test_patching_a_game_frame_leaves_no_trails(user):
    user.window.show_view(PlayScreen(World(Campaign(), 1, number=40), print))
    for move in ("Right", "Down", "Space", "Left", "Up", "Esc"):
        user.hold(move)
        for _ in range(8):
            user.wait(0.05)
            user.screen.on_draw()
        assert_same_as_drawing_everything(user)


def test_patching_an_editor_frame_leaves_no_trails(user, tmp_path):
    user.edit(save(tmp_path, {0: valid(0), 1: valid(1, F1=0, F10=5)}))
    dice = random.Random(1)
    for keys in ("B", "F", "PageDown", "Ctrl+Z", "Tab", "Left", "Esc", "F1", "Esc", "Shift+H", "S"):
        user.press(keys)
        for _ in range(3):
            user.hover((dice.uniform(0, 1280), dice.uniform(0, 720)))
            user.wait(0.5)
            user.screen.on_draw()
        user.drag((dice.uniform(400, 1200), dice.uniform(150, 200)))
        assert_same_as_drawing_everything(user)


def test_patching_a_stroke_cell_by_cell_leaves_no_trails(user, tmp_path):
    screen = user.edit(save(tmp_path, {0: valid(0), 4: valid(4)}))
    for value, cells in (("W", "C2 C3 C4 H2"), ("F", "D7 E7 M3"), ("M", "N6 O6 O7"), ("", "C3 E7")):
        screen.session.choose_brush(value)
        for name in cells.split():
            user.drag(name)
            user.screen.on_draw()
        assert_same_as_drawing_everything(user)
    user.press("PageDown")
    assert_same_as_drawing_everything(user)


def test_the_picture_is_the_right_way_up(user):
    user.window.show_view(PlayScreen(World(Campaign(), 1), print))
    red, green, _ = user.sees().getpixel((44, 40))  # The first heart.
    assert red > 200 > green


def test_an_enlarged_backdrop_is_the_same_patched_as_made_afresh(user, tmp_path):
    screen = user.edit(save(tmp_path, {0: valid(0)}))
    for name in ("C2", "C3", "N7"):
        user.drag(name)
        patched = user.sees()
    user.window.host.renderer._backdrops._framebuffers.clear()
    user.window.host.renderer._picture = None  # The next frame is drawn in full.
    assert screen.session.room == valid(0, C2="W", C3="W", N7="W")
    assert patched.tobytes() == user.sees().tobytes()


def test_a_quad_that_is_listed_once_more_is_all_that_is_redrawn():
    from game.ui.platform.desktop.renderer import _damage

    quads = [Quad(blank(), 300 * n, 200 * n, 10, 10, (255, 0, 0, 99)) for n in range(4)]
    assert _damage(quads, [quads[0], *quads]) == [quads[0].box]
    assert _damage(quads, quads[::-1]) and not _damage(quads, quads)
