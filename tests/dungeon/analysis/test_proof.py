import weakref
from dataclasses import replace
from pathlib import Path

import pytest

from game.dungeon.analysis.campaign_proof import prove_campaign
from game.dungeon.analysis.course import Crossing, course, courses
from game.dungeon.analysis.proof import prove_room, verdict_from_errors
from game.dungeon.analysis.search import Search
from game.dungeon.rules.controls import each_tick
from game.dungeon.rules.events import ExitsOpened, FirePassed
from game.level import Problem, generate_room
from game.level.formats.level_file import Level
from tests.support.rooms import campaign, cell, grid, valid, zigzag


def column(letter, value):
    return {f"{letter}{row}": value for row in range(2, 10)}


def prove(room, difficulty="normal", number=1, ticks=8_000):
    level = Level(Path(), number, room)
    return verdict_from_errors(level.problems) or prove_room(course(level, difficulty), ticks=ticks)


def events_of(replay):
    world = replay.start()
    return [event for controls in each_tick(replay.steps) for event in world.step(controls)]


@pytest.mark.parametrize("difficulty", ["normal", "classic"])
@pytest.mark.parametrize(
    "number", [0, 8, *(pytest.param(n, marks=pytest.mark.slow) for n in (3, 14, 25, 40))]
)
def test_every_proof_presses_a_button_leaves_alive_and_verifies(number, difficulty):
    room = generate_room(number, seed=7)
    proof = prove(room, difficulty, number)
    assert proof.verdict == "proved"
    assert {replay.outcome.room for replay in proof.replays} == set(room.exits.values())
    for replay in proof.replays:
        assert replay.outcome.result == "left" and replay.outcome.health > 0
        assert replay.start().player.health == {"normal": 10, "classic": 6}[difficulty]
        assert ExitsOpened() in events_of(replay) and replay.rerun().agrees_with(replay)


def test_the_same_seed_gives_the_same_proof():
    assert prove(generate_room(20, 1)) == prove(generate_room(20, 1))


def test_a_walled_off_button_is_impossible_with_the_reason():
    proof = prove(valid(**column("H", "W"), **column("M", "W")))
    assert proof.verdict == "impossible" and "No button can be walked to" in proof.reason


SEALED_SKELETON = {"J9": ".", "B2": "K", "C2": "W", "B3": "W"}


@pytest.mark.parametrize(("difficulty", "verdict"), [("normal", "proved"), ("classic", "unproved")])
def test_fire_with_nobody_to_hand_it_to_is_lethal_on_classic(difficulty, verdict):
    """Past the fire, the button and back is more than the three seconds that it burns."""
    room = valid(**SEALED_SKELETON, **column("E", "F"), **column("M", "M"))
    level = course(Level(Path(), 1, room), difficulty)._replace(
        crossings=(Crossing(cell("B5"), 2),)
    )
    assert prove_room(level, ticks=2_500).verdict == verdict


def test_a_long_walk_through_fire_is_never_proved():
    room = grid(". " + "F " * 16 + "B", rest="W", at="B5", A5=0, B4=2, S2="K")
    assert prove(room, ticks=2_000).verdict == "unproved"


def test_hands_fire_on_when_that_is_the_only_way():
    mire = {key: "M" for letter in "MNOPQR" for key in column(letter, "M")}
    rooms = {0: valid(0, A5="W", T6=1, **mire, **column("E", "F"), G3="K", J9=".")}
    [replay] = prove_room(
        courses(campaign(rooms), "classic")[0]._replace(crossings=(Crossing(cell("C5"), 1),))
    ).replays
    assert any(isinstance(event, FirePassed) and event.giver == 0 for event in events_of(replay))


def test_fights_its_way_down_a_corridor():
    room = grid(". . . K2 . K3 . L2 . B . . K . . . . .", rest="W", at="B5", A5=0, T5=2)
    assert prove(room).replays[0].outcome.kills == 4


def test_a_course_has_each_entrance_in_use_and_each_way_on_but_not_back():
    rooms = {
        0: valid(0, A5="W", T6=1),
        1: valid(1, F1=3, F10=7),
        2: valid(2, T5=1),
        3: valid(3, A5=1, T5=1),
    }
    planned = courses(campaign(rooms, final=2), "normal")
    crossings = {(crossing.start_cell.name, crossing.target) for crossing in planned[1].crossings}
    assert {target for start_cell, target in crossings if start_cell == "B5"} == {2, 3, 7}
    # The generated room 7 leads back to F9. S5 is only for a winner.
    assert {start_cell for start_cell, _ in crossings} == {"B5", "F2", "F9"}
    assert {crossing.target for crossing in planned[2].crossings} == {1}


def test_one_way_on_that_kills_spoils_the_proof():
    flames = {f"{letter}9": "F" for letter in "CDEFGHIJKLMNOPQRS"}
    walls = {f"{letter}8": "W" for letter in "CDEFGHIJKLMNOPQRS"}
    cells = flames | walls | {"T9": 5, "B2": "K", "C2": "W", "B3": "W"}
    proof = prove(valid(**cells), "classic", ticks=2_500)
    assert proof.verdict == "unproved" and "level 5" in proof.reason


def test_a_campaign_is_one_life_through_gaps_and_forks():
    rooms = {0: valid(0, A5=9), 1: valid(1), 4: valid(4), 9: valid(9, A5=0, T5=0)}
    [replay] = prove_campaign(campaign(rooms, final=4), seed=3, difficulty="classic").replays
    assert (replay.outcome.result, replay.outcome.deaths) == ("won", 0)
    assert list(replay.rooms) == [0, 1, 2, 3, 4, 5] and replay.rerun().agrees_with(replay)


def test_a_campaigns_proof_goes_back_from_a_way_that_is_walled_off():
    cut_off = valid(2, A5=1, T5=5, **column("P", "W"))
    rooms = {
        0: valid(0),
        1: valid(1, K1=3),
        2: cut_off,
        3: valid(3, A5=1),
        4: valid(4),
        5: valid(5),
    }
    [replay] = prove_campaign(campaign(rooms, final=5), 0, "normal").replays
    assert replay.outcome.result == "won" and list(replay.rooms) == [0, 1, 3, 4, 5, 6]


def test_a_campaigns_proof_holds_no_world_for_each_room(monkeypatch):
    def counting(*given):
        alive.append(len(worlds))
        worlds.add((run := find(*given)).world)
        return run

    worlds, alive, find = weakref.WeakSet(), [], Search.find
    monkeypatch.setattr(Search, "find", counting)
    assert prove_campaign(campaign(zigzag(12)), 0, "normal").verdict == "proved"
    assert len(alive) == 12 and max(alive) <= 1


@pytest.mark.slow
def test_rooms_that_are_each_proved_may_still_add_up_to_a_death():
    mire = {key: "M" for letter in "MNOPQR" for key in column(letter, "M")}
    scorched = SEALED_SKELETON | column("E", "F") | mire
    rooms = {0: valid(0, A5="W", T6=1, **scorched), 1: valid(1, **scorched)}
    whole = campaign(rooms)
    assert all(prove_room(each).verdict == "proved" for each in courses(whole, "normal").values())
    proof = prove_campaign(whole, 0, "normal", ticks=-30_000)
    assert proof.verdict == "unproved" and proof.attempt.outcome.room == 1


def test_a_campaign_with_an_error_of_its_own_is_impossible():
    rooms = {0: valid(0), 1: valid(1, T5=0), 5: valid(5)}
    proof = prove_campaign(campaign(rooms, final=5), 0, "normal")
    assert proof.verdict == "impossible" and "cannot be reached" in proof.reason


@pytest.mark.parametrize(
    "more", [{}, {"F1": 1}, {"R5": "B"}], ids=["plain", "self loop", "two halves"]
)
def test_going_back_out_does_not_prove_a_room_whose_way_on_is_walled_off(more):
    proof = prove(valid(**column("P", "W"), **more))
    assert proof.verdict == "impossible" and "Walls cut" in proof.reason


def test_a_true_dead_end_is_proved_by_going_back():
    assert prove(valid(T5=0)).verdict == "proved"


def test_a_dead_end_with_a_door_to_itself_is_proved():
    rooms = {0: valid(0, A5=2), 1: valid(1, T5=1), 2: valid(2, A5=0)}
    assert prove_room(courses(campaign(rooms), "normal")[1]).verdict == "proved"


@pytest.mark.slow
def test_a_long_slow_room_is_given_the_time_it_needs():
    walls = {f"{x}{y}": "W" for n, x in enumerate("CEGIKMOQ") for y in range(2 + n % 2, 9 + n % 2)}
    [replay] = prove(grid(rest="M", A2=0, A3=0, B5="K", S9="B", **walls), ticks=30_000).replays[:1]
    assert replay.outcome.ticks > 90 * 60


def test_a_folder_error_that_does_not_stop_play_does_not_make_it_impossible():
    noted = replace(campaign({0: valid(0)}), notes=(Problem("duplicate-number", "Twins."),))
    assert prove_campaign(noted, 0, "normal").verdict == "proved"
