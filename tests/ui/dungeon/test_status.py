"""The status bar, in play and in a replay, and the dash's controls."""

from dataclasses import replace
from itertools import combinations

import pytest

from game.content.tiles import Pickup
from game.dungeon.replay.replay import record
from game.dungeon.rules.inventory import NOTHING
from game.dungeon.rules.tuning import DASH_REST
from game.dungeon.rules.world import World
from game.ui.dungeon.play.screen import PlayScreen
from game.ui.dungeon.screens.replay import ReplayScreen
from game.ui.render import textures
from tests.support.rooms import campaign, keys, room, valid
from tests.ui.dungeon.stage import seen

RICH = NOTHING.plus(Pickup.GEM, 37).plus(Pickup.KEY, 6).plus(Pickup.BOOTS).paying(8)


def carrying(inventory, **drawing):
    world = room(awake=False, **{"E5": "P", "B2": "B"} | drawing)
    world.enter(replace(world.checkpoint, inventory=inventory))
    return world


def test_every_count_of_hearts_fits_in_the_bar_with_no_overlap(user):
    world = carrying(RICH)
    PlayScreen(world, print).show()
    names = (f"hud/heart_{fill}{size}" for fill in ("full", "half") for size in ("", "_small"))
    hearts = {textures.cutout(name).texture for name in names}
    for count in range(3, 21):
        world.player.full_health, world.player.health = 2 * count, 2 * count - 1
        assert not user.misfits()
        canvas = user.window.frame
        boxes = [[n / canvas.unit for n in q[1:5]] for q in canvas.quads if q.texture in hearts]
        assert len(boxes) == count
        assert all(x >= 0 and y >= 0 and x + w <= 76 and y + h <= 20 for x, y, w, h in boxes)
        for (x, y, w, h), (other_x, other_y, _, _) in combinations(boxes, 2):
            assert abs(x - other_x) >= w or abs(y - other_y) >= h, count


def test_a_room_with_a_hearth_and_no_button_asks_for_none(user):
    PlayScreen(room("P HEARTH", awake=False), print).show()
    assert "Exits open" in user.reads()


def test_a_replay_shows_keys_gems_left_and_the_boss_and_obeys_the_settings(user):
    replay = record(carrying(RICH, M5="KING", G2="F"), [keys()] * 5)
    user.window.change_settings(shake=False, flashes=False)
    ReplayScreen(replay, "", print).show()
    assert {"6", "29"} <= set(user.reads().split()) and not user.misfits()
    assert seen([user.window.frame.quads], "hud/crown")
    assert not (user.screen._view.shake or user.screen._view.flashes)


@pytest.mark.parametrize("key", ["X", "LShift"])
def test_the_dash_comes_with_the_boots_and_is_heard_to_come_back(user, monkeypatch, key):
    heard, world = [], carrying(NOTHING, E6="BOOTS")
    monkeypatch.setattr(user.window.speaker, "play", heard.append)
    PlayScreen(world, print).show()
    user.press(key)
    user.wait(0.2)
    assert not user.screen.touch_panel().dash and not heard
    user.hold("Down")
    user.wait(0.25)
    user.let_go("Down")
    start = world.player.y
    user.press(key)
    user.wait(0.3 + DASH_REST / 60)
    assert user.screen.touch_panel().dash == "Dash"
    assert world.player.y - start == pytest.approx(2) and heard == ["boots", "dash", "dash_ready"]
    user.press("Esc", key)
    assert user.screen.paused and "X / Left Shift: dash" in user.reads()


def test_a_dash_key_held_through_a_door_does_not_dash_again(user):
    world = World(campaign({0: valid(0, C6="B", C7=1), 1: valid(1)}), 0)
    world.player.inventory = RICH
    PlayScreen(world, print).show()
    user.hold("X")
    user.wait(1.5)
    assert world.number == 1 and world.room_state.tick > 20
    assert world.player.cell == world.checkpoint.start_cell
