"""On a fresh profile, with the hints on."""

from collections import Counter

import pytest

from game.core.dice import Dice
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.players import MASHER
from game.dungeon.bot.style import PlayStyle
from game.dungeon.progress.hints import TIME_TO_READ
from game.dungeon.rules import events
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.world import World
from game.level.campaign.loading import load_campaign
from game.storage.paths import bundled
from game.ui.dungeon.screens.runs import HintedRun, asked_run
from tests.support.content import ENEMIES, TILES
from tests.support.rooms import campaign, cell, grid, save, valid


@pytest.fixture(autouse=True)
def hints_on(user):
    user.window.change_settings(hints=True)


def start(user, folder, toml):
    (folder / "campaign.toml").write_text(toml)
    asked_run(user.window, folder, load_campaign(folder), print, 0, seed=0).show()
    return user.screen.world


def harms_of_a_player_who_never_reads(user, world, ticks):
    """For each cause of harm, the ticks for which its hint had been on the screen at the first."""
    (screen := HintedRun(world, print)).show()
    screen.story, dice, state, readable, harms = (
        None,
        Dice.seeded("haste"),
        world.room_state,
        Counter(),
        {},
    )
    bot, react = (
        Bot(max(state.room.exits.values()), PlayStyle.drawn(dice), dice, MASHER),
        screen.react,
    )

    def note(happened):
        for event in happened:
            if isinstance(event, events.Hurt):
                harms.setdefault(event.cause, readable[event.cause])
        react(happened)

    screen.react, screen.run.read_controls = note, lambda: bot.decide(state)
    for tick in range(ticks):
        if screen.briefing and tick % 10 == 0:
            words = user.reads()
            readable.update(
                {
                    code: 10
                    for code, row in (ENEMIES | TILES).items()
                    if row.hint and row.hint in words
                }
            )
        user.press("Space", "Enter")
        screen.tick()
        if world.dead or world.room_state is not state:
            break
    screen.keep()
    return harms, readable


def test_no_harm_comes_before_its_hint_could_be_read(user, home):
    for danger in ("F", "KNIGHT"):
        room = grid(f"P M {danger} M B 1", "W", at="O5", T6=1, C8="K", D8="F")
        (home / "hints.json").unlink(missing_ok=True)
        world = World(campaign({0: room}), 0, playtest_at=cell("O5"))
        harms, _ = harms_of_a_player_who_never_reads(user, world, 700)
        assert harms[danger] >= TIME_TO_READ - 10


@pytest.mark.slow
def test_nor_does_it_anywhere_in_the_bundled_campaign(user):
    own, read, hurt_by = load_campaign(bundled("levels")), Counter(), set()
    dangers = {*ENEMIES, *(code for code, tile in TILES.items() if tile.harm)}
    for number, level in own.levels.items():
        if level.room.find(*dangers - hurt_by):
            world = World(own, 0, "easy", number)
            world.come_in_as_the_campaign_does()
            harms, readable = harms_of_a_player_who_never_reads(user, world, 900)
            assert all(read[cause] + ticks >= TIME_TO_READ - 10 for cause, ticks in harms.items())
            read += readable
            hurt_by.update(harms)
    assert hurt_by >= {"F", "K2", "SPIKES", "KING"}


def test_the_controls_come_at_once_beside_the_rooms_line_and_the_clock_waits(user, tmp_path):
    world = start(user, save(tmp_path, {0: valid(0)}), '[texts]\n0 = "Cold."')
    assert all(words in user.reads() for words in ("Cold.", "WASD: move", "Space: swing", "wander"))
    user.press("Space")
    user.wait(20)
    assert world.ticks == 0 and "Cold." in user.reads() and not user.misfits()
    user.hold("Right")
    user.wait(0.5)
    assert "Cold." in user.reads() and "Step on the button" in user.reads()
    assert user.screen.run.recording.replay().steps == [(Controls(right=True), 30)]


def test_a_line_waits_for_a_move_and_can_be_read_again_from_the_pause(user, tmp_path):
    user.window.change_settings(hints=False)
    world = start(user, save(tmp_path, {0: valid(0), 1: valid(1)}), '[texts]\n1 = "Smoke."')
    user.hold("Right")
    while world.number == 0:
        user.wait(1 / 60)
    user.wait(1)
    user.let_go("Right")
    user.wait(30)
    assert world.room_state.tick == 0 and "Smoke." in user.reads()
    user.press("Up")
    user.wait(6)
    assert world.room_state.tick > 300 and "Smoke." not in user.reads()
    user.press("Esc")
    user.click("Read again")
    assert "Smoke." in user.reads()
    user.press("Enter")
    assert "Paused" in user.reads()


def test_a_campaigns_own_dangers_are_told_of_in_its_own_words_or_as_what_they_are_like(
    user, tmp_path
):
    folder = save(tmp_path, {0: valid(0, J9="WOLF", H8="LAVA")})
    for hint in ("It bites {hard}.", "Another wolf, in another campaign."):
        start(
            user, folder, f'[enemies.WOLF]\nlike = "K3"\nhint = "{hint}"\n[tiles.LAVA]\nlike = "F"'
        )
        assert hint in user.reads() and ("Lava: Burns" in user.reads()) == ("bites" in hint)
        user.wait(2)
        user.press("Up", "Esc")


def test_the_dash_is_taught_as_the_boots_are_taken(user, tmp_path):
    start(user, save(tmp_path, {0: valid(0, D5="BOOTS")}), "")
    user.hold("Right")
    user.wait(3)
    assert "X / Left Shift: dash" in user.reads() and user.screen.waiting


def test_the_strip_moves_off_a_player_who_walks_under_it(user, tmp_path):
    world = start(user, save(tmp_path, {0: valid(0)}), '[texts]\n0 = "Cold."')
    user.wait(2)
    user.press("Up")
    user.wait(0.1)
    assert user.find("Cold.")[0] == pytest.approx(160, abs=2)
    world.player.x, world.player.y = 10.5, 8.5
    assert abs(user.find("Cold.")[0] - 160) > 50 or user.find("Cold.")[1] < 90
