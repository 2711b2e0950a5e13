"""Attention wins, even with slow reactions, and the rooms get harder."""

from itertools import pairwise
from statistics import fmean

import pytest

from game.dungeon.analysis.rating import rate_player
from game.dungeon.bot.players import REGULAR
from tests.campaign.ways import BENCHMARK, COURSES, SAFE_WAY, SLOW, STAGES


@pytest.mark.slow
def test_an_attentive_player_wins_the_released_rooms_and_loses_little():
    ratings = [rate_player(course, REGULAR, range(4)) for course in BENCHMARK]
    assert fmean(rating.clear_rate for rating in ratings) >= 0.9
    assert fmean(rating.hearts_lost for rating in ratings) <= 1.25


@pytest.mark.slow
def test_a_slow_player_gets_along_the_safe_way_and_each_stage_costs_more_than_the_last():
    ratings = {n: rate_player(COURSES[n], SLOW, range(3)) for n in set(SAFE_WAY[:-1])}
    assert [n for n, each in ratings.items() if each.clear_rate < (0.9 if n <= 8 else 0.5)] == []
    stages = [fmean(ratings[number].hearts_lost for number in stage) for stage in STAGES]
    assert all(later > 1.25 * earlier for earlier, later in pairwise(stages)), stages
