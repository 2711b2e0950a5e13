import math
from dataclasses import replace

import pytest

from game.content.tiles import Pickup
from game.dungeon.analysis.challenges.attempt import (
    Attempt,
    Failure,
    HarmTaken,
    Medals,
    Score,
    medals_for,
)
from game.dungeon.analysis.challenges.challenge import Challenges
from game.dungeon.analysis.challenges.par import ParSearch
from game.dungeon.replay.replay import record
from game.dungeon.rules.controls import each_tick, parse_steps
from tests.support.rooms import campaign, cell, enemy, run, until, valid

KEYS_ELSEWHERE = valid(0, E2="KEY", F2="KEY", G2="KEY")


def challenge(**cells):
    return Challenges(campaign({0: KEYS_ELSEWHERE, 1: valid(1, **cells), 2: valid(2)}))[1]


def wall(column, gap, row=5):
    return {f"{column}{y}": gap if y == row else "W" for y in range(2, 10)}


def played(task, steps, difficulty="normal"):
    attempt = Attempt(task, 0, difficulty)
    for controls in each_tick(parse_steps(steps)):
        attempt.step(controls)
    return attempt


def searched(task, clears=()):
    search = ParSearch(task, "normal", clears)
    search.work(math.inf)
    return search


def test_the_button_and_then_an_exit_that_leads_on_clear_a_room():
    assert played(challenge(), "right:400").result == Score(263, HarmTaken())


def test_walking_back_out_earns_nothing_with_or_without_the_button():
    assert played(challenge(), "left:400").result is None
    assert played(challenge(), "right:130 left:400").result is Failure.WRONG_EXIT


def test_any_of_several_onward_doors_counts_and_the_quickest_sets_par():
    fork = challenge(J1=7)
    assert fork.goals == (cell("J1"), cell("T5"))
    assert searched(fork).par.ticks < searched(challenge()).par.ticks


@pytest.mark.parametrize("prize", ["KEY", "GEM"])
def test_a_dead_end_is_left_by_the_way_in_but_only_with_its_prize(prize):
    dead_end = challenge(T5="W", A6=0, P5=prize)
    assert played(dead_end, "right:130 left:400").result is Failure.PRIZE_LEFT
    assert isinstance(played(dead_end, "right:220 left:400").result, Score)


def test_a_gem_on_the_way_is_optional_and_a_key_is_not_unless_it_is_walled_in():
    walled_in = {"S2": "KEY", "R2": "W", "S3": "W"}
    assert challenge(E2="GEM", F2="KEY", **walled_in).prizes == (cell("F2"),)
    assert challenge(E2="GEM").prizes == ()


@pytest.mark.parametrize(
    ("cells", "brought"),
    [
        (wall("M", "LOCK"), 1),
        (wall("M", "LOCK") | wall("P", "LOCK"), 2),
        (wall("M", "LOCK") | {"C2": "KEY"}, 0),
        (wall("M", "LOCK") | {"Q2": "KEY"}, 1),
        (wall("M", "LOCK") | wall("P", "LOCK") | {"N2": "KEY"}, 1),
    ],
)
def test_only_the_keys_that_the_room_lacks_are_brought(cells, brought):
    task = challenge(**cells)
    assert task.keys == Attempt(task, 0, "normal").player.inventory[Pickup.KEY] == brought
    assert searched(task).par


def test_the_king_must_die_before_his_room_is_cleared():
    attempt = played(challenge(R8="KING", H2="F"), "right:300", "easy")
    assert attempt.result is None
    enemy(attempt, "KING").health = 0
    until(attempt, lambda: attempt.result, "right")
    assert isinstance(attempt.result, Score)


def test_healing_undoes_no_harm():
    attempt = Attempt(challenge(B5="SPIKES", R5="HEART"), 0, "normal")
    until(attempt, lambda: attempt.harm.blows)
    run(attempt, "right", seconds=6)
    assert attempt.player.health == 10 and attempt.result.harm == (1, 0)


def test_fire_that_is_carried_out_counts_and_may_spoil_the_clear():
    assert played(challenge(S5="F"), "right:400").result.harm.burns >= 6
    assert played(challenge(S5="F"), "right:400", "classic").result is Failure.BURNT_OUTSIDE


def test_fire_is_brought_to_a_room_that_needs_it_and_the_replay_knows():
    task = challenge(**wall("D", "CRATE"))
    replay = record(Attempt(task, 0, "normal"), searched(task).quickest.inputs)
    assert replay.outcome.room == 2 and replay.rerun().agrees_with(replay)


def test_fire_is_excused_only_as_far_as_the_room_demands_and_a_blow_never():
    assert searched(challenge(E2="F")).par.harm == HarmTaken()
    par = searched(challenge(**wall("P", "CRATE"), L5="F")).par
    assert par.harm.blows == 0 and 1 <= par.harm.burns <= 3
    assert medals_for(par, par) == Medals(True, True, True)
    assert medals_for(Score(par.ticks + 1, HarmTaken(1, 0)), par) == Medals(True, False, False)
    assert not medals_for(Score(1, HarmTaken(0, par.harm.burns + 1)), par).unhurt


def test_par_is_the_same_however_the_work_is_divided():
    task = challenge(M5="L2", P3="B2")
    search, slices = ParSearch(task, "normal"), 0
    while not search.finished:
        assert search.par is None
        search.work(0)
        slices += 1
    assert search.par == searched(task).par and slices >= search.quickest.score.ticks


def test_a_designers_clear_sets_par_only_if_its_keys_still_win(monkeypatch):
    monkeypatch.setattr("game.dungeon.analysis.challenges.par._EACH_GOAL", 0)
    monkeypatch.setattr("game.dungeon.analysis.challenges.par._FIRST_CLEAR", 0)
    task = challenge()
    win, stroll = (
        record(Attempt(task, 5, "normal"), each_tick(parse_steps(steps)))
        for steps in ("wait:37 right:263", "right:100")
    )
    search = searched(task, [win])
    assert (search.seed, search.runs[0].score.ticks) == (5, 300) and search.par
    assert searched(task, [stroll]).par is None
    assert medals_for(Score(1, HarmTaken()), None) == Medals(True, True, False)


def test_par_is_close_to_a_straight_walk_and_with_boots_asks_for_the_dash():
    walk = played(challenge(), "right:400").result.ticks
    assert walk < searched(challenge()).par.ticks < 1.1 * walk
    assert searched(replace(challenge(), boots=True)).par.ticks < 0.9 * walk


def test_par_leaves_no_time_to_stop_and_fight_what_can_be_run_past():
    search = searched(challenge(D2="K2", F8="K2", H2="K3"))
    assert search.quickest.score.ticks <= search.par.ticks < search.runs[0].score.ticks
