from pathlib import Path

import pytest

from game.content.attacks import Attack
from game.core.dice import Dice
from game.dungeon.analysis.course import course
from game.dungeon.analysis.proof import prove_room
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.players import REGULAR
from game.dungeon.bot.style import PlayStyle
from game.dungeon.rules.bodies import Stance
from game.dungeon.rules.events import Blocked, Hurt, Struck
from game.dungeon.rules.fire import ignite
from game.level.formats.level_file import Level
from tests.campaign.blind import RATES, rate_blind
from tests.support.rooms import enemy, room, run, until, valid
from tests.support.sweeps import sweep

COLUMNS = "BCDEFGHIJKLMNOPQRS"
ROOMS = {
    "a hall": {"G3": "F", "N3": "F", "G8": "F", "N8": "F"},
    "walled-off fire": {"S2": "F", "R2": "W", "S3": "W"},
    "a corridor": {f"{x}{y}": "W" for x in COLUMNS for y in (2, 3, 4, 6, 7, 8, 9)} | {"J4": "F"},
    "an island": {"J2": "F", "O5": "PIT", "Q5": "PIT", "P4": "PIT", "P6": "PIT"},
}


def throne_room(name):
    cells = {"J9": ".", "J5": ".", "R5": "B", "P5": "KING"} | ROOMS[name]
    whole = course(Level(Path(), 1, valid(**cells)), "normal")
    return whole._replace(crossings=whole.crossings[:1])


def signalled(world, attack):
    king = enemy(world)
    until(world, lambda: king.signal and king.signal.attack is attack)
    return king.signal


def unhurt_by(world, held="", seconds=0):
    return not any(isinstance(event, Hurt) for event in run(world, held, seconds=seconds))


@pytest.mark.parametrize("burning", [False, True])
def test_the_sword_hurts_him_only_while_he_burns_and_beats_the_flames_out(burning):
    world = room("P KING", awake=False)
    king = enemy(world)
    king.burn = king.dose = 100 * burning
    assert (Struck if burning else Blocked) in map(type, run(world, "right+attack", ticks=1))
    assert (king.health, king.burn) == (80 if burning else 90, 0)


def test_fire_alone_does_not_kill_him():
    world = room(C5="P", M5="KING", rest="F")
    for _ in range(600):
        world.player.health = 10
        run(world, ticks=1)
    assert enemy(world).health == 90


def test_the_exits_stay_shut_while_he_lives():
    world = room("P B", M8="KING", A2=1)
    run(world, "right", seconds=0.3)
    run(world, "left", seconds=0.5)
    assert world.room_state.pressed and not world.room_state.opened and world.number == 0
    enemy(world).health = 0
    until(world, lambda: world.number == 1, "left", seconds=1)


def test_he_cannot_be_kept_stunned_in_a_corner():
    world = room("P KING W\n. W")
    king = enemy(world)
    king.knock_back((1, 0))
    ignite(king)
    until(world, lambda: king.health < 90, "right+attack", seconds=0.1)
    until(world, lambda: king.stance is Stance.LEAPING, "attack", seconds=0.2)
    until(world, lambda: not king.aloft, "attack")
    assert king.health == 80 and abs(king.x - world.player.x) + abs(king.y - world.player.y) > 3


def test_a_blow_struck_as_the_player_runs_into_him_does_not_leave_him_hanging_in_the_air():
    world = room(F5="P", K5="KING")
    king = enemy(world)
    signalled(world, Attack.CHARGE)
    ignite(king)
    world.player.x = king.x - 0.8
    assert unhurt_by(world, "right+attack", seconds=1 / 60)
    assert king.health == 80 and king.signal.attack is Attack.LEAP


def test_he_finds_the_one_clear_run_into_a_nook():
    world = room("P . . . W\nW W W . W", M7="KING")
    until(world, lambda: world.player.health < 10)


def test_first_he_charges_and_can_be_sidestepped_and_lured_through_fire():
    world = room(F5="P", K5="KING", H5="F")
    signalled(world, Attack.CHARGE)
    assert not unhurt_by(world.copy(), seconds=1.5)
    assert unhurt_by(world, seconds=0.5) and unhurt_by(world, "up", seconds=0.3)
    assert unhurt_by(world, seconds=1.2) and enemy(world).burn


def test_then_he_slams_and_can_be_outrun_and_made_to_land_by_a_flame():
    world = room(F5="P", K5="KING", F4="F")
    enemy(world).health = 60
    signalled(world, Attack.SLAM)
    assert not unhurt_by(world.copy(), seconds=1.4)
    assert unhurt_by(world, seconds=0.5) and unhurt_by(world, "down", seconds=0.45)
    assert unhurt_by(world, seconds=0.5) and enemy(world).burn


def test_last_he_spits_fans_that_can_be_stepped_between():
    world = room(F5="P", K5="KING", S9="F")
    enemy(world).health = 30
    until(world, lambda: len(world.room_state.arrows) == 3)
    assert not unhurt_by(world.copy(), seconds=1.1)
    assert unhurt_by(world, seconds=0.25) and unhurt_by(world, "up", seconds=0.25)
    assert unhurt_by(world, seconds=0.6)


@pytest.mark.parametrize("name", sweep(ROOMS, ["a hall"]))
def test_the_attentive_bot_beats_him_in_45_to_120_seconds_through_three_phases(name):
    planned, dice = throne_room(name), Dice.seeded("king", name)
    world, bot = (
        planned.start(planned.crossings[0], 0),
        Bot(2, PlayStyle.drawn(dice), dice, REGULAR),
    )
    king, attacks = enemy(world), {}
    while world.number == 1 and not world.dead and world.ticks < 120 * 60:
        world.step(bot.decide(world.room_state))
        if king.signal and king.signal.attack not in (Attack.LEAP, Attack.KINDLE):
            assert king.signal.ends - king.signal.began >= 42
            attacks.setdefault(king.phase, set()).add(king.signal.attack)
    assert world.number == 2 and world.ticks > 45 * 60
    assert attacks == {0: {Attack.CHARGE}, 1: {Attack.SLAM}, 2: {Attack.VOLLEY}}


@pytest.mark.slow
def test_he_kills_blind_play_and_the_prover_beats_him_on_three_hearts():
    assert rate_blind(map(throne_room, ROOMS), [0], RATES) == (0, 5)
    assert prove_room(throne_room("a hall")._replace(difficulty="classic")).verdict == "proved"
