"""The pincer and the Infame punish lazy play, and spare a slow player who knows the answer."""

from itertools import cycle, product
from statistics import fmean

import pytest

from game.content.declarations import Declaration, Declarations, Kind
from game.content.own.declaring import declare
from game.core.dice import Dice
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.players import NOVICE
from game.dungeon.bot.style import PlayStyle
from game.dungeon.rules.versions import CURRENT, RULES
from tests.support.players import LATE, Reflex, Timer, hearts_lost, knowing
from tests.support.rooms import grid, run, world_of
from tests.support.sweeps import sweep

OWN = declare(
    Declarations(
        tuple(
            Declaration(Kind.ENEMY, code, tuple(settings.items()))
            for code, settings in {
                "RAT": {"like": "K2"},
                "OWL": {"like": "B2"},
                "FOX": {"like": "L2"},
                "SLOTH": {"like": "L2", "speed": 1.5, "health": 30},
                "HARE": {"like": "L2", "speed": 10, "wind_up": 0.35},
            }.items()
        )
    )
)


def corridor(**places):
    """The player in the middle, and each enemy so many tiles to the right."""
    cells = {chr(ord("J") + off) + "2": kind for kind, off in places.items()}
    return grid(". " * 18, "W", content=OWN, J2="P", **cells)


def hall(kind, places=("B5", "S2", "L9", "H4"), **cells):
    return [grid(content=OWN, **{"J5": "P", at: kind} | cells) for at in places]


PINCERS = [corridor(K2=-chaser, B2=bat) for chaser, bat in product((8, 4), (3, 8))]
DUELS = hall("L2")


def losses(rooms, make_player, rules=CURRENT):
    """The hearts lost in each room, facing down, left and right at first."""
    lost = []
    for seed, (room, side) in enumerate(product(rooms, ("", "left", "right"))):
        world = world_of(room, seed, rules=rules)
        run(world, side, ticks=1)
        lost.append(hearts_lost(world, make_player()))
        assert world.dead or not world.room_state.enemies, "the fight must end"
    return lost


def standing_reflex(delay):
    return lambda: Reflex(delay=delay)


@pytest.mark.parametrize("delay", [0, LATE])
def test_the_pincer_takes_two_hearts_from_the_reflex(delay):
    assert min(losses(PINCERS, standing_reflex(delay))) >= 2


def test_the_pincer_takes_two_hearts_from_a_reflex_that_walks_on():
    room = corridor(K2=-8, B2=3).put((1, 2), "B").put((0, 2), "1")
    assert hearts_lost(world_of(room), Reflex(1)) >= 2


def test_the_pincer_kills_one_who_holds_space():
    assert min(losses(PINCERS[:2], Timer)) >= 5


@pytest.mark.parametrize("player", [standing_reflex(0), standing_reflex(LATE), Timer])
def test_the_infame_kills_the_reflex_and_one_who_holds_space(player):
    assert min(losses(DUELS, player)) >= 5


@pytest.mark.parametrize("rooms", [PINCERS, DUELS], ids=["pincer", "Infame"])
def test_one_who_knows_the_answer_is_unhurt_though_late(rooms):
    assert max(losses(rooms, lambda: knowing(1))) <= 0.5


@pytest.mark.parametrize("rooms", [PINCERS[:1], DUELS[:1]], ids=["pincer", "Infame"])
def test_under_rules_2_the_reflex_still_wins_unhurt(rooms):
    assert max(losses(rooms, Reflex, RULES[2])) == 0


@pytest.mark.parametrize(("kind", "when_late"), [("K2", 0), ("B2", 1)])
def test_either_half_of_the_pincer_is_easy_alone(kind, when_late):
    rooms = [corridor(**{kind: 5}), *hall(kind, ["P3"])]
    assert max(losses(rooms, Reflex)) == 0
    assert max(losses(rooms, standing_reflex(LATE))) <= when_late


@pytest.mark.slow
@pytest.mark.parametrize("rooms", [PINCERS, DUELS], ids=["pincer", "Infame"])
def test_the_novice_knows_the_answers_less_well(rooms):
    dice = Dice.seeded("novice")
    lost = losses(rooms * 2, lambda: Bot(1, PlayStyle.drawn(dice), dice, NOVICE))
    assert 0.25 < fmean(lost) < fmean(losses(rooms, standing_reflex(LATE))) - 0.5


GROUNDS = {
    "a corner": [grid(B2="P", L9="L2")],
    "a corridor": [corridor(L2=4)],
    "a dead end": [grid("P . L2", "W")],
    "sludge": [grid(rest="M", J5="P", N4="L2")],
    "beside fire": hall("L2", ["S5"], M4="F"),
    "a campaign's own": hall("FOX", ["P3"]),
    "a slow one": hall("SLOTH", ["M4"]),
    "a fast one": hall("HARE", ["P3"]),
}


@pytest.mark.parametrize("ground", sweep(GROUNDS, ("a dead end", "a campaign's own")))
def test_wherever_the_infame_is_fought_only_waiting_pays(ground):
    rooms = GROUNDS[ground]
    assert min(losses(rooms, Reflex) + losses(rooms, lambda: Timer(aims=True))) >= 3
    assert max(losses(rooms, lambda: knowing(1))) <= 0.5


def test_a_campaigns_own_enemies_make_a_pincer():
    rooms = [corridor(RAT=-6, OWL=4)]
    assert min(losses(rooms, Reflex)) >= 2 and max(losses(rooms, lambda: knowing(1))) <= 0.5


@pytest.mark.parametrize("gap", sweep(range(45, 181, 15), (105,)))
def test_no_steady_beat_of_swings_beats_the_infame_cheaply(gap):
    assert fmean(losses(DUELS, lambda: Timer(gap=gap, aims=True))) >= 2


def test_the_infame_kills_one_who_runs_in_circles():
    world = world_of(grid(B2="P", R8="L2"))
    laps = cycle([("down", 105), ("right", 255), ("up", 105), ("left", 255)])
    while world.ticks < 1800 and not world.dead:
        held, ticks = next(laps)
        run(world, held, ticks=ticks)
    assert world.dead
