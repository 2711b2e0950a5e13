"""Any row can be a boss, and what is seen and heard of one comes from its row."""

from dataclasses import replace

import pytest

from game.content.attacks import ARROW, Attack, Phase
from game.content.content import BUILT_IN
from game.content.enemies import Sounds
from game.core.sheets import HUD_ART
from game.dungeon.progress.hints import HintTracker
from game.dungeon.rules import events
from game.ui.dungeon.effects.room_effects import freeze_ticks
from game.ui.dungeon.play.screen import PlayScreen
from game.ui.dungeon.play.sounds import music_of, sounds_of
from game.ui.render import textures
from tests.support.content import ENEMIES
from tests.support.rooms import enemy, keys, room, run, until

WOLF = replace(ENEMIES["K3"], code="WOLF", name="Wolf", the="the wolf", boss=True)
TOAD = replace(
    ENEMIES["KING"],
    code="TOAD",
    name="Toad",
    the="the toad",
    health=20,
    phases=(Phase(Attack.VOLLEY, 20, patience=9, repeats=2), Phase(Attack.SLAM, 30, 9, radius=3)),
    projectile=ARROW,
    shot_speed=0.01,
    sounds=Sounds(volley="coin", new_phase="chest", slain="bomb"),
    music="hall",
    burst=None,
    hud_icon=HUD_ART / "gem",
)


def world_with(code, **cells):
    return room(content=BUILT_IN.plus(WOLF, TOAD), E5="P", F5="B", K5=code, T5=1, **cells)


def test_a_boss_of_any_mind_keeps_the_exits_shut_while_it_lives():
    world = world_with("WOLF")
    assert events.PressedInVain() in run(world, "right", ticks=20) and not world.room_state.opened
    enemy(world).health = 0
    assert events.ExitsOpened() in run(world, ticks=1)


@pytest.mark.parametrize(
    ("code", "pictures"),
    [("WOLF", {"skull"}), ("TOAD", {"gem", "ward"}), ("KING", {"crown", "ward"})],
)
@pytest.mark.parametrize("timed", [False, True])
def test_the_bar_has_the_rows_noun_and_pictures(user, code, pictures, timed):
    screen = PlayScreen(world := world_with(code), print)
    screen.timer_settings = (user.window.settings.timer,) * timed
    screen.show()
    row, words = enemy(world).type, user.reads()
    assert f"Defeat {row.the}" in words
    assert (screen.timer_text() in words) == timed and not user.misfits()
    shown = {quad.texture for quad in user.window.frame.quads}
    names = ("skull", "gem", "crown", "ward")
    assert {name for name in names if textures.cutout(HUD_ART / name).texture in shown} == pictures


def test_a_long_name_overlaps_nothing(user):
    long = replace(WOLF, name="Wolf " * 12, the="the wolf " * 9)
    screen = PlayScreen(room(content=BUILT_IN.plus(long), E5="P", K5="WOLF"), print)
    screen.timer_settings = (user.window.settings.timer,)
    screen.show()
    assert not user.misfits()


def test_it_fights_through_its_own_phases_with_their_figures_and_its_sounds():
    world = world_with("TOAD")
    state, toad = world.room_state, enemy(world)
    heard = [sound for _ in range(60) for sound in sounds_of(world.step(keys()), state)]
    assert heard.count("shoot") == 2 and heard[0] == "coin"
    assert {arrow.speed for arrow in state.arrows} == {0.01}
    toad.health = 10
    until(world, lambda: toad.signal and toad.signal.attack is Attack.SLAM)
    assert (toad.signal.radius, toad.signal.ends - toad.signal.began) == (3, 30)
    world.player.x += 2.5
    assert any(isinstance(event, events.Hurt) and event.by for event in run(world, ticks=30))
    toad.health = 0
    assert sounds_of(world.step(keys()), state) == ["bomb"]


def test_the_music_is_the_rows_while_it_lives_and_else_the_themes():
    assert [music_of(world_with(code)) for code in ("WOLF", "KING")] == ["dungeon", "king"]
    world = world_with("TOAD")
    assert (music_of(world), music_of(world, with_enemies=False)) == ("hall", "dungeon")
    enemy(world).health = 0
    run(world, ticks=1)
    assert music_of(world) == "dungeon"


def test_play_freezes_for_a_burst_and_for_blows_but_not_for_burns():
    state, at = world_with("TOAD").room_state, (0, 0)
    deaths = [events.Slain(at, 1, code) for code in ("KING", "L2", "TOAD", "K")]
    others = [events.Hurt(at), events.Hurt(at, by_fire=True), events.Struck(at)]
    assert [freeze_ticks([event], state) for event in deaths + others] == [10, 10, 0, 0, 5, 0, 3]
    assert (freeze_ticks(others, state), freeze_ticks([], state)) == (5, 0)


def test_its_hints_use_its_own_nouns_and_picture():
    world = world_with("TOAD")
    guide, toad, shown = HintTracker(print, world.campaign.content), enemy(world), set()
    for tick in range(1500):
        world.step(keys("" if world.room_state.pressed else "right"))
        world.player.health, toad.burn = 10, 9 * (tick > 1300)
        toad.health = 20 if tick < 600 else 10
        guide.count_as_read(warnings := guide.watch(world))
        for hint in filter(None, (guide.hint, *warnings.values())):
            if hint.nouns:
                shown.add((hint.token, hint.text.format(**hint.nouns)))
    assert shown == {
        ("TOAD", "Step between the arrows, or cut them down."),
        ("TOAD", "Leave the red ring. If it touches fire, the toad will catch it."),
        ("TOAD", "The exits stay shut while the toad lives."),
        ("TOAD", "Toad is burning. Strike now!"),
    }
