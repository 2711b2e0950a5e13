import shutil
from contextlib import suppress

from game.dungeon.runs.files import parse_runs, read_runs
from game.dungeon.runs.playing import play, replay_of
from game.storage.text import UnreadableError
from tests.storage.test_damaged_formats import some_mutations, text_of
from tests.support.stores import SAMPLES


def test_version_1_plays_under_the_rules_that_it_names():
    runs, _ = read_runs(SAMPLES / "runs-1.runs")
    assert (runs.title, runs.name, runs.note) == ("Embers", "Zoë", "Too hot.")
    assert [(r.ending, r.cell.name) for r in play(runs.tries).values()] == [
        ("cleared", "T5"),
        ("died", "C6"),
        ("unfinished", "B3"),
    ]
    assert runs.tries[1].visit.room.content.enemies["WOLF"].speed == 1 / 60


def test_a_stored_sender_is_the_same_player_next_time(friend, home):
    friend.play("up:5").log.save()
    shutil.copy(SAMPLES / "sender-1.json", next(home.glob("tries/*")) / "sender.json")
    assert friend.log.sender().id == read_runs(SAMPLES / "runs-1.runs")[0].player_id


def test_a_changed_file_is_refused_in_words_or_can_be_played():
    played = 0
    for value in some_mutations("runs-1.runs"):
        with suppress(UnreadableError):
            for each in parse_runs(text_of(value).encode()).tries[-1:]:
                played += bool(replay_of(each, play([each])[each.key]).start())
    assert played
