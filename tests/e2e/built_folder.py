"""Tries dist/infame as a player would get it. Build it, then give pytest this file by name."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli.main import main
from game.level import read_room
from tests.e2e.test_real_windows import at
from tests.support.content import ENEMIES
from tests.support.desktop import Program, eventually
from tests.support.programs import require
from tests.support.rooms import save, small, valid

PROJECT = Path(__file__).parents[2]
LEVELS = PROJECT / "levels"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("unpacked") / "My games é Игры"
    return shutil.copytree(PROJECT / "dist/infame", elsewhere, symlinks=True)


@pytest.fixture
def infame(folder, tmp_path):
    """Runs a command with nothing on the path, and returns what it printed."""

    def run(*words, typed=b""):
        command = [folder / "infame", *map(str, words)]
        bare = os.environ | {"PATH": "", "WINEPATH": ""}
        done = subprocess.run(command, cwd=tmp_path, env=bare, input=typed, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
        return done.stdout

    return run


def from_source(*words):
    return subprocess.check_output([sys.executable, "-m", "game", *map(str, words)])


def window(program, *words, cwd):
    return Program("env", "PATH=", program, *words, cwd=cwd)


def test_every_command_is_there(infame):
    listed = infame("--help").decode()
    assert [name for name in main.commands if f"\n  {name} " not in listed] == []
    assert infame("--version").split()[-1] == from_source("--version").split()[-1]


def test_the_rules_are_compiled(folder):
    """This alone fails for a folder that was built with --plain."""
    assert list(folder.glob("_internal/game/dungeon/rules/room_state.*"))


def test_it_speaks_italian(infame):
    assert b"Hai totalizzato" in infame("trivia", "--terminal", "--lang", "it", typed=b"Ada\n")


def test_every_enemy_acts_as_it_does_from_source(infame, tmp_path):
    cells = {
        f"{column}2": token for column, token in zip("BCDEFGHIJKLMNOPQRS", ENEMIES, strict=False)
    }
    run = ("simulate", save(tmp_path, {0: valid(0, C8="F", **cells)}), "--input", "wait:200")
    assert infame(*run) == from_source(*run)


def test_the_workers_prove_a_campaign_and_its_replay_verifies(infame, tmp_path):
    infame("generate", "rooms", "--count", 2, "--seed", 1)
    report = json.loads(infame("prove", "rooms", "--json", "--no-rating", "-o", "proofs"))
    assert [level["verdict"] for level in report["levels"]] == ["proved", "proved"]
    infame("replay", report["campaign"]["replay"], "--verify")


def test_the_workers_suggest_what_the_source_does(infame, tmp_path):
    file = save(tmp_path, {1: small(H2="K3", I4="K3")}) / "level_1.csv"
    run = ("suggest", file, "--easier", "-o", tmp_path / "out", "--force")
    assert b"Remove" in infame(*run) == from_source(*run)


def test_pictures_and_tiled_maps_are_written(infame, tmp_path):
    infame("render", LEVELS, "-o", "built.png")
    from_source("render", LEVELS, "-o", tmp_path / "source.png")
    assert (tmp_path / "built.png").read_bytes() == (tmp_path / "source.png").read_bytes()
    infame("convert", LEVELS / "level_3.csv", "room.tmx")
    infame("convert", "room.tmx", "level_3.csv")
    assert [*read_room(tmp_path / "level_3.csv")] == [*read_room(LEVELS / "level_3.csv")]


def test_a_pack_is_written_and_read(infame):
    infame("pack", LEVELS, "-o", "cellars.infame")
    assert infame("check", "cellars.infame") == from_source("check", LEVELS)


def test_a_web_page_is_made_with_no_network_and_no_cache(infame, tmp_path, monkeypatch):
    rooms = save(tmp_path / "rooms", {0: valid(0)})
    from_source("web", rooms, "-o", tmp_path / "source.zip")
    monkeypatch.setenv("INFAME_CACHE", str(tmp_path / "cache"))
    infame("web", rooms, "-o", "built.zip")
    assert (tmp_path / "built.zip").read_bytes() == (tmp_path / "source.zip").read_bytes()
    assert not (tmp_path / "cache").exists()
    link = ("link", rooms, "--player", "https://example.org/")
    assert infame(*link) == from_source(*link)


def test_the_quiz_has_its_questions(infame):
    assert b"Livello 0)" in infame("trivia", "--terminal", "--lang", "it", typed=b"Ada\n")


@pytest.mark.parametrize("name", ["infame", "python", "arcade", "pytmx", "pytmx-gpl", "cffi"])
def test_the_licences_are_there_in_full(folder, name):
    text = (folder / "licences" / f"{name}.txt").read_text(encoding="utf-8")
    assert "copyright" in text.lower() and len(text) > 900


def test_the_bundled_campaign_plays(folder, tmp_path):
    with window(folder / "infame", "play", cwd=tmp_path) as game:
        game.wait_for_title("The Gatehouse")


def test_the_editor_saves_playtests_and_starts_its_bot(folder, tmp_path):
    require("ps")
    file = save(tmp_path, {0: valid(0)}) / "level_0.csv"
    with window(folder / "infame-editor", file, cwd=tmp_path) as editor:
        # The worker lowers its priority once it has loaded.
        eventually(lambda: max(children(editor, "ni"), default=0) > os.nice(0), "the bot's worker")
        editor.click(at("C3"))
        editor.keys("ctrl+s")
        eventually(lambda: read_room(file) == valid(0, C3="W"), "the saved wall")
        editor.keys("F5")
        editor.wait_for_title("Playtest")


def test_the_title_screen_opens_the_editor(folder, tmp_path):
    with window(folder / "infame", cwd=tmp_path) as game:
        game.keys("Up", "Up", "Up", "Return")
        [editor] = eventually(lambda: children(game, "pid"), "a second program")
        try:
            eventually(lambda: game.do("search", "--name", "Infame Editor"), "the editor's window")
        finally:
            os.kill(editor, signal.SIGKILL)


def test_rooms_saved_after_a_double_click_do_not_replace_the_bundled_campaign(
    folder, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_DOCUMENTS_DIR", str(tmp_path))
    with window(folder / "infame-editor", cwd=folder) as editor:
        editor.click(at("C3"))
        editor.keys("ctrl+s")
        eventually((tmp_path / "infame/my-campaign/level_0.csv").exists, "the saved room")
    with window(folder / "infame", "play", cwd=folder) as game:
        game.wait_for_title("The Gatehouse")


def children(program, column):
    command = ["ps", "-o", f"{column}=", "--ppid", str(program.process.pid)]
    return list(map(int, subprocess.run(command, capture_output=True).stdout.split()))
