import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from game.dungeon.analysis.campaign_proof import prove_campaign
from game.dungeon.progress.identity import progress_key
from game.dungeon.progress.stores.bests import best_time
from game.dungeon.rules.controls import each_tick
from game.level.campaign.loading import load_campaign
from game.level.manifest import Manifest
from game.storage.paths import bundled
from game.ui.dungeon.play import hud
from game.ui.dungeon.screens.ending import LIBRARIES, EndingScreen, Haul, Part
from game.ui.dungeon.screens.runs import asked_run
from game.ui.shell.title import TitleScreen
from tests.support.content import ENEMIES
from tests.support.rooms import campaign, save, valid
from tests.support.stores import latest_save


def watch(user):
    """All that the ending says by itself, until its last scene."""
    read = []
    while user.screen.part is not Part.LAST:
        user.wait(0.5)
        assert not user.misfits()
        read.append(user.reads())
    return " ".join(read)


@pytest.mark.parametrize("whole", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_bots_winning_run_goes_through_the_real_view_to_the_credits(user, tmp_path, whole):
    folder = bundled("levels")
    if not whole:
        folder = save(tmp_path / "mine", {0: valid(0), 1: valid(1, E2="L")})
        (folder / "campaign.toml").write_text('title = "Two rooms"')
    own = load_campaign(folder)
    [win] = prove_campaign(own, 0, "normal").replays
    asked_run(user.window, folder, own, print, seed=0, difficulty="normal").show()
    if not user.screen.playing:
        user.press("Esc")  # The introduction.
    world, drawn = user.screen.world, set()
    for controls in each_tick(win.steps):
        for _ in user.play(controls):
            if world.room_state.tick == 120 and world.number not in drawn:
                drawn.add(world.number)
                user.screen.on_draw()
    user.wait(1.5)
    told = watch(user)
    rooms = [level.room for level in own.levels.values()]
    cast = [row.name for code, row in ENEMIES.items() if any(room.find(code) for room in rooms)]
    assert all(words in told for words in (own.manifest.title, "contributors", *LIBRARIES, *cast))
    assert "Thank you for playing" in user.reads()
    user.wait(1)
    user.press("Enter")
    time = hud.clock_time(win.outcome.ticks)
    results = f"Time {time} Deaths 0 Slain {win.outcome.kills} New best! {time}"
    assert "Victory!" in user.reads() and results in user.reads() and not user.misfits()
    key = "bundled" if whole else progress_key(folder, own, print)
    assert best_time(key, "normal", print).now == win.outcome.ticks and not latest_save(print)
    user.click("Rooms and medals")
    assert user.screen.solo.book.reached() >= drawn


def test_the_credits_name_every_library_that_the_game_needs():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))
    needed = {re.match("[a-z]+", line)[0] for line in project["project"]["dependencies"]}
    assert set(re.split(",|and(?=pyglet)", ",".join(LIBRARIES).replace(" ", "").lower())) == needed


@pytest.mark.parametrize("words", ["Città è qui. ", "Привет, мир WWW ", "One.\n\n\n\t"])
def test_a_long_ending_is_all_told_and_its_author_named(user, words):
    text = words * (300 // len(words)) + "Last."
    told = replace(campaign({0: valid(0)}), manifest=Manifest(author="Zoë", ending=text))
    EndingScreen(told, text, Haul(0, 0, False), print).show()
    read = ""
    while user.screen.part is Part.DAWN:
        assert not user.misfits()
        read += "".join(line for line, _ in user.window.frame.written[:-1])
        user.wait(0.6)
        user.press("Enter")
    assert read.replace(" ", "") == "".join(text.split()) and "by Zoë" in user.reads()


def test_a_last_swing_skips_nothing_and_escape_skips_all(user):
    left = []
    EndingScreen(campaign({0: valid(0)}), "Mine", Haul(0, 0, False), lambda: left.append(1)).show()
    user.press("Space", "Space", "Space")
    assert user.screen.part is Part.DAWN
    user.push("back")
    assert left


@pytest.mark.parametrize("second", ["E5", "E3"])
def test_only_every_gem_earns_the_last_scene_and_the_golden_hero_for_good(user, tmp_path, second):
    def hero_in_a_new_run():
        TitleScreen(folder).show()
        user.click("New campaign")
        user.click("Begin")
        return user.sees().crop((128, 336, 192, 400)).tobytes()

    folder = save(tmp_path / "mine", {0: valid(0, E5="GEM"), 1: valid(1, **{second: "GEM"})})
    plain, all_found = hero_in_a_new_run(), second == "E5"
    user.hold("Right")
    user.wait(6)
    assert user.screen.run.view.golden == ("last treasure" in user.reads()) == all_found
    user.wait(6)
    watch(user)
    user.wait(6)
    assert ("every treasure" if all_found else "1 of 2 treasures") in user.reads()
    user.sees()
    user.press("Esc")
    assert f"Treasure {1 + all_found} of 2 Cleared 2 of 2" in user.reads() and not user.misfits()
    assert (hero_in_a_new_run() != plain) == all_found
