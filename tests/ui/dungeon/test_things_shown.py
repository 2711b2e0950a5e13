from dataclasses import replace
from itertools import combinations

import pytest
from PIL import ImageChops, ImageStat

from game.art.rooms.png_export import as_image
from game.art.sheets import TILE, frames
from game.content.attacks import Attack
from game.content.content import BUILT_IN
from game.content.tiles import Pickup
from game.core.cells import SIDE_NAMES
from game.dungeon.rules import events, tuning
from game.dungeon.rules.spikes import rose_at
from game.ui.dungeon.effects import poses
from game.ui.dungeon.effects.tiles import spikes_animation
from game.ui.dungeon.play.sounds import sounds_of
from game.ui.render import textures
from game.ui.widgets.styles import PLAY_AREA
from tests.support.content import TILES
from tests.support.rooms import enemy, keys, mashing, room, scattered, world_of
from tests.ui.dungeon.stage import ZOOM, seen


def until_signal(play, attack):
    foe = enemy(play.world)
    for _ in range(1500):
        play.world.player.health = 10
        play.step(keys())
        if foe.signal and foe.signal.attack is attack:
            return foe.signal
    raise AssertionError(f"no {attack}")


def quads_of(play, cutout):
    return [quad for quad in play.canvas.quads if quad.texture is cutout.texture]


@pytest.mark.parametrize("token", ["SPIKES", "SPIKES2"])
def test_spikes_look_up_just_when_they_hurt_and_warn_first(token):
    tile = TILES[token]
    looks = [spikes_animation(tile, tick) for tick in range(2 * tuning.SPIKES_TURN)]
    for tick, look in enumerate(looks):
        assert (look == tile.icon) == (rose_at(tile, tick) is not None)
        if look.name.endswith("_down"):
            assert tile.icon not in looks[tick : tick + tuning.SPIKES_WARNING + 1]


@pytest.mark.parametrize(
    "names",
    [
        ("spikes", "spikes_down", "spikes_warning", "spikes2", "spikes2_down", "spikes2_warning"),
        ("lock", "gate", "bars", "crate"),
        ("red_up", "red_down", "red_waiting", "blue_up", "blue_down", "blue_waiting"),
        ("switch", "switch_thrown"),
    ],
)
def test_states_and_barriers_differ_even_in_grey(names):
    greys = {name: as_image(frames(f"tiles/{name}")[0]).convert("L") for name in names}
    for one, other in combinations(names, 2):
        difference = ImageChops.difference(greys[one], greys[other])
        assert ImageStat.Stat(difference).mean[0] > 15, (one, other)


def test_a_lock_asks_for_a_key_and_then_sinks(show):
    play = show(room(E5="P", F5="LOCK", D5="KEY"))
    assert seen(play.film(10, "right")[-1:], "effects/no_key")
    play.until(events.Taken, "left")
    film = play.film(5)
    assert seen(film, "hud/key") and not seen(film, "tiles/key")
    play.until(events.Opened, "right")
    film = play.film(40)
    assert len(seen(film, "tiles/lock_opening")) > 5 and not seen(film, "effects/no_key")
    assert seen(film[-1:], "tiles/lock_open") and not seen(film[-1:], "tiles/lock")


def test_a_fuse_lights_a_brazier_and_lifts_a_gate_on_one_backdrop(show):
    play = show(room("P F CRATE BRAZIER GATE"))
    film = play.film(1)
    play.until(events.Lit, "right")
    film += play.film(tuning.CRATE_BURN + 40)
    assert seen(film, "tiles/crate_burning") == list(range(len(frames("tiles/crate_burning"))))
    assert len(seen(film, "tiles/gate_opening")) > 5
    for name in ("crate_open", "brazier_lit", "gate_open"):
        assert seen(film[-1:], f"tiles/{name}") and not seen(film[:1], f"tiles/{name}")
    assert len({id(quads[0].backdrop) for quads in film}) == 1


@pytest.mark.parametrize(("side", "name"), SIDE_NAMES.items())
def test_a_knight_shows_the_side_that_its_shield_covers(show, side, name):
    play = show(room(E5="P", M5="KNIGHT"))
    enemy(play.world).facing = side
    film = play.film(1)
    assert [way for way in SIDE_NAMES.values() if seen(film, f"effects/guard_{way}")] == [name]


def test_a_blocked_blow_clangs_and_the_knight_falls_into_the_pit_behind(show):
    play = show(room("P KNIGHT . PIT"))
    play.world.player.facing = (1, 0)
    play.until(events.Blocked, "attack")
    film = play.film(2)
    assert seen(film, "effects/clang") and not seen(film, "knight/hurt")
    assert play.until(events.Slain).into_a_pit
    film = play.film(90)
    assert not seen(film, "knight/death")
    assert len(film[10]) > len(film[-1])


def test_an_archer_draws_along_a_lane_and_its_arrow_snaps_when_cut(show):
    play = show(room(E5="P", K5="ARCHER"))
    play.world.player.facing = (1, 0)
    signal = until_signal(play, Attack.SHOT)
    film = play.film(signal.ends - signal.began - 1)
    assert seen(film, "archer/windup_left") == [0, 1, 2, 3]
    dot = textures.cutout("effects/dot").texture
    unfilled = [sum(q.texture is dot and q.colour[1] == 255 for q in quads) for quads in film]
    assert unfilled == sorted(unfilled, reverse=True) and unfilled[0] > 5 and unfilled[-1] == 0
    assert seen(play.film(30), "effects/arrow_left")
    while play.world.room_state.arrows[0].at[0] > play.world.player.x + 2:
        play.film(1)
    play.until(events.ArrowCut, "attack")
    assert seen(play.film(2), "effects/snap")


def test_the_ring_of_a_slam_is_where_and_as_wide_as_it_hurts(show):
    play = show(room(E5="P", K5="KING"), shake=False)
    enemy(play.world).health /= 2
    x, y = until_signal(play, Attack.SLAM).at
    radius = enemy(play.world).type.phases[1].radius * TILE
    (ring,) = quads_of(play, textures.circle(round(radius), 2, 50))
    corner = ((x * TILE - radius) * ZOOM, (PLAY_AREA.y + y * TILE - radius) * ZOOM)
    assert (ring.x, ring.y, ring.width) == (*corner, 2 * radius * ZOOM)


@pytest.mark.parametrize(
    ("share", "attack", "pose", "mark"),
    [
        (1, Attack.CHARGE, "windup", "chevron"),
        (1, Attack.KINDLE, "leap", "flare"),
        (0.2, Attack.VOLLEY, "swell", "dot"),
    ],
)
def test_each_of_the_kings_moves_has_its_pose_and_its_mark(show, share, attack, pose, mark):
    play = show(room(E5="P", K5="KING", R2="F"))
    enemy(play.world).health *= share
    until_signal(play, attack)
    film = play.film(1)
    assert seen(film, f"king/{pose}") and seen(film, f"effects/{mark}")


def test_the_button_goes_down_once_and_the_exits_wait_for_the_king(show):
    play = show(room(E5="P", F5="B", R8="KING", T5=1))
    play.until(events.PressedInVain, "right")
    film = play.film(30)[-1:]
    assert all(
        seen(film, n) for n in ("tiles/button_pressed", "tiles/door_right_closed", "effects/seal")
    )
    enemy(play.world).health = 0
    film = play.film(30)
    assert seen(film, "tiles/door_right_opening")
    assert not seen(film, "tiles/button_pressing") and not seen(film, "effects/seal")


def test_a_room_of_everything_leaves_no_trails(show):
    odds = {code: 0.03 for code, tile in TILES.items() if tile.changes or tile.harm}
    play = show(world_of(scattered(3, ["KING", "ARCHER", "KNIGHT"], PIT=0.03, **odds)))
    for tick, controls in enumerate(mashing(3, 200, attack=0.5)):
        play.world.player.health = 10
        play.step(controls)
        play.window.host.renderer.draw(play.canvas.quads)
        if tick % 25 == 24:
            patched = play.picture()
            play.window.host.renderer._picture = None  # The next frame is drawn in full.
            assert patched == play.picture()


def test_blocks_and_their_switch_show_their_state(show):
    play = show(room("P BLUE RED BLUE\n. SWITCH . ."))

    def shown():
        states = ("red_up", "red_down", "blue_up", "blue_down", "blue_waiting", "switch_thrown")
        return {name for name in states if seen([play.canvas.quads], f"tiles/{name}")}

    play.film(15, "right")
    assert shown() == {"red_up", "blue_down"}
    film = play.film(20, "down+attack")
    assert (seen(film, "tiles/red_moving"), seen(film, "tiles/blue_moving")) == ([1, 0], [0, 1])
    assert shown() == {"red_down", "blue_up", "blue_waiting", "switch_thrown"}
    play.film(30, "right")
    assert shown() == {"red_down", "blue_up", "switch_thrown"}


def test_the_walls_join_up_again_round_a_broken_crack(show):
    broken, never = (
        show(room(f"W W W W\nP {value} {value} W\nW W W W"), flashes=False)
        for value in ("CRACK", ".")
    )
    backdrops = []
    for play in (broken, never):
        for held in ("right", "attack"):
            play.film(9, held)
            backdrops.append(next(q for q in play.canvas.quads if q.backdrop).texture.image)
    assert backdrops[0] != backdrops[1] == backdrops[3]


@pytest.mark.parametrize(
    ("token", "gems", "words"),
    [
        ("VESSEL", 1, ["3", "You need 2 more"]),
        ("HEART", 3, ["3", "Your hearts are full"]),
        ("VESSEL", 3, []),
    ],
)
def test_a_price_is_shown_and_so_is_why_it_is_not_paid(show, token, gems, words):
    content = BUILT_IN.plus(replace(TILES[token], price=3))
    play = show(room(f"P {token}", content=content))
    play.world.player.inventory = play.world.player.inventory.plus(Pickup.GEM, gems)
    play.film(12, "right")
    assert [text for text, _ in play.canvas.written] == words


def test_a_feint_looks_and_sounds_unlike_the_real_wind_up(show):
    play = show(room(J5="P", P5="L2"), flashes=False)
    warnings = []
    for kind in (events.Feinted, events.WoundUp):
        heard = sounds_of([play.until(kind)], play.world.room_state)
        marks = [name for name in ("feint", "alert") if seen(play.film(2), f"effects/{name}")]
        pose = poses.of_enemy(enemy(play.world), play.room_view._effects, 0, flashes=False)
        height = textures.cutout(pose.animation, pose.frame, pose.shape).texture.height
        warnings.append((heard, marks, height > TILE))
    assert warnings == [(["feint"], ["feint"], False), (["growl"], ["alert"], True)]


def test_a_lurking_bat_is_marked_and_its_pounce_is_a_shriek(show):
    play = show(room("B2 . . . . P . . . . . . . . . K2", at="C5", rest="W"))
    play.world.player.facing = (1, 0)
    assert seen(play.film(80), "effects/eye")
    pounce = play.until(events.WoundUp, "attack")
    assert sounds_of([pounce], play.world.room_state) == ["shriek"]


def test_the_side_that_a_shield_turns_to_is_marked_first(show):
    play = show(room(J5="P", M5="KNIGHT"))
    enemy(play.world).facing = (0, 1)
    assert not seen(play.film(2), "effects/guard_left")
    play.until(events.Turning)
    assert seen(play.film(2), "effects/guard_left") and enemy(play.world).facing == (0, 1)
