import json
import shutil

import pytest

from game.content.content import BUILT_IN
from game.dungeon.replay.files import read_replay, write_replay
from game.level.campaign.loading import load_campaign
from game.ui.dungeon.screens.replay import ReplayScreen
from game.ui.dungeon.screens.runs import asked_run
from game.ui.shell.title import TitleScreen
from tests.cli.test_commands import infame
from tests.support.rooms import save, valid


def write(folder, tables="", **settings):
    save(folder, {n: valid(n, **{f"{'CDE'[n]}2": "W"}) for n in range(2)})
    lines = (f"{key} = {json.dumps(text, ensure_ascii=False)}\n" for key, text in settings.items())
    (folder / "campaign.toml").write_text("".join(lines) + tables, "utf-8")
    return folder


def play(user, folder):
    asked_run(user.window, folder, load_campaign(folder), print, seed=0).show()
    return user.screen.world


def walk_out(user, key="Right"):
    world, number = user.screen.world, user.screen.world.number
    user.hold(key)
    for _ in range(20):
        if world.number == number:
            user.wait(0.5)
    user.let_go(key)
    user.wait(1.1)
    assert world.number != number


def test_the_story_is_told_in_its_order(user, tmp_path):
    texts = '[texts]\n0 = "Cold."\n1 = "Smoke."'
    world = play(user, write(tmp_path, texts, author="Zoë", intro="Hello.", ending="Goodbye."))
    user.wait(1)
    assert "Introduction by Zoë Hello. Begin" in user.reads() and world.ticks == 0
    user.press("Enter")
    assert "Cold." in user.reads() and "Hello." not in user.reads()
    walk_out(user)
    assert "Smoke." in user.reads()
    user.hold("Right")
    user.wait(2.6)  # As far as the button.
    user.let_go("Right")
    walk_out(user, "Left")
    assert "Cold." not in user.reads() and "Smoke." not in user.reads()
    walk_out(user)
    walk_out(user)
    assert "Goodbye." in user.reads() and "Victory" not in user.reads()
    user.press("Esc")
    assert "Victory!" in user.reads()


@pytest.mark.parametrize("words", ["Città è qui. ", "Привет, мир WWW ", "W", "One.\n\n\n\t\x1b"])
def test_a_long_text_is_all_shown_inside_the_picture(user, tmp_path, words):
    text = words * (2000 // len(words))
    room_text = f"[texts]\n0 = {json.dumps(text, ensure_ascii=False)}"
    play(user, write(tmp_path, room_text, title=text[:900], author=text[:900], intro=text))
    read = []
    while not user.screen.playing:
        assert not user.misfits()
        lines = [line for line, _ in user.window.frame.written]
        read += lines[next(n for n, line in enumerate(lines) if line.startswith("by ")) + 1 : -1]
        user.press("Enter")
    assert "".join(read).replace(" ", "") == "".join(text.replace("\x1b", "").split())
    assert not user.misfits()


def test_a_replay_shows_the_room_in_its_theme(user, tmp_path):
    play(user, write(tmp_path, '[themes]\n0 = "vault"'))
    user.wait(0.2)
    write_replay(user.screen.run.recording.replay(), tmp_path / "a.replay")
    ReplayScreen(read_replay(tmp_path / "a.replay"), "", print).show()
    user.screen.lay_out()
    themes = [quad.backdrop.theme for quad in user.window.frame.quads if quad.backdrop]
    assert themes == [BUILT_IN.themes["vault"]]


def test_a_packs_save_follows_it_when_moved_or_corrected_but_not_its_file_name(user, tmp_path):
    def drop(path):
        TitleScreen(tmp_path).show()
        user.screen.on_file_drop(0, 0, [str(path)])

    folder = write(tmp_path / "mine", title="Caves", author="Zoë", intro="Hello.")
    infame("pack", folder, "-o", first := tmp_path / "caves.infame")
    drop(first)
    assert "Caves" in user.reads() and "by Zoë" in user.reads() and "Rooms 2" in user.reads()
    user.press("Enter", "Esc")
    walk_out(user)
    infame("pack", save(folder, {2: valid(2)}), "-o", second := tmp_path / "caves (1).infame")
    first.unlink()
    drop(second)
    user.click("Continue")
    assert user.screen.world.number == 1 and user.screen.playing
    TitleScreen(tmp_path).show()
    assert "Caves: Level 1" in user.reads()
    user.click("Open a campaign")
    assert "Caves" in user.reads()
    infame("pack", write(tmp_path / "other", title="Towers"), "-o", first)
    shutil.copy(first, second)
    TitleScreen(tmp_path).show()
    assert "Continue" not in user.reads()
    second.write_bytes(b"PK")
    drop(second)
    assert "caves (1).infame: It is damaged" in user.reads()
