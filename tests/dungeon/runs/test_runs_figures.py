from itertools import permutations

import pytest

from game.dungeon.rules.world import World
from game.dungeon.runs.files import read_runs
from game.dungeon.runs.matching import require_same_campaign
from game.level.campaign.loading import load_campaign
from game.level.formats.campaign_id import new_id_file
from game.storage.text import UnreadableError
from tests.support.rooms import cell, grid, save, valid
from tests.support.runs import BURN, CROSS, ROOMS, Friend, summary_of


def counts(summary, part="tries"):
    return {n: len(getattr(room, part)) for n, room in summary.rooms.items() if getattr(room, part)}


def test_a_room_has_its_players_deaths_time_harm_and_stops(friend, folder, tmp_path):
    stuck = friend.play(CROSS, BURN, BURN).send(tmp_path / "a.runs")
    winner = Friend(tmp_path / "b", folder, 2).play(CROSS, "up:60").sit().play(CROSS, CROSS)
    summary = summary_of(folder, stuck, winner.send(tmp_path / "b.runs"))
    room = summary.room(1)
    assert room.endings == {"died": 2, "unfinished": 1, "cleared": 1}
    assert room.deaths == {cell("C6"): 2} and room.hurt_by == {"F": 2.5}
    assert counts(summary, "stops") == {1: 1}, "to go on in another sitting is not to give up"
    assert room.seconds == sum(each.attempt.ticks for each in room.tries) / 2 / 60
    assert [(j.won, j.stopped_in, j.deaths) for j in summary.journeys] == [
        (False, 1, 2),
        (True, None, 0),
    ]


def test_a_try_counts_once_in_any_mix_of_a_players_files(friend, folder, tmp_path):
    friend.play(CROSS, BURN, BURN, "wait:5")
    files = [friend.send(tmp_path / "early.runs"), friend.replay(tmp_path / "early.replay")]
    files.append(friend.play("wait:5 up:9").replay(tmp_path / "first.replay"))
    files.append(friend.sit().play(CROSS, "up:3").replay(tmp_path / "second.replay"))
    late = friend.send(tmp_path / "late.runs", "Ada")
    (twin := tmp_path / "twin.runs").write_bytes(late.read_bytes())
    whole = [each.key for each in read_runs(late)[0].tries]
    for mix in ([*files, late, twin], files, files[1:], *permutations([files[0], late])):
        (journey,) = summary_of(folder, *mix).journeys
        assert [each.key for each in journey.player.tries] == whole and journey.stopped_in == 2
    assert len(whole) == 6 and whole[1] == whole[2], "the same death twice is two deaths"


def test_strangers_with_one_seed_are_not_one_player(folder, tmp_path):
    one, two = (Friend(tmp_path / name, folder).play(CROSS, f"{name}:9") for name in ("up", "down"))
    replays = one.replay(tmp_path / "1.replay"), two.replay(tmp_path / "2.replay")
    assert counts(summary_of(folder, *replays)) == {0: 2, 1: 2}


def test_a_later_file_that_has_lost_the_oldest_tries_still_comes_last(friend, folder, tmp_path):
    early = friend.play(CROSS).sit().play("up:5").send(tmp_path / "a.runs")
    min(friend.home.glob("tries/*/*.runs")).unlink()
    late = friend.sit().play("down:5").send(tmp_path / "b.runs")
    tries = summary_of(folder, early, late).journeys[0].player.tries
    assert [each.inputs.split(":")[0] for each in tries] == ["right", "up", "down"]


def test_tries_at_a_changed_room_are_set_apart_until_it_is_put_back(friend, folder, tmp_path):
    sent = friend.play(CROSS, BURN).send(tmp_path / "a.runs")
    summary = summary_of(save(folder, {1: valid(1, H2="M")}), sent)
    assert counts(summary) == {0: 1} and counts(summary, "outdated") == {1: 1}
    room = summary.room(1)
    assert not (room.stops or room.hurt_by or room.seconds) and summary.journeys[0].has_changed
    assert counts(summary_of(save(folder, ROOMS), sent)) == {0: 1, 1: 1}


def test_tries_follow_a_renumbered_room_whenever_they_were_played(friend, folder, tmp_path):
    friend.play(CROSS, BURN).log.save()
    swapped = {0: ROOMS[0].with_values({cell("T5"): "2", cell("T6"): "2"})}
    swapped |= {2: ROOMS[1].put(cell("T5"), "1"), 1: ROOMS[2].put(cell("A5"), "2")}
    friend.sit(World(load_campaign(save(folder, swapped)), 3)).play(CROSS, BURN)
    sent = friend.send(tmp_path / "a.runs")
    assert counts(summary_of(folder, sent)) == {0: 2, 2: 2}
    changed = summary_of(save(folder, {2: swapped[2].put(cell("H2"), "M")}), sent)
    assert counts(changed, "outdated") == {2: 2}


def test_tries_at_a_deleted_room_are_counted_apart(friend, folder, tmp_path):
    sent = friend.play(CROSS, CROSS, "up:5").send(tmp_path / "a.runs")
    (folder / "level_2.csv").unlink()
    summary = summary_of(folder, sent)
    assert summary.elsewhere == 1 and counts(summary) == {0: 1, 1: 1}


def test_another_campaign_is_told_apart_and_an_edited_one_is_not(home, tmp_path):
    def make(name, rooms, title="", with_id=False):
        folder = save(tmp_path / name, rooms)
        (folder / "campaign.toml").write_text(f'title = "{title}"' if title else "")
        for file, data in new_id_file().items() if with_id else ():
            (folder / file).write_bytes(data)
        return folder

    def check(played, opened):
        sent = Friend(home, played).play("up:5").send(tmp_path / "a.runs")
        require_same_campaign(sent, read_runs(sent)[0], load_campaign(opened))

    strange = {0: grid(T2=1, T3=1, D8="P", E8="B", F2="K")}
    retouched = {0: ROOMS[0].put(cell("H2"), "M")}
    check(make("a", ROOMS), make("b", retouched))
    check(make("c", ROOMS, "Mine"), make("d", strange, "Mine"))
    check(known := make("e", ROOMS, with_id=True), known)
    for played, opened in [
        (make("f", ROOMS), make("g", strange)),
        (make("h", ROOMS, "Mine"), make("i", retouched, "Yours")),
        (known, make("j", ROOMS, with_id=True)),
    ]:
        with pytest.raises(UnreadableError, match="another campaign"):
            check(played, opened)


def test_own_tokens_play_with_their_figures_and_only_a_figure_changes_a_room(home, tmp_path):
    folder = tmp_path / "own"

    def declare(code, settings):
        room = ROOMS[0].put(cell("E5"), code)
        text = f'[enemies.{code}]\nlike = "K2"\n{settings}\n[enemies.UNMET]\nlike = "K"'
        (save(folder, {0: room}) / "campaign.toml").write_text(text)
        return folder

    friend = Friend(home, declare("WOLF", 'name = "Fang"\ndamage = 1')).play("wait")
    sent = friend.send(tmp_path / "a.runs")
    assert "Fang" not in sent.read_text() and "UNMET" not in sent.read_text()
    summary = summary_of(folder, sent, friend.replay(tmp_path / "a.replay"))
    (played,) = summary.room(0).tries
    assert played.result.ticks == friend.world.ticks
    assert [harm.halves for harm in played.result.harms] == [2] * 5
    assert summary_of(declare("DOG", "damage = 1"), sent).room(0).hurt_by == {"DOG": 5}
    require_same_campaign(sent, read_runs(sent)[0], load_campaign(declare("WOLF", "damage = 0.5")))
    assert counts(summary_of(folder, sent), "outdated") == {0: 1}
