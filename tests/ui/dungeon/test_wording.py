import pytest

from game.content.content import BUILT_IN
from game.dungeon.analysis.challenges.attempt import Failure
from game.dungeon.progress.hints import all_hints
from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.replay.files import read_replay
from game.dungeon.rules.room_state import Visit
from game.dungeon.rules.world import World
from game.level.campaign.loading import load_campaign
from game.storage.paths import bundled
from game.ui.dungeon.play.screen import Mode
from game.ui.dungeon.screens.ending import EndingScreen, Haul, Part
from game.ui.dungeon.screens.endless import EndlessRun
from game.ui.dungeon.screens.replay import ReplayScreen
from game.ui.dungeon.screens.room_chooser import RoomChooser
from game.ui.dungeon.screens.runs import HintedRun, asked_run
from tests.support.content import carrying
from tests.support.rooms import campaign, valid
from tests.support.stores import SAMPLES


@pytest.fixture(scope="module")
def own():
    return load_campaign(bundled("levels"))


def chooser(user, folder, rooms):
    book = MedalBook(folder, rooms, user.window.notify)
    book.note_run({number: Visit(level.room) for number, level in rooms.levels.items()})
    RoomChooser(book, "Infame", print).show()


def test_a_run_fits_from_its_introduction_to_its_results(user, reader, own):
    asked_run(user.window, bundled("levels"), own, print, seed=0).show()
    reader.look()
    while not user.screen.playing:
        reader.press("Enter")
    reader.press("Esc", "Esc")
    for mode in (Mode.DEAD, Mode.WON):
        user.screen.switch(mode)
        reader.look()
    assert reader.found == set()


@pytest.mark.parametrize("every", [15, pytest.param(1, marks=pytest.mark.slow)])
def test_every_bundled_rooms_name_goal_and_line_fit(user, reader, own, every):
    for number in list(own.levels)[::-every]:
        world = World(own, 0, "normal", number)
        world.player.inventory = carrying(1, 10)
        HintedRun(world, print).show()
        user.screen._close_story()
        reader.look()
        user.screen.set_paused(True)
        reader.look()
    assert reader.found == set()


def test_every_hint_fits(user, reader):
    HintedRun(World(campaign({0: valid(0)}), 0, "normal"), print).show()
    user.screen._hints._subject = BUILT_IN.enemies["KING"]
    for user.screen._hints._current in all_hints(BUILT_IN):
        reader.look()
    assert reader.found == set()


@pytest.mark.parametrize("key", ["PageDown", pytest.param("Right", marks=pytest.mark.slow)])
def test_every_bundled_room_fits_the_chooser(user, reader, own, tmp_path, key):
    chooser(user, tmp_path, own)
    while user.screen.solo.number != max(own.levels):
        reader.press(key)
    assert reader.found == set()


def test_a_room_played_for_medals_fits(user, reader, tmp_path):
    chooser(user, tmp_path, campaign({0: valid(0, H2="GEM"), 1: valid(1, E2="W")}))
    reader.press("Enter", "Esc", "Esc", "Esc")
    reader.choose("Choose a room")
    user.press("Right", "Enter")
    user.screen.solo.work_out_par(60)
    user.hold("Right")
    user.wait(5.2)
    reader.look()
    for user.screen.world.result in Failure:
        reader.look()
    assert reader.found == set()


def test_an_endless_run_fits(user, reader):
    EndlessRun(1, "normal", print).show()
    reader.press("Esc")
    reader.choose("End the run")
    assert reader.found == set()


@pytest.mark.parametrize("found", [3, pytest.param(12, marks=pytest.mark.slow)])
def test_the_ending_fits(user, reader, own, found):
    EndingScreen(own, "Infame", Haul(found, 12, False), print).show()
    while user.screen.part is not Part.LAST:
        user.wait(1)
        reader.look(own.manifest.translated(own.manifest.ending))  # It comes a page at a time.
    assert reader.found == set()


def test_a_replay_fits(user, reader):
    ReplayScreen(read_replay(SAMPLES / "proof-1.replay"), "Infame", print).show()
    reader.press("Space", "Down", "Down", "End")
    assert reader.found == set()
