from itertools import pairwise
from pathlib import Path

import pytest

from game.dungeon.analysis.course import course
from game.dungeon.analysis.proof import prove_room
from game.dungeon.analysis.solution import describe_solution, solution
from game.level.formats.level_file import Level
from tests.campaign.ways import COURSES
from tests.support.rooms import valid

PENNED = {"J9": ".", "B2": "K", "C2": "W", "B3": "W"}


def wall(gap):
    return {f"P{row}": "W" for row in range(2, 10)} | {"P5": gap}


def steps_of(**cells):
    planned = course(Level(Path(), 1, valid(**cells)), "normal")
    proof = prove_room(planned)
    assert proof.verdict == "proved"
    return solution(planned, proof)


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (PENNED | wall("LOCK") | {"D8": "KEY"}, "Take the key at D8, open the lock at P5."),
        (wall("BARS"), "Slay every enemy to lift the bars at P5."),
        (
            PENNED | wall("GATE") | {"F8": "F", "H8": "BRAZIER", "R2": "KEY"},
            "Light the brazier at H8, take the key at R2.",
        ),
        (
            PENNED
            | wall("GATE")
            | {"F2": "F", "H2": "CRATE", "I2": "CRATE", "J2": "BRAZIER"}
            | dict.fromkeys(("I3", "J3", "K3", "K2"), "PIT"),
            "Carry fire to the crate at H2, let the fire spread to the brazier at J2.",
        ),
    ],
)
def test_a_puzzle_is_told_by_the_steps_of_its_solution(cells, words):
    assert describe_solution(steps_of(**cells)) == words


def test_a_room_in_which_nothing_has_to_be_opened_has_no_steps():
    assert steps_of(**PENNED, D8="KEY") == steps_of(**PENNED, D8="KEY", M2="CRATE", F8="F") == ()


def test_a_brazier_that_an_arrow_lights_beside_the_player_is_not_the_players_doing():
    planned = COURSES[55]
    steps = solution(planned, prove_room(planned))
    assert describe_solution(steps) == "Have an enemy light the brazier at I4."


def test_dashes_to_and_fro_over_one_pit_are_one_step():
    planned = COURSES[76]
    steps = solution(planned, prove_room(planned))
    assert any("dash" in str(step) for step in steps)
    assert not any(a == b and "dash" in str(a) for a, b in pairwise(steps))
