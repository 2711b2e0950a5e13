import os
from dataclasses import replace
from pathlib import Path

import pytest

from editor.analysis import cache_files
from editor.analysis.campaign_results import CampaignResults
from editor.analysis.known_trials import KnownTrials
from editor.analysis.room_results import BotResult, RoomResults
from editor.analysis.stored_ratings import rating_key, rating_path, read_trials, write_trials
from editor.model.wins import Wins
from game.content.content import BUILT_IN
from game.dungeon.analysis.course import course, courses
from game.dungeon.analysis.proof import Proof
from game.dungeon.analysis.rating import rate
from game.level.campaign.loading import load_campaign
from game.level.formats.level_file import Level
from tests.support.own_campaign import edited, write_moor
from tests.support.rooms import valid


def course_of(number=1, difficulty="normal", **cells):
    return course(Level(Path(), number, valid(M4="K2", **cells)), difficulty)


@pytest.fixture(scope="module")
def rating():
    return rate(course_of(), range(1))


@pytest.fixture
def runs(rating):
    return KnownTrials().plus(rating, 0).plus(rating, 3)


def test_runs_come_back_whole_from_the_data_folder_with_their_gaps(rating, runs, home):
    write_trials("key", runs)
    assert list((home / "ratings").iterdir()) == [rating_path("key")]
    assert read_trials("key") == runs and runs.rating == rating and rating.players["masher"].hurts()
    assert list(filter(read_trials("key").lacks, range(5))) == [1, 2, 4]


def test_whatever_a_rating_depends_on_gives_it_another_file(monkeypatch):
    stronger = BUILT_IN.plus(replace(BUILT_IN.enemies["K2"], touch_damage=4))
    usual = course_of()
    others = [course_of(C8="W"), course_of(difficulty="easy"), course_of(content=stronger)]
    others += [
        usual._replace(crossings=usual.crossings[::-1]),
        usual._replace(counted_pickups=((2, 2),)),
    ]
    paths = {rating_path(rating_key(each)) for each in (usual, *others)}
    monkeypatch.setattr(cache_files, "code_digest", lambda: "another bot")
    assert len(paths | {rating_path(rating_key(usual))}) == 7


def test_a_change_to_the_bot_or_the_rules_is_noticed(monkeypatch, tmp_path):
    monkeypatch.setattr("game.__file__", str(tmp_path / "__init__.py"))
    digests = {cache_files.code_digest.__wrapped__()}
    for name in ("dungeon/bot/bot.py", "dungeon/rules/tuning.py", "content/enemies.py"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text("changed")
        digests.add(cache_files.code_digest.__wrapped__())
    assert len(digests) == 4


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:50],
        lambda data: b"\xff" * 9,
        lambda data: data.replace(b'"hearts": 5', b'"hearts": 4'),
        lambda data: data.replace(b'"regular"', b'"other"'),
        lambda data: data.replace(b'"version": 1', b'"version": 2'),
    ],
)
def test_a_damaged_file_is_passed_over_and_replaced(runs, damage):
    write_trials("key", runs)
    rating_path("key").write_bytes(damage(rating_path("key").read_bytes()))
    assert read_trials("key") == KnownTrials()
    write_trials("key", runs)
    assert read_trials("key") == runs


def test_a_folder_that_cannot_be_made_stops_nothing(runs, home):
    home.mkdir(exist_ok=True)
    (home / "ratings").write_text("a file")
    write_trials("key", runs)
    assert read_trials("key") == KnownTrials()


def test_those_used_longest_ago_make_room(runs, monkeypatch):
    monkeypatch.setattr(cache_files, "_MOST_FILES", 10)
    keys = list("abcdefghijk")
    for age, key in enumerate(keys[:10]):
        write_trials(key, runs)
        os.utime(rating_path(key), (age, age))
    read_trials("a")
    write_trials("k", runs)
    assert [key for key in keys if not rating_path(key).exists()] == ["b", "c"]


@pytest.mark.parametrize(
    ("old", "new", "redone"),
    [
        ('"Wolf"', '"Lupo"', []),
        ("hero.png", "art/yeti.png", []),
        ("#99bbdd", "#000000", []),
        ("Wipe", "Wash", []),
        ("[player]", '[enemies.OWL]\nlike = "B2"\n[player]', []),
        ("2.5", "3", [0]),
        ("YETI", "TROLL", [2]),
    ],
)
def test_a_change_of_content_sets_the_bot_to_work_only_where_play_changes(
    tmp_path, rating, old, new, redone
):
    results, whole, before = RoomResults(), CampaignResults(), load_campaign(write_moor(tmp_path))
    wins = Wins(tmp_path, before.content)
    for each in courses(before, "normal").values():
        next(results.jobs(each, wins, runs=0)).keep(BotResult(Proof("proved")))
        results.learn(each, rating)
    next(whole.proof_jobs(before, "normal", wins)).keep(Proof("proved"))

    after = edited(tmp_path, old, new)
    now = courses(after, "normal").items()
    assert [n for n, each in now if not results.of(each, wins).proof] == redone
    assert [n for n, each in now if read_trials(rating_key(each)).lacks(0)] == redone
    assert bool(next(whole.proof_jobs(after, "normal", wins), None)) == bool(redone)
