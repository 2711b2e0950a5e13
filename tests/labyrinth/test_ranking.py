import json
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from game.cli.main import main
from game.labyrinth.ranking_format import HEADING, write_line
from game.labyrinth.result_log import ResultLog
from game.labyrinth.results import Table, history, ranking
from tests.labyrinth.walks import result
from tests.support.sampling import sampled

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests" / "fixtures" / "stored" / "labyrinth-1.jsonl"
GOOD = write_line(result())
PLAYER = """
import os, sys
from game.labyrinth.result_log import ResultLog
from tests.labyrinth.walks import result
result_log = ResultLog()
result_log.sync()
"""


@pytest.fixture
def file(home):
    return home / "labyrinth.jsonl"


def stored():
    result_log = ResultLog()
    result_log.sync()
    assert result_log.error_text is None
    return result_log.results


def changed(**changes):
    return json.dumps(json.loads(GOOD) | changes)


def test_wins_rank_by_final_time_less_coins_then_by_time_then_by_who_came_first():
    runs = [
        result("slow", 2500, 15),
        result("lost", 100, 20, won=False),
        result("prize", 2600, 13, prize=True),
        result("quick", 2000, 10),
        result("copy", 2000, 10),
        result("best", 3000, 31),
        result("other size", 100, size="large"),
        result("other runner", 100, runner="fonzie"),
    ]
    table = ranking(runs, Table("small", "linda"))
    assert [each.nickname for each in table] == ["best", "quick", "copy", "prize", "slow"]
    assert [each.score_text for each in table[:2]] == ["-1.00", "+10.00"]


def test_the_pooled_table_ranks_against_par_and_a_maze_has_a_table_of_its_own():
    lucky, skilled = result("lucky", 1000, seed=1, par=200), result("skilled", 3000, par=2900)
    runs = [lucky, result("slow", 3500, par=2900), skilled]
    pooled = ranking(runs, Table("small", "linda"))
    assert [each.score_text for each in pooled] == ["+1.00", "+6.00", "+8.00"]
    assert ranking(runs, Table("small", "linda", seed=1)) == [lucky] == pooled[-1:]


def test_results_are_ranked_only_within_their_rules_and_those_of_a_later_release_are_kept(file):
    file.write_text(f"{RELEASED.read_text()}{changed(rules=3, par=None)}\n")
    ResultLog().add(result("New"))
    for rules, nicknames in {1: ["Niccolò"], 2: ["New"], 3: []}.items():
        wins = ranking(stored(), Table("small", "linda", 7, rules))
        assert [each.nickname for each in wins] == nicknames
    assert [each.rules for each in history(stored(), "Ada")] == [3, 1, 1]


def test_a_players_own_results_hold_losses_too_with_the_latest_first():
    runs = [result("Ada"), result("Bo"), result("ADA", won=False)]
    assert history(runs, "ada") == [runs[2], runs[0]]


def test_any_nickname_and_seed_come_back_as_they_were_stored():
    names = ['"}, {\\', "Niccolò 李 🙂\U0001fae9", "x" * 32]
    runs = [
        result(name, 1 + 28 * n, seed=-(10**20), won=bool(n), par=-29 * n)
        for n, name in enumerate(names)
    ]
    for each in runs:
        ResultLog().add(each)
    assert stored() == runs


def test_the_released_format_opens_and_is_added_to_in_place(file):
    shutil.copy(RELEASED, file)
    first, lost, last = stored()
    assert first[:8] == ("Niccolò", "linda", "small", 7, 1835, 22, True, True)
    assert (first.score, first.date.isoformat()) == (-665, "2026-03-14T09:30:00+01:00")
    assert not lost.won and (last.runner, last.size) == ("fonzie", "large")
    ResultLog().add(result())
    assert file.read_text() == RELEASED.read_text() + GOOD + "\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_ranking_that_an_editor_has_saved_loses_nothing(file, encoding):
    line = changed(note="mine").replace("Ada", "Zoë")
    file.write_bytes(f"\r\n{HEADING}\r\n\r\n{line}  ".encode(encoding))
    ResultLog().add(result())
    assert stored() == [result("Zoë"), result()] and "mine" in file.read_text("utf-8")


def test_a_game_that_stays_open_follows_additions_and_deletions(file):
    result_log = ResultLog()
    result_log.add(result("A"))
    ResultLog().add(result("B"))
    result_log.add(result("C"))
    assert [each.nickname for each in result_log.results] == ["A", "B", "C"]
    file.write_text(file.read_text() + "oops\n")
    result_log.sync()
    assert "Line 5:" in result_log.error_text
    file.unlink()
    result_log.add(result("D"))
    assert result_log.results == stored() == [result("D")]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f"{HEADING}\n{GOOD}\n{GOOD[:40]}", "Line 3: it is not one whole JSON object"),
        (f"{HEADING}\n{'[' * 100_000}", "Line 2: it is not one whole JSON object"),
        (f"{HEADING}\n{{}}", 'Line 2: "nickname" is missing'),
        *(
            (f"{HEADING}\n\n{changed(**{name: value})}", f'Line 3: "{name}" must be')
            for name, values in {
                "nickname": ("", "a\tb", "x" * 33, 5),
                "runner": ("mario", []),
                "size": ("huge",),
                "seed": ("7", 1.5),
                "time": (-1, float("nan"), 1e999, "20,5", True),
                "coins": (-1, 10**400),
                "won": ("yes", 1),
                "par": ("-20,5", float("nan"), -1e999, 10**400),
                "date": ("14/03/2026", None),
            }.items()
            for value in values
        ),
        (f"{HEADING}\n{changed(par=None)}", 'Line 2: "par" is missing'),
        (HEADING.replace("1", "2"), "from a later release"),
        (GOOD, "Line 1 should be"),
        ("\0\1\2", "not text"),
    ],
    ids=lambda text: text[-24:].encode("unicode_escape").decode(),
)
def test_a_bad_file_is_explained_and_kept_and_the_result_waits_for_it(file, text, fault):
    file.write_text(text)
    result_log = ResultLog()
    result_log.add(result("Bo"))
    assert result_log.error_text.startswith(f"{file}: ") and fault in result_log.error_text
    assert file.read_text() == text
    file.write_text(f"{HEADING}\n{GOOD}")
    result_log.add(result("Cy"))
    assert not result_log.error_text and [each.nickname for each in stored()] == ["Ada", "Bo", "Cy"]


@pytest.mark.slow
def test_a_file_past_32_mib_is_refused_and_none_is_ever_made(file):
    padded = changed(note="x" * ((32 << 20) - 2 * len(GOOD)))
    file.write_text(f"{HEADING}\n{padded}\n")
    result_log = ResultLog()
    result_log.add(result())
    assert "It is full" in result_log.error_text and len(result_log.results) == 1
    with file.open("a") as end:
        end.write(GOOD)
    result_log.sync()
    assert "over 32 MiB" in result_log.error_text


def test_a_folder_that_cannot_be_written_is_explained(file):
    file.write_text("")
    result_log = ResultLog(file / "below.jsonl")
    result_log.add(result())
    assert "cannot be written" in result_log.error_text and result_log.waiting == [result()]


@pytest.mark.parametrize("count", sampled([3, 20], quick=[3]))
def test_games_that_finish_at_once_all_count(count):
    code = f"{PLAYER}print(flush=True); input(); result_log.add(result(sys.argv[1]))"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    games = [
        subprocess.Popen([sys.executable, "-c", code, str(n)], cwd=ROOT, **pipes)
        for n in range(count)
    ]
    for game in games:
        game.stdout.readline()
    for game in games:
        game.stdin.write(b"\n")
    for game in games:
        game.communicate()
    assert sorted(int(each.nickname) for each in stored()) == list(range(count))


def test_a_kill_in_mid_write_loses_no_earlier_row_and_leaves_no_lock():
    ResultLog().add(result("A"))
    code = f"{PLAYER}os.fsync = lambda _: os._exit(9); result_log.add(result('B'))"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 9
    ResultLog().add(result("C"))
    assert stored() == [result("A"), result("C")]


def run(*options):
    return CliRunner().invoke(main, ["labyrinth", "--ranking", *options])


def test_the_command_prints_released_results_as_the_release_did(file):
    released = [
        "size    runner  rank    score     time  coins     seed  date        nickname",
        "small   linda      1    -6.65    15.35     22        7  2026-03-14  Niccolò",
        "large   fonzie     1    11.07    41.07     30   482113  2026-03-15  Ada",
    ]
    shutil.copy(RELEASED, file)
    assert run().stdout.splitlines() == released and not run().stderr
    assert run("--rules", "2").stdout == "No wins yet.\n"
    ResultLog().add(result("New"))
    assert [line[-3:] for line in run().stdout.splitlines()[1:]] == ["New"]
    assert "--rules 1" in run().stderr
    assert run("--rules", "1").stdout.splitlines() == released


def test_the_command_prints_the_table_of_the_day(monkeypatch):
    monkeypatch.setattr("game.cli.commands.labyrinth.date", Mock(today=lambda: date(2027, 3, 4)))
    for each in (result("Ada", seed=20270304, par=2150), result("Bo", seed=20270303)):
        ResultLog().add(each)
    assert run("--daily").stdout.splitlines() == [
        "size    runner  rank    score     time  coins      seed  date        nickname",
        "small   linda      1    -1.50    20.00      0  20270304  2026-03-14  Ada",
    ]


def test_the_command_prints_the_ranking_or_what_is_wrong_with_it(file):
    assert run().stdout == "No wins yet.\n"
    for each in (result("Bo", 2100), result("Ada", 2500, 6), result("Cy", seed=8, size="large")):
        ResultLog().add(each)
    assert run("--size", "small").stdout.splitlines()[1:] == [
        "small   linda      1   +19.00    25.00      6        7  2026-03-14  Ada",
        "small   linda      2   +21.00    21.00      0        7  2026-03-14  Bo",
    ]
    assert [line[-2:] for line in run("--seed", "8").stdout.splitlines()[1:]] == ["Cy"]
    file.write_text("oops")
    assert run().exit_code == 1 and str(file) in run().stderr and not run().stdout


@pytest.mark.parametrize(
    "options",
    ["--runner mario", "--size huge", "--seed x", "extra", "--daily --seed 0", "--rules 1"],
)
def test_wrong_usage_has_status_2(options):
    assert CliRunner().invoke(main, ["labyrinth", *options.split()]).exit_code == 2
