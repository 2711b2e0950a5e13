"""What signs and characters say, and a room's text when it has none."""

import json

import pytest

from game.content.tiles import Pickup
from game.dungeon.replay.replay import record
from game.dungeon.rules.controls import each_tick
from game.level.campaign.loading import load_campaign
from game.level.manifest import LONGEST_ROOM_TEXT
from game.storage.paths import bundled
from tests.support.rooms import save, valid
from tests.ui.dungeon.test_story import play

GRAN = '[tiles.GRAN]\nlike = "SIGN"\nname = "Gran {0}"\ntext = "Wipe {your} feet."\n'


def begin(user, folder, text=None, **cells):
    save(folder, {0: valid(0, **cells), 1: valid(1)})
    texts = f"[texts]\n0 = {json.dumps(text, ensure_ascii=False)}" if text else ""
    (folder / "campaign.toml").write_text(GRAN + texts, "utf-8")
    return play(user, folder)


def walk_into_it(user):
    user.hold("Right")
    user.wait(0.2)
    assert user.screen.story


def pages(user):
    """Each page's text, read to the end."""
    read = []
    while user.screen.story:
        assert not user.misfits()
        read.append(" ".join(user.window.frame.large.lines))
        user.press("Enter")
    return read


def test_play_waits_for_a_sign_and_the_replay_does_not(user, tmp_path):
    world = begin(user, tmp_path, "Mind the step.\n\nAnd the next.", D5="SIGN")
    assert "Mind" not in user.reads()
    walk_into_it(user)
    ticks = world.ticks
    user.wait(1)
    assert "Sign Mind the step. Next (1 of 2)" in user.reads() and world.ticks == ticks
    assert pages(user) == ["Mind the step.", "And the next."]
    user.wait(0.5)
    replay = user.screen.run.recording.replay()
    assert record(replay.start(), each_tick(replay.steps)).outcome.ticks == ticks + 30


@pytest.mark.parametrize("closing", ["Space", "Enter", "Esc", "pad", "mouse"])
def test_closing_it_does_nothing_else_and_a_held_arrow_does_not_open_it_again(
    user, tmp_path, closing
):
    world = begin(user, tmp_path, "Hello.", D5="SIGN")
    world.player.inventory = world.player.inventory.plus(Pickup.BOOTS)
    walk_into_it(user)
    user.hold("X")
    assert "Hello." in user.reads()
    others = {"pad": lambda: user.push("attack"), "mouse": lambda: user.click("Close")}
    others.get(closing, lambda: user.hold(closing))()
    user.wait(0.1)
    assert user.screen.playing and world.player.swing is None and not world.player.dash_rest
    user.let_go("Right")
    walk_into_it(user)


def test_a_character_has_its_own_name_and_words_and_leaves_the_rooms_line(user, tmp_path):
    begin(user, tmp_path, "It is cold.", D5="GRAN")
    assert "It is cold." in user.reads()
    walk_into_it(user)
    assert "Gran {0} Wipe {your} feet." in user.reads()


def test_a_sign_with_no_text_still_says_something(user, tmp_path):
    begin(user, tmp_path, D5="SIGN")
    walk_into_it(user)
    assert pages(user) == ["Nothing to tell today. Safe travels!"]


@pytest.mark.parametrize("words", ["Città è qui. ", "Привет, мир WWW ", "W"])
def test_the_longest_text_is_read_whole_on_entering_a_room_with_no_sign(user, tmp_path, words):
    text = (words * LONGEST_ROOM_TEXT)[:LONGEST_ROOM_TEXT]
    world = begin(user, tmp_path, text)
    user.wait(0.1)
    assert world.ticks == 0
    assert "".join(pages(user)).replace(" ", "") == text.replace(" ", "")
    user.screen.restart_room()
    user.wait(0.1)
    assert user.screen.playing and (words * 3).strip() not in user.reads()


def test_a_character_of_the_bundled_campaign_is_translated(user, tmp_path, italian):
    ours = load_campaign(bundled("levels")).manifest
    name, text = ours.names[0], ours.ending
    said = f"name = {json.dumps(name)}\ntext = {json.dumps(text)}"
    manifest = f'title = "{ours.title}"\n[tiles.GRAN]\nlike = "SIGN"\n{said}'
    (save(tmp_path, {0: valid(0, D5="GRAN")}) / "campaign.toml").write_text(manifest)
    play(user, tmp_path)
    walk_into_it(user)
    user.reads()
    assert name != user.window.frame.large.heading == ours.translated(name)
    assert " ".join(pages(user)).split() == ours.translated(text).split() != text.split()
