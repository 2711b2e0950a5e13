"""The bot speaks the language in use, and what it does and stores does not depend on it."""

import shutil

import pytest

from game.dungeon.analysis.challenges.challenge import Challenges
from game.dungeon.analysis.clear_files import clear_name
from game.dungeon.analysis.course import course
from game.dungeon.analysis.proof import prove_room
from game.dungeon.analysis.setbacks import explain_setback
from game.dungeon.analysis.wording import some, the
from game.dungeon.replay.files import ReplayError, read_replay, write_replay
from game.dungeon.replay.replay import record
from game.dungeon.rules.controls import each_tick
from game.dungeon.rules.world import World
from game.level.campaign.loading import load_campaign
from game.storage.paths import bundled
from game.storage.preferences.languages import languages, speaking
from tests.support.content import ENEMIES, TILES
from tests.support.made_up import WASP
from tests.support.rooms import keys, valid, world_of


def test_what_is_stored_is_the_same_in_every_language(tmp_path):
    for name in ("campaign.toml", "level_0.csv"):
        shutil.copy(bundled("levels") / name, tmp_path)

    def stored(language):
        with speaking(language):
            campaign = load_campaign(tmp_path)
            [proof, *_] = prove_room(course(campaign.levels[0], "normal")).replays
            run = record(World(campaign, 0, "normal"), each_tick(proof.steps))
            write_replay(run, path := tmp_path / f"{language}.replay")
            return path.read_bytes(), clear_name(run), Challenges(campaign)[0].fingerprint

    [(content, _, _)] = set(map(stored, languages()))
    assert load_campaign(tmp_path).name_of(0).encode() in content


def test_a_setback_and_an_outcome(italian):
    world = world_of(valid(B5="P", C5="F", D5="F"))
    attempt = record(world, [keys("right")] * 15 + [keys()] * 293)
    assert explain_setback(attempt, 2) == (
        "Nel tentativo migliore non ha raggiunto il pulsante: è morto in C5, contro il fuoco."
    )
    assert str(attempt.outcome) == "Morte nel livello 0 dopo 5,1 s. Cuori 0, uccisi 0, morti 1."


def test_a_damaged_replay(italian, tmp_path):
    (path := tmp_path / "run.replay").write_text('{"format": "infame-replay", "version": 1}')
    with pytest.raises(ReplayError, match="non è un replay: la somma di controllo non"):
        read_replay(path)


@pytest.mark.parametrize(
    ("count", "enemy", "english", "italian"),
    [
        (1, "K", "one skeleton", "uno scheletro"),
        (8, "K2", "eight chasing skeletons", "otto scheletri inseguitori"),
        (1, "L2", "the Infame", "l'Infame"),
        (2, "L2", "two Infames", "due Infami"),
    ],
)
def test_enemies_are_counted_in_words(count, enemy, english, italian):
    assert some(count, ENEMIES[enemy]) == english
    with speaking("it"):
        assert some(count, ENEMIES[enemy]) == italian


def test_every_enemy_trap_and_barrier_has_its_words():
    tiles = [tile for tile in TILES.values() if tile.harm or tile.pace < 1 or tile.opened_by]
    for token in (*ENEMIES.values(), *tiles):
        assert the(token).lower() == "the " + token.name.lower().removeprefix("the ")
    for enemy in ENEMIES.values():
        assert some(2, enemy).lower() == the(enemy).lower().replace("the", "two", 1) + "s"


def test_a_new_enemy_goes_by_its_name():
    assert (the(WASP), some(3, WASP)) == ("Wasp", "3 x Wasp")
