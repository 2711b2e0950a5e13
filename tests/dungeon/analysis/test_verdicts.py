"""How far the bot got, who proved a room, and whether its puzzle can be skipped."""

from dataclasses import replace

import pytest

from game.dungeon.analysis.campaign_proof import prove_campaign
from game.dungeon.analysis.clears import clear_from
from game.dungeon.analysis.course import courses
from game.dungeon.analysis.proof import prove_room
from game.dungeon.replay.replay import record
from game.dungeon.rules.controls import each_tick, parse_steps
from game.dungeon.rules.events import FirePassed, Opened
from game.dungeon.rules.world import World
from tests.support.content import carrying
from tests.support.rooms import campaign, cell, grid, valid


def column(letter, value, **gaps):
    return {f"{letter}{row}": value for row in range(2, 10)} | gaps


def first_room(**cells):
    return valid(0, A5="W", T6=1, **cells)


def course_of(layout):
    return courses(campaign({0: layout}), "normal")[0]


def events_of(replay):
    world = replay.start()
    return [event for controls in each_tick(replay.steps) for event in world.step(controls)]


def playtest(layout, steps, start="C5"):
    world = World(campaign({0: layout}), 77, playtest_at=cell(start))
    return record(world, each_tick(parse_steps(steps)))


@pytest.mark.slow
def test_it_spares_an_enemy_to_hand_it_the_fire_later():
    picture = """
        P . K3 . . . . . . . . . . F B W W W
        . . . . . . . . . . . . . . W W W W
        . W W W W W W W W W W W W W W W W W
        . . . . . . . . . . . . . . . . . .
        W W W W W W W W W W W W W W W W W F
        . . . . . . . . . . . . . . . . . .
        . W W W W W W W W W W W W W W W W W
        . . . . . . . . . . . . . . . . . .
    """
    [replay] = prove_room(course_of(grid(picture, T9=1, S10=1))).replays
    assert any(isinstance(event, FirePassed) and event.giver == 0 for event in events_of(replay))


@pytest.mark.parametrize(
    ("cells", "setback"),
    [
        (column("P", "W", P5="LOCK"), "pressed the button, and had no key for the lock at P5."),
        (
            column("F", "W", F5="CRATE"),
            "did not reach the button, and the crate at F5 was never burnt",
        ),
        ({"J9": "KING", "B9": "F"}, "could not slay the King"),
        (
            {f"{x}{y}": "F" for x in "EFGHIKLMNOPQR" for y in range(2, 10)},
            "left by T5, too burnt to live.",
        ),
    ],
)
def test_when_it_fails_it_says_what_stopped_it_and_its_best_attempt_can_be_watched(cells, setback):
    proof = prove_room(course_of(first_room(**cells)), ticks=2_500)
    assert (proof.verdict, proof.by) == ("unproved", None) and setback in proof.reason
    assert proof.attempt.outcome.ticks > 60 and proof.attempt.rerun() == proof.attempt


@pytest.mark.parametrize(
    ("cells", "skippable"),
    [
        (column("P", "W", P5="LOCK") | {"E5": "KEY"}, False),
        (column("P", "W", P5="LOCK", P9=".") | {"E5": "KEY"}, True),
        (column("P", "W", P5="CRATE", P2="F") | {"N5": "F"}, True),
        (column("P", "W", P5="BARS"), False),
        ({"E5": "KEY", "F2": "BRAZIER"}, False),
    ],
)
def test_it_says_when_a_puzzle_can_be_skipped_and_shows_the_run(cells, skippable):
    proof = prove_room(course_of(first_room(**cells)))
    assert (proof.verdict, proof.by, bool(proof.skip)) == ("proved", "bot", skippable)
    if skippable:
        assert proof.skip.outcome.result == "left"
        assert not any(isinstance(event, Opened) for event in events_of(proof.skip))


@pytest.fixture
def stumped(monkeypatch):
    monkeypatch.setattr("game.dungeon.analysis.search.Search.find", lambda *_: None)


def test_the_designers_own_win_is_a_proof_of_the_room_and_of_the_campaign(stumped):
    layout = first_room(F2="F")
    clear = clear_from(playtest(layout, "right:45 up:50 wait:400 right:9 restart:1 right:400"))
    assert (clear.outcome.result, clear.outcome.deaths, len(clear.steps)) == ("won", 0, 1)
    proof = prove_room(course_of(layout), clears=[clear])
    assert (proof.verdict, proof.by) == ("proved", "designer")
    assert proof.replays[0].rerun() == proof.replays[0]
    assert prove_campaign(campaign({0: layout}), 0, "normal", clears=[clear]).verdict == "proved"


def test_a_clear_that_is_lapsed_forged_or_from_no_entrance_proves_nothing(stumped):
    layout = first_room()
    clear = clear_from(playtest(layout, "right:400"))
    forged = replace(clear, steps=parse_steps("right:30 wait:200"))
    midway = clear_from(playtest(layout, "right:400", start="H5"))
    for room, given in ((first_room(C2="W"), clear), (layout, forged), (layout, midway)):
        assert prove_room(course_of(room), clears=[given]).verdict == "unproved"
    assert clear_from(playtest(layout, "right:60")) is None


def test_a_clear_cannot_bring_its_own_keys(stumped):
    layout = first_room(**column("P", "W", P5="LOCK"))
    world = World(campaign({0: layout}), 0, playtest_at=cell("C5"))
    world.enter(replace(world.checkpoint, inventory=carrying(1)))
    clear = clear_from(record(world, each_tick(parse_steps("right:400"))))
    assert clear and prove_room(course_of(layout), clears=[clear]).verdict == "unproved"
    ways = tuple(way._replace(inventory=carrying(1)) for way in course_of(layout).crossings)
    assert prove_room(course_of(layout)._replace(crossings=ways), clears=[clear]).by == "designer"
