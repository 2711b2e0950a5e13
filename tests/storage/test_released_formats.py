"""One sample of each stored format. The samples never change: every release must open them."""

import hashlib
import re
import shutil
from pathlib import Path

import pytest

from editor.analysis import stored_ratings, stored_results
from editor.analysis.known_trials import KnownTrials
from editor.files import steps, trash
from editor.files.places import last_window_size
from editor.files.recovery import find_unsaved
from editor.model.workspace import Workspace
from game.content.content import BUILT_IN
from game.content.tiles import Pickup
from game.dungeon.analysis.clear_files import read_clears
from game.dungeon.progress.campaign_progress import CampaignProgress, save_of
from game.dungeon.progress.hints import stored_hints
from game.dungeon.progress.identity import progress_key
from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.progress.stores.bests import (
    best_depth,
    best_depth_of_the_day,
    best_gems,
    best_time,
)
from game.dungeon.progress.stores.ghosts import stored_ghost
from game.dungeon.progress.stores.medal_file import stored_medals
from game.dungeon.replay.files import read_replay
from game.dungeon.rules.room_state import Visit
from game.labyrinth.result_log import ResultLog
from game.level.campaign.loading import load_campaign
from game.storage.paths import bundled
from game.storage.preferences.recent import recent_folders
from game.storage.preferences.settings import USUAL_KEYS, Settings, stored_settings
from game.trivia.questions import read_questions
from tests.support.rooms import campaign, save, valid
from tests.support.stores import latest_save

FIXTURES = Path(__file__).parents[1] / "fixtures"
SAMPLES = FIXTURES / "stored"


def place(sample, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / sample, path)


@pytest.fixture
def folder(tmp_path):
    place("level_0.csv", tmp_path / "level_0.csv")
    return tmp_path


def test_no_sample_has_changed():
    """A new sample gets a line in checksums.txt, from `sha256sum`. No line is ever edited."""
    lines = (FIXTURES / "checksums.txt").read_text().splitlines()
    files = (file for file in FIXTURES.rglob("*.*") if file.name != "checksums.txt")
    assert set(lines) == {
        f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.relative_to(FIXTURES).as_posix()}"
        for file in files
    }


def test_the_manual_gives_each_version_of_each_format_a_sample():
    page = (FIXTURES.parents[1] / "docs" / "stored-files.md").read_text(encoding="utf-8")
    rows = page.partition("## Versions")[2].partition("\n## ")[0].split("\n|")[3:]
    named = [re.findall("`(.+?)`", row.split("|")[2]) for row in rows]
    assert all(named)
    assert {name for names in named for name in names} == {file.name for file in SAMPLES.iterdir()}


def test_a_pack_with_a_story_and_a_clear():
    loaded = load_campaign(SAMPLES / "pack.infame")
    manifest = loaded.manifest
    assert loaded.levels[0].room == valid(0, D3="KEY", F3="GEM") and not loaded.notes
    assert (manifest.author, manifest.intro, manifest.ending) == ("Zoë", "Go in.", "Come out.")
    assert manifest.room(1) == ("Cave", "forge", "It is warm.")
    [clear] = read_clears(SAMPLES / "pack.infame", BUILT_IN).of(loaded.levels[0].room)
    assert (clear.number, clear.outcome.room) == (0, 1)


def test_where_the_editor_left_off(home):
    place("editor-1.json", home / "editor.json")
    assert last_window_size(print) == (1400, 800)


def test_a_ranking_with_a_par(home):
    place("labyrinth-1-par.jsonl", home / "labyrinth.jsonl")
    (log := ResultLog()).sync()
    assert [(run.time, run.rules, run.par) for run in log.results] == [(1835, 2, -150)]


def test_questions():
    [first], [second] = read_questions(SAMPLES / "domande.txt")
    assert (first.right, second.text) == ("3", "Qual è il doppio di nove?")


def test_a_campaign(folder):
    place("campaign.toml", folder / "campaign.toml")
    loaded = load_campaign(folder)
    assert loaded.levels[0].room == valid(0)
    assert (loaded.manifest.title, loaded.final, loaded.name_of(1)) == ("Sample", 1, "Cave")


def test_a_journal(folder):
    place("journal-1.json", folder / ".infame-journal.json")
    assert {n: level.room for n, level in load_campaign(folder).levels.items()} == {5: valid(0)}


def test_a_recovery_file(folder, home):
    place("recovery-1.json", home / "recovery" / "sample.json")
    [unsaved_work], _ = find_unsaved()
    unsaved_work.restore(workspace := Workspace(folder))
    assert workspace.current.room == valid(0, C3="F") and not workspace.conflicts


def test_a_recovery_file_with_a_new_rooms_settings(folder, home):
    place("recovery-1-settings.json", home / "recovery" / "sample.json")
    [unsaved_work], _ = find_unsaved()
    unsaved_work.restore(workspace := Workspace(folder))
    assert workspace.current.room == valid(5)
    assert workspace.campaign.manifest.room(5) == ("Cave", "forge", "It is warm.")


@pytest.mark.parametrize("number", [2, 7])
def test_a_room_that_was_deleted_before_a_renumbering_was_cut_short(folder, number):
    """Level 2 was becoming level 7. The deleted room's door leads to wherever it is now."""
    save(folder, {number: valid(2)})
    if number == 7:
        (folder / "campaign.toml").write_bytes(b'[themes]\n7 = "keep"\n')
    workspace = Workspace(folder)
    place("deleted-1-renumbered.json", trash._trash_folder(workspace) / "sample.json")
    steps.restore(workspace, *trash.deleted(workspace))
    assert workspace.current.room == valid(1, T5=number)


def test_an_edited_folder_that_has_moved(folder, home):
    place("edited-1.json", home / "edited" / "sample.json")
    assert Workspace(folder).campaign_key() == "sample"


def test_what_another_release_cached_is_ignored():
    place("rating-1.json", stored_ratings.rating_path("key"))
    place("played-1.json", stored_results._path(["key"]))
    assert stored_ratings.read_trials("key") == KnownTrials()
    assert stored_results.read_results(["key"]) == {}


def test_a_deleted_room(folder):
    workspace = Workspace(folder)
    place("deleted-1.json", trash._trash_folder(workspace) / "sample.json")
    steps.restore(workspace, *trash.deleted(workspace))
    assert (workspace.current.saved.room, workspace.current.room) == (valid(1), valid(1, C3="M"))
    assert workspace.stored.name_of(1) == "Cave"


def test_recent_folders(home):
    place("recent-1.json", home / "recent.json")
    assert recent_folders(print) == [Path()]


def test_a_replay():
    replay = read_replay(SAMPLES / "proof-1.replay")
    assert replay.rooms[1].room == valid(1) and replay.trail[0] == (0, 1, 1.5, 4.5)
    assert (replay.outcome.result, replay.outcome.room) == ("left", 2)


def test_a_replay_with_own_content_and_a_dash():
    replay = read_replay(SAMPLES / "run-2.replay")
    content = replay.manifest.content
    assert content.tokens["CUB"].origin[:2] == ("K", (("health", 5), ("speed", 2.5)))
    assert (len(content.own.files), content.has_boots, content.faults) == (2, True, ())
    assert replay.manifest.theme_of(0) == "ice" and replay.steps[-1][0].dash


def test_a_pack_with_pictures():
    loaded = load_campaign(SAMPLES / "pack-own-content.infame")
    assert len(loaded.content.own.files) == 3 and not loaded.content.faults
    assert all(level.valid for level in loaded.levels.values())


def test_a_save_with_own_tokens_boots_and_a_vessel(home):
    place("save-2.json", home / "saves" / "bundled.json")
    here = latest_save(print).checkpoint
    held, room = here.inventory, here.visits[0].room
    assert (here.health, held[Pickup.BOOTS], held[Pickup.VESSEL], held.spent) == (12, 1, 1, 1)
    assert (room.tile_at((4, 4)).pace, room.tile_at((6, 4)).pickup) == (0.2, Pickup.GEM)


def test_a_save(home):
    place("save-1.json", home / "saves" / "bundled.json")
    rooms = campaign({0: valid(0, E5="K"), 1: valid(1)})
    progress = CampaignProgress.resumed(latest_save(print), rooms, print)
    world = progress.world
    assert (progress.folder, progress.ticks, world.difficulty) == (
        bundled("levels"),
        248,
        "classic",
    )
    assert (world.number, world.player.at, world.player.health) == (1, (1.5, 4.5), 6)
    assert world.checkpoint.visits[0] == Visit(valid(0, E5="K"), False, True, {(4, 4)})


def test_a_save_with_keys_gems_and_an_opened_lock(home):
    place("save-1-things.json", home / "saves" / "bundled.json")
    rooms = campaign({0: valid(0, D5="KEY", E5="KEY", F5="GEM", G5="LOCK"), 1: valid(1)})
    world = CampaignProgress.resumed(latest_save(print), rooms, print).world
    assert (
        world.number,
        world.player.inventory[Pickup.KEY],
        world.player.inventory[Pickup.GEM],
    ) == (1, 1, 1)
    assert world.checkpoint.visits[0].gone == {(3, 4), (4, 4), (5, 4), (6, 4)}


@pytest.mark.parametrize("played_in", ["/Downloads/", r"C:\\Downloads\\"])
def test_a_save_of_a_pack_that_had_no_id_from_any_system(home, played_in):
    place("save-1-pack.json", file := home / "saves" / "dbee71cd304584c5.json")
    file.write_text(file.read_text().replace("/Downloads/", played_in))
    pack = SAMPLES / "pack.infame"
    assert save_of(pack, load_campaign(pack), print).checkpoint.number == 1


def test_a_campaigns_id_and_where_it_was_seen(folder, home):
    place("id-1.json", folder / ".infame-id.json")
    place("campaigns-1.json", home / "campaigns.json")
    assert progress_key(folder, load_campaign(folder), print) == "0123456789abcdef"


def test_settings(home):
    place("settings-1.json", home / "settings.json")
    keys = USUAL_KEYS | {"attack": ("SPACE", "J")}
    expected = Settings("classic", 3, 0, True, False, False, False, "Zoë", keys)
    assert stored_settings(print).read() == expected


def test_settings_with_a_language(home):
    place("settings-1-language.json", home / "settings.json")
    assert stored_settings(print).read() == Settings(timer="always", ghost=False, language="it")


def test_bests(home):
    place("bests-1.json", home / "bests.json")
    best = best_time("bundled", "normal", print)
    assert (best.under(1), best.now) == (54000, None)
    best.offer(60000)
    best = best_time("bundled", "normal", print)
    assert (best.under(1), best.now) == (54000, 60000)
    assert best_depth("classic", print).under(1) == 12


def test_bests_that_name_their_rules(home):
    place("bests-2.json", home / "bests.json")
    best = best_time("bundled", "normal", print)
    assert (best.under(1), best.under(2), best.now) == (54000, 60000, None)
    assert best_gems("easy", print).under(2) == 7
    assert best_depth_of_the_day(20261229, "easy", print).under(2) == 9


def test_the_files_of_a_player_who_eased_a_run(home):
    place("settings-1-eased.json", home / "settings.json")
    place("bests-2-eased.json", home / "bests.json")
    place("save-1-eased.json", home / "saves" / "bundled.json")
    settings = stored_settings(print).read()
    assert (settings.speed, settings.larger_text) == (70, True)
    assert settings.buttons["attack"] == ("RT", "")
    bests = [best_time("bundled", "easy", print, eased).now for eased in (False, True)]
    assert bests == [60000, 50000] and latest_save(print).eased


def test_the_medals_of_an_eased_try(home):
    place("medals-1-eased.json", home / "medals" / "sample.json")
    [(key, standing)] = stored_medals("sample", print).read().standings.items()
    assert key.terms.endswith("+eased") and (key.rules, standing.best.ticks) == (3, 300)


def test_hints(home):
    place("hints-1.json", home / "hints.json")
    assert stored_hints(print).read() == {"move", "K2"}


def test_medals_and_a_ghost(home):
    place("medals-1.json", home / "medals" / "bundled.json")
    place(
        "ghost-1.json",
        home / "ghosts" / "bundled" / "cb895e83c6246e62-fdf6538759260e7c-normal-2.json",
    )
    book = MedalBook(bundled("levels"), campaign({n: valid(n, E2="W" * n) for n in (0, 1)}), print)
    assert (book.reached(), book.most_gems, book.golden) == ({0, 1}, 3, True)
    [(number, key, standing)] = book.outdated()
    assert (number, key.rules, standing) == (1, 2, ((263, (0, 0)), (360, (0, 0))))
    assert key[:2] == book.challenges[1].fingerprint
    ghost = stored_ghost("bundled/" + "-".join(map(str, key)), print).read()
    assert (ghost.ticks, ghost.place(0), ghost.place(60)) == (263, (1.5, 4.5), (5.5, 4.5))
