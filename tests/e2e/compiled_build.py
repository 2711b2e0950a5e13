"""The compiled game gives the same runs as plain Python. Give pytest this file by name."""

import os
import subprocess
import sys
import sysconfig
from zipfile import ZipFile

import pytest

from tests.support.compiled import PROJECT, compiled_copy
from tests.support.rooms import save, valid

SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")
RELEASED = sorted((PROJECT / "tests/fixtures").rglob("*.replay"))


@pytest.fixture(scope="module")
def builds():
    """The folders to start Python in, for plain and then compiled."""
    return PROJECT, compiled_copy()


def python(folder, *words):
    return subprocess.check_output([sys.executable, *map(str, words)], cwd=folder, text=True)


def infame(folder, *words):
    return python(folder, "-m", "game", *words)


def test_only_the_copy_is_compiled(builds):
    asking = "from game.dungeon.bot import bot; print(bot.__file__, bot.RoomState.step)"
    plain, compiled = (python(folder, "-c", asking) for folder in builds)
    assert "bot.py <function" in plain and f"bot{SUFFIX} <method" in compiled


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.name)
def test_a_released_replay_verifies_on_both(builds, path):
    for folder in builds:
        infame(folder, "replay", path, "--verify")


@pytest.mark.parametrize("number", range(9, 82, 9))
def test_both_prove_a_room_by_the_same_runs_and_verify_each_others(builds, tmp_path, number):
    made, file = [tmp_path / "plain", tmp_path / "compiled"], f"levels/level_{number}.csv"
    for folder, proofs in zip(builds, made, strict=True):
        infame(folder, "prove", PROJECT / file, "--no-rating", "-o", proofs)
    plain, compiled = ({f.name: f.read_bytes() for f in proofs.iterdir()} for proofs in made)
    assert plain == compiled
    for folder, proofs in zip(builds, made[::-1], strict=True):
        infame(folder, "replay", proofs / min(plain), "--verify")


def test_both_rate_a_room_alike(builds):
    rating = ("prove", PROJECT / "levels/level_24.csv")
    assert infame(builds[0], *rating) == infame(builds[1], *rating)


def test_a_crowd_moves_alike_in_both(builds, tmp_path):
    crowd = {f"{x}{y}": "K3" for x in "MNOPQRS" for y in range(2, 7)}
    rooms = save(tmp_path, {0: valid(0, K4="F", K6="M", **crowd)})
    run = ("simulate", rooms, "--input", "down:40 right+attack:200")
    assert infame(builds[0], *run) == infame(builds[1], *run)


def test_a_page_made_by_the_compiled_game_is_plain_python(builds, tmp_path):
    for folder, name in zip(builds, ("plain.zip", "compiled.zip"), strict=True):
        infame(folder, "web", "-o", tmp_path / name)
    assert (tmp_path / "plain.zip").read_bytes() == (tmp_path / "compiled.zip").read_bytes()


def test_the_wheel_that_is_built_on_request_holds_the_same_modules(builds, tmp_path):
    command = [sys.executable, "-m", "uv", "build", "--wheel", "--out-dir", tmp_path]
    asked = os.environ | {"HATCH_BUILD_HOOKS_ENABLE": "1"}
    subprocess.run([*command, "--python", sys.executable], cwd=PROJECT, env=asked, check=True)
    [wheel] = tmp_path.glob("infame-*-cp3*.whl")
    files = (file for file in builds[1].glob("game/**/*") if file.suffix in (".py", ".so", ".pyd"))
    with ZipFile(wheel) as archive:
        assert {file.relative_to(builds[1]).as_posix() for file in files} <= {*archive.namelist()}
