from pathlib import Path

import pytest

from game.dungeon.analysis.course import course
from game.dungeon.analysis.proof import Proof, prove_room
from game.dungeon.analysis.rating import RUNS, rate
from game.dungeon.analysis.suggestions.search import note_on, shortfall, suggest
from game.dungeon.analysis.suggestions.searcher import Request
from game.dungeon.analysis.trials import STUCK, Trial, Wound, rough_trial, run_trial
from game.dungeon.bot.players import REGULAR
from game.level.formats.level_file import Level
from tests.support.rooms import cell, small, valid


def course_of(room):
    return course(Level(Path(), 1, room), "normal")


@pytest.mark.slow
def test_easier_rooms_differ_in_kind_are_proved_and_stay_easier_on_other_seeds():
    hunted, kept = course_of(small(H2="K3", I4="K3", G6="K3", J2="K2")), [cell("J2")]
    reports = list(suggest(Request(hunted, False, kept=kept), lambda jobs: [j() for j in jobs]))
    done, before, found = reports[-1]
    assert done == 1 and [each.done for each in reports] == sorted(each.done for each in reports)
    assert {len(each.found) for each in reports} == {0, 1, 2, 3}
    assert len({each.kind for each in found}) == 3
    others = range(500, 508)
    hard = rate(hunted, others).difficulty
    for each in found:
        variation = course_of(each.room)
        assert each.room[kept[0]] == "K2" and prove_room(variation).verdict == "proved"
        assert each.rating.difficulty < before.difficulty - before.error
        assert rate(variation, others).difficulty < hard
    assert found[0].rating == rate(course_of(found[0].room), range(found[0].rating.runs))


ROOM = course_of(valid(P3="K2"))
PROVED = Proof("proved")


def staged(on_fresh_seeds=lambda seed: 2, cause="K2", proof=PROVED, **asked):
    """A search in which every variation costs a heart while it is being chosen."""

    def outcome(job):
        changed = job.args[0] != ROOM
        if job.func in (run_trial, rough_trial):
            lost = changed * (on_fresh_seeds(job.args[2]) if job.func is run_trial else 2)
            return Trial(lost < 10, 60, (Wound(cause, None),) * lost)
        result = job() if job.func.__name__ == "_route" else PROVED
        return proof if changed else result

    request = Request(ROOM, **{"harder": True} | asked)
    return list(suggest(request, lambda jobs: list(map(outcome, jobs))))[-1].found


def test_a_clear_step_is_confirmed_on_8_runs_and_a_doubtful_one_gets_more():
    assert {each.rating.runs for each in staged()} == {8}
    assert {each.rating.runs for each in staged(on_fresh_seeds=lambda seed: seed % 2 * 6)} == {RUNS}


def test_a_seed_always_gives_the_same_variations_and_another_gives_others():
    assert len(staged()) == 3 and staged() == staged() != staged(seed=1)


@pytest.mark.parametrize(
    "flaw",
    [
        {"on_fresh_seeds": lambda seed: 0},
        {"on_fresh_seeds": lambda seed: 10},
        {"cause": STUCK},
        {"proof": Proof("unproved")},
        {"proof": Proof("proved", skip="a replay")},
        {"harder": False},
    ],
    ids=["luck", "certain death", "a baffled bot", "no proof", "a skipped puzzle", "already 0"],
)
def test_what_is_not_offered(flaw):
    assert staged(**flaw) == ()


def test_an_idea_that_the_regular_cannot_clear_costs_one_short_run():
    played = []

    def outcome(job):
        if job.args[0] == ROOM:
            return Trial(True, 1000, ()) if job.func is run_trial else job()
        played.append(job.args)
        return Trial(False, job.args[-1], (Wound(STUCK, None),) * 10)

    *_, result = suggest(Request(ROOM, True), lambda jobs: list(map(outcome, jobs)))
    assert not result.found and len({args[0] for args in played}) == len(played) > 5
    assert {(args[1], args[-1]) for args in played} == {(REGULAR, 2000)}


def test_a_rough_trial_is_the_real_one_unless_its_time_runs_out():
    real = run_trial(ROOM, REGULAR, 1)
    assert real.cleared and rough_trial(ROOM, REGULAR, 1, ROOM, real.ticks) == real
    cut = rough_trial(ROOM, REGULAR, 1, ROOM, real.ticks - 1)
    assert cut.is_stuck and cut.ticks == real.ticks - 1


def test_fewer_than_three_are_remarked_on():
    assert shortfall(0, harder=False) == "No variation was clearly easier."
    assert shortfall(2, harder=True) == "Only two variations were clearly harder."
    assert shortfall(3, harder=True) is None


def aimed(target, room=ROOM, proof=PROVED, **asked):
    """A search in which each enemy costs every player half a heart, which is a point."""

    def outcome(job):
        if job.func is run_trial:
            lost = min(len(job.args[0].room.enemies), 10)
            return Trial(lost < 10, 60, (Wound("K2", None),) * lost)
        return job() if job.func.__name__ == "_route" else proof

    request = Request(room, False, target=target, **asked)
    *_, result = suggest(request, lambda jobs: list(map(outcome, jobs)))
    return result.found, note_on(request, result)


@pytest.mark.parametrize("target", [1, 3, 5, 8])
def test_the_variations_come_near_the_figure_that_is_asked_for_the_nearest_first(target):
    found, note = aimed(target, kept=[cell("M5")])
    misses = [abs(each.rating.difficulty - target) for each in found]
    assert note is None and misses == sorted(misses) and misses[0] == pytest.approx(0)
    for each in found:
        changes = {spot: value for spot, value in each.room if value != ROOM.room[spot]}
        assert changes == each.idea.cells and cell("M5") not in changes


def test_it_is_said_when_nothing_comes_near():
    assert aimed(2.4) == ((), "The room is already near 2.4.")
    unproved = aimed(6, proof=Proof("unproved"))
    assert unproved == ((), "No variation came nearer to 6 than the room is.")
    crowd = course_of(valid(P3="K2", P4="K2", P7="K2", P8="K2"))
    found, note = aimed(0, crowd, kept=[cell("P3"), cell("P4")])
    assert found and note == "No variation came near 0. The nearest is 2.0."


@pytest.mark.slow
def test_a_real_room_is_brought_near_a_figure_which_holds_on_other_seeds():
    request = Request(course_of(small(H2="K3", G6="K2")), False, target=5)
    *_, result = suggest(request, lambda jobs: [job() for job in jobs])
    nearest = course_of(result.found[0].room)
    assert result.before.difficulty < 4 and result.found[0].rating == rate(nearest)
    assert abs(result.found[0].rating.difficulty - 5) <= 0.5
    assert abs(rate(nearest, range(500, 520)).difficulty - 5) <= 1
