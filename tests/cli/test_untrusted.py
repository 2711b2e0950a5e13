"""Commands on folders from other people, and with output that cannot be written."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from game.cli.main import main
from game.level import read_room, write_room
from game.storage.journal import JOURNAL
from game.trivia.files import TriviaError
from game.trivia.scores import add_points
from tests.support.programs import link, pipe
from tests.support.rooms import save, valid
from tests.support.sampling import slow
from tests.support.stores import SAMPLES, signed

CODES = "\x1b]0;owned\x07\x9b2J\u202e"
SHOWN = r"\x1b]0;owned\x07\x9b2J\u202e"
READING = [["check"], ["simulate", "--input", ""], ["prove", "--no-rating"]]


def infame(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, color=True)


@pytest.fixture
def folder(tmp_path):
    return save(tmp_path / "received", {0: valid(0)})


@pytest.fixture
def private(tmp_path):
    (tmp_path / "notes.txt").write_text("")
    return tmp_path.resolve() / "notes.txt"


@pytest.mark.parametrize("command", READING)
def test_control_codes_in_a_file_are_shown_as_text(folder, command):
    key = r'"\u001b]0;owned\u0007\u009b2J\u202e"'
    (folder / "campaign.toml").write_text(f"{key} = 1\n{key} = 2\n")
    output = infame(*command, folder).output
    assert SHOWN in output and not set("\x07\x9b\u202e") & set(output)


@pytest.mark.skipif(os.name != "posix", reason="Windows allows no control code in a file's name")
def test_a_files_name_can_neither_steer_the_terminal_nor_add_a_line(folder):
    (folder / f"{CODES}\nValid.csv").write_text("")
    first, _ = infame("check", folder).stdout.splitlines()
    assert f"\x1b[33mwarning\x1b[0m: {SHOWN}\\nValid.csv is not played" in first
    assert SHOWN in infame("convert", folder / f"{CODES}.csv", "-").stderr
    assert SHOWN in infame("check", folder, CODES).stderr


def test_control_codes_in_a_replay_are_shown_as_text(tmp_path):
    record = json.loads((SAMPLES / "proof-1.replay").read_bytes()) | {"inputs": CODES}
    (tmp_path / "odd.replay").write_bytes(signed(json.dumps(record).encode()))
    assert SHOWN in infame("replay", tmp_path / "odd.replay", "--verify").stderr


def test_a_room_sent_to_a_pipe_is_exact(folder):
    write_room(valid(0, C3="a\x9bé"), folder / "level_0.csv")
    printed = infame("convert", folder / "level_0.csv", "-").stdout_bytes
    assert printed == (folder / "level_0.csv").read_bytes()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
@pytest.mark.parametrize(
    "words", [["check", "."], slow(["--help"]), slow(["convert", "level_0.csv", "-"])]
)
def test_a_full_disk_is_one_sentence(folder, words):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "game", *words]
        result = subprocess.run(command, cwd=folder, stdout=full, stderr=subprocess.PIPE, text=True)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1 and "cannot be written (No space left" in line


def test_a_reader_that_stops_early_is_not_reported(folder):
    command = [sys.executable, "-m", "game", "simulate", ".", "--input", "wait:2000"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=folder, **pipes) as run:
        assert run.stdout.readline().startswith(b'{"tick": 0')
        run.stdout.close()
        assert b"cannot be written" not in run.stderr.read()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("level_1.csv", "generate . --count 2 --force"),
        ("level_1.csv", "convert level_0.csv level_1.csv --force"),
        ("room.tmx", "convert level_0.csv room.tmx --force"),
        ("map.png", "render . -o map.png"),
        ("level_0.replay", "prove level_0.csv --no-rating -o ."),
    ],
)
def test_no_command_writes_through_a_link(folder, private, monkeypatch, name, words):
    monkeypatch.chdir(folder)
    link(folder / name, private)
    result = infame(*words.split())
    assert result.exit_code == 1 and f"{name} is a link to {private}" in result.stderr
    assert private.read_text() == "" and read_room("level_0.csv") == valid(0)
    assert len(list(folder.iterdir())) == 2


def test_points_go_through_a_link_only_to_a_table_of_scores(folder, private):
    scores = link(folder / "punti.txt", private)
    with pytest.raises(TriviaError, match="is a link to"):
        add_points(scores, "Ada", 1)
    private.write_text("Ada 2\n")
    add_points(scores, "Ada", 1)
    assert private.read_text() == "Ada 3\n"


def too_long(path):
    with path.open("wb") as file:
        file.truncate((32 << 20) + 1)


@pytest.mark.parametrize(
    ("name", "code"),
    [(JOURNAL, "unfinished-change"), ("level_1.csv", "unreadable"), ("campaign.toml", "bad-camp")],
)
@pytest.mark.parametrize(
    ("make", "words"),
    [
        (pipe, "not an ordinary file"),
        (Path.mkdir, "not an ordinary file"),
        (lambda path: link(path, pipe(path.with_name("pipe"))), "not an ordinary file"),
        (too_long, " MiB"),
    ],
    ids=["pipe", "folder", "link", "long"],
)
def test_what_is_no_ordinary_file_is_named(folder, name, code, make, words):
    make(folder / name)
    result = infame("check", folder)
    assert result.exit_code == 1 and words in result.stdout and f"[{code}" in result.stdout


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        (JOURNAL, "[" * 100_000, "nested more than 32 deep"),
        (JOURNAL, "[" * 33 + "]" * 33, "nested more than 32 deep"),
        ("campaign.toml", "a = " + "[" * 400, "100"),
        ("campaign.toml", "".join(f"a.b{n} = 1\n" for n in range(501)), "over 500 tables"),
        (JOURNAL, "[" + "[]," * 2_000_000, "over two million lists"),
        ("campaign.toml", "a = [" + "1," * 40_001 + "]", "over 40,000 lines and items"),
    ],
    ids=["endless", "deep", "deep list", "dotted", "wide", "wide list"],
)
def test_a_refusal_names_the_limit(folder, name, text, words):
    (folder / name).write_text(text)
    result = infame("check", folder)
    assert result.exit_code == 1 and words in result.stdout


def test_dots_and_brackets_in_names_and_comments_are_not_tables(folder):
    forms = ['"a.[\\"."', "'a.[\"'", '"""a.\n"["""', "'''a.'['''"]
    lines = [f"{n} = {forms[n % 4]} # it's [a].b" for n in range(2400)]
    (folder / "campaign.toml").write_text("\n".join(["[names]", *lines]))
    assert infame("check", folder).exit_code == 0


@pytest.mark.parametrize(("limit", "words"), [("FILES", "over 2 files"), ("MEBIBYTES", "2 MiB")])
def test_a_folder_past_its_limits_is_refused(folder, monkeypatch, limit, words):
    monkeypatch.setattr(f"game.level.campaign.loading._MAX_{limit}", 2)
    for number in (1, 2):
        (folder / f"level_{number}.csv").write_bytes(bytes(1 << 20))
    assert words in infame("check", folder).stdout


def test_reading_a_folder_clears_only_a_killed_writers_drafts(folder):
    others = [".level_0.csv.tmp", ".thesis.doc.0123abcd.tmp", "level_0.csv.0123abcd.tmp"]
    for name in (*others, ".level_0.csv.0123abcd.tmp", f".{JOURNAL}.0123abcd.tmp"):
        (folder / name).write_text("")
    infame("check", folder)
    assert {path.name for path in folder.iterdir()} == {*others, "level_0.csv"}


def test_simulating_a_file_says_nothing_of_names(folder):
    for name in ("cave.csv", "other.csv"):
        write_room(valid(0), folder / name)
    assert infame("simulate", folder / "cave.csv", "--input", "").stderr == ""


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
@pytest.mark.parametrize(
    ("command", "stop", "pause"),
    [
        slow("prove .", "SIGINT", 0),
        ("prove .", "SIGINT", 0.7),
        slow("prove .", "SIGTERM", 0.7),
        slow("suggest level_1.csv --easier -o out", "SIGINT", 0.7),
    ],
)
def test_stopping_a_command_ends_its_workers_quietly(tmp_path, command, stop, pause):
    save(tmp_path, {n: valid(n, N3="L2", N7="B2", L3="K3") for n in range(60)})
    with subprocess.Popen(
        [sys.executable, "-m", "game", *command.split()],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        children = Path(f"/proc/{run.pid}/task/{run.pid}/children")
        while len(children.read_text().split()) < 2:
            time.sleep(0.01)
        time.sleep(pause)
        (os.killpg if stop == "SIGINT" else os.kill)(run.pid, getattr(signal, stop))
        # Every worker holds the pipe, so its end shows that all have gone.
        assert run.communicate(timeout=20)[1].strip() == b"Aborted!" * (stop == "SIGINT")
