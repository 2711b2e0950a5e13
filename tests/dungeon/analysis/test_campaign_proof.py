"""A campaign's proof follows its keys, plans again, and says what stopped it."""

import pytest

from game.dungeon.analysis.campaign_proof import prove_campaign
from game.dungeon.analysis.course import courses
from game.dungeon.analysis.proof import prove_room
from game.dungeon.analysis.rating import rate
from game.level.campaign.checks import check_campaign
from game.level.campaign.routes import Routes
from tests.support.content import carrying
from tests.support.rooms import campaign, cell, valid

WALL = {f"P{row}": "W" for row in range(2, 10)}
TWO_LOCKS = {f"{x}{y}": "W" for x in "PQRS" for y in (4, 6)} | {"P5": "LOCK", "R5": "LOCK"}
SECRET = {"B7": "W", "C8": "CRATE", "C9": "W", "C7": "W", "E8": "F", "A8": 1}
SEALED = {"J9": ".", "B2": "K", "C2": "W", "B3": "W"}
# The fire is too far to carry, which the checks do not know.
TOO_FAR = {"B9": "F", "P5": "CRATE"} | {f"{x}{y}": "M" for x in "KLMNO" for y in range(2, 10)}


def hub(**changes):
    """Level 0's way on takes the keys of 2 and 3, and 3 has a secret, level 1."""
    rooms = {
        0: valid(0, **TWO_LOCKS, A5="W", T5=4, K1=2, K10=3),
        1: valid(1, A5=3, T5=3, E3="GEM"),
        2: valid(2, A5=0, T5=0, E3="KEY"),
        3: valid(3, **SECRET, A5=0, T5=0, E3="KEY"),
        4: valid(4, A5=0),
    }
    return campaign(rooms | {int(name[1:]): room for name, room in changes.items()}, final=4)


def prove(made, **options):
    return prove_campaign(made, 0, "normal", **options)


def test_the_proof_and_the_curve_fetch_the_keys_and_pass_the_secret_by():
    proof, (shortest, by_the_secret) = prove(hub()), Routes.of(hub()).ways
    assert proof.verdict == "proved" and not check_campaign(hub())
    assert list(proof.route) == shortest.numbers == [0, 2, 0, 3, 0, 4]
    assert (by_the_secret.via, by_the_secret.numbers) == (1, [0, 3, 1, 3, 0, 2, 0, 4])


def test_a_room_with_a_secret_is_rated_by_its_way_on():
    planned = courses(hub(), "normal")[3]
    assert [way.target for way in planned.rated_crossings] == [0]
    assert {way.target for way in planned.crossings} == {0, 1}


def vault(**cells):
    """Level 2 of the hub, with its key behind a crate."""
    return valid(2, A5=0, A6=0, T5="W", S2="KEY", R2="W", R3="W", S3="CRATE", **cells)


@pytest.mark.parametrize("fire", [{}, {"B9": "F"}])
def test_a_room_is_not_proved_or_rated_if_a_key_that_is_counted_on_cannot_be_had(fire):
    planned = courses(hub(L2=vault(**fire)), "normal")[2]
    proof = prove_room(planned, ticks=3000)
    assert proof.verdict == "unproved" and proof.attempt
    assert "the key at S2. At best it pressed the button, and the crate at S3" in proof.reason
    assert rate(planned, range(1)).is_baffled


def test_a_spare_key_is_proved_too_as_the_checks_count_on_it():
    def verdict(**fire):
        spare = vault(**fire).put(cell("E3"), "KEY")
        return prove_room(courses(hub(L2=spare), "normal")[2], ticks=6000).verdict

    assert (verdict(B9="F"), verdict(Q6="F")) == ("unproved", "proved")


def test_a_key_need_not_be_had_if_the_campaign_has_no_lock():
    rooms = {0: valid(0, A5=2), 1: valid(1), 2: vault()}
    assert prove_room(courses(campaign(rooms, 1), "normal")[2]).verdict == "proved"


def test_a_dead_end_is_not_blamed_on_a_key_that_would_not_help():
    made = hub(L1=valid(1, A5=1, T5=1))
    (problem,) = check_campaign(made)
    assert problem.message.endswith("to level 1. Add a way back, or bar that way.")


def test_keys_are_lent_only_at_the_entrances_that_they_can_be_brought_by():
    ways = courses(hub(), "normal")[0].crossings
    from_the_start = [way for way in ways if way.start_cell == cell("C5")]
    assert {(way.target, bool(way.inventory)) for way in from_the_start} == {(2, False), (3, False)}
    assert {way.inventory for way in ways if way.target == 4} == {carrying(2)}


def test_a_key_that_is_behind_its_own_lock_is_not_lent():
    door = {"J2": "W", "K2": "LOCK", "L2": "W", "K1": 2}
    rooms = {0: valid(0, **door), 1: valid(1, T5=3), 2: valid(2, A5=0, T5=0, E3="KEY")}
    proof = prove_room(courses(campaign(rooms, 1), "normal")[0])
    assert proof.verdict == "unproved" and "K2" in proof.reason


def test_it_plans_again_when_a_room_on_the_shortest_way_stops_it():
    rooms = {
        0: valid(0, A5=2),
        1: valid(1, **WALL | TOO_FAR, T5=4),
        2: valid(2, A5=0),
        3: valid(3),
        4: valid(4, F1=1),
    }
    assert Routes.of(made := campaign(rooms)).ways[0].numbers == [0, 1, 4]
    assert prove(made).route == (0, 2, 3, 4)


@pytest.mark.slow
def test_it_plans_again_for_another_key_when_one_cannot_be_had():
    out_of_reach = valid(2, **WALL | TOO_FAR, A5=0, A6=0, T5="W", R3="KEY")
    made = hub(_2=out_of_reach, _1=valid(1, A5=3, T5=3, E3="KEY"))
    assert 2 in Routes.of(made).ways[0].numbers
    assert prove(made).route == (0, 3, 1, 3, 0, 4)


@pytest.mark.slow
def test_it_goes_round_a_room_that_leaves_too_little_health_for_a_later_one():
    mire = {f"{x}{y}": "M" for x in "MNOPQR" for y in range(2, 10)}
    scorched = SEALED | mire | {f"E{row}": "F" for row in range(2, 10)}
    long_way = {2: valid(2, A5=0), 3: valid(3), 4: valid(4, T5=5)}
    rooms = {0: valid(0, A5=2), 1: valid(1, **scorched, T5=5), 5: valid(5, **SEALED, A5=1, F1=4)}
    made = campaign(rooms | long_way | {6: valid(6, **scorched)})
    assert Routes.of(made).ways[0].numbers == [0, 1, 5, 6]
    assert prove(made).route == (0, 2, 3, 4, 5, 6)


def test_a_failure_names_the_room_and_what_was_not_done_there():
    proof = prove(hub(_2=valid(2, **WALL | TOO_FAR, A5=0, A6=0, T5="W", R3="KEY")))
    assert proof.verdict == "unproved" and proof.route == (0, 2)
    assert "level 2" in proof.reason and "P5" in proof.reason
    assert proof.attempt.outcome.room == 2 and proof.attempt.rerun().agrees_with(proof.attempt)


def test_a_way_through_an_invalid_room_is_no_proof_but_one_round_it_is():
    proof = prove(campaign({0: valid(0), 1: valid(1, J5="."), 2: valid(2)}))
    assert proof.verdict == "unproved" and "Level 1 is invalid. Nothing opens" in proof.reason
    assert prove(hub(_1=valid(1, A5=3, T5=3, J9="."))).verdict == "proved"


@pytest.mark.parametrize(
    "damage",
    [
        {"J9": "."},
        {"J5": "."},
        {"E7": "SLUDGY"},
        {"A1": 4},
        {"C5": "."},
        {"D7": "P"},
        {"E7": "GATE"},
    ],
    ids=["no enemy", "no button", "typo", "corner exit", "no player", "two players", "no brazier"],
)
def test_one_unfinished_room_is_one_problem_and_the_rest_are_judged_as_before(damage):
    room = hub().levels[0].room
    for name, value in damage.items():
        room = room.put(cell(name), str(value))
    broken = hub(_0=room)
    assert not broken.levels[0].valid and not check_campaign(broken)
    assert courses(broken, "normal") == {n: c for n, c in courses(hub(), "normal").items() if n}
    assert Routes.of(broken).ways[0].numbers == [0, 2, 0, 3, 0, 4]


@pytest.mark.parametrize(
    "middle",
    [
        valid(1, T5="W"),
        valid(1, A5="W", T5="W", J5=".", J9="."),
        valid(1, **WALL | {"J5": ".", "D2": "B", "C2": "W", "E2": "W", "D3": "W"}),
    ],
    ids=["one exit", "blank", "button walled in"],
)
def test_a_room_that_is_hardly_begun_makes_no_orphans(middle):
    made = campaign({0: valid(0), 1: middle, 2: valid(2, T5=7), 7: valid(7, A5=2)})
    assert not made.levels[1].valid and not check_campaign(made)
    assert Routes.of(made).ways[0].numbers == [0, 1, 2, 7]
