"""The checks and the bot, on campaigns that nobody designed. The benchmarks have many more."""

import pytest

from game.dungeon.analysis.campaign_proof import prove_campaign
from game.dungeon.analysis.course import courses
from game.dungeon.analysis.proof import prove_room
from game.level.campaign.checks import check_campaign
from tests.level.key_campaigns import brute_force
from tests.support.random_campaigns import TRAPS, mirrored, random_campaign


def seeds(quick, slow):
    return [*range(quick), *(pytest.param(n, marks=pytest.mark.slow) for n in range(quick, slow))]


def codes(made):
    assert all(level.valid for level in made.levels.values())
    return [problem.code for problem in check_campaign(made)]


@pytest.mark.parametrize("seed", seeds(2, 12))
def test_one_that_can_be_won_has_no_problem_and_is_proved(seed):
    made = mirrored(random_campaign(seed)) if seed % 2 else random_campaign(seed)
    proof = prove_campaign(made, 0, "normal")
    assert not codes(made) and proof.verdict == "proved"
    [win] = proof.replays
    assert (win.outcome.result, win.outcome.deaths) == ("won", 0) and win.rerun().agrees_with(win)
    assert (proof.route[0], proof.route[-1]) == (0, made.final)


@pytest.mark.slow
def test_three_hubs_with_shortcuts_and_secrets_are_within_the_searchs_limit():
    assert not codes(random_campaign(10_023))


@pytest.mark.slow
def test_none_of_its_rooms_is_a_false_alarm():
    planned = [
        each for seed in (0, 1, 2, 5) for each in courses(random_campaign(seed), "normal").values()
    ]
    assert {prove_room(each).reason for each in planned} == {None}


@pytest.mark.parametrize("seed", seeds(1, 6))
@pytest.mark.parametrize("trap", TRAPS)
def test_a_planted_trap_is_the_one_problem(trap, seed):
    assert codes(random_campaign(seed, trap)) == [TRAPS[trap]]


@pytest.mark.parametrize(
    "trap", [None, "diagonal keys", *(pytest.param(t, marks=pytest.mark.slow) for t in TRAPS)]
)
def test_brute_force_finds_the_same_in_a_small_one(trap, request):
    made = random_campaign(request.node.name, trap, plain=True)
    real, found = brute_force(made), codes(made)
    assert real.can_win == {"too-few-keys", "barred-way"}.isdisjoint(found)
    assert (real.can_win and real.can_be_stranded) == ("soft-lock" in found)
    if real.can_win:
        assert (
            len({room for room, _ in real.brought} & made.levels.keys()) < len(made.levels)
        ) == ("orphan-level" in found)
