"""The campaign that comes with the game beside its own: offered, copied, saved and translated."""

import json
import shutil

from game.core.words import tr
from game.dungeon.analysis.course import courses
from game.dungeon.analysis.search import Budget, Search
from game.dungeon.analysis.wording import the
from game.dungeon.progress.identity import id_for_sending, progress_key
from game.dungeon.progress.stores.saves import BUNDLED
from game.level.campaign.loading import load_campaign
from game.storage.paths import bundled, bundled_campaigns
from game.storage.preferences.languages import speaking
from game.ui.dungeon.effects.poses import is_large
from game.ui.dungeon.play.screen import PlayScreen
from game.ui.shell.title import TitleScreen
from game.web.archive import game_files

FIRST, LOW_TIDE = bundled_campaigns()


def key_of(folder):
    return progress_key(folder, load_campaign(folder), print)


def test_it_is_under_open_a_campaign(user):
    TitleScreen(FIRST).show()
    for words in ("Open a campaign", "Low Tide", "Begin"):
        user.click(words)
    assert user.screen.world.campaign.manifest.title == "Low Tide"


def test_its_page_has_its_own_look_and_calls_the_button_a_bell(user):
    TitleScreen(FIRST).show()
    for words in ("Open a campaign", "Low Tide"):
        user.click(words)
    red, green, blue = user.colour_at((3, 80))
    assert "find the bell" in user.reads() and green > max(red, blue)


def test_a_copy_from_the_editor_is_whole_and_has_progress_of_its_own(user, tmp_path):
    user.edit(tmp_path / "empty")
    for words in ("Campaign", "New campaign", "Low Tide"):
        user.click(words)
    user.answer("Ctrl+A", str(tmp_path / "mine"))
    copy, original = load_campaign(tmp_path / "mine"), load_campaign(LOW_TIDE)
    assert copy.source.id and copy.manifest == original.manifest
    assert copy.levels.keys() == original.levels.keys()
    assert len({key_of(LOW_TIDE), key_of(tmp_path / "mine"), BUNDLED}) == 3


def test_its_save_goes_on_after_the_game_is_moved(user, home):
    TitleScreen(FIRST).show()
    for words in ("Open a campaign", "Low Tide", "Begin"):
        user.click(words)
    user.click("Begin")
    for controls in Search(user.screen.world.copy(), 1, Budget(50_000)).find().inputs:
        list(user.play(controls))
    [file] = home.glob("saves/*.json")
    file.write_text(json.dumps(json.loads(file.read_text()) | {"campaign": "/old/low-tide"}))
    TitleScreen(FIRST).show()
    user.click("Continue")
    world = user.screen.world
    assert (world.campaign.manifest.title, world.number) == ("Low Tide", 1)


def test_sending_it_writes_no_id_among_the_games_files():
    assert id_for_sending(LOW_TIDE, load_campaign(LOW_TIDE), print) is None


def test_own_names_and_nouns_are_translated_only_under_its_title(tmp_path):
    def words(folder):
        crab = load_campaign(folder).content.enemies["CRAB"]
        return tr(crab.name), the(crab)

    settings = shutil.copytree(LOW_TIDE, tmp_path / "mine") / "campaign.toml"
    settings.write_bytes(settings.read_bytes().replace(b"Low Tide", b"Mine"))
    with speaking("it"):
        assert words(LOW_TIDE) == ("Granchio", "il granchio")
        assert words(settings.parent) == ("Crab", "the crab")


def test_the_page_gets_all_its_files():
    top = bundled("assets").parent
    files = {path.relative_to(top).as_posix() for path in LOW_TIDE.rglob("*.*")}
    assert files and files <= game_files().keys()


def test_its_boss_has_a_bar_with_his_name_and_not_the_kings_great_shadow(user):
    course = courses(load_campaign(LOW_TIDE), "normal")[7]
    PlayScreen(world := course.start(course.crossings[0], 0), print).show()
    assert "Captain Thermidor" in user.reads() and "Defeat the Captain" in user.reads()
    assert not is_large(world.room_state.boss)
