"""The bot in rooms of switches, cracks, hearths and boots, and against a campaign's own enemies."""

from pathlib import Path

import pytest

from game.dungeon.analysis.campaign_proof import prove_campaign
from game.dungeon.analysis.challenges.challenge import Challenges
from game.dungeon.analysis.challenges.par import ParSearch
from game.dungeon.analysis.course import course, courses
from game.dungeon.analysis.proof import prove_room
from game.dungeon.analysis.rating import rate, rate_player
from game.dungeon.analysis.solution import describe_solution, solution
from game.dungeon.bot.players import REGULAR
from game.dungeon.rules.controls import each_tick
from game.dungeon.rules.events import Dashed, Opened, Rested, Thrown
from game.level.formats.level_file import Level
from tests.dungeon.bot.test_puzzles import column, corridor, harm_in, onward
from tests.support.content import ENEMIES
from tests.support.dash_skips import find_dash_skip
from tests.support.made_up import with_enemy
from tests.support.puzzles import mirror_images
from tests.support.rooms import campaign, grid, small, valid
from tests.support.sampling import sampled
from tests.support.switch_puzzles import dash_puzzle, switch_puzzle

BLOCKED = "However the switches are thrown, blocks shut the way."
RIFT = column("P", "PIT")
RED_DOOR = column("P", "W", P5="RED")
CLOSET = {"B3": "W", "C3": "W"}
"""Shuts in B2, with C2 as its door."""
PEN = {"B2": "SWITCH", "B3": "W", "C2": "PIT", "G2": "PIT", "H2": "ARCHER", "I2": "W", "H3": "W"}


def events_in(replay, kind):
    world = replay.start()
    return [e for held in each_tick(replay.steps) for e in world.step(held) if isinstance(e, kind)]


@pytest.mark.parametrize("make", [switch_puzzle, dash_puzzle])
@pytest.mark.parametrize("count", [2, pytest.param(30, marks=pytest.mark.slow)])
def test_it_proves_rooms_that_are_solvable_by_construction(make, count):
    """The benchmarks try 400 others."""
    for seed in range(count):
        proof = prove_room(onward(make(seed).room), ticks=40_000)
        assert proof.verdict == "proved", seed
        assert proof.replays[0].rerun().agrees_with(proof.replays[0])


SOLUTIONS = {
    "Strike the switch at M3.": valid(**RED_DOOR, M3="SWITCH"),
    "Break the cracked wall at C2, strike the switch at B2.": valid(
        **RED_DOOR, **CLOSET, B2="SWITCH", C2="CRACK"
    ),
    "Stand on a block and strike the switch at O4.": valid(
        **RED_DOOR, O5="BLUE", O4="SWITCH", O6="W"
    ),
    "Stand on a block and strike the switch at N4.": valid(
        **RED_DOOR, O5="BLUE", N4="SWITCH", O4="W", O6="W"
    ),
    "Have an arrow hit the switch at B2.": valid(**RED_DOOR, **PEN),
    "Strike the switch at E7, take the key at B2, strike the switch at E7, open the lock at R5.": (
        valid(
            **column("P", "W", P5="BLUE") | column("R", "W", R5="LOCK") | CLOSET,
            B2="KEY",
            C2="RED",
            E7="SWITCH",
        )
    ),
    "Take the boots at E7, dash over the pit at P5.": valid(**RIFT, E7="BOOTS", J5=".", O5="B"),
    "Take the boots at E7, dash over the pit at P5, light the brazier at Q4.": valid(
        **column("P", "W", P5="PIT") | column("S", "W", S5="GATE"), E7="BOOTS", N5="F", Q4="BRAZIER"
    ),
    "Strike the switch at E7, break the cracked wall at R5.": valid(
        **RED_DOOR | column("R", "W", R5="CRACK"), E7="SWITCH", C8="CRACK", G2="CRATE", H2="F"
    ),
    "Strike the switch at M4, carry fire to the crate at P5.": valid(
        **column("P", "W", P5="CRATE") | column("N", "W", N5="RED"),
        **{"L7": "F", "L6": "BLUE", "K7": "W", "M7": "W", "L8": "W", "M4": "SWITCH"},
    ),
}


@pytest.mark.parametrize("words", SOLUTIONS)
def test_it_does_what_the_room_needs_and_no_more_and_says_so(words):
    proof = prove_room(planned := onward(SOLUTIONS[words]), ticks=10_000)
    assert proof.verdict == "proved" and not proof.skip
    assert describe_solution(solution(planned, proof)) == words


@pytest.mark.slow
@pytest.mark.parametrize("words", SOLUTIONS)
def test_the_regular_solves_them_too_in_every_mirror_image(words):
    assert rate_player(onward(SOLUTIONS[words]), REGULAR, range(4)).clear_rate == 1


def test_it_presses_the_button_before_it_goes_through_blocks_that_shut_behind_it():
    room = valid(**RED_DOOR, O5="BLUE", O4="SWITCH", O6="W", J5=".", B9="B")
    assert rate_player(onward(room), REGULAR, range(2)).clear_rate == 1


def test_an_archer_who_keeps_throwing_the_switch_back_does_not_stop_it():
    room = valid(
        **RED_DOOR, O4="SWITCH", C4="ARCHER", B4="W", C3="W", C5="W", D4="PIT", A5="W", A7=0
    )
    for image in mirror_images(room)[:2]:
        assert prove_room(onward(image), ticks=10_000).verdict == "proved"


FAILURES = {
    "could not get past the red block at P5. The room has no switch.": valid(**RED_DOOR),
    "could not get past the red block at P5. No switch can be reached.": valid(
        **RED_DOOR, R3="SWITCH"
    ),
    f"could not get past the blue block at R5. {BLOCKED}": valid(
        **RED_DOOR | column("R", "W", R5="BLUE"), M3="SWITCH"
    ),
    "had no key for the lock at C2.": valid(**RED_DOOR, **CLOSET, B2="SWITCH", C2="LOCK"),
    "had no key for the lock at R5.": valid(**RED_DOOR | column("R", "W", R5="LOCK"), M3="SWITCH"),
    "could not cross the pit at P5. That takes boots, and the player has none yet.": valid(
        **RIFT, R8="BOOTS"
    ),
    "the crate at C2 was never burnt. The room has no fire.": valid(
        **RIFT, **CLOSET, B2="BOOTS", C2="CRATE"
    ),
}


@pytest.mark.parametrize("cause", FAILURES)
def test_a_failure_names_its_cause(cause):
    proof = prove_room(onward(FAILURES[cause]), ticks=500)
    assert proof.reason.endswith(f"At best it pressed the button, and {cause}")


def test_a_failure_in_a_room_with_no_button_does_not_speak_of_one():
    proof = prove_room(onward(valid(**RED_DOOR, J5="HEARTH")), ticks=200)
    assert "button" not in proof.reason and "red block at P5" in proof.reason


def test_a_player_who_is_shut_in_by_blocks_counts_as_stuck():
    [trial] = rate_player(onward(small(C3="RED", C2="W", C4="W", B4="W")), REGULAR, range(1)).trials
    assert trial.is_stuck and len(trial.dangers) == 10


def test_with_boots_it_dashes_over_fire_and_spikes_unhurt():
    room = corridor(". BOOTS . F . . SPIKES . PIT SPIKES . B . . . . . F")
    [replay] = prove_room(onward(room)).replays
    assert harm_in(replay) == [] and len(events_in(replay, Dashed)) == 4


def test_it_lands_on_an_enemy_with_its_sword_out():
    room = valid(**CLOSET | column("P", "W", P5="BARS"), B2="K3", C2="PIT", E7="BOOTS", J9=".")
    [replay] = prove_room(onward(room), ticks=3_000).replays
    assert harm_in(replay) == []


def test_it_would_rather_have_a_penned_knight_shot_than_land_on_it():
    pen = {"B2": "KNIGHT", "L2": "ARCHER", "B3": "W", "C2": "PIT"}
    planned = onward(valid(**pen | column("P", "W", P5="BARS")))
    booted = planned._replace(crossings=(planned.crossings[0].with_boots(True),))
    [replay] = prove_room(booted, ticks=5_000).replays
    assert not events_in(replay, Dashed)


def test_it_rests_at_a_hearth_and_a_vessel_does_not_raise_the_rating_past_ten():
    room = corridor(". . . F . . . . . . . . . . . . . .").put((10, 3), "HEARTH")
    [replay] = prove_room(onward(room)).replays
    assert events_in(replay, Rested)
    deadly = corridor("VESSEL . F F F F F F F F F F F F F F F B")
    assert rate(onward(deadly), range(1)).difficulty == 10


def test_a_calm_room_and_a_switch_puzzle_with_no_danger_are_rated_nothing():
    calm = grid(A5=0, T5=2, J4="HEARTH", L4="SIGN")
    puzzle = grid(**RED_DOOR, A5=0, T5=2, J4="HEARTH", O5="BLUE", O4="SWITCH", O6="W")
    assert [rate(onward(room), range(2)).difficulty for room in (calm, puzzle)] == [0, 0]


def test_blocks_that_can_be_walked_round_are_skippable_but_a_secret_is_not():
    skip = prove_room(onward(valid(**RED_DOOR | {"P9": "."}, M3="SWITCH"))).skip
    assert skip and not events_in(skip, Thrown)
    assert not prove_room(onward(valid(**CLOSET, B2="GEM", C2="CRACK"))).skip


@pytest.mark.parametrize(
    ("cells", "skipped"),
    [
        (column("P", "PIT", P5="LOCK") | {"E7": "KEY"}, True),
        (column("P", "PIT", P5="LOCK") | column("Q", "W", Q5=".") | {"E7": "KEY"}, False),
        (column("P", "W", P5="LOCK") | {"E7": "KEY", "G3": "PIT"}, False),
        (column("P", "PIT", P5="RED") | {"E7": "SWITCH"}, True),
        (RED_DOOR | {"E7": "SWITCH", "G3": "PIT"}, False),
        (column("F", "PIT", F5="CRACK") | column("P", "W", P5="BARS"), False),
    ],
)
def test_it_finds_a_dash_that_skips_a_puzzle(cells, skipped):
    skip = find_dash_skip(onward(valid(**cells)))
    assert bool(skip) == skipped
    if skip:
        assert skip.outcome.room == 2 and not events_in(skip, Opened | Thrown)


@pytest.mark.parametrize(
    ("moat", "skipped"), [("PIT " * 4, True), ("PIT " * 4 + "W\n" + "PIT " * 4, False)]
)
def test_it_finds_a_dash_that_does_without_an_enemys_help(moat, skipped):
    room = grid(f"BRAZIER F . K2 W\n{moat}", **column("P", "W", P5="GATE"), A7=0, T5=2, R5="B")
    assert bool(find_dash_skip(onward(room))) == skipped


def test_a_campaign_fetches_its_boots_and_lends_them_only_where_they_are_sure_or_needed():
    made = campaign(
        {
            0: valid(0, K1=4),
            1: valid(1, **RIFT),
            2: valid(2, **RED_DOOR, M3="SWITCH"),
            3: valid(3),
            4: valid(4, A5=0, T5=0, **CLOSET, B2="BOOTS", C2="CRACK"),
        },
        final=3,
    )
    planned = courses(made, "normal")
    lent = [bool(planned[n].crossings[0].inventory) for n in range(5)]
    assert lent == [False, True, True, True, False]
    assert [prove_room(planned[n]).reason for n in (1, 2, 4)] == [None] * 3
    assert prove_campaign(made, 0, "normal").route == (0, 4, 0, 1, 2, 3)
    assert [Challenges(made)[n].boots for n in range(5)] == lent
    search = ParSearch(Challenges(made)[1], "normal")
    search.work(60)
    assert search.par


def test_boots_that_the_campaign_counts_on_must_be_carried_out():
    walled = valid(1, **CLOSET, B2="BOOTS", C2="CRATE")
    planned = courses(campaign({0: valid(0), 1: walled, 2: valid(2, **RIFT)}), "normal")
    assert "leave with the boots at B2" in prove_room(planned[1], ticks=3_000).reason


def test_the_way_back_through_blocks_is_not_asked_of_a_room_alone():
    alone = course(Level(Path(), 1, valid(**RED_DOOR, M3="SWITCH", J5=".", S2="B")), "normal")
    assert prove_room(alone).verdict == "proved"


EXTREMES = [{"speed": 10}, {"health": 200}, {"speed": 10, "health": 200}, {"speed": 0.5}]
FIGHTS = [(like, n) for like in ENEMIES for n in range(len(EXTREMES))]


@pytest.mark.parametrize(("like", "figures"), sampled(FIGHTS, quick=[("K3", 2)]))
def test_any_enemy_can_be_a_boss_with_any_figures(like, figures):
    content = with_enemy("BOSS", like=like, boss=True, **EXTREMES[figures])
    fires = dict.fromkeys(("G3", "N3", "G8", "N8"), "F") if like == "KING" else {}
    room = valid(J9=".", P5="BOSS", content=content, **fires)
    assert prove_room(onward(room), ticks=60_000).verdict == "proved"


def test_it_opens_the_way_to_a_boss():
    content = with_enemy("BOSS", like="K", boss=True)
    room = valid(**CLOSET, B2="BOSS", C2="LOCK", E7="KEY", content=content)
    assert prove_room(onward(room), ticks=5_000).verdict == "proved"


def test_it_carries_fire_past_a_switch_and_on_through_a_dash():
    niches = dict.fromkeys(("K2", "K3", "M2", "M3", "Q2", "Q3"), "W")
    room = valid(
        **RIFT | column("S", "W", S5="GATE") | niches,
        **{"L2": "F", "L3": "BLUE", "O5": "SWITCH", "R3": "RED", "R2": "BRAZIER", "E7": "BOOTS"},
    )
    [replay] = prove_room(onward(room), ticks=6_000).replays
    assert events_in(replay, Thrown) and events_in(replay, Dashed)
