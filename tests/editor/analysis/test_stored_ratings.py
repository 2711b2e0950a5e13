import os
from dataclasses import replace
from pathlib import Path

import pytest

from editor.analysis import stored_ratings
from editor.analysis.campaign_results import CampaignResults
from editor.analysis.room_results import BotResult, RoomResults
from editor.analysis.stored_ratings import rating_path, read_rating, write_rating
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


def test_a_rating_comes_back_whole_from_the_data_folder(rating, home):
    write_rating(path := rating_path(course_of()), rating)
    assert path.parent == home / "ratings" and read_rating(path) == rating
    assert rating.players["masher"].hurts()


def test_whatever_a_rating_depends_on_gives_it_another_file(monkeypatch):
    stronger = BUILT_IN.plus(replace(BUILT_IN.enemies["K2"], touch_damage=4))
    usual = course_of()
    others = [course_of(C8="W"), course_of(difficulty="easy"), course_of(content=stronger)]
    others += [usual._replace(crossings=usual.crossings[::-1]), usual._replace(number=7)]
    paths = {rating_path(each) for each in (usual, *others)}
    monkeypatch.setattr(stored_ratings, "code_digest", lambda: "another bot")
    assert len(paths | {rating_path(usual)}) == 7


def test_a_change_to_the_bot_or_the_rules_is_noticed(monkeypatch, tmp_path):
    monkeypatch.setattr("game.__file__", str(tmp_path / "__init__.py"))
    digests = {stored_ratings.code_digest.__wrapped__()}
    for name in ("dungeon/bot/bot.py", "dungeon/rules/tuning.py", "content/enemies.py"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text("changed")
        digests.add(stored_ratings.code_digest.__wrapped__())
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
def test_a_damaged_file_is_passed_over_and_replaced(rating, damage):
    write_rating(path := rating_path(course_of()), rating)
    path.write_bytes(damage(path.read_bytes()))
    assert read_rating(path) is None
    write_rating(path, rating)
    assert read_rating(path) == rating


def test_a_folder_that_cannot_be_made_stops_nothing(rating, tmp_path):
    (tmp_path / "ratings").write_text("a file")
    write_rating(path := tmp_path / "ratings" / "a.json", rating)
    assert read_rating(path) is None


def test_those_used_longest_ago_make_room(rating, tmp_path, monkeypatch):
    monkeypatch.setattr(stored_ratings, "_MOST_FILES", 10)
    paths = [tmp_path / "ratings" / f"{number}.json" for number in range(11)]
    for age, path in enumerate(paths[:10]):
        write_rating(path, rating)
        os.utime(path, (age, age))
    read_rating(paths[0])
    write_rating(paths[10], rating)
    assert [path for path in paths if not path.exists()] == paths[1:3]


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
    assert [n for n, each in now if not read_rating(rating_path(each))] == redone
    assert bool(next(whole.proof_jobs(after, "normal", wins), None)) == bool(redone)
