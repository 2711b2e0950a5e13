"""The ways that players get the game. The installs reuse this environment's dependencies."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support.desktop import Program
from tests.support.programs import require, unavailable
from tests.support.sampling import sampled

PROJECT = Path(__file__).parents[2]
SHIPPED = ("game", "editor", "assets", "levels", "pyproject.toml", "README.md", "LICENSE")


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def uv(*words, cwd):
    return run(sys.executable, "-m", "uv", *words, cwd=cwd)


def wheel(source):
    uv("build", "--out-dir", "dist", cwd=source)
    return next(source.glob("dist/*.whl"))


def git_url(source):
    require("git")
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Release"]):
        run("git", *identity, *words, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize(
    "python", sampled(["3.11", "3.12", "3.13", "3.14", "3.15"], quick=["3.15"])
)
def test_no_locked_package_needs_a_compiler(tmp_path, python):
    if subprocess.run([sys.executable, "-m", "uv", "--version"], capture_output=True).returncode:
        unavailable("uv does not start here, as under Wine 8")
    lock = tmp_path / "pylock.toml"
    uv("export", "--frozen", "--all-groups", "--no-emit-project", "-o", lock, cwd=PROJECT)
    only_wheels = ("--dry-run", "--offline", "--only-binary", ":all:", "--target", tmp_path)
    for system in ("windows", "x86_64-manylinux_2_28", "macos", "x86_64-apple-darwin"):
        where = ("--python-version", python, "--python-platform", system)
        uv("pip", "sync", lock, *only_wheels, *where, cwd=tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_install_runs_the_game_and_the_editor_from_another_folder(tmp_path, package):
    require("Xvfb", "xdotool")
    source, venv, elsewhere = tmp_path / "source", tmp_path / "venv", tmp_path / "elsewhere"
    source.mkdir()
    elsewhere.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (PROJECT / name).is_dir() else shutil.copy)(
            PROJECT / name, source / name
        )
    uv("venv", "--python", sys.executable, venv, cwd=tmp_path)
    uv("pip", "install", "--python", venv, "--no-deps", package(source), cwd=tmp_path)
    shutil.rmtree(source)
    # A path in a .pth file brings no further .pth files, so the checkout itself stays out of reach.
    [packages] = venv.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    with Program(venv / "bin/infame", "play", cwd=elsewhere) as game:
        game.wait_for_title("The Gatehouse")
    with Program(venv / "bin/infame-editor", cwd=elsewhere) as editor:
        editor.keys("F5")
        editor.wait_for_title("Playtest")
    quiz = [venv / "bin/infame", "trivia", "--terminal", "--lang", "it"]
    assert "Livello 0)" in subprocess.check_output(quiz, cwd=elsewhere, input="Ada\n", text=True)
    assert (packages / "game/bundled/assets/sounds/swing.wav").is_file()
    assert list(elsewhere.iterdir()) == []
    run(venv / "bin/infame", "web", "-o", "installed.zip", cwd=elsewhere)
    run(sys.executable, "-m", "game", "web", "-o", "clone.zip", cwd=tmp_path)
    assert (elsewhere / "installed.zip").read_bytes() == (tmp_path / "clone.zip").read_bytes()
