from dataclasses import replace

import pytest

from editor.analysis.rating_summary import clear_change, describe_change, harm_shares, remark
from game.dungeon.analysis.course import courses
from game.dungeon.analysis.rating import RUNS, PlayerRating, Rating, rate
from game.dungeon.analysis.trials import STUCK, Trial, Wound
from tests.support.rooms import campaign, valid


def rating(masher, novice, regular, cause="K2", runs=RUNS):
    """Each player's runs take turns to lose the given half hearts, of ten."""

    def player(losses):
        lost = (losses[run % len(losses)] for run in range(runs))
        return PlayerRating(tuple(Trial(n < 10, 600, (Wound(cause, None),) * n) for n in lost))

    return Rating(
        {"masher": player(masher), "novice": player(novice), "regular": player(regular)}, 5
    )


def test_a_change_within_the_errors_is_not_called_one():
    before, near, far = (rating([6], [0, n], [0, 4]) for n in (6, 7, 10))
    assert near.difficulty > before.difficulty
    assert describe_change(before, near) == "The last edit made no clear change from 3.2."
    assert "raised it by 2.8, from 3.2" in describe_change(before, rating([6], [10], [0, 4]))
    assert "too early" in describe_change(before, rating([6], [0, 10], [0, 4], runs=4))
    assert clear_change(far, far) == 0


@pytest.mark.slow
def test_the_same_room_on_other_seeds_shows_no_change():
    course = courses(campaign({1: valid(1, N3="K2", N7="K2", P5="K3")}), "normal")[1]
    one, other = rate(course, range(4)), rate(course, range(4, 8))
    assert one.difficulty != other.difficulty and not clear_change(one, other)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (rating([1], [1], [0]), "A masher walks through this."),
        (rating([1], [1], [0], runs=2), None),
        (rating([8, 10], [4], [1]), None),
        (rating([10], [10, 10, 6], [3]), "A novice mostly dies here."),
        (rating([10], [10], [10, 10, 6]), "Even the regular mostly dies here."),
        (rating([6], [6], [6]), "Skill does not help: a masher does as well as the regular."),
        (rating([10], [10], [10], STUCK), "The bot gets stuck here, so the figure is too high."),
    ],
)
def test_a_remark_is_made_only_where_one_is_due(given, words):
    assert remark(given) == words


def test_the_harm_is_shared_out_over_all_three_players_worst_first():
    fire, chaser = rating([2], [2], [2], "F"), rating([8], [0], [0])
    mixed = replace(fire, players={**fire.players, "novice": chaser.players["masher"]})
    assert list(harm_shares(mixed).items()) == [("K2", 2 / 3), ("F", 1 / 3)]
