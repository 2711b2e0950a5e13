import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from game.cli.main import main
from game.dungeon.replay.files import read_replay, write_replay
from tests.editor.ui.quiet_rooms import quiet
from tests.support.rooms import keys, save, valid


def infame(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def proof(tmp_path):
    file = save(tmp_path, {1: valid(1)}) / "level_1.csv"
    result = infame("prove", file, "--no-rating", "--json", "-o", tmp_path / "out")
    report = json.loads(result.stdout)
    assert result.exit_code == 0 and report["campaign"] is None
    assert report["levels"][0]["players"] is None and len(report["levels"][0]["replays"]) == 2
    return tmp_path / "out" / "level_1.replay"


@pytest.mark.parametrize("difficulty", ["normal", pytest.param("classic", marks=pytest.mark.slow)])
def test_a_campaign_is_proved_and_every_proof_verifies(tmp_path, difficulty):
    rooms = {0: valid(0), 1: valid(1, N3="K2", N7="B2", L3="F"), 2: valid(2, N3="K3", P7="L2")}
    folder, out = save(tmp_path / "rooms", rooms), tmp_path / "out"
    result = infame("prove", folder, "--no-rating", "--difficulty", difficulty, "-o", out)
    assert result.exit_code == 0 and result.stdout.count(": proved.") == 4
    for path in out.iterdir():
        assert infame("replay", path, "--verify").stdout.startswith("Verified.")
    assert "Won" in infame("replay", out / "campaign.replay", "--verify").stdout


def test_json_for_a_folder_with_an_impossible_room(tmp_path):
    result = infame("prove", save(tmp_path, {0: quiet(), 1: valid(1, J5=".")}), "--json")
    report = json.loads(result.stdout)
    first, second = report["levels"]
    assert result.exit_code == 1 and report["campaign"]["replay"] is None
    assert (first["number"], first["verdict"], first["replay"]) == (0, "proved", None)
    regular = first["players"]["regular"]
    assert regular["clear_rate"] == 1 and 0 <= regular["hearts_lost"] < 1
    assert second["verdict"] == "impossible" and "button" in second["reason"]


def test_a_missing_or_empty_path_is_not_proved(tmp_path):
    for path in (tmp_path, tmp_path / "nowhere", tmp_path / "nowhere.csv"):
        assert infame("prove", path).exit_code == 1


def test_altered_inputs_do_not_verify(proof):
    replay = read_replay(proof)
    write_replay(replace(replay, steps=[(keys("up"), 30), *replay.steps]), proof)
    result = infame("replay", proof, "--verify")
    assert result.exit_code == 1 and "Recorded: Left for level 2" in result.stderr


def test_a_replay_from_older_rules_says_so(proof):
    write_replay(replace(read_replay(proof), rules=0), proof)
    assert "made under rules 0" in infame("replay", proof, "--verify").stderr


def test_a_file_that_is_no_replay_is_named(tmp_path):
    for path in (save(tmp_path, {0: valid(0)}) / "level_0.csv", tmp_path, tmp_path / "nowhere"):
        result = infame("replay", path)
        assert result.exit_code == 1 and str(path) in result.stderr
