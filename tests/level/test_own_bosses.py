"""A campaign's own boss keeps the exits shut and, unlike the King, may be unable to come out."""

import pytest

from game.dungeon.analysis.campaign_proof import prove_campaign
from game.dungeon.analysis.course import courses
from game.dungeon.analysis.proof import prove_room
from game.level import check_room
from game.level.campaign.checks import check_campaign
from tests.level.test_keys import KEY_IN_THE_WAY, rooms
from tests.support.declaring import declared
from tests.support.rooms import campaign, cell, valid

CONTENT = declared("""
[enemies]
OGRE = { like = "K3", boss = true }
RAT = { like = "K2", boss = true }
MOTH = { like = "B2", boss = true }
""")


def pen(door, boss="OGRE", **cells):
    return {"B2": boss, "C2": ".", "D2": door, "B3": "W", "C3": "W", "J9": "."} | cells


def made(*cells):
    return campaign({n: room.with_content(CONTENT) for n, room in rooms(*cells).items()})


def codes(*cells):
    return [problem.code for problem in check_campaign(made(*cells))]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (pen("W"), ["sealed-boss"]),
        (pen("PIT"), ["sealed-boss"]),
        (pen("W", C2="F"), ["sealed-boss"]),
        (pen("W", "RAT", C2="F"), ["sealed-enemy"]),
        (pen("PIT", "MOTH"), []),
        (pen("PIT", J9="ARCHER"), ["sealed-enemy"]),
        (pen("CRACK"), []),
    ],
)
def test_one_that_nothing_can_slay_makes_its_room_invalid(cells, expected):
    problems = check_room(valid(content=CONTENT, **cells), 1)
    assert [problem.code for problem in problems] == expected
    assert all((each.severity == "error") == (each.code == "sealed-boss") for each in problems)


def test_one_behind_a_lock_takes_a_key_which_the_bot_then_brings():
    [found] = check_campaign(made({}, pen("LOCK")))
    assert (found.code, found.level, found.door) == ("too-few-keys", 1, cell("D2"))
    assert codes(KEY_IN_THE_WAY, pen("LOCK")) == []
    assert prove_campaign(made({"E5": "KEY"}, pen("LOCK")), 0, "normal").verdict == "proved"


def test_one_across_a_pit_takes_boots_which_its_proof_is_lent():
    assert codes({}, pen("PIT"), {"E7": "BOOTS"}) == ["no-boots"]
    course = courses(made({"E7": "BOOTS"}, pen("PIT")), "normal")[1]
    assert prove_room(course).verdict == "proved"


def test_one_behind_bars_or_blocks_that_cannot_open_bars_the_way():
    assert codes({}, pen("RED")) == ["barred-way"]
    assert codes({}, pen("BARS")) == ["barred-way"]
    assert codes({}, pen("RED", M3="SWITCH")) == []
