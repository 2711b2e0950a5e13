import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from game.cli.main import main
from game.level import generate_room, read_room
from tests.support.rooms import save, valid
from tests.support.sampling import slow


def infame(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def trace(*arguments):
    result = infame("simulate", *arguments)
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def folder(tmp_path):
    return save(tmp_path / "my città", {0: valid(0), 1: valid(1)})


def test_check_passes_a_good_folder_and_names_the_final_room(folder):
    result = infame("check", folder)
    assert result.exit_code == 0
    assert result.stdout == "Valid: 2 rooms, 0 errors, 0 warnings. The final room is level 1.\n"


def test_check_names_file_cell_and_remedy(folder):
    save(folder, {1: valid(1, C4="KK2")})
    result = infame("check", folder)
    assert result.exit_code == 1
    assert 'level_1.csv:C4: error: "KK2" is not a token. Did you mean K2' in result.stdout


def test_check_json(tmp_path):
    result = infame("check", save(tmp_path, {1: valid(1, A1=2)}), "--json")
    report = json.loads(result.stdout)
    assert report["problems"][0].pop("message") and report["levels"][0]["problems"][0].pop(
        "message"
    )
    corner = {"code": "corner-exit", "severity": "error", "cell": "A1"}
    assert result.exit_code == 1 and report == {
        "valid": False,
        "final": 1,
        "problems": [{"code": "no-level-0", "severity": "error", "cell": None}],
        "levels": [{"file": "level_1.csv", "number": 1, "valid": False, "problems": [corner]}],
    }


def test_check_refuses_word_tokens_only_if_asked_for_portability(folder):
    assert infame("check", folder, "--portable").exit_code == 0
    save(folder, {1: valid(1, C3="gem", D3="Knight")})
    assert infame("check", folder).exit_code == 0
    for path in (folder, folder / "level_1.csv"):
        result = infame("check", path, "--portable", "--json")
        level = json.loads(result.stdout)["levels"][-1]
        found = [(p["code"], p["severity"], p["cell"]) for p in level["problems"]]
        assert found == [("not-portable", "error", "C3"), ("not-portable", "error", "D3")]
        assert result.exit_code == 1 and not level["valid"]


def test_check_passes_a_single_file_with_warnings(tmp_path):
    result = infame("check", save(tmp_path, {1: valid(1, C3="P")}) / "level_1.csv", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["valid"], report["problems"]) == (0, True, [])
    assert report["levels"][0]["problems"][0]["code"] == "player-ignored"


@pytest.mark.parametrize("name", ["nowhere", "nowhere.csv", "x" * 300])
@pytest.mark.parametrize("command", [["check"], ["play"], ["simulate", "--input", "wait:1"]])
def test_a_missing_path_is_named(tmp_path, command, name):
    result = infame(*command, tmp_path / name)
    assert result.exit_code == 1 and name in result.output


def test_generate_writes_a_valid_campaign(tmp_path):
    target = tmp_path / "new" / "rooms"
    assert infame("generate", target, "--count", 6, "--seed", 4).exit_code == 0
    assert len(list(target.iterdir())) == 6
    assert read_room(target / "level_5.csv") == generate_room(5, seed=4)
    assert "0 errors, 0 warnings" in infame("check", target).stdout


def test_generate_overwrites_only_with_force(tmp_path):
    (tmp_path / "Level_02.csv").write_text("mine")
    refused = infame("generate", tmp_path, "--count", 3)
    assert (
        refused.exit_code == 1 and "Level_02.csv" in refused.stderr and "--force" in refused.stderr
    )
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    assert infame("generate", tmp_path, "--count", 3, "--force").exit_code == 0
    assert infame("check", tmp_path).exit_code == 0


def test_generate_into_a_file_says_why_not(folder):
    result = infame("generate", folder / "level_0.csv")
    assert result.exit_code == 1 and "cannot be written" in result.stderr


def test_simulate_starts_with_tick_0(folder):
    player = {"id": 0, "kind": "P", "x": 2.5, "y": 4.5, "facing": "down", "health": 10}
    skeleton = player | {"id": 1, "kind": "K", "x": 9.5, "y": 8.5}
    flags = dict.fromkeys(("generated", "doors_open", "won", "dead"), False)
    actors = [actor | {"burning": False, "action": "still"} for actor in (player, skeleton)]
    first = trace(folder, "--input", "up+attack:2")[0]
    assert first.pop("tiles")[4] == ["1", *[""] * 8, "B", *[""] * 9, "1"]
    things = {"keys": 0, "gems": 0, "lit": [], "arrows": []}
    things |= {"full_health": 10, "items": [], "saying": None}
    assert first == {"tick": 0, "room": 0, "actors": actors} | flags | things


def test_simulate_prints_every_tth_tick_and_the_last(folder):
    states = trace(folder, "--input", "right:250 wait:5 right:280", "--every", 200)
    assert [state["tick"] for state in states] == [0, 200, 400, 535]
    assert [state["room"] for state in states] == [0, 0, 1, 2]
    assert states[1]["doors_open"] and states[3]["won"] and states[3]["generated"]


def test_simulate_stops_at_death(tmp_path):
    save(tmp_path, {1: valid(1, B5="F")})
    states = trace(tmp_path, "--input", "wait:999", "--room", 1, "--every", 500)
    assert [(state["tick"], state["dead"]) for state in states] == [(0, False), (301, True)]


def test_simulate_tells_of_an_invalid_room_on_stderr(folder):
    save(folder, {1: valid(1, J5=".")})
    result = infame("simulate", folder, "--input", "right:270", "--every", 999)
    assert "level_1.csv is invalid" in result.stderr and "button" in result.stderr
    assert json.loads(result.stdout.splitlines()[-1])["generated"]


def test_a_file_under_any_name_is_played_as_its_level(folder):
    (folder / "level_0.csv").rename(folder / "0.csv")
    assert not trace(folder / "0.csv", "--input", "")[0]["generated"]
    assert "Rename it level_0.csv" in infame("simulate", folder, "--input", "").stderr


@pytest.mark.parametrize(
    "options",
    [
        ["--input", "right"],
        ["--input", "jump:3"],
        ["--input", "up:-1"],
        ["--input", "up:1", "--every", 0],
        ["--input", "up:1", "--room", 10000],
        [],
    ],
)
def test_wrong_usage_exits_with_2(folder, options):
    result = infame("simulate", folder, *options)
    assert (result.exit_code, result.stdout) == (2, "")


def test_commands_without_a_window_do_not_import_arcade(folder):
    script = """if True:
        import sys
        from game.cli.main import main
        for words in (["check"], ["simulate", "--input", "up:9"], ["generate", "--force"]):
            try:
                main([*words, sys.argv[1]])
            except SystemExit as stop:
                assert stop.code == 0
        assert not {"arcade", "pyglet"} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-c", script, folder], check=True, capture_output=True)


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can be without a display")
@pytest.mark.parametrize("command", [["game"], slow(["game", "play"]), slow(["editor"])])
def test_no_display_is_one_sentence(tmp_path, command):
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "ARCADE_HEADLESS")}
    result = subprocess.run(
        [sys.executable, "-m", *command],
        env=environment,
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1 and result.stderr.count("\n") == 1
    assert "no display" in result.stderr or "OpenGL 3.3 is not available" in result.stderr


def test_check_counts_no_room_in_a_file_that_is_none(tmp_path):
    (picture := tmp_path / "level_0.csv").write_bytes(b"\x89PNG")
    assert "Invalid: 0 rooms, 1 error," in infame("check", picture).stdout
