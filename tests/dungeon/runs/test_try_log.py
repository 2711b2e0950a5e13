import json
import re

import pytest

from game.dungeon.replay.player import ReplayPlayer
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.events import Died, Hurt
from game.dungeon.rules.geometry import cell_at
from game.dungeon.runs.files import format_runs, parse_runs, read_runs
from game.dungeon.runs.playing import Ending, play, replay_of, tries_in
from game.dungeon.runs.tries import Runs
from tests.support.rooms import mashing, save, valid
from tests.support.runs import BURN, CROSS, Friend
from tests.support.sampling import sampled


def endings(tries):
    results = play(tries)
    return [(each.number, results[each.key].ending) for each in tries]


def test_every_try_of_every_sitting_is_kept_in_order(friend):
    friend.play(CROSS, BURN, "wait:9 restart:1", "up:7").sit().play(CROSS, "wait:1 easier:1", CROSS)
    tries = friend.sit().log.tries()
    assert endings(tries) == [
        (0, "cleared"),
        (1, "died"),
        (1, "restarted"),
        (1, "unfinished"),
        (1, "cleared"),
        (2, "restarted"),
        (2, "cleared"),
    ]
    assert [each.difficulty for each in tries[-2:]] == ["normal", "easy"]
    assert [result.won for result in play(tries[-2:]).values()] == [False, True]


def test_going_back_a_room_ends_a_try_only_where_it_is_possible(friend, tmp_path):
    friend.play("retreat:1 right", "wait:5 retreat:1", "up:3")
    sent, _ = read_runs(friend.send(tmp_path / "a.runs"))
    assert endings(sent.tries) == [(0, "cleared"), (1, "restarted"), (0, "unfinished")]


def test_what_follows_a_win_is_not_kept(friend):
    friend.play(CROSS, CROSS, CROSS, "wait:20")
    assert len(friend.log.tries()) == len(list(tries_in(friend.recording.replay()))) == 3


@pytest.mark.parametrize("seed", sampled(range(6), quick=[0]))
def test_a_try_played_alone_goes_as_it_did_in_the_run(home, folder, seed):
    first = valid(0, A5="W", T6=1, E5="KEY", G5="BOOTS", H5="VESSEL", S5="F")
    busy = valid(1, D2="K2", F8="B2", H3="ARCHER", E4="G", D6="SPIKES", C3="LOCK")
    friend = Friend(home, save(folder, {0: first, 1: busy}), seed, "classic").play(CROSS)
    assert friend.world.number == 1 and friend.world.player.burn
    skipped = len(play(friend.log.tries()).popitem()[1].harms)
    harms, deaths = [], []
    for tick, controls in enumerate(mashing(seed, 1500, attack=0.3)):
        for event in friend.step(Controls(restart=True) if tick == 1000 else controls):
            harms += [(event.cause, cell_at(event.at))] if isinstance(event, Hurt) else []
            deaths += [friend.world.player.cell] * isinstance(event, Died)
    tries = parse_runs(format_runs(Runs(friend.log.tries()))).tries
    known = play(tries)
    results = [known[each.key] for each in tries]
    assert harms == [(h.cause, h.cell) for result in results for h in result.harms][skipped:]
    assert deaths and deaths == [result.cell for result in results if result.ending is Ending.DIED]
    assert [(t.key, r) for t, r in tries_in(friend.recording.replay())] == [
        (each.key, known[each.key]) for each in tries
    ]
    watched = ReplayPlayer(replay_of(tries[-1], results[-1]))
    watched.seek(results[-1].ticks)
    assert watched.world.player.at == friend.world.player.at


def test_a_window_that_is_killed_loses_under_six_seconds(friend, folder, home):
    friend.play("up:30 wait:1000")
    (kept,) = Friend(home, folder).log.tries()
    assert 1030 - 360 < kept.ticks < 1030


def test_two_windows_lose_nothing_of_each_others(friend, folder, home):
    other = Friend(home, folder, seed=2)
    for each in (friend, other, friend):
        each.play("wait:3 restart:1").log.save()
    assert sorted(each.seed for each in Friend(home, folder).log.tries()) == [1, 1, 2]


@pytest.mark.slow
def test_writes_stay_small_and_the_oldest_tries_make_room(friend, home, monkeypatch):
    monkeypatch.setattr("game.dungeon.runs.log.MOST_KEPT", 20_000)
    for ticks in range(1, 200):
        friend.play(f"wait:{ticks % 5 + 1} restart:1").log.save()
    tries = friend.play("up:77").sit().log.tries()
    sizes = [path.stat().st_size for path in home.glob("tries/*/*.runs")]
    assert max(sizes) < 9000 and sum(sizes) < 30_000
    assert 40 < len(tries) < 200 and tries[-1].inputs == "up:77"


def test_a_damaged_part_is_named_and_the_rest_are_sent(friend, home):
    friend.play(CROSS).sit().play("up:5").sit()
    min(home.glob("tries/*/*.runs")).write_text("{")
    assert [each.inputs for each in friend.log.tries()] == ["up:5"]
    assert "00000000-" in friend.reports[0]


def test_tries_that_cannot_be_stored_are_reported_and_can_still_be_sent(friend, home):
    (home / "tries").write_text("in the way")
    assert len(friend.play(CROSS, "up:5").log.tries()) == 2
    assert "was not saved" in friend.reports[0]


def test_the_file_says_what_it_holds_and_holds_nothing_else(friend, home, tmp_path):
    other = save(tmp_path / "other", {0: valid(0, D3="KNIGHT")})
    theirs = json.loads(
        Friend(home, other).play("up:5").send(tmp_path / "a", "Elsewhere").read_text()
    )
    text = friend.play(CROSS, BURN).send(tmp_path / "b", "Zoë", "Hot!").read_text()
    sent = json.loads(text)
    assert [*sent][:3] == ["version", "format", "holds"]
    assert {*sent} - {"version", "format", "holds", "rooms", "tries"} == {
        *("title", "campaign", "player", "name", "note")
    }
    assert {key for each in sent["tries"] for key in each} == {
        *("rules", "seed", "difficulty", "room", "entrance", "edition", "inputs", "can_retreat")
    }
    assert (sent["title"], sent["name"], sent["note"]) == ("", "Zoë", "Hot!")
    assert [room["number"] for room in sent["rooms"]] == [0, 1]
    assert not re.search(r"/|\\\\|secret|KNIGHT|Elsewhere", text) and len(text) < 2500
    assert sent["player"] != theirs["player"]
    assert friend.sit().send(tmp_path / "c", "Zoë", "Hot!").read_text() == text
