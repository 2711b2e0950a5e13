import random

import pytest

from game.art.filters import outline, silhouette
from game.dungeon.rules import events, tuning
from game.dungeon.rules.world import World
from game.ui.dungeon.effects.particles import MOST_PARTICLES, MOST_PUFFS
from game.ui.dungeon.effects.room_effects import RoomEffects
from game.ui.dungeon.play.transition import Transition
from game.ui.render import textures
from game.ui.widgets.styles import PLAY_AREA
from tests.support.content import ENEMIES, THEMES, TOKENS
from tests.support.rooms import (
    campaign,
    cell,
    enemy,
    mashing,
    room,
    scattered,
    valid,
    world_of,
)
from tests.ui.dungeon.stage import ZOOM, seen


def duel(kind):
    world = room(E5="P", F5=kind)
    world.player.facing = (1, 0)
    return world


@pytest.mark.parametrize("kind", ENEMIES)
def test_the_slain_fall_and_leave_faint_remains_until_a_retry(show, kind):
    play = show(duel(kind))
    foe = enemy(play.world)
    foe.health, foe.facing, foe.burn = 1, (1, 0), 20 * foe.type.warded
    if foe.type.feints:
        play.until(events.WoundUp)
    assert play.until(events.Slain, "attack").kind == kind
    death = TOKENS[kind].sheet / "death"
    film = play.film(120)
    shown = seen(film, death)
    assert len(shown) > 4
    assert shown == sorted(shown)
    (remains,) = (s for s in film[-1] if s.texture is textures.cutout(death, -1).texture)
    assert remains.colour[3] < 128
    play.world.retry()
    assert not seen(play.film(1), death)


def test_only_the_enemy_whose_touch_lands_lunges(show):
    play = show(room(E5="P", G5="K2", R8="K3"))
    assert play.until(events.Hurt).by == (1,)
    film = play.film(20)
    assert seen(film, "chaser/attack_left") == [0, 1, 2]
    assert not seen(film, "smart/attack_left")


@pytest.mark.parametrize("flashes", [True, False])
def test_a_hit_and_the_safety_after_it_show_with_or_without_flashes(show, flashes):
    play = show(duel("K2"), flashes=flashes)
    play.until(events.Hurt)
    film = play.film(46)
    assert seen(film, "player/hurt_right")
    assert all(seen([quads], "player/idle_right", outline) for quads in film[20:])
    assert bool(seen(film, "player/hurt_right", silhouette)) == flashes
    idle = {textures.cutout("player/idle_right", frame).texture for frame in (0, 1)}
    blinks = len({s.colour for quads in film for s in quads if s.texture in idle}) > 1
    flickers = len({quads[0].texture for quads in film}) > 1
    assert blinks == flickers == flashes


@pytest.mark.parametrize("shake", [True, False])
def test_a_blow_shakes_the_room_briefly_unless_that_is_off(show, shake):
    play = show(duel("K2"), shake=shake)
    play.until(events.Hurt)
    corners = [(quads[0].x, quads[0].y) for quads in play.film(30)]
    assert set(corners[12:]) == {(PLAY_AREA.x * ZOOM, PLAY_AREA.y * ZOOM)}
    assert (len(set(corners)) > 1) == shake


def test_a_fuse_burns_down_with_the_fire(show):
    play = show(room(E5="P", F5="F"))
    assert play.until(events.Ignited, "right").body == 0
    film = play.film(tuning.BURN + 30, "left")
    assert seen(film, "effects/fuse") == list(range(11, -1, -1))
    assert not seen(film[-1:], "effects/fuse")


def test_the_player_falls_and_stays_down(show):
    play = show(duel("K2"))
    play.world.player.health = 1
    play.until(events.Died)
    film = play.film(90)
    assert len(seen(film, "player/death")) > 5
    assert seen(film[-1:], "player/death") == seen(film, "player/death")[-1:]


def test_the_button_and_the_exits_move_as_they_change(show):
    play = show(room(E5="P", F5="B", T5=1, J8=2))
    play.until(events.ExitsOpened, "right")
    film = play.film(40)
    for name in ("button_pressing", "door_right_opening", "stairs_opening"):
        assert len(seen(film, f"tiles/{name}")) > 4
        assert not seen(film[-1:], f"tiles/{name}")


def test_a_bat_says_when_it_winds_up_and_dives(show):
    play = show(room(J5="P", J2="B2"))
    play.until(events.WoundUp)
    assert seen(play.film(1), "effects/alert")
    play.until(events.Dived)
    assert seen(play.film(1), "bat/dive")


def test_each_room_keeps_its_theme_in_a_slide_and_the_door_shuts_behind(show):
    left = valid(3)
    play = show(World(campaign({3: left, 4: valid(4)}), 1, number=3, playtest_at=cell("S5")))
    play.world.room_state.opened = True
    transition = Transition(left, play.until(events.Departed, "right").exit)
    transition.ticks_left //= 2
    play.canvas.begin(ZOOM)
    transition.paint(play.room_view, play.world.room_state)
    themes = [quad.backdrop.theme for quad in play.canvas.quads if quad.backdrop]
    assert themes == list(THEMES[:2])
    film = play.film(20)
    assert seen(film, "tiles/door_left_opening") == [6, 5, 4, 3, 2]
    assert seen(film[-1:], "tiles/door_left_closed")
    assert seen(film[-1:], "effects/prints_right")


def test_effects_leave_no_trails(show):
    play = show(world_of(scattered(4, W=0.05, M=0.1, F=0.03)))
    for tick, controls in enumerate(mashing(4, 90, attack=0.5)):
        play.step(controls)
        play.window.host.renderer.draw(play.canvas.quads)
        if tick % 15 == 14:
            patched = play.picture()
            play.window.host.renderer._picture = None  # The next frame is drawn in full.
            assert patched == play.picture()


def test_the_picture_survives_the_atlas_being_laid_out_afresh(show):
    play = show(duel("K2"))
    play.film(1)
    before, atlas = play.picture(), play.window.host.ctx.default_atlas
    atlas.resize((atlas.width * 2, atlas.height))
    play.window.host.renderer._picture = None  # The next frame is drawn in full.
    assert play.picture() == before


def test_watching_changes_no_run_and_takes_no_shared_chance(show):
    layout = scattered(5, W=0.05, M=0.1, F=0.05)
    play, unwatched, state = show(world_of(layout)), world_of(layout), random.getstate()
    for controls in mashing(5, 300, attack=0.5):
        assert play.step(controls) == unwatched.step(controls)
    assert random.getstate() == state


def test_a_massacre_has_a_bounded_number_of_particles_and_they_clear():
    effects = RoomEffects(room(E5="P").room_state)
    effects.advance(1, [events.Slain((5, 5), n, "L2") for n in range(100)], flashes=True)
    air = effects.particles
    assert (len(air._particles), len(air._puffs)) == (MOST_PARTICLES, MOST_PUFFS)
    effects.advance(61, [], flashes=True)
    assert not air._particles and not air._puffs
